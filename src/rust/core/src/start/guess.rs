//! Rough states for actors at rest, from which the optimiser sets out.

use super::scaling::{paper_positions, paper_radii, scale};
use crate::family::Parameter;
use crate::model::clusters::Clusters;
use crate::model::network::pairs;
use crate::model::paths::Paths;
use crate::model::state::State;
use crate::model::{Design, Model};
use crate::monitor::{Monitor, Result};
use crate::numeric::random::{Draw, Random};
use crate::numeric::{Moments, logit, mean, square};

pub struct Guesses<'a> {
    model: &'a Model,
    design: &'a Design,
    /// How far below the strongest pair's each pair's rough eta lies (n × n).
    shortfalls: Vec<f64>,
    /// A rough β_in + β_out.
    top: f64,
}

/// Values to start a design's family parameters from.
fn family_guess(model: &Model, design: &Design) -> Vec<f64> {
    let (units, ties) = (model.units(), &model.ties);
    let cleared = ((ties.nonzero.count + 0.5) / (ties.all.count + 1.0)).clamp(0.01, 0.99);
    let level = if design.family.is_discrete() { 0.0 } else { ties.nonzero.mean };
    let guess = |parameter: &Parameter| match parameter {
        Parameter::Dispersion => 0.5 * square(units.spread),
        Parameter::HurdleIntercept => logit(cleared) - level / units.spread,
        Parameter::HurdleSlope => 1.0 / units.spread,
        Parameter::Persistence | Parameter::PersistentShare => 0.5,
    };
    design.parameters().iter().map(guess).collect()
}

impl<'a> Guesses<'a> {
    /// `design` is that of the model at rest.
    pub fn new(model: &'a Model, design: &'a Design) -> Self {
        let (n, law, spread) = (design.actors, design.law(&family_guess(model, design)), model.units().spread);
        let mut etas = vec![f64::NAN; n * n];
        for (i, j) in pairs(n, false) {
            let ties = Moments::of(model.network.series(i, j).iter().chain(model.network.series(j, i)).copied());
            if ties.count > 0.0 {
                etas[i * n + j] = law.link(ties.mean);
                etas[j * n + i] = etas[i * n + j];
            }
        }
        let usual = Some(Moments::of(etas.iter().copied()).mean).filter(|mean| mean.is_finite()).unwrap_or(0.0);
        let top = etas.iter().fold((usual + spread).max(0.5 * spread), |top, eta| top.max(*eta));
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
        let (design, variance) = (self.design, square(self.model.units().spread));
        let fall = mean(pairs(design.actors, true).map(|(i, j)| self.top * positions.distance(i, j, 0) / radii[i]));
        if fall > 0.0 {
            positions.scale(mean(self.shortfalls.iter().copied()) / fall);
        }
        State {
            clusters: Clusters::alike(1, &positions, 1.0, 1.0),
            positions,
            radii,
            beta_in: 0.5 * self.top,
            beta_out: 0.5 * self.top,
            family: family_guess(self.model, design),
            effect_variances: vec![0.25 * variance; design.effects.len()],
            level_step_variance: 0.01 * variance,
            ..State::blank(design)
        }
    }
}

/// A state at rest, repeated over the model's times and given the parameters that rest leaves out.
pub fn set_in_motion(model: &Model, rest: &State) -> State {
    let design = &model.design;
    let mut state = rest.clone();
    state.positions =
        Paths::from_fn(design.actors, design.times(), design.dimensions, |[i, _, a]| rest.positions[[i, 0, a]]);
    state.coefficients.resize(model.covariates.len(), 0.0);
    state.levels = vec![0.0; if design.periods { design.times() } else { 0 }];
    state.family.extend(&family_guess(model, design)[rest.family.len()..]);
    state
}
