//! latentnet's normal random effects of each actor on its ties, and their drift over time.

use super::term::{Data, Term};
use crate::data::ties::Units;
use crate::dynamics::reverting::Reverting;
use crate::parameters::block::{Axis, Block, Role};
use crate::parameters::distribution::Distribution;

/// Under discrete ties, the ceilings on the variance of an effect beside reverting paths, and of a drift's steps.
const CEILING: f64 = 4.0;
const STEP_CEILING: f64 = 1.5;

pub const TERMS: &[Term] = &[
    Term {
        needs_direction: true,
        blocks: |data, units, _| effect(["sender", "sender.var"], true, false, data, units),
        ..Term::named("rsender")
    },
    Term {
        needs_direction: true,
        blocks: |data, units, _| effect(["receiver", "receiver.var"], false, true, data, units),
        ..Term::named("rreceiver")
    },
    Term {
        blocks: |data, units, _| effect(["sociality", "sociality.var"], true, true, data, units),
        ..Term::named("rsociality")
    },
    Term {
        needs_direction: true,
        blocks: |data, units, _| drift(["sender.drift", "sender.step.var", "sender.rho"], true, false, data, units),
        ..Term::named("sender_drift")
    },
    Term {
        needs_direction: true,
        blocks: |data, units, _| {
            drift(["receiver.drift", "receiver.step.var", "receiver.rho"], false, true, data, units)
        },
        ..Term::named("receiver_drift")
    },
    Term {
        blocks: |data, units, _| {
            drift(["sociality.drift", "sociality.step.var", "sociality.rho"], true, true, data, units)
        },
        ..Term::named("sociality_drift")
    },
];

/// How far each actor's effect lies from its mean at each time.
fn drift(
    [values, variance, rho]: [&'static str; 3],
    sent: bool,
    received: bool,
    data: &Data,
    units: &Units,
) -> Vec<Block> {
    let series =
        Block::new(values, Role::Drift { sent, received }, Distribution::Derived).by(&[Axis::Actor, Axis::Time]);
    let variance = Block::new(
        variance,
        Role::Dynamics,
        Distribution::bounded_variance(1.0, units.faint, STEP_CEILING, data.family.is_discrete()),
    );
    let variance = Block { stem: "effect.step.var", ..variance.starting_at(0.02 * units.variance()) };
    [Block { diagnosed: false, ..series }, variance, Reverting::persistence_block(rho)]
        .into_iter()
        .filter(|_| data.ties.times() > 1)
        .collect()
}

fn effect([values, variance]: [&'static str; 2], sent: bool, received: bool, data: &Data, units: &Units) -> Vec<Block> {
    let scale = (0.01 * units.variance()).max(if data.form.reverts { units.faint } else { 0.0 });
    let prior = Distribution::bounded_variance(1.0, scale, CEILING, data.form.reverts && data.family.is_discrete());
    vec![
        Block::new(values, Role::Effect { sent, received }, Distribution::Exchangeable).by(&[Axis::Actor]),
        Block {
            stem: "effect.var",
            ..Block::new(variance, Role::Variance, prior).starting_at(0.25 * units.variance())
        },
    ]
}
