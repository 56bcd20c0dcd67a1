//! Moves of δ² and of the labels that carry the paths along.
//!
//! Given its path, a slow actor's δ² and label are all but fixed, and so is the path given them.
//! These moves propose under the stand-in, carry the wiggles, and then correct for the true likelihood.

use super::Geometry;
use super::speeds::Speeds;
use super::stand_in::StandIn;
use super::sweep::Sweeper;
use crate::model::clusters::{Clusters, Tracks};
use crate::model::paths::Paths;
use crate::model::shares::Shares;
use crate::numeric::line::{LANES, Line};
use crate::numeric::random::Draw;
use crate::start::clusterings;

/// In log density. Two draws from one mode differ by about this much.
const CLEARLY_BETTER: f64 = 2.0;

/// The carried wiggles and paths, and the gain that the stand-in has counted on for each actor.
struct Carried {
    wiggles: Paths,
    positions: Paths,
    gains: Vec<Line>,
}

impl Sweeper<'_> {
    pub(super) fn regroup(&mut self, geometry: &Geometry) {
        let mut stand_in = self.stand_in(geometry);
        let shares = self.move_step_variances(&mut stand_in);
        if self.state.clusters.count() > 1 {
            self.move_labels(&mut stand_in, &shares);
        }
    }

    /// For the warm-up only: takes a fresh clustering of the present paths if it is clearly the better one.
    pub(super) fn reconsider_clusters(&mut self, geometry: &Geometry) {
        let (stand_in, prior) = (self.stand_in(geometry), self.posterior.prior);
        let (state, tracks) = (&*self.state, Tracks::of(&self.state.positions, &self.design.time));
        let tries = clusterings(state, &tracks, prior, state.positions.spread(), state.clusters.count(), self.random);
        let fit = |clusters: &Clusters| {
            self.speeds(&stand_in, clusters).shares.log_density
                + prior.cluster_terms(self.design, clusters, state.scale())
        };
        let bar = fit(&state.clusters) + CLEARLY_BETTER;
        let tries = tries.into_iter().map(|own| (fit(&own), own)).filter(|(own, _)| *own > bar);
        if let Some((_, better)) = tries.max_by(|a, b| a.0.total_cmp(&b.0)) {
            self.state.clusters = better;
        }
    }

    fn stand_in<'a>(&mut self, geometry: &'a Geometry) -> StandIn<'a> {
        StandIn::new(&geometry.wiggles, &geometry.usual, &mut self.evaluator, &mut self.gradient, self.state)
    }

    fn speeds<'a>(&self, stand_in: &'a StandIn, clusters: &Clusters) -> Speeds<'a> {
        Speeds::new(stand_in, self.posterior.prior.step_variance.in_units(self.state.scale().powi(2)), clusters.clone())
    }

    fn carry(&self, stand_in: &mut StandIn, to: &Clusters) -> Carried {
        let mut positions = self.state.positions.clone();
        let wiggles = stand_in.carry(&to.own(&to.step_variances), &mut positions);
        Carried { gains: stand_in.gains(&wiggles), wiggles, positions }
    }

    /// Changes only the labels that must follow. Returns the chances of the labels afterwards.
    fn move_step_variances(&mut self, stand_in: &mut StandIn) -> Shares {
        let mut speeds = self.speeds(stand_in, &self.state.clusters);
        let before = speeds.shares.clone();
        speeds.advance(self.random);
        let Speeds { mut clusters, shares, .. } = speeds;
        if clusters == self.state.clusters {
            return before;
        }
        for (actor, label) in clusters.labels.iter_mut().enumerate() {
            *label = shares.follow(&before, actor, *label, self.random);
        }
        let mut carried = self.carry(stand_in, &clusters);
        let gain: f64 = carried.gains.iter().map(|line| line.sum()).sum();
        std::mem::swap(&mut self.state.positions, &mut carried.positions);
        let log_likelihood = self.evaluator.value(self.state);
        if self.random.accepts(log_likelihood - *self.log_likelihood - gain) {
            (self.state.clusters, *self.log_likelihood, stand_in.current) = (clusters, log_likelihood, carried.wiggles);
            return shares;
        }
        self.state.positions = carried.positions;
        before
    }

    /// Offers each actor another label, and decides one by one.
    fn move_labels(&mut self, stand_in: &mut StandIn, shares: &Shares) {
        let mut proposed = self.state.clusters.clone();
        for (actor, label) in proposed.labels.iter_mut().enumerate() {
            *label = shares.other(actor, *label, self.random);
        }
        if proposed.labels == self.state.clusters.labels {
            return;
        }
        let mut carried = self.carry(stand_in, &proposed);
        self.evaluator.hold(self.state);
        for (actor, label) in proposed.labels.into_iter().enumerate() {
            if label == self.state.clusters.labels[actor] {
                continue;
            }
            let before = self.evaluator.actor_value(self.state, actor);
            self.state.positions.swap_path(&mut carried.positions, actor);
            let change = self.evaluator.actor_value(self.state, actor) - before;
            if self.random.accepts(change - carried.gains[actor / LANES][actor]) {
                self.state.clusters.labels[actor] = label;
                *self.log_likelihood += change;
            } else {
                self.state.positions.swap_path(&mut carried.positions, actor);
                self.evaluator.hold_actor(self.state, actor);
            }
        }
    }
}
