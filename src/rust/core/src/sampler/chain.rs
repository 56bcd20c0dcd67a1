//! One chain: a walker, its tuned sampler and the draws that it has kept.

use super::method::{Method, Sampler};
use super::record::{Record, Recorder};
use super::schedule::Round;
use super::walker::{Posterior, Walker};
use crate::monitor::{Error, Result};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Chain {
    pub walker: Walker,
    pub record: Record,
    sampler: Option<Sampler>,
}

impl Chain {
    pub fn new(walker: Walker, record: Record) -> Self {
        Self { walker, record, sampler: None }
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

    /// For the journey to another process that runs the same build; not a format to keep.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("a chain holds plain data")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        postcard::from_bytes(bytes).map_err(|error| Error::Failed(format!("A chain came back damaged: {error}")))
    }
}
