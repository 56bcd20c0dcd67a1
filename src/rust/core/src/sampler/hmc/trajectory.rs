//! One Hamiltonian move of all positions, radii, coefficients and family parameters.

use super::Hmc;
use super::curvature::coarse_vector;
use super::fine::Fine;
use super::sweep::Sweeper;
use super::target::Target;
use crate::model::chart::Chart;
use crate::model::paths::Paths;
use crate::monitor::Result;
use crate::numeric::line::{LANES, Line, add_scaled, dot, vectorised};
use crate::numeric::random::Draw;

/// Standard normal numbers for the coarse coordinates and for the wiggles.
struct Momentum {
    coarse: Vec<f64>,
    fine: Paths,
}

impl Momentum {
    fn energy(&self) -> f64 {
        vectorised(
            #[inline(always)]
            || {
                let mut total = Line::ZERO;
                for line in &self.fine.lines {
                    total += *line * *line;
                }
                0.5 * (total.sum() + dot(&self.coarse, &self.coarse))
            },
        )
    }
}

impl Sweeper<'_> {
    fn draw_momentum(&mut self) -> Momentum {
        let (n, d) = (self.design.actors, self.design.dimensions);
        let mut fine = Paths::zeros_like(&self.state.positions);
        for (b, block) in fine.blocks_mut().enumerate() {
            for line in &mut block[d..] {
                line.0[..LANES.min(n - b * LANES)].fill_with(|| self.random.normal());
            }
        }
        Momentum { coarse: (0..n * d + Chart::of(self.design).size).map(|_| self.random.normal()).collect(), fine }
    }

    /// Returns the acceptance probability that the error in energy alone would give. The gauge's
    /// volume counts too, but it exerts no force, and a shorter step would not mend its refusals.
    ///
    /// The leapfrog begins and ends with half a drift, so that it needs no gradient at either end.
    /// Its kick is shortened by 1 + step² / 4, which makes it exact for a standard normal target:
    /// the energy's error then comes only from what the metric misses.
    pub(super) fn hamiltonian_move(&mut self, sampler: &Hmc, step: f64, steps: usize) -> Result<f64> {
        let (design, geometry) = (self.design, &sampler.geometry);
        let (n, d) = (design.actors, design.dimensions);
        let target = Target::new(design, self.posterior.prior, self.state);
        let mut momentum = self.draw_momentum();
        let before = *self.log_likelihood + target.log_prior(self.state) - momentum.energy();

        let kick = step / (1.0 + 0.25 * step * step);
        let (mut state, mut coordinates) = (self.state.clone(), Chart::read(design, self.state));
        let (mut steering, mut fine) =
            (geometry.metric.steering(&sampler.brakes), Fine::new(geometry, &target.memberships, &sampler.brakes));
        for leg in 0..=steps {
            let mut force = Vec::new();
            if leg > 0 {
                self.posterior.monitor.check()?;
                self.evaluator.rough_gradient(&state, &mut self.gradient);
                target.add_prior_gradient(&state, &mut self.gradient);
                fine.add_lean(&mut self.gradient);
                let coarse = coarse_vector(&self.gradient.positions, &self.gradient.coordinates, design.times() as f64);
                force = steering.force(&coarse);
                add_scaled(&mut momentum.coarse, kick, &force);
                if !momentum.coarse[0].is_finite() {
                    return Ok(0.0);
                }
            }
            let drift = if leg == 0 || leg == steps { 0.5 * step } else { step };
            let velocity = steering.velocity(&momentum.coarse);
            add_scaled(&mut coordinates, drift, &velocity[n * d..]);
            Chart::write(design, &coordinates, &mut state);
            let push = (leg > 0).then_some((kick, &self.gradient.positions));
            fine.advance(&mut momentum.fine, &mut state.positions, push, drift, &velocity);
            if let Some(notes) = self.notes.as_mut().filter(|_| leg > 0) {
                notes.jolts.observe((leg > 1).then_some(step), design.runs(), force, fine.forces.clone());
            }
        }

        let log_likelihood = self.evaluator.value(&state);
        let after = log_likelihood + target.log_prior(&state) - momentum.energy();
        if !after.is_finite() {
            return Ok(0.0);
        }
        let turning = geometry.gauge.log_volume(&state) - geometry.gauge.log_volume(self.state);
        if self.random.accepts(after - before + turning) {
            (*self.state, *self.log_likelihood) = (state, log_likelihood);
        }
        Ok(super::acceptance(after - before))
    }
}
