//! Rough states for actors at rest, from which the optimiser sets out.

use super::scaling::{paper_positions, paper_radii, scale};
use crate::data::covariate::offset;
use crate::data::network::pairs;
use crate::model::assembly::Model;
use crate::model::design::Design;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};
use crate::numeric::random::{Random, Variates};
use crate::numeric::{Moments, mean, square};
use crate::space::paths::Paths;

pub struct Guesses<'a> {
    model: &'a Model,
    design: &'a Design,
    /// How far below the strongest pair's each pair's rough eta lies (n × n).
    shortfalls: Vec<f64>,
    /// A rough eta at no distance.
    top: f64,
}

impl<'a> Guesses<'a> {
    /// `design` is that of the model at rest.
    pub fn new(model: &'a Model, design: &'a Design) -> Self {
        let (n, law, spread) = (design.actors, design.law(&State::blank(design, 1).values), design.units.spread);
        let mut etas = vec![f64::NAN; n * n];
        for (i, j) in pairs(n, false) {
            let ties = Moments::of(model.network.series(i, j).iter().chain(model.network.series(j, i)).copied());
            if ties.count > 0.0 {
                let both = (0..model.design.times()).flat_map(|t| [(i, j, t), (j, i, t)]);
                let known = both.map(|(i, j, t)| offset(&model.covariates, i, j, t));
                etas[i * n + j] = law.link(ties.mean) - mean(known);
                etas[j * n + i] = etas[i * n + j];
            }
        }
        let usual = Some(Moments::of(etas.iter().copied()).mean).filter(|mean| mean.is_finite()).unwrap_or(0.0);
        let least = if design.has_intercept() { f64::NEG_INFINITY } else { 0.5 * spread };
        let top = etas.iter().fold((usual + spread).max(least), |top, eta| top.max(*eta));
        let mut shortfalls: Vec<f64> = etas.iter().map(|eta| top - if eta.is_nan() { usual } else { *eta }).collect();
        shortfalls.iter_mut().step_by(n + 1).for_each(|own| *own = 0.0);
        Self { model, design, shortfalls, top }
    }

    pub fn paper(&self, monitor: &Monitor) -> Result<State> {
        Ok(self.state(paper_positions(self.model, monitor)?.homes(), paper_radii(self.model)))
    }

    /// Classical scaling of the distances that the tie values suggest.
    pub fn by_values(&self, monitor: &Monitor) -> Result<State> {
        let (n, radii) = (self.design.actors, self.radii());
        let squares: Vec<f64> = self
            .shortfalls
            .iter()
            .enumerate()
            .map(|(k, fall)| square(fall / (1.0 / radii[k / n] + 1.0 / radii[k % n])))
            .collect();
        Ok(self.state(scale(&squares, self.design.dimensions, None, monitor)?, radii))
    }

    pub fn at_random(&self, random: &mut Random) -> State {
        self.state(Paths::from_fn(self.design.actors, 1, self.design.dimensions, |_| random.normal()), self.radii())
    }

    /// Large for an actor whose ties fall little short of the strongest.
    fn radii(&self) -> Vec<f64> {
        let least = 0.05 * mean(self.shortfalls.iter().copied());
        self.shortfalls.chunks(self.design.actors).map(|row| 1.0 / mean(row.iter().copied()).max(least)).collect()
    }

    /// Stretches the positions until eta has about the data's mean.
    fn state(&self, mut positions: Paths, radii: Vec<f64>) -> State {
        let (design, sum) = (self.design, if self.design.has_intercept() { 1.0 } else { self.top });
        let fall = mean(pairs(design.actors, true).map(|(i, j)| sum * positions.distance(i, j, 0) / radii[i]));
        if fall > 0.0 {
            positions.scale(mean(self.shortfalls.iter().copied()) / fall);
        }
        let mut state = State { positions, radii, beta: [0.5 * sum; 2], ..State::blank(design, 1) };
        design
            .blocks()
            .iter()
            .filter(|block| block.is_intercept())
            .for_each(|block| state.numbers_mut(block).fill(self.top));
        state
    }

    /// A state at rest, repeated over the model's times and given the parameters that rest leaves out.
    pub fn set_in_motion(&self, rest: &State) -> State {
        let (design, mut state) = (&self.model.design, State::blank(&self.model.design, 1));
        state.take_from(design, rest, self.design);
        state.positions =
            Paths::from_fn(design.actors, design.times(), design.dimensions, |[i, _, a]| rest.positions[[i, 0, a]]);
        state.drifts = Paths::zeros(design.actors, design.times(), design.drifts().count());
        state
    }
}
