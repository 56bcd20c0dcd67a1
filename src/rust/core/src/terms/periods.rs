//! A level for each time. The levels sum to zero, and follow a random walk so that they can be forecast.

use super::term::{Data, Term};
use crate::data::ties::Units;
use crate::parameters::block::{Axis, Block, Role};
use crate::parameters::distribution::Distribution;

pub const TERMS: &[Term] = &[Term { blocks, ..Term::named("periods") }];

fn blocks(data: &Data, units: &Units, _label: &str) -> Vec<Block> {
    if data.ties.times() == 1 {
        return Vec::new();
    }
    let prior = Distribution::inverse_gamma(1.0, if data.form.reverts { units.faint } else { 1e-4 * units.variance() });
    vec![
        Block::new("periods", Role::Level, Distribution::Walk).by(&[Axis::Time]),
        Block::new("periods.var", Role::Variance, prior).starting_at(0.01 * units.variance()),
    ]
}
