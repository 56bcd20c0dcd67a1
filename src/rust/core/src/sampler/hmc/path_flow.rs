//! The paths' part of a trajectory.

use super::basis::{Basis, Reading};
use super::metric::Metric;
use crate::clusters::memberships::Memberships;
use crate::numeric::line::{LANES, Line, vectorised};
use crate::space::paths::Paths;

pub struct PathFlow<'a> {
    basis: Basis<'a>,
    /// Each mode's standard deviation given the clusters, times its actor's step scale; zero in mode 0 and past the last actor.
    scales: Paths,
    /// The latest forces on their momenta.
    pub forces: Paths,
    change: Vec<Line>,
}

impl<'a> PathFlow<'a> {
    pub fn new(Metric { modes, .. }: &'a Metric, own: &Memberships, step_scales: &[f64]) -> Self {
        let [mut scales, forces] = std::array::from_fn(|_| Paths::zeros_like(&modes.information));
        vectorised(
            #[inline(always)]
            || {
                for (b, scales) in scales.blocks_mut().enumerate() {
                    let (place, step) = (own.variances[b].recip(), own.step_variances[b].recip());
                    let (step_scales, information) =
                        (Line::padded(&step_scales[b * LANES..]), modes.information.block(b));
                    for k in modes.information.dimensions..scales.len() {
                        let mut precision = information[k] + step;
                        for leverage in &modes.leverage {
                            precision += leverage.block(b)[k] * leverage.block(b)[k] * place;
                        }
                        scales[k] = step_scales * precision.recip_sqrt();
                    }
                }
            },
        );
        Self { basis: modes.basis(), change: vec![Line::ZERO; scales.block(0).len()], scales, forces }
    }

    /// Any `kick` under a gradient, then a drift, with the shifts at the head of the coarse `velocity`.
    /// A block has both at one go, while its axes are in the cache.
    pub fn advance(
        &mut self,
        momenta: &mut Paths,
        positions: &mut Paths,
        kick: Option<(f64, &Paths)>,
        drift: f64,
        velocity: &[f64],
    ) {
        let (n, d) = (positions.actors, positions.dimensions);
        vectorised(
            #[inline(always)]
            || {
                let blocks = positions.blocks_mut().zip(momenta.blocks_mut().zip(self.forces.blocks_mut()));
                for (b, (paths, (momenta, forces))) in blocks.enumerate() {
                    let scales = self.scales.block(b);
                    if let Some((kick, gradient)) = kick {
                        self.basis.analyse_block(b, Reading::Gradient, gradient.block(b), forces);
                        for ((momentum, force), scale) in momenta.iter_mut().zip(forces).zip(scales) {
                            *force *= *scale;
                            *momentum += *force * kick;
                        }
                    }
                    for ((change, momentum), scale) in self.change.iter_mut().zip(momenta).zip(scales) {
                        *change = (*momentum * *scale).map(|x| x * drift);
                    }
                    self.basis.displace_block(b, paths, &self.change);
                    for axis in 0..d {
                        let shift = Line::padded(&velocity[axis * n..][b * LANES..n]) * drift;
                        paths.chunks_exact_mut(d).for_each(|frame| frame[axis] += shift);
                    }
                }
            },
        );
    }
}
