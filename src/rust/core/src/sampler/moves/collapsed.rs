//! The collapsed update: the clusters' δ² under the surrogate, with the labels summed out.
//!
//! Given the labels, δ² moves only as fast as the actors between two clusters change sides.

use crate::clusters::mixture::Clusters;
use crate::clusters::responsibilities::Responsibilities;
use crate::numeric::line::{Line, vectorised};
use crate::numeric::random::{Random, Variates};
use crate::numeric::{log_normal, square};
use crate::parameters::distribution::InverseGamma;
use crate::sampler::hmc::surrogate::{Evidence, Surrogate};

/// The correlation of an overrelaxed proposal with the present value. A negative one makes up for
/// what the residuals, which the move holds, remember of it.
const OVERRELAXATION: f64 = -0.5;
/// The share of steps that walk at random instead, which works where the density is far from normal.
const WALKING: f64 = 0.25;
/// Unknown labels are never taken to hide more than this share of the information.
const MOST_HIDDEN: f64 = 0.8;
/// In standard deviations. Newton's step is trusted no further.
const LONGEST_REACH: f64 = 3.0;

/// Every actor in every cluster.
pub struct Collapsed<'a> {
    surrogate: &'a Surrogate<'a>,
    prior: InverseGamma,
    pub clusters: Clusters,
    columns: Vec<Vec<Evidence>>,
    pub responsibilities: Responsibilities,
}

fn responsibilities(clusters: &Clusters, columns: &[Vec<Evidence>]) -> Responsibilities {
    Responsibilities::new(clusters.labels.len(), columns.len(), |block, g| columns[g][block].density)
}

impl<'a> Collapsed<'a> {
    pub fn new(surrogate: &'a Surrogate<'a>, prior: InverseGamma, clusters: Clusters) -> Self {
        let column = |(g, variance): (usize, &f64)| surrogate.column(&clusters, g, *variance);
        let columns: Vec<_> = clusters.step_variances.iter().enumerate().map(column).collect();
        Self { surrogate, prior, responsibilities: responsibilities(&clusters, &columns), clusters, columns }
    }

    /// A step in each cluster, in either order so that the whole is reversible. The labels are left stale.
    pub fn advance(&mut self, random: &mut Random) {
        let (count, backwards) = (self.clusters.count(), random.uniform() < 0.5);
        for g in 0..count {
            self.step(if backwards { count - 1 - g } else { g }, random);
        }
    }

    fn step(&mut self, g: usize, random: &mut Random) {
        let (old, walking) = (self.clusters.step_variances[g], random.uniform() < WALKING);
        let (mean, variance) = self.proposal(g, old, &self.responsibilities, walking);
        let (noise, log) = (random.normal(), old.ln());
        let new = (mean + variance.sqrt() * noise).exp();
        let column = std::mem::replace(&mut self.columns[g], self.surrogate.column(&self.clusters, g, new));
        let responsibilities = responsibilities(&self.clusters, &self.columns);
        let (back, back_variance) = self.proposal(g, new, &responsibilities, walking);
        let odds =
            log_normal(square(log - back), 1.0, back_variance) - log_normal(variance * noise * noise, 1.0, variance);
        let priors = self.prior.log_density_of_log(new) - self.prior.log_density_of_log(old);
        if random.accepts(responsibilities.log_density - self.responsibilities.log_density + priors + odds) {
            (self.clusters.step_variances[g], self.responsibilities) = (new, responsibilities);
        } else {
            self.columns[g] = column;
        }
    }

    /// The mean and variance of a proposed log δ², from the normal that fits at `step_variance`.
    fn proposal(&self, g: usize, step_variance: f64, responsibilities: &Responsibilities, walking: bool) -> (f64, f64) {
        let [slope, information, hidden] = vectorised(
            #[inline(always)]
            || {
                let [mut slope, mut information, mut hidden] = [Line::ZERO; 3];
                for (block, fit) in self.columns[g].iter().enumerate() {
                    let share = responsibilities.block(block, g);
                    slope += share * fit.slope;
                    information += share * fit.information;
                    hidden += (share - share * share) * fit.slope * fit.slope;
                }
                [slope.sum(), information.sum(), hidden.sum()]
            },
        );
        let (log, pull) = (step_variance.ln(), self.prior.scale / step_variance);
        let variance = 1.0 / (information - hidden.min(MOST_HIDDEN * information) + 0.5 * (pull + self.prior.shape));
        if walking {
            return (log, square(2.4) * variance);
        }
        let reach = LONGEST_REACH * variance.sqrt();
        let newton = ((slope + pull - self.prior.shape) * variance).min(reach).max(-reach);
        (log + (1.0 - OVERRELAXATION) * newton, (1.0 - square(OVERRELAXATION)) * variance)
    }
}
