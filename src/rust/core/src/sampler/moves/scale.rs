//! Scale moves, which pass through the funnels that the other moves meet where the ties say little.
//!
//! The Hamiltonian move holds the clusters fixed in units of the slopes, so β can then shrink only
//! as fast as the whole configuration does. Likewise it holds the variance of the random effects,
//! whose own draw holds the effects. These moves scale the slopes alone, or a term with its variance.
//! Two more follow ridges of a discrete memory that are curved in its logits: its gain against its decay, and
//! against its lasting part, which a gain that hardly decays can stand in for.

use crate::dependence::surprise;
use crate::model::design::Design;
use crate::model::state::State;
use crate::model::unconstrained;
use crate::monitor::Result;
use crate::numeric::mean;
use crate::numeric::random::{Random, Variates};
use crate::parameters::block::{Block, Role};
use crate::sampler::ledger::acceptance;
use crate::sampler::sweeper::{Effort, Move, Sweeper, Window};
use serde::{Deserialize, Serialize};

/// The least chance of a try while the warm-up learns, and afterwards.
const LEARNING_CHANCE: f64 = 0.3;
const LEAST_CHANCE: f64 = 0.01;
/// A move that succeeds this often is tried in every sweep.
const WORTH_EVERY_SWEEP: f64 = 0.2;
/// The standard deviation of the share that passes between the two gains.
const PASSED_SHARE: f64 = 0.08;

/// What is scaled, with the index of its first block.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Scaled {
    Slopes,
    Term(usize),
    Memory(usize),
    Lasting(usize),
}

#[derive(Clone, Serialize, Deserialize)]
struct Funnel {
    scaled: Scaled,
    /// Of a try in a sweep.
    chance: f64,
    acceptances: Vec<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Scale(Vec<Funnel>);

impl Funnel {
    /// Returns the log Jacobian, relative to the unconstrained coordinates and to variances as they are.
    fn propose(&self, design: &Design, state: &mut State, random: &mut Random) -> f64 {
        let factor = random.normal().exp();
        match self.scaled {
            Scaled::Term(index) => {
                let block = &design.blocks()[index];
                state.numbers_mut(block).iter_mut().for_each(|value| *value *= factor.sqrt());
                state.values[block.values.end] *= factor;
                return (0.5 * block.coordinates.len() as f64 + 1.0) * factor.ln();
            }
            Scaled::Memory(index) => {
                let shares = &mut state.values[design.blocks()[index].values.start..][..2];
                let before = (1.0 - shares[0]) * (1.0 - shares[1]);
                (shares[0], shares[1]) = (shares[0] * factor.sqrt(), shares[1] / factor.sqrt());
                return (before / ((1.0 - shares[0]) * (1.0 - shares[1]))).ln();
            }
            Scaled::Lasting(index) => {
                let shares = &mut state.values[design.blocks()[index].values.start..][..3];
                let logit_slopes = |shares: &[f64]| shares.iter().map(|x| (x * (1.0 - x)).ln()).sum::<f64>();
                let (before, passed) = (logit_slopes(shares), PASSED_SHARE * factor.ln());
                // What the gain loses in a step stays the same.
                let ratio = shares[1] / (shares[1] + passed);
                shares.copy_from_slice(&[1.0 - (1.0 - shares[0]) * ratio, shares[1] + passed, shares[2] - passed]);
                return ratio.ln() + before - logit_slopes(shares);
            }
            Scaled::Slopes if design.has_intercept() => state.radii.iter_mut().for_each(|radius| *radius *= factor),
            Scaled::Slopes => {
                state.beta[0] *= factor;
                state.beta[1] *= if design.directed && random.uniform() < 0.5 { random.normal().exp() } else { factor };
            }
        }
        0.0
    }
}

impl Move for Scale {
    const NAME: &str = "scale";

    fn new(Sweeper { design, .. }: &mut Sweeper, _effort: Effort) -> Result<Option<Self>> {
        // The wide Hamiltonian move takes a moving effect's variance along.
        let is_moving = |block: &Block| design.moving_effects().any(|(effect, _)| std::ptr::eq(effect, block));
        let others = design.blocks().windows(2).enumerate().flat_map(|(index, pair)| match pair[1].role {
            Role::Variance if !is_moving(&pair[0]) => vec![Scaled::Term(index)],
            _ if pair[1].name == surprise::GAIN => vec![Scaled::Memory(index), Scaled::Lasting(index)],
            _ => Vec::new(),
        });
        let funnel = |scaled| Funnel { scaled, chance: LEARNING_CHANCE, acceptances: Vec::new() };
        Ok(Some(Self(others.chain([Scaled::Slopes]).map(funnel).collect())))
    }

    fn step(&mut self, sweeper: &mut Sweeper) -> Result<()> {
        let (design, prior) = (sweeper.design, sweeper.posterior.prior);
        let log_prior = |state: &State| unconstrained::log_prior(design, prior, state) + prior.cluster_terms(state);
        for funnel in &mut self.0 {
            if sweeper.random.uniform() < funnel.chance.max(if sweeper.is_learning() { LEARNING_CHANCE } else { 0.0 }) {
                let mut state = sweeper.state.clone();
                let jacobian = funnel.propose(design, &mut state, sweeper.random);
                let log_likelihood = sweeper.evaluator.value(&state);
                let log_ratio =
                    log_likelihood - *sweeper.log_likelihood + log_prior(&state) - log_prior(sweeper.state) + jacobian;
                funnel.acceptances.extend(sweeper.is_learning().then(|| acceptance(log_ratio)));
                if sweeper.accepts(log_ratio) {
                    (*sweeper.state, *sweeper.log_likelihood) = (state, log_likelihood);
                }
            }
        }
        Ok(())
    }

    fn adapt(&mut self, _sweeper: &mut Sweeper, _window: Window) -> Result<()> {
        for funnel in self.0.iter_mut().filter(|funnel| !funnel.acceptances.is_empty()) {
            funnel.chance = (mean(funnel.acceptances.drain(..)) / WORTH_EVERY_SWEEP).clamp(LEAST_CHANCE, 1.0);
        }
        Ok(())
    }
}
