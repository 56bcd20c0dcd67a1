//! latentnet's normal random effects of each actor on its ties.

use super::term::Term;
use crate::data::ties::Units;
use crate::parameters::block::{Axis, Block, Role};
use crate::parameters::distribution::Distribution;

pub const TERMS: &[Term] = &[
    Term {
        suits: |directed| directed,
        blocks: |_, units, _| effect(["sender", "sender.var"], true, false, units),
        ..Term::named("rsender")
    },
    Term {
        suits: |directed| directed,
        blocks: |_, units, _| effect(["receiver", "receiver.var"], false, true, units),
        ..Term::named("rreceiver")
    },
    Term {
        suits: |directed| !directed,
        blocks: |_, units, _| effect(["sociality", "sociality.var"], true, true, units),
        ..Term::named("rsociality")
    },
];

fn effect([values, variance]: [&'static str; 2], sent: bool, received: bool, units: &Units) -> Vec<Block> {
    let prior = Distribution::inverse_gamma(1.0, 0.01 * units.variance());
    vec![
        Block::new(values, Role::Effect { sent, received }, Distribution::Exchangeable).by(&[Axis::Actor]),
        Block { stem: "effect.var", ..Block::new(variance, Role::Variance, prior).starting_at(0.25 * units.variance()) },
    ]
}
