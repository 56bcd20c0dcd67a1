//! Ties at future times: the posterior predictive, and the paper's weighted estimator.

use super::course::Course;
use crate::data::network::Network;
use crate::data::ties::Ties;
use crate::dynamics::walk;
use crate::likelihood::pairs::Predictions;
use crate::model::assembly::Model;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};
use crate::numeric::random::{Purpose, Random, stream};
use crate::numeric::{log_normal, normalise_logs, square};
use crate::parameters::block::Role;
use crate::space::distance::Reach;
use crate::space::distance::distance;
use crate::space::paths::Paths;
use std::ops::Range;
use std::sync::Mutex;

pub struct Request<'a> {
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
    /// Takes each draw from the modelled scale to the one wanted.
    pub restore: Option<fn(f64) -> f64>,
    /// What happened, on the modelled scale, if the forecast is to be scored.
    pub outcome: Option<&'a Network>,
    /// How many predictive draws to return.
    pub kept: usize,
    pub seed: u32,
}

pub struct Forecast {
    pub mean: Network,
    /// The paper's estimator has no intervals, scores or draws: they are NaN, or empty.
    pub lower: Network,
    pub upper: Network,
    pub log_score: Network,
    /// By draw, fastest, then sender, receiver and time.
    pub draws: Vec<f64>,
}

/// One posterior draw, carried over the horizon.
struct Future<'a> {
    draw: Predictions<'a>,
    levels: Vec<f64>,
    /// For the paper's estimator: each actor's log weight.
    log_weights: Vec<f64>,
}

impl<'a> Future<'a> {
    /// Returns the positions apart.
    fn new(model: &'a Model, state: &'a State, request: &Request, random: &mut Random) -> (Self, Paths) {
        let (n, d, last) = (model.design.actors, model.design.dimensions, model.design.times() - 1);
        // With one time nothing is known of steps, and actors stay where they are.
        let step_variance = |actor: usize| if last > 0 { state.clusters.step_variance(actor) } else { 0.0 };
        let (origin, wander) = request.held_at.map_or((&state.positions, 1.0), |held| (held, 0.0));
        let mut positions = Paths::zeros(n, request.gaps.len(), d);
        for [actor, time, axis] in positions.indices() {
            let before = if time == 0 { origin[[actor, last, axis]] } else { positions[[actor, time - 1, axis]] };
            positions[[actor, time, axis]] =
                walk::draw_step(before, wander * step_variance(actor), request.gaps[time], random);
        }
        let mut levels = vec![0.0; request.gaps.len()];
        for block in model.design.blocks().iter().filter(|block| block.role == Role::Level && !block.is_intercept()) {
            let mut level = state.numbers(block)[last];
            for (sum, gap) in levels.iter_mut().zip(request.gaps) {
                level = walk::draw_step(level, wander * state.variance_of(block), *gap, random);
                *sum += level;
            }
        }
        let log_weight = |actor: usize| {
            let squares =
                (0..d).map(|axis| square(origin[[actor, last, axis]] - state.positions[[actor, last, axis]])).sum();
            if last > 0 { log_normal(squares, d as f64, step_variance(actor)) } else { 0.0 }
        };
        let draw = Predictions::with_future(model, state, request.gaps);
        (Self { draw, levels, log_weights: (0..n).map(log_weight).collect() }, positions)
    }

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
    fn course(&self, sender: usize, receiver: usize, eta: &mut [f64]) -> Course<'_> {
        let (model, mut course) = (self.draw.model, Course::new(&self.draw));
        if model.design.serial {
            self.draw.eta(sender, receiver, eta);
        }
        if model.design.serial || model.lag.is_some() {
            model.given_ties().series(sender, receiver).iter().zip(eta).for_each(|(y, eta)| course.observe(*y, *eta));
        }
        course
    }
}

/// One actor in every future, in the order in which a tie reads them.
struct Prospects {
    reaches: Vec<Reach>,
    /// By draw, then time, then axis.
    positions: Vec<f64>,
}

impl Prospects {
    /// The two actors' part of eta in the future `index`, at this `place` in their positions.
    #[inline]
    fn eta_to(&self, receiver: &Self, index: usize, place: Range<usize>) -> f64 {
        let (x, y) = (&self.positions[place.clone()], &receiver.positions[place]);
        self.reaches[index].eta_to(&receiver.reaches[index], distance(x.len(), 0.0, |axis| x[axis] - y[axis]))
    }
}

pub fn forecast(model: &Model, draws: &[&State], request: &Request, monitor: &Monitor) -> Result<Forecast> {
    let (design, count, horizon) = (&model.design, draws.len(), request.gaps.len());
    let (n, mut random) = (design.actors, stream(request.seed, Purpose::Forecast, 0));
    let (futures, paths): (Vec<_>, Vec<_>) =
        draws.iter().map(|state| Future::new(model, state, request, &mut random)).unzip();
    let prospects = |actor| Prospects {
        reaches: futures.iter().map(|future| future.draw.reaches[actor]).collect(),
        positions: paths.iter().flat_map(|paths| paths.path(actor)).collect(),
    };
    let (futures, actors, d) = (&futures, &(0..n).map(prospects).collect::<Vec<_>>(), design.dimensions);
    drop(paths);
    let kept = if request.held_at.is_some() { 0 } else { request.kept.min(count) };
    let store = &Mutex::new(vec![f64::NAN; kept * n * n * horizon]);
    let row = |sender: usize| {
        let mut random = stream(request.seed, Purpose::Forecast, 1 + sender);
        // By time, then draw.
        let [mut means, mut values, mut scores] = std::array::from_fn(|_| vec![0.0; horizon * count]);
        let (mut past, mut weights) = (vec![0.0; design.times()], vec![1.0 / count as f64; count]);
        move |receiver: usize, [centre, lower, upper, log_score]: [&mut [f64]; 4]| {
            let outcomes = request.outcome.map_or(&[][..], |outcome| outcome.series(sender, receiver));
            let trials = |time: usize| request.trials.map_or(1.0, |trials| trials.at(sender, receiver, time));
            let alone: Vec<Ties> = outcomes
                .iter()
                .enumerate()
                .map(|(time, y)| Ties::alone(*y, trials(time), design.family.is_discrete()))
                .collect();
            for (index, future) in futures.iter().enumerate() {
                let mut course = future.course(sender, receiver, &mut past);
                for time in 0..horizon {
                    let (k, first) = (time * count + index, (index * horizon + time) * d);
                    let eta = actors[sender].eta_to(&actors[receiver], index, first..first + d)
                        + future.terms(sender, receiver, time, request.covariates);
                    let (mean, value) = course.mean_and_draw(eta, trials(time), &mut random);
                    scores[k] = alone.get(time).map_or(f64::NAN, |tie| course.log_density(tie, eta));
                    (means[k], values[k]) =
                        request.restore.map_or((mean, value), |restore| (restore(value), restore(value)));
                    course.observe(if request.held_at.is_some() { mean } else { value }, eta);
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
                for (i, j) in [(sender, receiver), (receiver, sender)].into_iter().take(3 - design.ways()) {
                    let mut store = store.lock().expect("no holder panics");
                    let target = &mut store[kept * (i + n * (j + n * time))..][..kept];
                    target.iter_mut().enumerate().for_each(|(k, cell)| *cell = values[k * count / kept]);
                }
                [lower[time], upper[time]] = interval(values, request.level);
                if alone.get(time).is_some_and(|tie| tie.all.count > 0.0) {
                    log_score[time] = normalise_logs(&mut scores[time * count..][..count]) - (count as f64).ln();
                }
            }
        }
    };
    let [mean, lower, upper, log_score] = Network::build(n, horizon, design.directed, monitor, row)?;
    let draws = std::mem::take(&mut *store.lock().expect("no holder panics"));
    Ok(Forecast { mean, lower, upper, log_score, draws })
}

/// The order statistics that a further draw falls between with probability at least `level`.
fn interval(values: &mut [f64], level: f64) -> [f64; 2] {
    let outside = ((0.5 * (1.0 - level) * (values.len() + 1) as f64 + 1e-9) as usize).saturating_sub(1);
    [outside, values.len() - 1 - outside].map(|rank| *values.select_nth_unstable_by(rank, f64::total_cmp).1)
}
