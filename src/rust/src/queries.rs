//! The tasks that read a finished fit. Those that return ties need the model in R's order of actors.

use crate::draws::{Arrays, Layout};
use crate::input::{Input, malformed};
use crate::job::{Task, task};
use crate::model::{Arrangement, Source};
use crate::output::Output;
use crate::settings::read_prior;
use dlspc_core::data::network::Network;
use dlspc_core::likelihood::pairs::Predictions;
use dlspc_core::model::assembly::Model;
use dlspc_core::model::state::State;
use dlspc_core::monitor::{Monitor, Result};
use dlspc_core::numeric::random::{Purpose, stream};
use dlspc_core::prediction::fitted::{Quantity, posterior_interval, posterior_mean};
use dlspc_core::prediction::forecast::{Request, Wanted};
use dlspc_core::prediction::mkl::least_loss;
use dlspc_core::prediction::residuals::{LEVELS, serial_dependence};
use dlspc_core::prediction::statistics::{PROBABILITIES, Statistic};
use dlspc_core::prediction::{self, imputation, simulate};
use rayon::prelude::*;

pub struct Query<'a> {
    pub model: &'a Model,
    pub layout: Layout<'a>,
    pub draws: Vec<&'a State>,
    pub monitor: &'a Monitor,
}

/// A task on `model` and `draws`, which may be one state or stacked ones.
pub fn query(input: &Input, work: impl FnOnce(Query) -> Result<Output> + Send + 'static) -> Result<Task> {
    let (source, arrays) = (Source::read(input)?, Arrays::read(input, "draws")?);
    task(move |monitor| {
        let (model, order) = source.build();
        let layout = Layout::new(&model.design, &order);
        let states = layout.read_states(&arrays)?;
        drop(arrays);
        work(Query { model: &model, layout, draws: states.iter().collect(), monitor })
    })
}

fn dependence(model: &Model, fitted: &Network, mean: &State, lags: usize) -> Output {
    let found = serial_dependence(model, fitted, mean, lags);
    Output::record([
        ("correlation", Output::number(found.correlation)),
        ("successions", Output::number(found.successions)),
        ("tested", Output::number(found.tested as f64)),
        ("level", Output::vector(LEVELS)),
        ("significant", Output::vector(found.significant.map(|count| count as f64))),
    ])
}

/// What every fit carries that needs the fitted values: the residuals' serial dependence and the MKL estimate.
pub fn examine(input: &Input) -> Result<Task> {
    let mean = Arrays::read(input, "pmean")?;
    query(input, move |Query { model, layout, draws, monitor }| {
        let (mean, fitted) = (layout.read_state(&mean)?, posterior_mean(model, &draws, Quantity::Response, monitor)?);
        let serial = dependence(model, &fitted, &mean, 1);
        let mkl = least_loss(model, &draws, fitted, &mean, monitor)?;
        Ok(Output::record([("serial", serial), ("mkl", Output::Record(layout.write_states([mkl], false)))]))
    })
}

pub fn serial(input: &Input) -> Result<Task> {
    let (mean, lags) = (Arrays::read(input, "pmean")?, input.count("lags")?);
    query(input, move |Query { model, layout, draws, monitor }| {
        Ok(dependence(
            model,
            &posterior_mean(model, &draws, Quantity::Response, monitor)?,
            &layout.read_state(&mean)?,
            lags,
        ))
    })
}

/// An `estimate` for each tie, and with a `level` its `lower` and `upper` bounds.
pub fn fitted(input: &Input) -> Result<Task> {
    let scales = [
        ("response", Quantity::Imputed),
        ("link", Quantity::Link),
        ("distance", Quantity::Distance),
        ("nonzero", Quantity::Cleared),
    ];
    let (scale, level) = (input.choice("scale", &scales)?, input.optional("level", Input::number)?);
    query(input, move |Query { model, draws, monitor, .. }| {
        let Some(level) = level else {
            return Ok(Output::record([("estimate", Output::network(posterior_mean(model, &draws, scale, monitor)?))]));
        };
        let found = posterior_interval(model, &draws, scale, level, monitor)?.map(Output::network);
        Ok(Output::record(["estimate", "lower", "upper"].into_iter().zip(found)))
    })
}

pub fn criteria(input: &Input) -> Result<Task> {
    let (mean, mean_log_likelihood) = (Arrays::read(input, "estimate")?, input.number("lpY")?);
    query(input, move |Query { model, layout, draws, monitor }| {
        let found =
            dlspc_core::selection::criteria(model, &layout.read_state(&mean)?, &draws, mean_log_likelihood, monitor)?;
        let entries = [
            ("Y", found.ties),
            ("Z", found.positions_marginal),
            ("Z.plugin", found.positions_plugin),
            ("DIC", found.dic),
        ];
        Ok(Output::record(entries.map(|(name, value)| (name, Output::number(value)))))
    })
}

/// The log-likelihood of one state, with the number of ties and of parameters other than positions.
pub fn log_likelihood(input: &Input) -> Result<Task> {
    query(input, |Query { model, draws, monitor, .. }| {
        let value = Predictions::new(model, draws[0]).each_pair(monitor, |_| ())?;
        let observed = model.kept_ties().flat_map(|(i, j)| model.network.timed(i, j)).filter(|(_, y)| !y.is_nan());
        let entries =
            [("value", value), ("nobs", observed.count() as f64), ("df", model.design.free_parameters() as f64)];
        Ok(Output::record(entries.map(|(name, value)| (name, Output::number(value)))))
    })
}

/// Of all ties, or of the `pairs` that are given by their ends in turn, or of those among which so many of the
/// `strongest` are sought.
pub fn forecast(input: &Input) -> Result<Task> {
    let arrangement = Arrangement::read(input)?;
    let array = |input: &Input, name: &str| arrangement.network(input, name);
    let given = input.list("covariates")?;
    let given = given.names().map(|label| Ok((label.to_string(), array(&given, label)?)));
    let mut given = given.collect::<Result<std::collections::HashMap<_, _>>>()?;
    let (outcome, trials) = (input.optional("outcome", array)?, input.optional("trials", array)?);
    let held_at = input.optional("pmean", Arrays::read)?;
    let restore = input.choice::<Option<fn(f64) -> f64>>(
        "undo",
        &[("identity", None), ("log", Some(f64::exp)), ("log1p", Some(f64::exp_m1))],
    )?;
    let (gaps, level, kept, seed) =
        (input.numbers("gaps")?, input.number("level")?, input.count("kept")?, input.seed()?);
    let (count, actors) = (input.count("nsim")?, input.list("model")?.numbers("order")?.len());
    let wanted = match (input.optional("pairs", |input, name| input.indices(name, actors))?, input.has("strongest")) {
        (Some(ends), _) => Wanted::Listed(ends.as_chunks().0.to_vec()),
        (None, true) => Wanted::Strongest(input.count("strongest")?),
        (None, false) => Wanted::All,
    };
    query(input, move |Query { model, layout, draws, monitor }| {
        let mean = held_at.map(|mean| layout.read_state(&mean)).transpose()?;
        let held_at = mean.as_ref().map(|mean| &mean.positions);
        let covariates: Vec<_> = model.covariates.iter().map(|covariate| given.remove(&covariate.label)).collect();
        let lacking = covariates.iter().filter(|values| values.is_none()).count();
        if lacking != usize::from(model.lag.is_some()) || trials.is_some() != model.trials.is_some() {
            return Err(malformed("covariates"));
        }
        let horizon = gaps.len();
        let request = Request {
            wanted: &wanted,
            count,
            gaps: &gaps,
            trials: trials.as_ref(),
            level,
            held_at,
            covariates: &covariates,
            restore,
            outcome: outcome.as_ref(),
            kept,
            seed,
        };
        let found = prediction::forecast::forecast(model, &draws, &request, monitor)?;
        let is_scored = outcome.is_some() || found.pairs.is_some();
        let [rows, columns] = found.mean.dyads.shape();
        let shape = vec![found.draws.len() / (rows * columns * horizon), rows, columns, horizon];
        Ok(Output::record([
            ("pairs", found.pairs.map_or(Output::Null, |own| Output::indices(own.concat(), vec![2, own.len()]))),
            ("Y", Output::network(found.mean)),
            ("lower", Output::network(found.lower)),
            ("upper", Output::network(found.upper)),
            ("log.score", if is_scored { Output::network(found.log_score) } else { Output::Null }),
            ("draws", if held_at.is_some() { Output::Null } else { Output::Numbers(found.draws, shape) }),
        ]))
    })
}

/// `nsim` panels, from the draws in turn. To `impute` is to draw only the unobserved ties.
pub fn replicate(input: &Input) -> Result<Task> {
    let (count, seed) = (input.count("nsim")?, input.seed()?);
    let make = if input.flag("impute") { imputation::completed } else { simulate::replicate };
    query(input, move |Query { model, draws, monitor, .. }| {
        let panel = |k: usize| Ok(Output::network(make(model, draws[k % draws.len()], seed, k, monitor)?));
        Ok(Output::List((0..count).map(panel).collect::<Result<_>>()?))
    })
}

const STATISTICS: [(&str, Statistic); 11] = [
    ("density", Statistic::Density),
    ("zeros", Statistic::Zeros),
    ("reciprocity", Statistic::Reciprocity),
    ("transitivity", Statistic::Transitivity),
    ("persistence", Statistic::Persistence),
    ("values", Statistic::Values),
    ("ostrength", Statistic::OutStrength),
    ("istrength", Statistic::InStrength),
    ("odegree", Statistic::OutDegree),
    ("idegree", Statistic::InDegree),
    ("distance", Statistic::Geodesics),
];

/// For each of `statistics`, a matrix: the observed values in its first column, and a replicate's in each other.
pub fn statistics(input: &Input) -> Result<Task> {
    let named =
        |name: &String| STATISTICS.into_iter().find(|(key, _)| key == name).ok_or_else(|| malformed("statistics"));
    let wanted = input.texts("statistics")?.iter().map(named).collect::<Result<Vec<_>>>()?;
    let (count, threshold, seed) = (input.count("nsim")?, input.number("threshold")?, input.seed()?);
    query(input, move |Query { model, draws, monitor, .. }| {
        monitor.plan("simulation", count + 1);
        let measure = |ties: &Network| {
            monitor.advance(1)?;
            wanted.iter().map(|(_, statistic)| statistic.of(ties, threshold, monitor)).collect::<Result<Vec<_>>>()
        };
        let panels = (0..=count).into_par_iter().map(|k| match k.checked_sub(1) {
            None => measure(model.given_ties()),
            Some(k) => measure(&simulate::replicate(model, draws[k % draws.len()], seed, k, monitor)?),
        });
        let panels = panels.collect::<Result<Vec<_>>>()?;
        let matrices = wanted.iter().enumerate().map(|(k, (name, _))| {
            (
                *name,
                Output::Numbers(
                    panels.iter().flat_map(|panel| panel[k].clone()).collect(),
                    vec![panels[0][k].len(), count + 1],
                ),
            )
        });
        Ok(Output::record(matrices.chain([("probabilities", Output::vector(PROBABILITIES))])))
    })
}

/// Draws from `prior` whatever `truth` lacks, then the paths, effects, levels and ties.
pub fn invent(input: &Input) -> Result<Task> {
    let (source, truth, prior) = (Source::read(input)?, Arrays::read(input, "truth")?, Arrays::read(input, "prior")?);
    let (clusters, seed) = (input.count("G")?, input.seed()?);
    task(move |monitor| {
        let ((model, order), mut random) = (source.build(), stream(seed, Purpose::Simulation, 0));
        let (design, layout) = (&model.design, Layout::new(&model.design, &order));
        let mut state = layout.read_some(&truth, 1, clusters, |name| truth.get(name).is_some())?.swap_remove(0).state;
        read_prior(design, 1.0, &prior).draw(design, &mut state, |name| truth.get(name).is_none(), &mut random);
        let ties = simulate::replicate(&model, &state, seed, 0, monitor)?;
        Ok(Output::record([
            ("y", Output::network(ties)),
            ("truth", Output::Record(layout.write_states([state], false))),
        ]))
    })
}

/// Draws each pair's ties after its first again, given the one before, which is centred as a fit would centre it.
pub fn settle_lag(input: &Input) -> Result<Task> {
    let (source, truth, seed) = (Source::read(input)?, Arrays::read(input, "truth")?, input.seed()?);
    task(move |monitor| {
        let (mut model, order) = source.build();
        let state = Layout::new(&model.design, &order).read_state(&truth)?;
        // The first replicate would share its random numbers with the first period.
        Ok(Output::network(simulate::self_centred_replicate(&mut model, &state, seed, 1, monitor)?))
    })
}
