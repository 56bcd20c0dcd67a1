//! The log posterior in the coordinates of the wide Hamiltonian move.
//!
//! The labels and the clusters' μ and τ² are held, and so are the ratios of their δ². The *flat*
//! coordinates are the unconstrained ones, then the log of a factor on every δ², then each actor's
//! log δ² less its cluster's. The paths and drifts are in `Modes`.

use super::information::Information;
use super::modes::{Modes, Point};
use crate::clusters::mixture::SPEED_FREEDOM;
use crate::model::design::Design;
use crate::model::prior::Prior;
use crate::model::state::State;
use crate::model::unconstrained;
use crate::numeric::line::{LANES, add_scaled};
use crate::sampler::sweeper::Sweeper;
use crate::space::paths::Paths;

pub struct Target<'a> {
    design: &'a Design,
    prior: &'a Prior,
    modes: Modes<'a>,
    /// The clusters' δ² where the trajectory began.
    step_variances: Vec<f64>,
    /// Of the point that was last read or written.
    pub state: State,
}

impl<'a> Target<'a> {
    /// The target about the sweeper's state, and that state's coordinates.
    pub fn new<'b: 'a>(sweeper: &Sweeper<'b>, information: &'a Information) -> (Self, Point) {
        let (design, state) = (sweeper.design, sweeper.state.clone());
        let (mut modes, mut flat) =
            (Modes::new(design, &information.modes, &state), unconstrained::read(design, &state));
        flat.push(0.0);
        let speeds = design.speeds().map_or(&[][..], |block| state.numbers(block)).iter().enumerate();
        flat.extend(speeds.map(|(actor, own)| (own / state.clusters.step_variance(actor)).ln()));
        let (point, step_variances) =
            (Point { modes: modes.read(&state), flat }, state.clusters.step_variances.clone());
        (Self { design, prior: sweeper.posterior.prior, modes, step_variances, state }, point)
    }

    pub fn write(&mut self, point: &Point) {
        let (design, state, (coordinates, speeds)) =
            (self.design, &mut self.state, point.flat.split_at(self.design.layout.coordinates));
        unconstrained::write(design, coordinates, state);
        state.clusters.step_variances.fill(0.0);
        add_scaled(&mut state.clusters.step_variances, speeds[0].exp(), &self.step_variances);
        if let Some(block) = design.speeds() {
            for (actor, own) in speeds[1..].iter().enumerate() {
                state.numbers_mut(block)[actor] = own.exp() * state.clusters.step_variance(actor);
            }
        }
        self.modes.write(&point.modes, state);
    }

    /// Up to a constant, at the point that was last read or written.
    pub fn log_prior(&self, point: &Point) -> f64 {
        let speeds = &point.flat[self.design.layout.coordinates..];
        let own: f64 = speeds[1..].iter().map(|own| 0.5 * SPEED_FREEDOM * (own - own.exp())).sum();
        let jacobian = if self.design.times() > 1 { self.step_variances.len() as f64 * speeds[0] } else { 0.0 };
        unconstrained::log_prior(self.design, self.prior, &self.state)
            + self.prior.cluster_terms(&self.state)
            + self.modes.log_densities(&point.modes).iter().map(|own| own[1].sum()).sum::<f64>()
            + own
            + jacobian
    }

    /// Writes `point`, and the log posterior's derivative there. `evidence` is that of `Modes::pull_back`.
    pub fn force(&mut self, sweeper: &mut Sweeper, point: &Point, force: &mut Point, evidence: Option<&mut Paths>) {
        self.write(point);
        let (design, state, gradient) = (self.design, &self.state, &mut sweeper.gradient);
        sweeper.evaluator.rough_gradient(state, gradient);
        let (by_scale, count) =
            (self.prior.clusters.slope(state.clusters.parameters(), state.scale()), design.layout.coordinates);
        unconstrained::add_prior_gradient(design, self.prior, state, by_scale, &mut gradient.coordinates);
        let slopes = self.modes.pull_back(&point.modes, gradient, &mut force.modes, evidence);
        force.flat[..count].copy_from_slice(&gradient.coordinates);

        let total = |group: usize| slopes[group].variances.iter().map(|line| line.sum()).sum::<f64>();
        let laws = self.prior.clusters.step_variance.iter().map(|law| law.in_units(state.scale().powi(2)));
        let priors = laws.flat_map(|law| state.clusters.step_variances.iter().map(move |x| law.slope_of_log(*x)));
        force.flat[count] = total(0) + priors.sum::<f64>();
        for (actor, (force, own)) in force.flat.iter_mut().zip(&point.flat).skip(count + 1).enumerate() {
            *force = slopes[0].variances[actor / LANES][actor] + 0.5 * SPEED_FREEDOM * (1.0 - own.exp());
        }
        if let Some(block) = design.speeds() {
            force.flat[design.following(block)[0].coordinates.start] += slopes[0].persistence;
        }
        for (k, (block, _)) in design.drifts().enumerate() {
            let laws = design.following(block);
            force.flat[laws[0].coordinates.start] += total(k + 1);
            force.flat[laws[1].coordinates.start] += slopes[k + 1].persistence;
        }
    }
}
