//! The paths' part of a trajectory.

use super::basis::{Basis, Reading};
use super::metric::Metric;
use crate::clusters::memberships::Memberships;
use crate::model::unconstrained::Gradient;
use crate::numeric::line::{LANES, Line, add_scaled, vectorised};
use crate::space::paths::Paths;

pub struct PathFlow<'a> {
    basis: Basis<'a>,
    /// Each mode's standard deviation given the clusters, times its actor's step scale; zero in mode 0 and past the last actor.
    scales: Paths,
    /// The latest forces on their momenta.
    pub forces: Paths,
    change: Vec<Line>,
    /// How each path moves with its actor's steepness.
    following: Paths,
}

impl<'a> PathFlow<'a> {
    pub fn new(Metric { modes, cross_curvature, .. }: &'a Metric, own: &Memberships, step_scales: &[f64]) -> Self {
        let (mut basis, mut change) = (modes.basis(), vec![Line::ZERO; cross_curvature.block(0).len()]);
        let [mut scales, mut following, forces] = std::array::from_fn(|_| Paths::zeros_like(cross_curvature));
        vectorised(
            #[inline(always)]
            || {
                for (b, (scales, following)) in scales.blocks_mut().zip(following.blocks_mut()).enumerate() {
                    let (place, step) = (own.variances[b].recip(), own.step_variances[b].recip());
                    let (step_scales, information) =
                        (Line::padded(&step_scales[b * LANES..]), modes.information.block(b));
                    for k in cross_curvature.dimensions..scales.len() {
                        let mut precision = information[k] + step;
                        for leverage in &modes.leverage {
                            precision += leverage.block(b)[k] * leverage.block(b)[k] * place;
                        }
                        let sd = precision.recip_sqrt();
                        (scales[k], change[k]) = (step_scales * sd, cross_curvature.block(b)[k] * sd * sd * -1.0);
                    }
                    basis.displace_block(b, following, &change);
                }
            },
        );
        Self { basis, scales, forces, change, following }
    }

    /// Adds to the derivatives in the steepnesses what they owe to the paths that follow them.
    pub fn add_following(&self, gradient: &mut Gradient) {
        vectorised(
            #[inline(always)]
            || {
                let steepnesses = gradient.coordinates[..self.following.actors].chunks_mut(LANES);
                for (own, (following, slopes)) in
                    steepnesses.zip(self.following.blocks().zip(gradient.positions.blocks()))
                {
                    let mut total = Line::ZERO;
                    for (following, slope) in following.iter().zip(slopes) {
                        total += *following * *slope;
                    }
                    add_scaled(own, 1.0, &total.whole().0);
                }
            },
        );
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
                    let run = |run: usize| Line::padded(&velocity[run * n..][b * LANES..n]) * drift;
                    let steeper = run(d);
                    for axis in 0..d {
                        let shift = run(axis);
                        for (frame, following) in paths.chunks_exact_mut(d).zip(self.following.block(b).chunks_exact(d))
                        {
                            frame[axis] += shift + following[axis] * steeper;
                        }
                    }
                }
            },
        );
    }
}
