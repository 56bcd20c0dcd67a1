//! The choice between the two samplers.

use super::composite::Composite;
use super::gibbs::{self, Gibbs};
use super::walker::{Observer, Posterior, Walker};
use crate::model::assembly::Model;
use crate::monitor::{Error, Result};
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// A Hamiltonian move, and others that mix what it cannot.
    Hmc,
    /// The paper's adaptive Metropolis-within-Gibbs.
    Gibbs,
}

impl Method {
    /// A part of the model that this sampler cannot fit.
    pub fn lacks(self, model: &Model) -> Option<String> {
        if self == Self::Gibbs { gibbs::lacks(model) } else { None }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Sampler {
    Hmc(Composite),
    Gibbs(Gibbs),
}

impl Sampler {
    /// An untuned one. `interval` is the number of sweeps between the draws that will be kept.
    pub fn new(method: Method, posterior: Posterior, walker: &mut Walker, interval: usize) -> Result<Self> {
        if let Some(part) = method.lacks(posterior.model) {
            return Err(Error::Failed(format!("This sampler cannot fit {part}.")));
        }
        Ok(match method {
            Method::Hmc => Self::Hmc(Composite::new(posterior, walker, interval)?),
            Method::Gibbs => Self::Gibbs(Gibbs::new(&posterior.model.design, &mut walker.state)),
        })
    }

    /// Takes these `sweeps` of a warm-up that has `total` in all.
    pub fn warm_up(
        &mut self,
        posterior: Posterior,
        walker: &mut Walker,
        sweeps: Range<usize>,
        total: usize,
    ) -> Result<()> {
        match self {
            Self::Hmc(sampler) => sampler.warm_up(posterior, walker, sweeps, total),
            Self::Gibbs(sampler) => sampler.warm_up(posterior, walker, sweeps),
        }
    }

    pub fn run(&mut self, posterior: Posterior, walker: &mut Walker, sweeps: usize, observe: Observer) -> Result<()> {
        match self {
            Self::Hmc(sampler) => sampler.run(posterior, walker, sweeps, observe),
            Self::Gibbs(sampler) => sampler.run(posterior, walker, sweeps, observe),
        }
    }
}
