//! Scale moves, which pass through the funnels that the other moves meet where the ties say little.
//!
//! The Hamiltonian move holds the clusters fixed in units of the slopes, so β can then shrink only
//! as fast as the whole configuration does. Likewise it holds the variance of the random effects,
//! whose own draw holds the effects. These moves scale the slopes alone, or a term with its variance.

use crate::model::design::Design;
use crate::model::state::State;
use crate::model::unconstrained;
use crate::monitor::Result;
use crate::numeric::mean;
use crate::numeric::random::{Random, Variates};
use crate::parameters::block::Role;
use crate::sampler::ledger::acceptance;
use crate::sampler::sweeper::{Effort, Move, Sweeper, Window};
use serde::{Deserialize, Serialize};

/// The chance of a try in the first window, and the least afterwards.
const FIRST_CHANCE: f64 = 0.3;
const LEAST_CHANCE: f64 = 0.01;
/// A move that succeeds this often is tried in every sweep.
const WORTH_EVERY_SWEEP: f64 = 0.2;
/// Beside a wide model's long trajectory, a second try costs little.
const MOST_WIDE_TRIES: f64 = 2.0;

#[derive(Clone, Serialize, Deserialize)]
struct Funnel {
    /// The index of a term's block; none for the slopes.
    block: Option<usize>,
    /// The tries that a sweep expects.
    chance: f64,
    acceptances: Vec<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Scale(Vec<Funnel>);

impl Funnel {
    /// Returns the log Jacobian, relative to the unconstrained coordinates and to variances as they are.
    fn propose(&self, design: &Design, state: &mut State, random: &mut Random) -> f64 {
        let factor = random.normal().exp();
        if let Some(block) = self.block.map(|index| &design.blocks()[index]) {
            state.numbers_mut(block).iter_mut().for_each(|value| *value *= factor.sqrt());
            state.values[block.values.end] *= factor;
            return (0.5 * block.coordinates.len() as f64 + 1.0) * factor.ln();
        }
        if design.has_intercept() {
            state.radii.iter_mut().for_each(|radius| *radius *= factor);
        } else {
            state.beta[0] *= factor;
            state.beta[1] *= if design.directed && random.uniform() < 0.5 { random.normal().exp() } else { factor };
        }
        0.0
    }
}

impl Move for Scale {
    const NAME: &str = "scale";

    fn new(Sweeper { design, .. }: &mut Sweeper, _effort: Effort) -> Result<Option<Self>> {
        let terms =
            (1..design.blocks().len()).filter(|k| design.blocks()[*k].role == Role::Variance).map(|k| Some(k - 1));
        let funnel = |block| Funnel { block, chance: FIRST_CHANCE, acceptances: Vec::new() };
        Ok(Some(Self(terms.chain([None]).map(funnel).collect())))
    }

    fn step(&mut self, sweeper: &mut Sweeper) -> Result<()> {
        let (design, prior) = (sweeper.design, sweeper.posterior.prior);
        let log_prior = |state: &State| unconstrained::log_prior(design, prior, state) + prior.cluster_terms(state);
        for funnel in &mut self.0 {
            for _ in 0..(funnel.chance + sweeper.random.uniform()) as usize {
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

    fn adapt(&mut self, sweeper: &mut Sweeper, window: Window) -> Result<()> {
        for funnel in self.0.iter_mut().filter(|_| !window.is_last) {
            let most = if sweeper.design.is_wide() { MOST_WIDE_TRIES } else { 1.0 };
            funnel.chance = (mean(funnel.acceptances.drain(..)) / WORTH_EVERY_SWEEP).max(LEAST_CHANCE).min(most);
        }
        Ok(())
    }
}
