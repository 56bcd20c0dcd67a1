//! Moves of the labels and the cluster parameters that carry the paths along.
//!
//! Given its path, a slow actor's δ² and label are all but fixed, and so is the path given them.
//! These moves propose under the stand-in, where the wiggles are integrated out, carry each wiggle
//! to the same standardised residual, and then correct for the true likelihood.

use super::Geometry;
use super::stand_in::StandIn;
use super::sweep::Sweeper;
use crate::model::clusters::{Clusters, Memberships};
use crate::model::paths::Paths;
use crate::numeric::line::{LANES, Line, gather};
use crate::numeric::normalise_logs;
use crate::numeric::random::Draw;

/// Metropolis steps on the marginal of δ² per proposal; enough to forget where they began.
const INNER_STEPS: usize = 6;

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

    fn carry(&self, geometry: &Geometry, stand_in: &StandIn, to: &Clusters) -> Carried {
        let (from, to) = (Memberships::of(&self.state.clusters), Memberships::of(to));
        let (wiggles, mut positions) = (stand_in.carry(&from, &to), self.state.positions.clone());
        let mut change = wiggles.clone();
        change.add_scaled(-1.0, &stand_in.current);
        geometry.wiggles.displace(&self.design.time, &mut positions, &change);
        let before = stand_in.counted(&stand_in.current, &self.state.positions, &from);
        let counted = stand_in
            .counted(&wiggles, &positions, &to)
            .iter()
            .zip(before)
            .map(|(after, before)| *after - before)
            .collect();
        Carried { wiggles, positions, counted }
    }

    /// Offers each actor another label, by Liu's (1996) Metropolised Gibbs step, and decides one by one.
    fn move_labels(&mut self, geometry: &Geometry, stand_in: &mut StandIn) {
        let mut proposed = self.state.clusters.clone();
        let table: Vec<Vec<Line>> = (0..proposed.count())
            .map(|g| stand_in.marginal(&Memberships::labelled(&proposed, |_| g)).log_density())
            .collect();
        let (mut chances, mut movers) = (vec![0.0; proposed.count()], Vec::new());
        for (actor, label) in proposed.labels.iter_mut().enumerate() {
            chances.iter_mut().zip(&table).for_each(|(chance, column)| *chance = column[actor / LANES][actor]);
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
            self.tally[2] += 1.0;
            if self.random.accepts(change - carried.counted[actor / LANES][actor]) {
                self.tally[3] += 1.0;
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
        let mut proposed = self.state.clusters.clone();
        let prior = self.posterior.prior.step_variance.in_units(self.state.scale().powi(2));
        let labels = &self.state.clusters.labels;
        let mut members = Memberships::of(&proposed);
        let mut information = vec![0.5 * prior.shape.min(1.0); proposed.count()];
        labels.iter().zip(&geometry.speed_information).for_each(|(g, own)| information[*g] += own);
        let mut log_densities = |variances: &[f64]| {
            members.step_variances = gather(labels.len(), 1.0, |actor| variances[labels[actor]]);
            let mut totals: Vec<f64> = variances.iter().map(|variance| prior.log_density_of_log(*variance)).collect();
            let marginals = stand_in.marginal(&members).log_density();
            labels.iter().enumerate().for_each(|(actor, g)| totals[*g] += marginals[actor / LANES][actor]);
            totals
        };
        let mut current = log_densities(&proposed.step_variances);
        for _ in 0..crate::knob("INNER", INNER_STEPS as f64) as usize {
            let step = |(variance, information): (&f64, &f64)| {
                variance * (2.4 * self.random.normal() / information.sqrt()).exp()
            };
            let trial: Vec<f64> = proposed.step_variances.iter().zip(&information).map(step).collect();
            for (g, density) in log_densities(&trial).into_iter().enumerate() {
                if self.random.accepts(density - current[g]) {
                    (proposed.step_variances[g], current[g]) = (trial[g], density);
                }
            }
        }

        let mut carried = self.carry(geometry, stand_in, &proposed);
        let counted: f64 = (0..labels.len()).map(|actor| carried.counted[actor / LANES][actor]).sum();
        std::mem::swap(&mut self.state.positions, &mut carried.positions);
        let log_likelihood = self.evaluator.value(self.state);
        self.tally[0] += 1.0;
        if self.random.accepts(log_likelihood - *self.log_likelihood - counted) {
            self.tally[1] += 1.0;
            (self.state.clusters, *self.log_likelihood) = (proposed, log_likelihood);
        } else {
            self.state.positions = carried.positions;
        }
    }
}
