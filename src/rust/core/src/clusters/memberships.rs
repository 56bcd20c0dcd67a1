//! The law of the paths given the clusters, with its gradient, by vector instructions.

use super::mixture::Clusters;
use crate::data::time::Time;
use crate::dynamics::walk;
use crate::numeric::line::{Line, vectorised};
use crate::space::paths::Paths;

/// For each actor, the parameters of its cluster, laid out like the paths.
pub struct Memberships {
    pub means: Paths,
    /// τ² and δ², by block; one past the last actor.
    pub variances: Vec<Line>,
    pub step_variances: Vec<Line>,
}

impl Memberships {
    pub fn of(clusters: &Clusters) -> Self {
        let (n, d) = (clusters.actors, clusters.mean(0).len());
        let mut means = Paths::zeros(n, 1, d);
        for axis in 0..d {
            (0..n).for_each(|actor| means[[actor, 0, axis]] = clusters.means[clusters.labels[actor] * d + axis]);
        }
        Self {
            means,
            variances: clusters.own(&clusters.variances),
            step_variances: clusters.own(&clusters.step_variances),
        }
    }

    /// A block's precisions of first positions and of steps; zero past the last actor.
    #[inline(always)]
    fn precisions(&self, block: usize) -> (Line, Line) {
        let present = Line::present(block, self.means.actors);
        (present / self.variances[block], present / self.step_variances[block])
    }

    /// log p(X | clusters) up to a constant.
    pub fn log_density(&self, paths: &Paths, time: &Time) -> f64 {
        let (d, gaps) = (paths.dimensions, &time.gaps);
        vectorised(
            #[inline(always)]
            || {
                let mut total = Line::ZERO;
                for (b, (block, mean)) in paths.blocks().zip(self.means.blocks()).enumerate() {
                    let (place, step) = self.precisions(b);
                    for a in 0..d {
                        let offset = block[a] - mean[a];
                        total += offset * offset * place
                            + walk::squared_steps(gaps, 0..gaps.len(), |t| block[t * d + a]) * step;
                    }
                }
                -0.5 * total.sum()
            },
        )
    }

    /// Adds the derivative of `log_density` to `gradient`.
    pub fn add_gradient(&self, paths: &Paths, time: &Time, gradient: &mut Paths) {
        let d = paths.dimensions;
        vectorised(
            #[inline(always)]
            || {
                for (b, (block, slopes)) in paths.blocks().zip(gradient.blocks_mut()).enumerate() {
                    let (place, step) = self.precisions(b);
                    for (a, mean) in self.means.block(b).iter().enumerate() {
                        slopes[a] += (*mean - block[a]) * place;
                        walk::gradient(
                            &time.gaps,
                            step,
                            #[inline(always)]
                            |t| block[t * d + a],
                            #[inline(always)]
                            |t, pull| slopes[t * d + a] += pull,
                        );
                    }
                }
            },
        )
    }
}
