//! A free intercept: eta at no distance, in place of β_in + β_out.

use super::term::{Data, Term};
use crate::data::ties::Units;
use crate::parameters::block::{Block, Role};
use crate::parameters::distribution::Distribution;

pub const TERMS: &[Term] = &[Term { blocks, ..Term::named("intercept") }];

/// The prior is centred on continuous ties, so that a constant added to them changes nothing else.
fn blocks(_data: &Data, units: &Units, label: &str) -> Vec<Block> {
    let prior = Distribution::Normal { mean: Some(units.mean), variance: 100.0 * units.variance() };
    vec![Block::coefficient(label, "intercept", Role::Level, prior)]
}
