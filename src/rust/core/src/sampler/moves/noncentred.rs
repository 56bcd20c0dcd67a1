//! Non-centred updates of δ² and of the labels that carry the paths along.
//!
//! Given its path, a slow actor's δ² and label are all but fixed, and so is the path given them.
//! These moves propose under the surrogate, carry the modes, and then correct for the true likelihood.

use super::collapsed::Collapsed;
use crate::monitor::Result;
use crate::sampler::hmc::metric::Metric;
use crate::sampler::hmc::surrogate::Surrogate;
use crate::sampler::sweeper::{Effort, Move, Sweeper, Window};
use serde::{Deserialize, Serialize};

use crate::clusters::mixture::{Clusters, PathStatistics};
use crate::clusters::responsibilities::Responsibilities;
use crate::numeric::line::{LANES, Line};
use crate::space::paths::Paths;
use crate::start::clusterings;

/// In log density. Two draws from one mode differ by about this much.
const CLEARLY_BETTER: f64 = 2.0;

/// The carried modes and paths, and the gain that the surrogate has counted on for each actor.
struct Carried {
    modes: Paths,
    positions: Paths,
    gains: Vec<Line>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct NonCentred;

impl Move for NonCentred {
    const NAME: &str = "noncentred";

    fn new(sweeper: &mut Sweeper, _effort: Effort) -> Result<Option<Self>> {
        Ok((sweeper.learnt.metric.is_some() && sweeper.design.times() > 1).then_some(Self))
    }

    /// It follows the Hamiltonian move, which leaves the state in the metric's gauge.
    fn step(&mut self, sweeper: &mut Sweeper) -> Result<()> {
        let metric = sweeper.learnt.metric.clone().expect("`new` found one");
        let mut surrogate = surrogate(sweeper, &metric);
        let responsibilities = move_step_variances(sweeper, &mut surrogate);
        if sweeper.state.clusters.count() > 1 {
            move_labels(sweeper, &mut surrogate, &responsibilities);
        }
        Ok(())
    }

    fn adapt(&mut self, sweeper: &mut Sweeper, window: Window) -> Result<()> {
        if let Some(metric) =
            sweeper.learnt.metric.clone().filter(|_| window.is_early && sweeper.state.clusters.count() > 1)
        {
            reconsider_clusters(sweeper, &metric);
        }
        Ok(())
    }
}

/// For the warm-up only: takes a fresh clustering of the present paths if it is clearly the better one.
fn reconsider_clusters(sweeper: &mut Sweeper, metric: &Metric) {
    let (surrogate, prior) = (surrogate(sweeper, metric), sweeper.posterior.prior);
    let (state, statistics) = (&*sweeper.state, PathStatistics::of(&sweeper.state.positions, &sweeper.design.time));
    let tries = clusterings(
        sweeper.design,
        state,
        &statistics,
        prior,
        state.positions.spread(),
        state.clusters.count(),
        sweeper.random,
    );
    let fit = |clusters: &Clusters| {
        collapsed(sweeper, &surrogate, clusters).responsibilities.log_density
            + prior.clusters.log_density(clusters.parameters(), state.scale())
    };
    let bar = fit(&state.clusters) + CLEARLY_BETTER;
    let tries = tries.into_iter().map(|own| (fit(&own), own)).filter(|(own, _)| *own > bar);
    if let Some((_, better)) = tries.max_by(|a, b| a.0.total_cmp(&b.0)) {
        sweeper.state.clusters = better;
    }
}

fn surrogate<'a>(sweeper: &mut Sweeper, metric: &'a Metric) -> Surrogate<'a> {
    Surrogate::new(&metric.modes, &metric.usual, &mut sweeper.evaluator, &mut sweeper.gradient, sweeper.state)
}

fn collapsed<'a>(sweeper: &Sweeper, surrogate: &'a Surrogate, clusters: &Clusters) -> Collapsed<'a> {
    let prior = sweeper.posterior.prior.clusters.step_variance.expect("there are steps");
    Collapsed::new(surrogate, prior.in_units(sweeper.state.scale().powi(2)), clusters.clone())
}

fn carry(sweeper: &Sweeper, surrogate: &mut Surrogate, to: &Clusters) -> Carried {
    let mut positions = sweeper.state.positions.clone();
    let modes = surrogate.carry(&to.own(&to.step_variances), &mut positions);
    Carried { gains: surrogate.gains(&modes), modes, positions }
}

/// Changes only the labels that must follow. Returns the chances of the labels afterwards.
fn move_step_variances(sweeper: &mut Sweeper, surrogate: &mut Surrogate) -> Responsibilities {
    let mut collapsed = collapsed(sweeper, surrogate, &sweeper.state.clusters);
    let before = collapsed.responsibilities.clone();
    collapsed.advance(sweeper.random);
    let Collapsed { mut clusters, responsibilities, .. } = collapsed;
    if clusters == sweeper.state.clusters {
        return before;
    }
    for (actor, label) in clusters.labels.iter_mut().enumerate() {
        *label = responsibilities.follow(&before, actor, *label, sweeper.random);
    }
    let mut carried = carry(sweeper, surrogate, &clusters);
    let gain: f64 = carried.gains.iter().map(|line| line.sum()).sum();
    std::mem::swap(&mut sweeper.state.positions, &mut carried.positions);
    let log_likelihood = sweeper.evaluator.value(sweeper.state);
    if sweeper.accepts(log_likelihood - *sweeper.log_likelihood - gain) {
        (sweeper.state.clusters, *sweeper.log_likelihood, surrogate.current) =
            (clusters, log_likelihood, carried.modes);
        return responsibilities;
    }
    sweeper.state.positions = carried.positions;
    before
}

/// Offers each actor another label, and decides one by one.
fn move_labels(sweeper: &mut Sweeper, surrogate: &mut Surrogate, responsibilities: &Responsibilities) {
    let mut proposed = sweeper.state.clusters.clone();
    for (actor, label) in proposed.labels.iter_mut().enumerate() {
        *label = responsibilities.other(actor, *label, sweeper.random);
    }
    if proposed.labels == sweeper.state.clusters.labels {
        return;
    }
    let mut carried = carry(sweeper, surrogate, &proposed);
    sweeper.evaluator.hold(sweeper.state);
    for (actor, label) in proposed.labels.into_iter().enumerate() {
        if label == sweeper.state.clusters.labels[actor] {
            continue;
        }
        let before = sweeper.evaluator.actor_value(sweeper.state, actor);
        sweeper.state.positions.swap_path(&mut carried.positions, actor);
        let change = sweeper.evaluator.actor_value(sweeper.state, actor) - before;
        if sweeper.accepts(change - carried.gains[actor / LANES][actor]) {
            sweeper.state.clusters.labels[actor] = label;
            *sweeper.log_likelihood += change;
        } else {
            sweeper.state.positions.swap_path(&mut carried.positions, actor);
            sweeper.evaluator.hold_actor(sweeper.state, actor);
        }
    }
}
