//! A coefficient times a known value of each tie. R lays every covariate term out as one of these.

use super::term::{Data, Term};
use crate::data::covariate::Covariate;
use crate::data::ties::Units;
use crate::parameters::block::{Block, Role};
use crate::parameters::distribution::Distribution;
use crate::parameters::transform::Transform;

pub const TERMS: &[Term] = &[Term {
    has_values: true,
    prepare: |data, label, values| data.covariates.extend(values.map(|values| Covariate::new(label, values))),
    blocks: coefficient,
    ..Term::named("covariate")
}];

/// The coefficient of the covariate with this label. Its prior is on the effect of one standard deviation.
pub(super) fn coefficient(data: &Data, units: &Units, label: &str) -> Vec<Block> {
    let own = data.covariates.iter().enumerate().filter(|(_, covariate)| covariate.label == label);
    let prior = Distribution::normal(100.0 * units.variance());
    own.map(|(index, covariate)| Block {
        transform: Transform::Scaled(covariate.spread),
        ..Block::coefficient(label, "covariate", Role::Coefficient(index), prior)
    })
    .collect()
}
