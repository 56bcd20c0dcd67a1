//! Moves of the labels and of δ² that carry the paths along.
//!
//! Given its path, a slow actor's δ² and label are all but fixed, and so is the path given them.
//! These moves propose under the stand-in, where the wiggles are integrated out, carry each wiggle
//! to the same standardised residual, and then correct for the true likelihood.

use super::Geometry;
use super::speeds::Speeds;
use super::stand_in::StandIn;
use super::sweep::Sweeper;
use crate::model::clusters::{Clusters, Memberships, Tracks};
use crate::model::paths::Paths;
use crate::numeric::line::{LANES, Line};
use crate::numeric::normalise_logs;
use crate::numeric::random::Draw;
use crate::start::clusterings;

/// In log density. Two draws from one mode differ by about this much.
const CLEARLY_BETTER: f64 = 2.0;

/// The carried wiggles and paths, and the change in what the stand-in has counted for each actor.
struct Carried {
    wiggles: Paths,
    positions: Paths,
    counted: Vec<Line>,
}

impl Sweeper<'_> {
    pub(super) fn regroup(&mut self, geometry: &Geometry) {
        let mut stand_in =
            StandIn::new(&geometry.wiggles, &geometry.reference, &mut self.evaluator, &mut self.gradient, self.state);
        if self.state.clusters.count() > 1 {
            self.move_labels(geometry, &mut stand_in);
        }
        self.move_step_variances(geometry, &stand_in);
    }

    /// For the warm-up only: takes a fresh clustering of the present paths if it is clearly the better one.
    pub(super) fn reconsider_clusters(&mut self, geometry: &Geometry) {
        let (state, prior, count) = (&*self.state, self.posterior.prior, self.state.clusters.count());
        let stand_in =
            StandIn::new(&geometry.wiggles, &geometry.reference, &mut self.evaluator, &mut self.gradient, state);
        let fit = |clusters: &Clusters| {
            let table = stand_in.table(clusters);
            let own =
                |actor| normalise_logs(&mut table.iter().map(|column| column.log_density(actor)).collect::<Vec<_>>());
            (0..self.design.actors).map(own).sum::<f64>() + prior.cluster_terms(self.design, clusters, state.scale())
        };
        let tracks = Tracks::of(&state.positions, &self.design.time);
        let tries = clusterings(state, &tracks, prior, state.positions.spread(), count, self.random)
            .into_iter()
            .map(|own| (fit(&own), own));
        let bar = fit(&state.clusters) + CLEARLY_BETTER;
        if let Some((_, better)) = tries.filter(|(own, _)| *own > bar).max_by(|a, b| a.0.total_cmp(&b.0)) {
            self.state.clusters = better;
        }
    }

    fn carry(&self, geometry: &Geometry, stand_in: &StandIn, to: &Clusters) -> Carried {
        let (from, to) = (Memberships::of(&self.state.clusters), Memberships::of(to));
        let (wiggles, mut positions) = (stand_in.carry(&from, &to), self.state.positions.clone());
        let mut change = wiggles.clone();
        change.add_scaled(-1.0, &stand_in.current);
        geometry.wiggles.displace(&self.design.time, &mut positions, &change);
        let mut counted = stand_in.counted(&wiggles, &positions, &to);
        let before = stand_in.counted(&stand_in.current, &self.state.positions, &from);
        counted.iter_mut().zip(before).for_each(|(after, before)| *after -= before);
        Carried { wiggles, positions, counted }
    }

    /// Offers each actor another label, by Liu's (1996) Metropolised Gibbs step, and decides one by one.
    fn move_labels(&mut self, geometry: &Geometry, stand_in: &mut StandIn) {
        let mut proposed = self.state.clusters.clone();
        let table = stand_in.table(&proposed);
        let (mut chances, mut movers) = (vec![0.0; proposed.count()], Vec::new());
        for (actor, label) in proposed.labels.iter_mut().enumerate() {
            chances.iter_mut().zip(&table).for_each(|(chance, column)| *chance = column.log_density(actor));
            normalise_logs(&mut chances);
            let staying = std::mem::take(&mut chances[*label]);
            let (leaving, other) = (chances.iter().sum::<f64>(), self.random.category(&chances));
            if self.random.uniform() * (leaving - chances[other] + staying) < leaving {
                *label = other;
                movers.push(actor);
            }
        }
        if movers.is_empty() {
            return;
        }
        let mut carried = self.carry(geometry, stand_in, &proposed);
        self.evaluator.hold(self.state);
        for actor in movers {
            let before = self.evaluator.actor_value(self.state, actor);
            self.state.positions.swap_path(&mut carried.positions, actor);
            let change = self.evaluator.actor_value(self.state, actor) - before;
            if self.random.accepts(change - carried.counted[actor / LANES][actor]) {
                self.state.clusters.labels[actor] = proposed.labels[actor];
                stand_in.current.swap_path(&mut carried.wiggles, actor);
                *self.log_likelihood += change;
            } else {
                self.state.positions.swap_path(&mut carried.positions, actor);
                self.evaluator.hold_actor(self.state, actor);
            }
        }
    }

    fn move_step_variances(&mut self, geometry: &Geometry, stand_in: &StandIn) {
        let prior = self.posterior.prior.step_variance.in_units(self.state.scale().powi(2));
        let mut proposed = self.state.clusters.clone();
        proposed.step_variances =
            Speeds::new(stand_in, &geometry.paces, prior, &self.state.clusters).propose(self.random);
        if proposed == self.state.clusters {
            return;
        }
        let mut carried = self.carry(geometry, stand_in, &proposed);
        let counted: f64 = (0..self.design.actors).map(|actor| carried.counted[actor / LANES][actor]).sum();
        std::mem::swap(&mut self.state.positions, &mut carried.positions);
        let log_likelihood = self.evaluator.value(self.state);
        if self.random.accepts(log_likelihood - *self.log_likelihood - counted) {
            (self.state.clusters, *self.log_likelihood) = (proposed, log_likelihood);
        } else {
            self.state.positions = carried.positions;
        }
    }
}
