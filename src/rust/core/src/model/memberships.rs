//! The law of the paths given the clusters, with its gradient, by vector instructions.

use super::clusters::Clusters;
use super::paths::Paths;
use super::time::Time;
use crate::numeric::line::{Line, vectorised};

/// For each actor, the parameters of its cluster, laid out like the paths.
pub struct Memberships {
    pub means: Paths,
    /// τ² and δ², by block; one past the last actor.
    pub variances: Vec<Line>,
    pub step_variances: Vec<Line>,
}

impl Memberships {
    pub fn of(clusters: &Clusters) -> Self {
        let (n, d) = (clusters.labels.len(), clusters.mean(0).len());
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

    /// log p(X | clusters) up to a constant. Adds its derivative to `gradient`, if there is one.
    pub fn log_density(&self, paths: &Paths, time: &Time, mut gradient: Option<&mut Paths>) -> f64 {
        let (d, size) = (paths.dimensions, paths.dimensions * paths.times);
        vectorised(
            #[inline(always)]
            || {
                let mut total = Line::ZERO;
                for (b, (block, mean)) in paths.blocks().zip(self.means.blocks()).enumerate() {
                    let mut slopes = gradient.as_mut().map(|gradient| &mut gradient.lines[b * size..][..size]);
                    let present = Line::present(b, paths.actors);
                    let (place, step) = (present / self.variances[b], present / self.step_variances[b]);
                    for a in 0..d {
                        // The pull of the previous position, or of the cluster's mean, on this one.
                        let mut offset = block[a] - mean[a];
                        let mut pull = offset * place;
                        for t in 0..paths.times {
                            total += pull * offset;
                            let earlier = pull;
                            pull = Line::ZERO;
                            if let Some(gap) = time.gaps.get(t) {
                                offset = block[(t + 1) * d + a] - block[t * d + a];
                                pull = offset * step * (1.0 / gap);
                            }
                            if let Some(slopes) = &mut slopes {
                                slopes[t * d + a] += pull - earlier;
                            }
                        }
                    }
                }
                -0.5 * total.sum()
            },
        )
    }
}
