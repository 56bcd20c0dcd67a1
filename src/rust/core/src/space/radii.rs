//! The parameters that turn distance into eta: η = β_in (1 - D / r_j) + β_out (1 - D / r_i).
//!
//! Under a free intercept α the two β are shares that sum to one, and η = α - D (β_in / r_j + β_out / r_i).

use super::form::Form;
use crate::parameters::block::{Axis, Block, Role};
use crate::parameters::distribution::Distribution;

/// Where paths revert, radii differ by about a hundredth unless the ties insist. Free radii compete with the
/// actors' effects and with their places, in several modes, and cut the effective draws of small panels fivefold.
const REVERTING_CONCENTRATION: f64 = 1e4;

/// The name of that hyperparameter.
pub const CONCENTRATION: &str = "radii.concentration";

/// `beta_variance` is that of each β's half-normal prior, unless they are shares.
pub fn blocks(directed: bool, form: Form, beta_variance: Option<f64>) -> [Block; 3] {
    let prior = beta_variance.map_or(Distribution::Uniform, |variance| Distribution::HalfNormal { variance });
    let beta = |column, role, diagnosed| Block { diagnosed, ..Block::coefficient(column, "beta", role, prior) };
    let radii = Block::new(
        "radii",
        Role::Radii,
        Distribution::Dirichlet {
            concentration: if form.reverts || form.spaceless { REVERTING_CONCENTRATION } else { 1.0 },
        },
    )
    .by(&[Axis::Actor]);
    [
        beta("in", Role::BetaIn, directed && !form.geometry.is_bilinear() || beta_variance.is_some()),
        beta("out", Role::BetaOut, directed && beta_variance.is_some()),
        Block { length_power: 1, ..radii },
    ]
}

/// The sum of the logarithms of positive numbers, with one logarithm for every four.
pub fn sum_of_logs(values: &[f64]) -> f64 {
    values.chunks(4).map(|group| group.iter().product::<f64>().ln()).sum()
}
