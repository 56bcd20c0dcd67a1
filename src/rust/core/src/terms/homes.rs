//! Paths that revert to a home, each at its actor's own speed.
//!
//! A cluster is then a place for homes, and a mean speed: an actor's δ² is its cluster's times χ²_m / m.

use super::term::Term;
use crate::parameters::block::{Axis, Block, Role};
use crate::parameters::distribution::Distribution;

pub const TERMS: &[Term] = &[Term {
    blocks: |data, _, _| {
        let speeds = Block::new("Z.actor.step.var", Role::Speeds, Distribution::Derived).by(&[Axis::Actor]);
        let blocks = [Block { length_power: 2, ..speeds }, super::effects::persistence("Z.rho")];
        blocks.into_iter().filter(|_| data.ties.times() > 1).collect()
    },
    prepare: |data, _, _| data.homes = true,
    ..Term::named("homes")
}];
