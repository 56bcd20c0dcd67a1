//! What a chain keeps of each draw: the state in the paper's units, aligned to one reference.

use crate::model::design::Design;
use crate::model::prior::Prior;
use crate::model::state::State;
use crate::numeric::line::Line;
use crate::space::motion::Reference;
use crate::space::paths::Paths;
use serde::{Deserialize, Serialize};

/// How many distances are followed for the diagnostics.
const WATCHED: usize = 200;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Draw {
    /// Its positions are empty if the memory budget had no room for them.
    pub state: State,
    pub log_likelihood: f64,
    /// In the model's own coordinates, up to a constant.
    pub log_posterior: f64,
    /// The distances of `watched`.
    pub distances: Vec<f64>,
}

/// A fixed spread of (actor, actor, time) whose distances stand for the positions in the diagnostics.
pub fn watched(design: &Design) -> Vec<[usize; 3]> {
    let (pairs, times) = (design.actors * (design.actors - 1) / 2, design.times());
    let count = WATCHED.min(pairs * times);
    let triple = |m: usize| {
        // Pairs are numbered row by row below the diagonal. Each is taken at successive times if it recurs.
        let pair = m * pairs / count;
        let first = (1 + 8 * pair).isqrt().div_ceil(2);
        [first, pair - first * (first - 1) / 2, m % times]
    };
    (0..count).map(triple).collect()
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    pub draws: Vec<Draw>,
    /// The mean of `averaged` draws' positions, whether or not those were stored.
    pub mean_positions: Paths,
    pub averaged: usize,
    /// The draw with the highest log posterior, with its positions.
    pub best: Draw,
}

pub struct Recorder<'a> {
    design: &'a Design,
    prior: &'a Prior,
    reference: Reference,
    watched: Vec<[usize; 3]>,
    /// How many draws of a chain may keep their positions.
    room: usize,
}

impl<'a> Recorder<'a> {
    /// `budget` is in bytes, for one chain.
    pub fn new(design: &'a Design, prior: &'a Prior, reference: &Paths, budget: usize) -> Self {
        let room = (budget / (reference.lines.len() * size_of::<Line>())).max(2);
        Self { design, prior, reference: Reference::new(reference, |_| 1.0), watched: watched(design), room }
    }

    pub fn add(&self, record: &mut Record, state: &State, log_likelihood: f64) {
        let mut state = state.clone().normalised(self.design);
        let log_posterior = log_likelihood + self.prior.log_density(self.design, &state);
        state.apply(&self.reference.procrustes(&state.positions));
        let distances = self.watched.iter().map(|[i, j, t]| state.positions.distance(*i, *j, *t)).collect();
        let mut draw = Draw { state, log_likelihood, log_posterior, distances };

        record.averaged += 1;
        if record.averaged == 1 {
            record.mean_positions = Paths::zeros_like(&draw.state.positions);
        }
        record.mean_positions.scale(1.0 - 1.0 / record.averaged as f64);
        record.mean_positions.add_scaled(1.0 / record.averaged as f64, &draw.state.positions);
        if record.averaged == 1 || log_posterior > record.best.log_posterior {
            record.best = draw.clone();
        }
        // Positions are kept for every `stride`th draw, and the stride doubles when they fill the room.
        let index = record.draws.len();
        let stride = (index / self.room + 1).next_power_of_two();
        if stride > 1 && index == self.room * stride / 2 {
            record
                .draws
                .iter_mut()
                .skip(stride / 2)
                .step_by(stride)
                .for_each(|draw| draw.state.positions = Paths::default());
        }
        if !index.is_multiple_of(stride) {
            draw.state.positions = Paths::default();
        }
        record.draws.push(draw);
    }
}

impl Record {
    /// Moves all draws as one, so that their mean lines up with `reference`.
    pub fn align_to(&mut self, reference: &Paths) {
        let motion = Reference::new(reference, |_| 1.0).procrustes(&self.mean_positions);
        motion.move_paths(&mut self.mean_positions);
        self.draws.iter_mut().chain([&mut self.best]).for_each(|draw| draw.state.apply(&motion));
    }
}
