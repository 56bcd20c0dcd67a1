//! One Hamiltonian move of all positions, radii, coefficients and family parameters.

use super::curvature::coarse_part;
use super::target::Target;
use super::{Geometry, Sweeper};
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
    /// Each wiggle's standard deviation given the clusters; zero in mode 0 and past the last actor.
    fn wiggle_scales(&self, geometry: &Geometry, target: &Target) -> Paths {
        let (time, d, own) = (&self.design.time, self.design.dimensions, &target.memberships);
        let mut scales = Paths::zeros_like(&self.state.positions);
        vectorised(
            #[inline(always)]
            || {
                for (b, (out, information)) in
                    scales.blocks_mut().zip(geometry.wiggles.information.blocks()).enumerate()
                {
                    for (mode, start) in time.at(0).iter().enumerate().skip(1) {
                        let prior = own.step_precisions[b] * time.stiffness[mode] + own.precisions[b] * (start * start);
                        for k in mode * d..(mode + 1) * d {
                            out[k] = (information[k] + prior)
                                .map(|precision| if precision > 0.0 { 1.0 / precision.sqrt() } else { 0.0 });
                        }
                    }
                }
            },
        );
        scales
    }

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

    /// Returns the probability with which the move was accepted.
    ///
    /// The leapfrog begins and ends with half a drift, so that it needs no gradient at either end.
    /// Its kick is shortened by 1 + step² / 4, which makes it exact for a standard normal target:
    /// the energy's error then comes only from what the metric misses.
    pub(super) fn hamiltonian_move(&mut self, geometry: &Geometry, step: f64, steps: usize) -> Result<f64> {
        let (design, time) = (self.design, &self.design.time);
        let (n, d) = (design.actors, design.dimensions);
        let target = Target::new(design, self.posterior.prior, self.state);
        let scales = self.wiggle_scales(geometry, &target);
        let mut momentum = self.draw_momentum();
        let before = *self.log_likelihood + target.log_prior(self.state) + geometry.gauge.log_volume(self.state)
            - momentum.energy();

        let kick = step / (1.0 + 0.25 * crate::knob("KICK", 1.0) * step * step);
        let (mut state, mut coordinates) = (self.state.clone(), Chart::read(design, self.state));
        let (mut slopes, mut coarse) = (Paths::zeros_like(&scales), Vec::new());
        for leg in 0..=steps {
            let drift = if leg == 0 || leg == steps { 0.5 * step } else { step };
            let velocity = geometry.metric.velocity(&momentum.coarse);
            shift_paths(&mut state.positions, drift, &velocity);
            geometry.wiggles.displace(
                time,
                &mut state.positions,
                #[inline(always)]
                |k| momentum.fine.lines[k] * scales.lines[k] * drift,
            );
            add_scaled(&mut coordinates, drift, &velocity[n * d..]);
            Chart::write(design, &coordinates, &mut state);
            if leg == steps {
                break;
            }

            self.posterior.monitor.check()?;
            self.evaluator.rough_gradient(&state, &mut self.gradient);
            target.add_prior_gradient(&state, &mut self.gradient);
            coarse_part(&self.gradient, &mut coarse);
            add_scaled(&mut momentum.coarse, kick, &geometry.metric.force(&coarse));
            geometry.wiggles.analyse(time, &self.gradient.positions, &mut slopes);
            vectorised(
                #[inline(always)]
                || {
                    for ((line, slope), scale) in momentum.fine.lines.iter_mut().zip(&slopes.lines).zip(&scales.lines) {
                        *line += *slope * *scale * kick;
                    }
                },
            );
            if !momentum.coarse[0].is_finite() {
                return Ok(0.0);
            }
        }

        let log_likelihood = self.evaluator.value(&state);
        let after = log_likelihood + target.log_prior(&state) + geometry.gauge.log_volume(&state) - momentum.energy();
        if !after.is_finite() {
            return Ok(0.0);
        }
        if self.random.accepts(after - before) {
            (*self.state, *self.log_likelihood) = (state, log_likelihood);
        }
        Ok((after - before).min(0.0).exp())
    }
}

/// Adds `factor` times the shifts at the head of a coarse vector to every time.
fn shift_paths(paths: &mut Paths, factor: f64, coarse: &[f64]) {
    let (n, d) = (paths.actors, paths.dimensions);
    vectorised(
        #[inline(always)]
        || {
            for (b, block) in paths.blocks_mut().enumerate() {
                for axis in 0..d {
                    let mut shift = Line::ZERO;
                    shift
                        .0
                        .iter_mut()
                        .zip(&coarse[axis * n..][b * LANES..n])
                        .for_each(|(to, from)| *to = factor * from);
                    for line in block[axis..].iter_mut().step_by(d) {
                        *line += shift;
                    }
                }
            }
        },
    );
}
