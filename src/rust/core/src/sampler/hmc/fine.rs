//! The paths' part of a trajectory.

use super::Geometry;
use super::basis::{Basis, Reading};
use crate::model::chart::Gradient;
use crate::model::memberships::Memberships;
use crate::model::paths::Paths;
use crate::numeric::line::{LANES, Line, add_scaled, vectorised};

pub struct Fine<'a> {
    basis: Basis<'a>,
    /// Each wiggle's standard deviation given the clusters, times its actor's brake; zero in mode 0 and past the last actor.
    scales: Paths,
    /// The latest forces on their momenta.
    pub forces: Paths,
    change: Vec<Line>,
    /// How each path moves with its actor's steepness.
    lean: Paths,
}

impl<'a> Fine<'a> {
    pub fn new(Geometry { wiggles, tilts, .. }: &'a Geometry, own: &Memberships, brakes: &[f64]) -> Self {
        let (mut basis, mut change) = (wiggles.basis(), vec![Line::ZERO; tilts.block(0).len()]);
        let [mut scales, mut lean, forces] = std::array::from_fn(|_| Paths::zeros_like(tilts));
        vectorised(
            #[inline(always)]
            || {
                for (b, (scales, lean)) in scales.blocks_mut().zip(lean.blocks_mut()).enumerate() {
                    let (place, step) = (own.variances[b].recip(), own.step_variances[b].recip());
                    let (brakes, information) = (Line::padded(&brakes[b * LANES..]), wiggles.information.block(b));
                    for k in tilts.dimensions..scales.len() {
                        let mut precision = information[k] + step;
                        for leverage in &wiggles.leverage {
                            precision += leverage.block(b)[k] * leverage.block(b)[k] * place;
                        }
                        let sd = precision.recip_sqrt();
                        (scales[k], change[k]) = (brakes * sd, tilts.block(b)[k] * sd * sd * -1.0);
                    }
                    basis.displace_block(b, lean, &change);
                }
            },
        );
        Self { basis, scales, forces, change, lean }
    }

    /// Adds to the derivatives in the steepnesses what they owe to the paths that follow them.
    pub fn add_lean(&self, gradient: &mut Gradient) {
        vectorised(
            #[inline(always)]
            || {
                let steepnesses = gradient.coordinates[..self.lean.actors].chunks_mut(LANES);
                for (own, (lean, slopes)) in steepnesses.zip(self.lean.blocks().zip(gradient.positions.blocks())) {
                    let mut total = Line::ZERO;
                    for (lean, slope) in lean.iter().zip(slopes) {
                        total += *lean * *slope;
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
                        for (frame, lean) in paths.chunks_exact_mut(d).zip(self.lean.block(b).chunks_exact(d)) {
                            frame[axis] += shift + lean[axis] * steeper;
                        }
                    }
                }
            },
        );
    }
}
