//! Two samplers of one posterior behind one interface, and the chains that run them.

pub mod chain;
mod gibbs;
mod hmc;
pub mod record;
pub mod schedule;

use crate::likelihood::Likelihood;
use crate::model::Model;
use crate::model::prior::Prior;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};
use crate::numeric::random::Random;
use serde::{Deserialize, Serialize};

/// The posterior, and what a sampler needs besides to work on it.
#[derive(Clone, Copy)]
pub struct Posterior<'a> {
    pub model: &'a Model,
    pub likelihood: &'a Likelihood,
    pub prior: &'a Prior,
    pub monitor: &'a Monitor,
    /// Whether threads are left over for the inside of a gradient.
    pub threaded: bool,
}

/// Where a chain stands.
#[derive(Clone, Serialize, Deserialize)]
pub struct Walker {
    pub state: State,
    pub random: Random,
    /// Kept from one round to the next, so that a chain does not depend on where its rounds end.
    pub log_likelihood: f64,
}

impl Walker {
    pub fn new(state: State, random: Random) -> Self {
        Self { state, random, log_likelihood: f64::NAN }
    }
}

/// Receives the state and its log-likelihood after each sweep.
pub type Observer<'a> = &'a mut dyn FnMut(&State, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// Hamiltonian moves with a computed metric.
    Hmc,
    /// The paper's adaptive Metropolis-within-Gibbs.
    Gibbs,
}

/// A sampler whose tuning is finished.
#[derive(Clone, Serialize, Deserialize)]
pub enum Sampler {
    Hmc(Box<hmc::Hmc>),
    Gibbs(gibbs::Gibbs),
}

impl Sampler {
    /// `interval` is the number of sweeps between the draws that will be kept.
    pub fn warm_up(
        method: Method,
        posterior: Posterior,
        walker: &mut Walker,
        sweeps: usize,
        interval: usize,
    ) -> Result<Self> {
        Ok(match method {
            Method::Hmc => Self::Hmc(Box::new(hmc::Hmc::warm_up(posterior, walker, sweeps, interval)?)),
            Method::Gibbs => Self::Gibbs(gibbs::Gibbs::warm_up(posterior, walker, sweeps)?),
        })
    }

    pub fn run(&self, posterior: Posterior, walker: &mut Walker, sweeps: usize, observe: Observer) -> Result<()> {
        match self {
            Self::Hmc(sampler) => sampler.run(posterior, walker, sweeps, observe),
            Self::Gibbs(sampler) => sampler.run(posterior, walker, sweeps, observe),
        }
    }
}
