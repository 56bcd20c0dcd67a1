//! The clusters' parameters and their prior, which is stated in the units in which the radii sum to one.

use crate::data::ties::Units;
use crate::dynamics::reverting::Reverting;
use crate::numeric::log_normal;
use crate::parameters::block::{Axis, Block, Role};
use crate::parameters::distribution::{Distribution, InverseGamma};
use crate::space::form::Form;
use crate::space::geometry::Geometry;

/// Under discrete ties, the ceilings on d τ² and d δ² where paths revert. Two actors of a cluster are then at most
/// some 12 apart in log-odds, and an actor moves some 3 in a step.
const PLACE_CEILING: f64 = 24.0;
const STEP_CEILING: f64 = 3.0;

/// The priors of μ, τ² and δ² in the paper's model, in units of the search's optimum.
pub fn paper_priors() -> [Distribution; 3] {
    [Distribution::normal(4.0), Distribution::inverse_gamma(2.0, 0.5), Distribution::inverse_gamma(1.0, 1e-4)]
}

/// Those where paths revert to a home, in units of eta's spread.
pub fn reverting_priors(units: &Units, dimensions: usize, geometry: Geometry, discrete: bool) -> [Distribution; 3] {
    // Continuous ties vary as their distances do, but most of a discrete tie's distance only says that it is absent.
    // A product grows as the square of the lengths.
    let size = if !discrete {
        1.0
    } else if geometry.is_bilinear() {
        2.0
    } else {
        6.0
    };
    let d = (dimensions / (1 + usize::from(geometry == Geometry::Paired))) as f64;
    [
        Distribution::normal(2.0 * size / d),
        Distribution::bounded_variance(2.0, size / d, PLACE_CEILING / d, discrete),
        Distribution::bounded_variance(1.0, units.faint / units.variance(), STEP_CEILING / d, discrete),
    ]
}

/// μ and τ². With more than one time, δ² and whatever else the `form` says of movement.
pub fn blocks(times: usize, form: Form, [means, places, steps]: [Distribution; 3]) -> Vec<Block> {
    let variance = |name, role, prior| Block { length_power: 2, ..Block::new(name, role, prior) };
    let means = Block::new("Z.mean", Role::ClusterMeans, means).by(&[Axis::Cluster, Axis::Dimension]);
    let mut blocks = vec![
        Block { length_power: 1, diagnosed: false, ..means },
        variance("Z.var", Role::PlaceVariances, places).by(&[Axis::Cluster]),
    ];
    if times > 1 {
        let steps = variance("Z.step.var", Role::StepVariances, steps);
        let speeds = variance("Z.actor.step.var", Role::Speeds, Distribution::Derived).by(&[Axis::Actor]);
        blocks.push(if form.communities {
            Block { name: "Z.common.step.var", ..steps }
        } else {
            steps.by(&[Axis::Cluster])
        });
        blocks.extend(form.has_homes().then_some(speeds));
        blocks.extend(form.reverts.then(|| Reverting::persistence_block("Z.rho")));
        blocks.extend(
            form.changing.then(|| Block::new("Z.K.rho", Role::Switching, Distribution::Uniform).starting_at(0.95)),
        );
    }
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
        let variances: f64 = self.variances(parameters).map(|(law, x)| -2.0 * law.in_units(unit).slope_of_log(x)).sum();
        variances + parameters[0].iter().map(|mean| mean * mean / (self.mean_variance * unit) - 1.0).sum::<f64>()
    }
}
