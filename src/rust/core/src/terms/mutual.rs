//! A pair's two directions depend on each other: see `dependence::mutual`. It is not for two modes, for trials, for
//! ordered ties, or for heavy tails without a latent memory.

use super::term::{Data, Term};
use crate::data::ties::Units;
use crate::parameters::block::{Block, Role};
use crate::parameters::distribution::Distribution;

pub const TERMS: &[Term] =
    &[Term { needs_direction: true, prepare: |data, _, _| data.mutual = true, blocks, ..Term::named("mutual") }];

/// The prior is wide for a log odds ratio, and for Fisher's z leaves the correlation nearly uniform.
fn blocks(data: &Data, _units: &Units, label: &str) -> Vec<Block> {
    let variance = if data.family.is_discrete() || data.family.has_hurdle() { 9.0 } else { 0.8 };
    vec![Block::coefficient(label, "mutual", Role::Family, Distribution::normal(variance))]
}
