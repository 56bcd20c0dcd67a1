//! The search for the best mode: independent runs, each of many starts and then of moves of one actor.

use super::climb::{Climber, Effort, Optimum};
use super::guess::{Guesses, set_in_motion};
use crate::likelihood::{Evaluator, Likelihood};
use crate::model::Model;
use crate::model::clusters::Clusters;
use crate::model::state::State;
use crate::monitor::{Error, Monitor, Result};
use crate::numeric::random::{Draw, Purpose, Random, stream};
use rayon::prelude::*;

/// Runs come in batches of this many, until the best optimum has been found `CONFIRMATIONS` times.
const BATCH: usize = 4;
const MOST_RUNS: usize = 8;
const CONFIRMATIONS: usize = 3;
/// Starts in a run, and moves per actor after them. With fewer, runs miss the trade data's best mode.
const STARTS: usize = 24;
const MOVES_PER_ACTOR: usize = 3;
/// A run's optimisations times n² stay below this, so the search never outgrows the sampling.
const BUDGET: usize = 1_500_000;
/// Optima whose log densities differ by less than this count as one.
const SAME: f64 = 1.0;
/// An optimum this close to the best may carry real mass, and so gets a chain.
const REACH: f64 = 4.0;
const SCOUT: Effort = Effort { legs: 4, tolerance: 0.05, rough: true };
const POLISH: Effort = Effort { legs: 10, tolerance: 0.002, rough: false };
const FREE: Effort = Effort { legs: 2, tolerance: 0.02, rough: false };

pub struct Modes {
    /// The best optimum, then its rivals, in the paper's units.
    pub optima: Vec<State>,
    pub runs: usize,
    /// How many runs ended in the best optimum.
    pub found: usize,
}

impl Modes {
    /// s²: the mean squared centred coordinate of the best optimum. Data with no structure at all
    /// put every actor in one spot, so a small fraction of the mean radius stands in.
    pub fn spread(&self) -> f64 {
        let best = &self.optima[0];
        best.positions.spread().max((1e-4 / best.radii.len() as f64).powi(2))
    }

    pub fn is_confirmed(&self) -> bool {
        self.found >= CONFIRMATIONS
    }
}

pub fn search(model: &Model, likelihood: &Likelihood, seed: u32, monitor: &Monitor) -> Result<Modes> {
    let (n, at_rest) = (model.design.actors, Likelihood::at_rest(model, monitor)?);
    let guesses = Guesses::new(model, &at_rest.design);
    let climbs = (BUDGET / (n * n)).clamp(2, STARTS + MOVES_PER_ACTOR * n);
    let mut optima: Vec<Optimum> = Vec::new();
    let found = |optima: &[Optimum]| optima.iter().filter(|optimum| optimum.value > optima[0].value - SAME).count();
    while optima.len() < MOST_RUNS && found(&optima) < CONFIRMATIONS {
        monitor.plan("search", BATCH * climbs);
        let batch = (optima.len()..optima.len() + BATCH).into_par_iter().map(|index| {
            let mut climber = Climber::new(model, Evaluator::new(&at_rest), monitor);
            let first = match index {
                0 => Some(guesses.paper(monitor)?),
                1 => Some(guesses.by_values(monitor)?),
                _ => None,
            };
            run(&mut climber, &guesses, first, climbs, &mut stream(seed, Purpose::Search, index), monitor)
        });
        optima.extend(batch.collect::<Result<Vec<_>>>()?);
        optima.sort_by(|a, b| b.value.total_cmp(&a.value));
    }
    let (runs, found, best) = (optima.len(), found(&optima), optima[0].value);
    if !best.is_finite() {
        return Err(Error::Failed(
            "No starting point has a finite likelihood. Rescale or transform the tie values.".into(),
        ));
    }
    optima.retain(|optimum| optimum.value > best - REACH);
    optima.dedup_by(|later, earlier| earlier.value - later.value < 0.1 * SAME);

    // Free the paths last, with steps a tenth of the configuration's size.
    let step_variance = (0.01 * optima[0].state.positions.spread()).max(1e-12);
    let freed = optima.into_par_iter().map(|rest| {
        let mut climber = Climber::new(model, Evaluator::new(likelihood).threaded(true), monitor);
        climber.step_variance = step_variance;
        climber.climb(set_in_motion(model, &rest.state), FREE)
    });
    let mut optima = freed.collect::<Result<Vec<_>>>()?;
    optima.sort_by(|a, b| b.value.total_cmp(&a.value));
    Ok(Modes { optima: optima.into_iter().map(|optimum| centred(optimum.state)).collect(), runs, found })
}

fn run(
    climber: &mut Climber,
    guesses: &Guesses,
    first: Option<State>,
    climbs: usize,
    random: &mut Random,
    monitor: &Monitor,
) -> Result<Optimum> {
    let mut best = climber.climb(first.unwrap_or_else(|| guesses.at_random(random)), SCOUT)?;
    let starts = STARTS.min(climbs.div_ceil(2));
    for attempt in 1..climbs {
        let state = if attempt < starts { guesses.at_random(random) } else { with_one_moved(&best.state, random) };
        let optimum = climber.climb(state, SCOUT)?;
        if optimum.value > best.value {
            best = optimum;
        }
        monitor.advance(1)?;
    }
    monitor.advance(1)?;
    climber.climb(best.state, POLISH)
}

/// Puts one actor beside another.
fn with_one_moved(state: &State, random: &mut Random) -> State {
    let (mut moved, jitter) = (state.clone(), 0.05 * state.positions.spread().sqrt());
    let actor = random.index(state.radii.len());
    let host = random.other_index(state.radii.len(), actor);
    moved
        .positions
        .path_mut(actor)
        .zip(state.positions.path(host))
        .for_each(|(x, beside)| *x = beside + jitter * random.normal());
    moved
}

/// In the paper's units, about the origin, with one cluster of the configuration's size.
fn centred(state: State) -> State {
    let mut state = state.normalised();
    let (centre, spread) = (state.positions.centre(), state.positions.spread());
    state.positions.indices().for_each(|index| state.positions[index] -= centre[index[2]]);
    state.clusters = Clusters::alike(1, &state.positions, spread, 0.01 * spread);
    state
}
