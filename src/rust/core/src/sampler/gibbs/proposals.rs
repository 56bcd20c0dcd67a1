//! The sizes of the random walks, and their adaptation.

use crate::model::design::Design;
use crate::model::state::State;
use crate::parameters::block::Role;
use serde::{Deserialize, Serialize};

/// Sweeps between adaptations.
pub const BATCH: usize = 50;
const TARGET_ACCEPTANCE: f64 = 0.234;
/// The cap on a change in a log variance. The paper's 0.01 needs its 400,000 sweeps of burn-in.
const LARGEST_CHANGE: f64 = 0.1;

/// One proposal's size, and its record in the current batch.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Proposal {
    pub sd: f64,
    pub accepted: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Proposals {
    /// By actor, then time.
    pub positions: Vec<Proposal>,
    /// One proposal, whose `sd` is κ^(-1/2).
    pub radii: Vec<Proposal>,
    pub betas: Vec<Proposal>,
    /// One for each of the design's coordinates. Those of the radii and of β are idle.
    pub coordinates: Vec<Proposal>,
}

impl Proposals {
    pub fn new(design: &Design, state: &State) -> Self {
        let (n, cells, spread) = (design.actors as f64, design.cells() as f64, design.units.spread);
        let several = |count: usize, sd: f64| vec![Proposal { sd, accepted: 0 }; count];
        let mut coordinates = several(design.layout.coordinates, spread / cells.sqrt());
        for block in design.blocks() {
            let sd = match block.role {
                Role::Effect { .. } => spread / n.sqrt(),
                Role::Family => 2.0 / cells.sqrt(),
                _ => continue,
            };
            coordinates[block.coordinates.clone()].iter_mut().for_each(|proposal| proposal.sd = sd);
        }
        Self {
            positions: several(design.actors * design.times(), (state.positions.spread() / n).sqrt()),
            radii: several(1, 1.0 / (n * cells).sqrt()),
            betas: several(design.ways(), spread / cells.sqrt()),
            coordinates,
        }
    }

    pub fn adapt(&mut self, batches: usize) {
        let change = LARGEST_CHANGE.min((batches as f64).sqrt().recip());
        for proposal in
            [&mut self.positions, &mut self.radii, &mut self.betas, &mut self.coordinates].into_iter().flatten()
        {
            let too_often = f64::from(proposal.accepted) > TARGET_ACCEPTANCE * BATCH as f64;
            *proposal = Proposal { sd: proposal.sd * (if too_often { 0.5 } else { -0.5 } * change).exp(), accepted: 0 };
        }
    }
}
