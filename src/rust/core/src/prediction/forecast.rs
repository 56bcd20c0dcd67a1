//! Ties at future times: the posterior predictive, and the paper's weighted estimator.

use super::course::Course;
use super::future::Future;
use super::strongest::candidates;
use crate::data::dyads::Dyads;
use crate::data::network::Network;
use crate::data::ties::Ties;
use crate::likelihood::pairs::Predictions;
use crate::model::assembly::Model;
use crate::model::design::Design;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};
use crate::numeric::random::{Purpose, stream};
use crate::numeric::{interval, logistic, normalise_logs};
use crate::space::distance::Reach;
use crate::space::paths::Paths;
use std::sync::Mutex;

/// The ties to forecast.
pub enum Wanted {
    All,
    /// Each a (sender, receiver).
    Listed(Vec<[usize; 2]>),
    /// Those among which so many of the strongest are sought.
    Strongest(usize),
}

/// Ties are screened by their mean logistic(eta) in the first period, in up to so many futures.
const SCREENING_FUTURES: usize = 16;

pub struct Request<'a> {
    pub wanted: &'a Wanted,
    /// The futures, which share the posterior draws evenly.
    pub count: usize,
    /// The interval before each time of the horizon, in units of the usual one.
    pub gaps: &'a [f64],
    /// Of the central interval.
    pub level: f64,
    /// For the paper's estimator: the posterior mean positions, at which every actor is held.
    pub held_at: Option<&'a Paths>,
    /// Each of the model's covariates over the horizon, but for the previous tie.
    pub covariates: &'a [Option<Network>],
    /// Of binomial ties.
    pub trials: Option<&'a Network>,
    /// Takes each draw from the modelled scale to the one wanted. A mean need not exist there, so the median of the
    /// draws' centres takes its place.
    pub restore: Option<fn(f64) -> f64>,
    /// What happened, on the modelled scale, if the forecast is to be scored.
    pub outcome: Option<&'a Network>,
    /// How many predictive draws to return.
    pub kept: usize,
    pub seed: u32,
}

pub struct Forecast {
    /// Unless all ties were wanted: those that were forecast. Each then has a row of the one column of the results.
    pub pairs: Option<Vec<[usize; 2]>>,
    pub mean: Network,
    /// The paper's estimator has no intervals, scores or draws: they are NaN, or empty.
    pub lower: Network,
    pub upper: Network,
    /// Of the outcome. Listed binary ties and plain counts have that of a zero in its place.
    pub log_score: Network,
    /// By draw, fastest, then sender, receiver and time.
    pub draws: Vec<f64>,
}

impl Future<'_> {
    /// The level's and the covariates' part of eta at a future time, leaving out the previous tie.
    #[inline]
    fn terms(&self, sender: usize, receiver: usize, time: usize, covariates: &[Option<Network>]) -> f64 {
        let terms = covariates.iter().zip(&self.draw.model.covariates).zip(&self.draw.coefficients);
        let terms = terms.filter_map(|((values, covariate), size)| {
            Some(size * covariate.centred(values.as_ref()?.at(sender, receiver, time)))
        });
        self.levels[time] + terms.sum::<f64>()
    }

    /// The tie's course up to the last observed time.
    #[inline]
    fn course(&self, [sender, receiver]: [usize; 2], ties: &[f64], eta: &mut [f64]) -> Course<'_> {
        let (model, mut course) = (self.draw.model, Course::new(self.draw));
        if model.design.serial {
            self.draw.eta(sender, receiver, eta);
        }
        if model.design.serial || model.lag.is_some() {
            for (time, y) in ties.iter().enumerate() {
                course.observe(*y, model.trials_at(sender, receiver, time), eta[time]);
            }
        }
        course
    }
}

/// One actor in every future, in the order in which a tie reads them.
struct Prospects {
    /// By draw, then time; and the positions then by axis.
    reaches: Vec<Reach>,
    positions: Vec<f64>,
}

impl Prospects {
    /// The two actors' part of eta in one future at one time.
    #[inline]
    fn eta_to(&self, receiver: &Self, index: usize, design: &Design) -> f64 {
        let d = design.dimensions;
        let (x, y) = (&self.positions[index * d..][..d], &receiver.positions[index * d..][..d]);
        design.form.geometry.eta([&self.reaches[index], &receiver.reaches[index]], x, y)
    }
}

fn strongest(
    futures: &[Future],
    actors: &[Prospects],
    request: &Request,
    wanted: usize,
    monitor: &Monitor,
) -> Result<Vec<[usize; 2]>> {
    let (model, horizon) = (futures[0].draw.model, request.gaps.len());
    let screening = || futures.iter().enumerate().step_by(futures.len().div_ceil(SCREENING_FUTURES));
    let activity = |actor: usize, role: usize| {
        let reaches = actors[actor].reaches.iter().step_by(horizon);
        reaches.map(|reach| [reach.base_out, reach.base_in][role].exp()).sum()
    };
    let strength = |[i, j]: [usize; 2]| {
        let eta = |(k, future): (usize, &Future)| {
            actors[i].eta_to(&actors[j], k * horizon, &model.design) + future.terms(i, j, 0, request.covariates)
        };
        screening().map(eta).map(logistic).sum()
    };
    candidates(model, wanted, activity, strength, monitor)
}

pub fn forecast(model: &Model, draws: &[&State], request: &Request, monitor: &Monitor) -> Result<Forecast> {
    let (design, count, horizon) = (&model.design, request.count, request.gaps.len());
    let draws: Vec<_> = draws.iter().map(|state| Predictions::with_future(model, state, request.gaps)).collect();
    let (n, mut random) = (design.actors, stream(request.seed, Purpose::Forecast, 0));
    let future = |index: usize| {
        let draw = &draws[index * draws.len() / count];
        monitor.check().map(|()| Future::new(draw, request.gaps, request.held_at, &mut random))
    };
    let (futures, paths): (Vec<_>, Vec<_>) = (0..count).map(future).collect::<Result<_>>()?;
    let prospects = |actor| Prospects {
        reaches: paths.iter().flat_map(|own| &own.reaches[actor * horizon..][..horizon]).copied().collect(),
        positions: paths.iter().flat_map(|own| own.positions.path(actor)).collect(),
    };
    let (futures, actors) = (&futures, &(0..n).map(prospects).collect::<Vec<_>>());
    drop(paths);
    let pairs = match request.wanted {
        Wanted::All => None,
        Wanted::Listed(pairs) => Some(pairs.clone()),
        Wanted::Strongest(wanted) => Some(strongest(futures, actors, request, *wanted, monitor)?),
    };
    let layout = pairs.as_ref().map_or(design.dyads, |own| Dyads { actors: own.len() + 1, senders: Some(own.len()) });
    let ([rows, columns], first, listed) = (layout.shape(), layout.first_receiver(), pairs.as_deref());
    let kept = if request.held_at.is_some() { 0 } else { request.kept.min(count) };
    let scores_zero = listed.is_some() && design.family.is_plain_count();
    let store = &Mutex::new(vec![f64::NAN; kept * rows * columns * horizon]);
    let row = |row: usize| {
        let mut random = stream(request.seed, Purpose::Forecast, 1 + row);
        // By time, then draw.
        let [mut means, mut values, mut scores] = std::array::from_fn(|_| vec![0.0; horizon * count]);
        let (mut past, mut weights) = (vec![0.0; design.times()], vec![1.0 / count as f64; count]);
        move |column: usize, [centre, lower, upper, log_score]: [&mut [f64]; 4]| {
            let [sender, receiver] = listed.map_or([row, column], |pairs| pairs[row]);
            let outcomes = request.outcome.map(|outcome| outcome.series(sender, receiver)).unwrap_or_default();
            let trials = |time: usize| request.trials.map_or(1.0, |trials| trials.at(sender, receiver, time));
            let alone: Vec<Ties> = outcomes
                .iter()
                .enumerate()
                .map(|(time, y)| Ties::alone(*y, trials(time), design.family.is_discrete()))
                .collect();
            let (ties, mut so_far) = (model.given_ties().series(sender, receiver), Course::new(futures[0].draw));
            for (index, future) in futures.iter().enumerate() {
                if index == 0 || !std::ptr::eq(future.draw, futures[index - 1].draw) {
                    so_far = future.course([sender, receiver], &ties, &mut past);
                }
                let mut course = so_far;
                for time in 0..horizon {
                    let k = time * count + index;
                    let eta = actors[sender].eta_to(&actors[receiver], index * horizon + time, design)
                        + future.terms(sender, receiver, time, request.covariates);
                    let (mean, value) = course.mean_and_draw(eta, trials(time), &mut random);
                    scores[k] = match alone.get(time) {
                        Some(tie) => course.log_density(tie, eta),
                        None if scores_zero => course.terms_in_past(0.0, trials(time), eta),
                        None => f64::NAN,
                    };
                    (means[k], values[k]) = request
                        .restore
                        .map_or((mean, value), |restore| (restore(course.typical(eta, trials(time))), restore(value)));
                    // A latent memory learns nothing from its own mean.
                    let held = if design.serial { f64::NAN } else { mean };
                    course.observe(if request.held_at.is_some() { held } else { value }, trials(time), eta);
                }
            }
            if request.held_at.is_some() {
                weights
                    .iter_mut()
                    .zip(futures)
                    .for_each(|(w, future)| *w = future.log_weights[sender] + future.log_weights[receiver]);
                normalise_logs(&mut weights);
            }
            for (time, values) in values.chunks_exact_mut(count).enumerate() {
                centre[time] = weights.iter().zip(&means[time * count..]).map(|(weight, mean)| weight * mean).sum();
                if request.held_at.is_some() {
                    continue;
                }
                if request.restore.is_some() {
                    centre[time] = *means[time * count..][..count].select_nth_unstable_by(count / 2, f64::total_cmp).1;
                }
                for (i, j) in [(row, column), (column, row)]
                    .into_iter()
                    .take(if design.directed || first > 0 { 1 } else { 2 })
                    .filter(|_| kept > 0)
                {
                    let mut store = store.lock().expect("no holder panics");
                    let target = &mut store[kept * (i + rows * (j - first + columns * time))..][..kept];
                    target.iter_mut().enumerate().for_each(|(k, cell)| *cell = values[k * count / kept]);
                }
                [lower[time], upper[time]] = interval(values, request.level);
                if scores_zero || alone.get(time).is_some_and(|tie| tie.all.count > 0.0) {
                    log_score[time] = normalise_logs(&mut scores[time * count..][..count]) - (count as f64).ln();
                }
            }
        }
    };
    let [mean, lower, upper, log_score] = Network::build(layout, horizon, design.directed, monitor, row)?;
    let draws = std::mem::take(&mut *store.lock().expect("no holder panics"));
    Ok(Forecast { pairs, mean, lower, upper, log_score, draws })
}
