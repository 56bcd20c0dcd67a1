//! Jumps that pass through the funnels which the other moves meet where the ties say little.
//!
//! The Hamiltonian move holds the clusters fixed in units of the slopes, so β can then shrink only
//! as fast as the whole configuration does. Likewise it holds the variance of the random effects,
//! whose own draw holds the effects. These jumps scale β alone, or a term with its variance.

use super::jumps::Outcomes;
use super::sweep::Sweeper;
use crate::model::Design;
use crate::model::chart::Chart;
use crate::model::state::State;
use crate::numeric::mean;
use crate::numeric::random::{Draw, Random};
use serde::{Deserialize, Serialize};

/// The chance of a try in the first window, and the least afterwards.
const FIRST_CHANCE: f64 = 0.3;
const LEAST_CHANCE: f64 = 0.01;
/// A jump that succeeds this often is tried in every sweep.
const WORTH_EVERY_SWEEP: f64 = 0.2;

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Funnel {
    Betas,
    Effect(usize),
    Levels,
}

/// Each funnel, with the chance that a sweep tries its jump.
#[derive(Clone, Serialize, Deserialize)]
pub struct Funnels(Vec<(Funnel, f64)>);

impl Funnels {
    pub fn new(design: &Design) -> Self {
        let terms = (0..design.effects.len()).map(Funnel::Effect).chain(design.periods.then_some(Funnel::Levels));
        Self(terms.chain([Funnel::Betas]).map(|funnel| (funnel, FIRST_CHANCE)).collect())
    }

    pub fn learn(&mut self, outcomes: &Outcomes) {
        for (index, (_, chance)) in self.0.iter_mut().enumerate() {
            let successes = outcomes.iter().filter(|(own, _)| *own == index).map(|(_, success)| *success);
            *chance = (mean(successes) / WORTH_EVERY_SWEEP).max(LEAST_CHANCE);
        }
    }
}

impl Funnel {
    /// Returns the log Jacobian, relative to the chart's coordinates and to variances as they are.
    fn jump(self, design: &Design, state: &mut State, random: &mut Random) -> f64 {
        let factor = random.normal().exp();
        let (values, variance, free) = match self {
            Self::Betas => {
                state.beta_in *= factor;
                state.beta_out *=
                    if design.directed && random.uniform() < 0.5 { random.normal().exp() } else { factor };
                return 0.0;
            }
            Self::Effect(k) => (&mut state.effects[k], &mut state.effect_variances[k], design.actors),
            Self::Levels => (&mut state.levels, &mut state.level_step_variance, design.times() - 1),
        };
        values.iter_mut().for_each(|value| *value *= factor.sqrt());
        *variance *= factor;
        (0.5 * free as f64 + 1.0) * factor.ln()
    }
}

impl Sweeper<'_> {
    pub(super) fn pass_funnels(&mut self, funnels: &Funnels) {
        let (design, prior) = (self.design, self.posterior.prior);
        for (index, (funnel, chance)) in funnels.0.iter().enumerate() {
            if self.random.uniform() >= *chance {
                continue;
            }
            let mut state = self.state.clone();
            let jacobian = funnel.jump(design, &mut state, self.random);
            let log_likelihood = self.evaluator.value(&state);
            let priors = Chart::log_prior(design, prior, &state) - Chart::log_prior(design, prior, self.state);
            let log_ratio = log_likelihood - *self.log_likelihood + priors + jacobian;
            if let Some(notes) = &mut self.notes {
                notes.funnels.push((index, super::acceptance(log_ratio)));
            }
            if self.random.accepts(log_ratio) {
                (*self.state, *self.log_likelihood) = (state, log_likelihood);
            }
        }
    }
}
