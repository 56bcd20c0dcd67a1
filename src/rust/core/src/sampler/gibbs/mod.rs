//! The paper's adaptive Metropolis-within-Gibbs, in scalar code with cached distances.
//!
//! It works in the paper's own coordinates, with no gradient, no vector kernel and no freed scale,
//! so it is both the baseline for speed and an independent check of the Hamiltonian sampler.

mod cells;
mod proposals;
mod steps;

use super::walker::{Observer, Posterior, Walker};
use crate::model::assembly::Model;
use crate::model::design::Design;
use crate::model::state::State;
use crate::monitor::Result;
use crate::numeric::Moments;
use proposals::{BATCH, Proposals};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use steps::Sweeper;

/// It is not extended to other families and terms.
const FAMILIES: [&str; 6] = ["gaussian", "bernoulli", "poisson", "negbinomial", "hurdle_gaussian", "hurdle_poisson"];
const TERMS: [&str; 6] = ["covariate", "rsender", "rreceiver", "rsociality", "periods", "memory"];

/// A part of the model that this sampler cannot fit.
pub fn lacks(model: &Model) -> Option<String> {
    let family = Some(model.design.family.name()).filter(|name| !FAMILIES.contains(name));
    let term = model.terms.iter().find(|term| !TERMS.contains(&term.name));
    let trials = model.trials.as_ref().filter(|trials| Moments::of(trials.values(true)).squares > 0.0);
    (family.map(|name| format!("the {name} family")))
        .or(model.design.dyads.has_two_modes().then(|| "two modes".into()))
        .or(model.design.form.geometry.is_bilinear().then(|| "bilinear()".into()))
        .or(term.map(|term| format!("{}()", term.name)))
        .or(trials.map(|_| "trials that differ between ties".into()))
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Gibbs(Proposals);

impl Gibbs {
    pub fn new(design: &Design, state: &mut State) -> Self {
        state.stretch(design, 1.0 / state.scale());
        Self(Proposals::new(design, state))
    }

    pub fn warm_up(&mut self, posterior: Posterior, walker: &mut Walker, sweeps: Range<usize>) -> Result<()> {
        let mut sweeper = Sweeper::new(posterior, walker);
        for done in sweeps.map(|sweep| sweep + 1) {
            sweeper.sweep(&mut self.0)?;
            if done % BATCH == 0 {
                self.0.adapt(done / BATCH);
            }
        }
        Ok(())
    }

    pub fn run(&mut self, posterior: Posterior, walker: &mut Walker, sweeps: usize, observe: Observer) -> Result<()> {
        let mut sweeper = Sweeper::new(posterior, walker);
        for _ in 0..sweeps {
            sweeper.sweep(&mut self.0)?;
            observe(sweeper.state, sweeper.log_likelihood);
        }
        Ok(())
    }
}
