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

/// One walk over the clusters costs a twentieth of a sweep. A δ² that the ties hardly show has a long tail towards
/// zero, which takes several.
const WALKS: usize = 6;
/// In standard deviations.
const STEP: f64 = 2.4;
/// Unknown labels are never taken to hide more than this share of the information.
const MOST_HIDDEN: f64 = 0.8;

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

    /// Steps in each cluster, in either order so that the whole is reversible. The labels are left stale.
    pub fn advance(&mut self, random: &mut Random) {
        let (count, backwards) = (self.clusters.count(), random.uniform() < 0.5);
        for g in (0..count).cycle().take(WALKS * count) {
            self.step(if backwards { count - 1 - g } else { g }, random);
        }
    }

    fn step(&mut self, g: usize, random: &mut Random) {
        let old = self.clusters.step_variances[g];
        let variance = self.proposal_variance(g, old, &self.responsibilities);
        let change = variance.sqrt() * random.normal();
        let new = old * change.exp();
        let column = std::mem::replace(&mut self.columns[g], self.surrogate.column(&self.clusters, g, new));
        let responsibilities = responsibilities(&self.clusters, &self.columns);
        let back = self.proposal_variance(g, new, &responsibilities);
        let odds = log_normal(square(change), 1.0, back) - log_normal(square(change), 1.0, variance);
        let priors = self.prior.log_density_of_log(new) - self.prior.log_density_of_log(old);
        if random.accepts(responsibilities.log_density - self.responsibilities.log_density + priors + odds) {
            (self.clusters.step_variances[g], self.responsibilities) = (new, responsibilities);
        } else {
            self.columns[g] = column;
        }
    }

    /// Of a step in log δ², from the information at `step_variance`.
    fn proposal_variance(&self, g: usize, step_variance: f64, responsibilities: &Responsibilities) -> f64 {
        let [information, hidden] = vectorised(
            #[inline(always)]
            || {
                let [mut information, mut hidden] = [Line::ZERO; 2];
                for (block, fit) in self.columns[g].iter().enumerate() {
                    let share = responsibilities.block(block, g);
                    information += share * fit.information;
                    hidden += (share - share * share) * fit.slope * fit.slope;
                }
                [information.sum(), hidden.sum()]
            },
        );
        let prior = 0.5 * (self.prior.scale / step_variance + self.prior.shape);
        square(STEP) / (information - hidden.min(MOST_HIDDEN * information) + prior)
    }
}
