//! What either sampler works on.

use super::ledger::Ledger;
use crate::likelihood::Likelihood;
use crate::model::assembly::Model;
use crate::model::prior::Prior;
use crate::model::state::State;
use crate::monitor::Monitor;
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
    /// The moves and adaptations that a benchmark has switched off.
    pub off: &'a [String],
}

impl Posterior<'_> {
    pub fn uses(&self, name: &str) -> bool {
        self.off.iter().all(|off| off != name)
    }
}

/// Where a chain stands.
#[derive(Clone, Serialize, Deserialize)]
pub struct Walker {
    pub state: State,
    pub random: Random,
    /// Kept from one round to the next, so that a chain does not depend on where its rounds end.
    pub log_likelihood: f64,
    /// Of the sweeps since the latest warm-up.
    pub ledger: Ledger,
}

impl Walker {
    pub fn new(state: State, random: Random) -> Self {
        Self { state, random, log_likelihood: f64::NAN, ledger: Ledger::default() }
    }
}

/// Receives the state and its log-likelihood after each sweep.
pub type Observer<'a> = &'a mut dyn FnMut(&State, f64);
