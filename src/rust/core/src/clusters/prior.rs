//! The clusters' parameters and their prior, which is stated in the units in which the radii sum to one.

use crate::numeric::log_normal;
use crate::parameters::block::{Axis, Block, Role};
use crate::parameters::distribution::{Distribution, InverseGamma};

/// μ, τ² and, with more than one time, δ².
pub fn blocks(times: usize) -> Vec<Block> {
    let variance = |name, role, shape, scale| Block {
        length_power: 2,
        ..Block::new(name, role, Distribution::inverse_gamma(shape, scale)).by(&[Axis::Cluster])
    };
    let means =
        Block::new("Z.mean", Role::ClusterMeans, Distribution::normal(4.0)).by(&[Axis::Cluster, Axis::Dimension]);
    let mut blocks =
        vec![Block { length_power: 1, diagnosed: false, ..means }, variance("Z.var", Role::PlaceVariances, 2.0, 0.5)];
    blocks.extend((times > 1).then(|| variance("Z.step.var", Role::StepVariances, 1.0, 1e-4)));
    blocks
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClusterPrior {
    /// ω²: the variance of the cluster means.
    pub mean_variance: f64,
    /// On τ².
    pub variance: InverseGamma,
    /// On δ², if there are steps.
    pub step_variance: Option<InverseGamma>,
}

/// μ, τ² and δ².
pub type Parameters<'a> = [&'a [f64]; 3];

impl ClusterPrior {
    /// Each variance with its prior.
    fn variances(&self, [_, places, steps]: Parameters) -> impl Iterator<Item = (InverseGamma, f64)> {
        let laws = [(self.variance, places)].into_iter().chain(self.step_variance.map(|law| (law, steps)));
        laws.flat_map(|(law, variances)| variances.iter().map(move |variance| (law, *variance)))
    }

    /// The log density, up to a constant, in units in which the radii sum to `scale`.
    pub fn log_density(&self, parameters: Parameters, scale: f64) -> f64 {
        let (unit, squares) = (scale * scale, parameters[0].iter().map(|mean| mean * mean).sum());
        let log_unit = unit.ln();
        let variances: f64 =
            self.variances(parameters).map(|(law, x)| law.in_units(unit).log_density(x) + law.shape * log_unit).sum();
        variances + log_normal(squares, parameters[0].len() as f64, self.mean_variance * unit)
    }

    /// The derivative of `log_density` in log `scale`.
    pub fn slope(&self, parameters: Parameters, scale: f64) -> f64 {
        let unit = scale * scale;
        let variances: f64 = self.variances(parameters).map(|(law, x)| 2.0 * (law.shape - law.scale * unit / x)).sum();
        variances + parameters[0].iter().map(|mean| mean * mean / (self.mean_variance * unit) - 1.0).sum::<f64>()
    }
}
