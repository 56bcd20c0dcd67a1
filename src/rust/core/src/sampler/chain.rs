//! One chain: a walker, its tuned sampler and the draws that it has kept.

use super::method::{Method, Sampler};
use super::record::{Record, Recorder};
use super::schedule::{CROSSING_GROWTH, Round};
use super::walker::{Posterior, Walker};
use crate::model::state::State;
use crate::monitor::{Error, Result};
use serde::{Deserialize, Serialize};

/// A chain leaves its mode only for one that a crossing shows to be so much heavier, in the logarithm. That allows
/// for the modes' widths in the laws themselves, and keeps a rival of like mass in sight of the diagnostics.
const CONVINCING_GAIN: f64 = 10.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Chain {
    pub walker: Walker,
    pub record: Record,
    sampler: Option<Sampler>,
    /// The states of other chains that the next crossing tries, and whether the last one reached any.
    pub rivals: Vec<State>,
    pub has_crossed: bool,
}

impl Chain {
    pub fn new(walker: Walker, record: Record) -> Self {
        Self { walker, record, sampler: None, rivals: Vec::new(), has_crossed: false }
    }

    /// The first round must be a warm-up.
    pub fn advance(&mut self, method: Method, posterior: Posterior, recorder: &Recorder, round: Round) -> Result<()> {
        match round {
            Round::WarmUp { done, sweeps, total, interval, discard_draws } => {
                let mut sampler = match self.sampler.take().filter(|_| done > 0) {
                    Some(sampler) => sampler,
                    None => Sampler::new(method, posterior, &mut self.walker, interval)?,
                };
                sampler.warm_up(posterior, &mut self.walker, done..done + sweeps, total)?;
                self.sampler = Some(sampler);
                if discard_draws {
                    self.record = Record::default();
                }
                Ok(())
            }
            Round::Crossing { steps, .. } => {
                self.has_crossed = false;
                std::mem::take(&mut self.rivals).iter().try_for_each(|rival| self.cross(posterior, rival, steps))
            }
            Round::Sample { draws, interval, halve, .. } => {
                if halve {
                    self.record.draws = std::mem::take(&mut self.record.draws).into_iter().step_by(2).collect();
                }
                let (sampler, mut sweeps) = (self.sampler.as_mut().expect("a stage opens with a warm-up"), 0);
                sampler.run(posterior, &mut self.walker, draws * interval, &mut |state, log_likelihood| {
                    sweeps += 1;
                    if sweeps % interval == 0 {
                        recorder.add(&mut self.record, state, log_likelihood);
                    }
                })
            }
        }
    }

    /// A near miss is tried once more, more slowly.
    fn cross(&mut self, posterior: Posterior, rival: &State, steps: usize) -> Result<()> {
        let Some(Sampler::Hmc(sampler)) = &self.sampler else { return Ok(()) };
        for steps in [steps, CROSSING_GROWTH * steps] {
            let mut walker = self.walker.clone();
            posterior.monitor.plan("warm.up", steps);
            let gain = sampler.cross(posterior, &mut walker, rival, steps)?;
            if gain > CONVINCING_GAIN {
                (self.walker, self.has_crossed) = (walker, true);
                break;
            }
            self.walker.random = walker.random;
            if gain < -CONVINCING_GAIN {
                break;
            }
        }
        Ok(())
    }

    /// With its `round`, for the journey to another process that runs the same build; not a format to keep.
    pub fn to_bytes(&self, round: Round) -> Vec<u8> {
        postcard::to_vec(&(self, round)).expect("a chain holds plain data")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<(Self, Round)> {
        postcard::from_bytes(bytes).map_err(|error| Error::Failed(format!("A chain came back damaged: {error}")))
    }
}
