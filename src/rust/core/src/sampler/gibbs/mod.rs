//! The paper's adaptive Metropolis-within-Gibbs, in scalar code with cached distances.
//!
//! It works in the paper's own coordinates, with no gradient, no vector kernel and no freed scale,
//! so it is both the baseline for speed and an independent check of the Hamiltonian sampler.

mod cells;
mod steps;

use super::{Observer, Posterior, Walker};
use crate::model::Design;
use crate::model::state::State;
use crate::monitor::Result;
use serde::{Deserialize, Serialize};
use steps::Sweeper;

/// Sweeps between adaptations.
const BATCH: usize = 50;
const TARGET_ACCEPTANCE: f64 = 0.234;
/// The cap on a change in a log variance. The paper's 0.01 needs its 400,000 sweeps of burn-in.
const LARGEST_CHANGE: f64 = 0.1;

/// One proposal's size, and its record in the current batch.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Proposal {
    sd: f64,
    accepted: u32,
}

impl Proposal {
    fn several(count: usize, sd: f64) -> Vec<Self> {
        vec![Self { sd, accepted: 0 }; count]
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Gibbs {
    /// By actor, then time.
    positions: Vec<Proposal>,
    /// One proposal, whose `sd` is κ^(-1/2).
    radii: Vec<Proposal>,
    /// β_in, β_out, the coefficients, the levels' modes and the family's parameters.
    globals: Vec<Proposal>,
    /// By effect, then actor.
    effects: Vec<Proposal>,
}

impl Gibbs {
    fn untuned(design: &Design, state: &State, spread: f64) -> Self {
        let (n, cells) = (design.actors as f64, design.cells() as f64);
        let mut globals = Proposal::several(
            design.ways() + state.coefficients.len() + state.levels.len().saturating_sub(1),
            spread / cells.sqrt(),
        );
        globals.extend(Proposal::several(state.family.len(), 2.0 / cells.sqrt()));
        Self {
            positions: Proposal::several(design.actors * design.times(), (state.positions.spread() / n).sqrt()),
            radii: Proposal::several(1, 1.0 / (n * cells).sqrt()),
            globals,
            effects: Proposal::several(design.effects.len() * design.actors, spread / n.sqrt()),
        }
    }

    pub fn warm_up(posterior: Posterior, walker: &mut Walker, sweeps: usize) -> Result<Self> {
        walker.state.stretch(1.0 / walker.state.scale());
        let mut sampler = Self::untuned(&posterior.model.design, &walker.state, posterior.model.units().spread);
        let mut sweeper = Sweeper::new(posterior, walker);
        for sweep in 1..=sweeps {
            sweeper.sweep(&mut sampler)?;
            if sweep % BATCH == 0 {
                sampler.adapt(LARGEST_CHANGE.min(((sweep / BATCH) as f64).sqrt().recip()));
            }
        }
        Ok(sampler)
    }

    fn adapt(&mut self, change: f64) {
        for proposal in
            [&mut self.positions, &mut self.radii, &mut self.globals, &mut self.effects].into_iter().flatten()
        {
            let too_often = f64::from(proposal.accepted) > TARGET_ACCEPTANCE * BATCH as f64;
            *proposal = Proposal { sd: proposal.sd * (if too_often { 0.5 } else { -0.5 } * change).exp(), accepted: 0 };
        }
    }

    pub fn run(&self, posterior: Posterior, walker: &mut Walker, sweeps: usize, observe: Observer) -> Result<()> {
        let (mut proposals, mut sweeper) = (self.clone(), Sweeper::new(posterior, walker));
        for _ in 0..sweeps {
            sweeper.sweep(&mut proposals)?;
            observe(sweeper.state, sweeper.log_likelihood);
        }
        Ok(())
    }
}
