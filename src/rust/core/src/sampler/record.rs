//! What a chain keeps of each draw: the state in the paper's units, aligned to one reference.

use super::watch;
use crate::likelihood::pairs::eta_at;
use crate::model::assembly::Model;
use crate::model::prior::Prior;
use crate::model::state::State;
use crate::numeric::line::Line;
use crate::space::geometry::Geometry;
use crate::space::motion::Reference;
use crate::space::paths::Paths;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Draw {
    /// Its positions are empty if the memory budget had no room for them.
    pub state: State,
    pub log_likelihood: f64,
    /// In the model's own coordinates, up to a constant.
    pub log_posterior: f64,
    /// What `watch` names: the fixed distances, and for each actor a distance and an eta. Draws that were saved
    /// in format 1 lack the last two.
    pub distances: Vec<f64>,
    pub actor_distances: Vec<f64>,
    pub etas: Vec<f64>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    pub draws: Vec<Draw>,
    /// The mean of `averaged` draws' positions, whether or not those were stored.
    pub mean_positions: Paths,
    pub mean_drifts: Paths,
    pub averaged: usize,
    /// The draw with the highest log posterior, with its positions.
    pub best: Draw,
}

pub struct Recorder<'a> {
    model: &'a Model,
    prior: &'a Prior,
    reference: Reference,
    distances: Vec<[usize; 3]>,
    ties: Vec<[usize; 3]>,
    /// How many draws of a chain may keep their positions.
    room: usize,
}

impl<'a> Recorder<'a> {
    /// `budget` is in bytes, for one chain.
    pub fn new(model: &'a Model, prior: &'a Prior, reference: &Paths, budget: usize) -> Self {
        let design = &model.design;
        let room = (budget
            / (reference.lines.len() / design.dimensions
                * (design.dimensions + design.drifts().count())
                * size_of::<Line>()))
        .max(2);
        Self {
            model,
            prior,
            reference: Reference::new(reference, |_| 1.0),
            distances: watch::distances(design),
            ties: watch::strongest_ties(model),
            room,
        }
    }

    pub fn add(&self, record: &mut Record, state: &State, log_likelihood: f64) {
        let design = &self.model.design;
        let mut state = state.clone().normalised(design);
        if design.form.spaceless {
            state.collapse(design);
        }
        let log_posterior = log_likelihood + self.prior.log_density(design, &state);
        state.apply(&self.reference.procrustes(&state.positions, design.form.geometry));
        let distances = self.distances.iter().map(|[i, j, t]| state.positions.distance(*i, *j, *t)).collect();
        let own = |actor| state.positions.distance(actor, watch::partner(design, actor), actor % design.times());
        let (actor_distances, etas) = ((0..design.actors).map(own).collect(), eta_at(self.model, &state, &self.ties));
        let mut draw = Draw { state, log_likelihood, log_posterior, distances, actor_distances, etas };

        record.averaged += 1;
        for (mean, own) in
            [(&mut record.mean_positions, &draw.state.positions), (&mut record.mean_drifts, &draw.state.drifts)]
        {
            if record.averaged == 1 {
                *mean = Paths::zeros_like(own);
            }
            mean.scale(1.0 - 1.0 / record.averaged as f64);
            mean.add_scaled(1.0 / record.averaged as f64, own);
        }
        if record.averaged == 1 || log_posterior > record.best.log_posterior {
            record.best = draw.clone();
        }
        // Positions are kept for every `stride`th draw, and the stride doubles when they fill the room.
        let index = record.draws.len();
        let stride = (index / self.room + 1).next_power_of_two();
        if stride > 1 && index == self.room * stride / 2 {
            record.draws.iter_mut().skip(stride / 2).step_by(stride).for_each(|draw| draw.state.forget_paths());
        }
        if !index.is_multiple_of(stride) {
            draw.state.forget_paths();
        }
        record.draws.push(draw);
    }
}

impl Record {
    /// Moves all draws as one, so that their mean lines up with `reference`.
    pub fn align_to(&mut self, reference: &Paths, geometry: Geometry) {
        let motion = Reference::new(reference, |_| 1.0).procrustes(&self.mean_positions, geometry);
        motion.move_paths(&mut self.mean_positions);
        self.draws.iter_mut().chain([&mut self.best]).for_each(|draw| draw.state.apply(&motion));
    }
}
