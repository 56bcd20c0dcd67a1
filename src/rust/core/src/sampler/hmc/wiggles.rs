//! The fine level of the metric: each path about its mean, in coordinates that are nearly independent.
//!
//! A path's *wiggles* are its coefficients on the random walk's time modes (all but the constant),
//! along the principal axes of the actor's own curvature. They are stored like paths, with the mode
//! in the place of the time and nothing in mode 0.

use super::curvature::Curvature;
use crate::model::paths::Paths;
use crate::model::time::Time;
use crate::numeric::krylov::symmetric_eigen;
use crate::numeric::line::{Line, vectorised};
use crate::numeric::mean;
use serde::{Deserialize, Serialize};

/// Bending never takes away more than this share of the Fisher information.
const MOST_SOFTENING: f64 = 0.8;

#[derive(Clone, Serialize, Deserialize)]
pub struct Wiggles {
    /// Each actor's principal axes, with the axis' number in the place of the time.
    axes: Paths,
    /// H: the likelihood's curvature in each wiggle.
    pub information: Paths,
}

impl Wiggles {
    pub fn new(curvature: &Curvature, actors: usize, times: usize, dimensions: usize) -> Self {
        let mut wiggles = Self {
            axes: Paths::zeros(actors, dimensions, dimensions),
            information: Paths::zeros(actors, times, dimensions),
        };
        let usual = mean((0..times).map(|mode| curvature.mode_weight(mode)));
        for actor in 0..actors {
            let [fisher, bending] = curvature.actor_blocks(actor);
            let axes = symmetric_eigen(&fisher * usual + &bending).eigenvectors;
            wiggles.axes.path_mut(actor).zip(axes.iter()).for_each(|(to, from)| *to = *from);
            for (a, axis) in axes.column_iter().enumerate() {
                let (fisher, bending) = (axis.dot(&(&fisher * axis)), axis.dot(&(&bending * axis)));
                for mode in 1..times {
                    let own = curvature.mode_weight(mode) * fisher;
                    wiggles.information[[actor, mode, a]] = own + bending.max(-MOST_SOFTENING * own);
                }
            }
        }
        wiggles
    }

    /// One block's vector, along each actor's own axis number `axis`.
    #[inline(always)]
    pub fn along(&self, block: usize, axis: usize, vector: impl Fn(usize) -> Line) -> Line {
        let d = self.axes.dimensions;
        let mut total = Line::ZERO;
        for (b, component) in self.axes.lines[(block * d + axis) * d..][..d].iter().enumerate() {
            total += *component * vector(b);
        }
        total
    }

    /// Writes the wiggles of `paths`; for a gradient, the derivatives in the wiggles.
    pub fn analyse(&self, time: &Time, paths: &Paths, wiggles: &mut Paths) {
        let d = paths.dimensions;
        let mut plain = vec![Line::ZERO; d];
        vectorised(
            #[inline(always)]
            || {
                for (block, (out, source)) in wiggles.blocks_mut().zip(paths.blocks()).enumerate() {
                    for mode in 1..paths.times {
                        for (a, total) in plain.iter_mut().enumerate() {
                            *total = weighted_sum(time.mode(mode).iter(), source, a, d);
                        }
                        for a in 0..d {
                            out[mode * d + a] = self.along(block, a, |b| plain[b]);
                        }
                    }
                }
            },
        );
    }

    /// Adds to `paths` the displacement whose wiggles are `wiggle(index of the line)`.
    #[inline(always)]
    pub fn displace(&self, time: &Time, paths: &mut Paths, wiggle: impl Fn(usize) -> Line) {
        let (d, times) = (paths.dimensions, paths.times);
        let mut plain = vec![Line::ZERO; times * d];
        vectorised(
            #[inline(always)]
            || {
                for (block, (out, axes)) in paths.blocks_mut().zip(self.axes.blocks()).enumerate() {
                    for mode in 1..times {
                        for b in 0..d {
                            let mut total = Line::ZERO;
                            for a in 0..d {
                                total += axes[a * d + b] * wiggle((block * times + mode) * d + a);
                            }
                            plain[mode * d + b] = total;
                        }
                    }
                    for t in 0..times {
                        for a in 0..d {
                            out[t * d + a] += weighted_sum(time.at(t)[1..].iter(), &plain[d..], a, d);
                        }
                    }
                }
            },
        );
    }
}

/// Σ_k weight_k × lines[k d + axis].
#[inline(always)]
fn weighted_sum<'a>(weights: impl Iterator<Item = &'a f64>, lines: &[Line], axis: usize, d: usize) -> Line {
    let mut total = Line::ZERO;
    for (k, weight) in weights.enumerate() {
        total += lines[k * d + axis] * *weight;
    }
    total
}
