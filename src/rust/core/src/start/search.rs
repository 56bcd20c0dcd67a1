//! The search for the best mode: independent runs, each of many starts and then of moves of one actor.

use super::climb::{Climber, Effort, Optimum};
use super::guess::Guesses;
use super::sketch::Sketch;
use crate::clusters::mixture::Clusters;
use crate::fit::Problem;
use crate::likelihood::{Evaluator, Likelihood};
use crate::model::design::Design;
use crate::model::state::State;
use crate::monitor::{Error, Monitor, Result};
use crate::numeric::random::{Purpose, Random, Variates, stream};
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
    /// None if the model is not searched.
    pub runs: usize,
    /// How many runs ended in the best optimum.
    pub found: usize,
    /// s²: the mean squared centred coordinate of the first batch's best optimum. That batch is the same
    /// for every seed, so the default priors are too.
    pub spread: f64,
}

impl Modes {
    pub fn is_confirmed(&self) -> bool {
        self.runs == 0 || self.found >= CONFIRMATIONS
    }
}

/// `concentration` is that of the radii, if the prior's is not the default.
pub fn search(problem: &Problem, concentration: Option<f64>, seed: u32, monitor: &Monitor) -> Result<Modes> {
    let Problem { model, likelihood } = problem;
    let random = |index: usize| stream(seed, Purpose::Search, index);
    if model.design.is_sparse() {
        let sketch = Sketch::new(problem, monitor)?;
        return scatter(&model.design, monitor, |index| Ok(sketch.start(&mut random(index))));
    }
    let (n, at_rest) = (model.design.actors, Likelihood::at_rest(model, monitor)?);
    let guesses = Guesses::new(model, &at_rest.design);
    if !model.design.is_searched() {
        return scatter(&model.design, monitor, |index| {
            let start = if index == 0 { guesses.by_values(monitor)? } else { guesses.at_random(&mut random(index)) };
            let mut climber = Climber::with_radii(Evaluator::new(&at_rest), concentration, monitor);
            let first = climber.climb(start, SCOUT)?;
            let best =
                climber.mirrored(&first, SCOUT)?.filter(|other| other.value > first.value + SAME).unwrap_or(first);
            finite(best.value).map(|()| guesses.set_in_motion(&best.state))
        });
    }
    let climbs = (BUDGET / (n * n)).clamp(2, STARTS + MOVES_PER_ACTOR * n);
    let mut optima: Vec<Optimum> = Vec::new();
    let found = |optima: &[Optimum]| optima.iter().filter(|optimum| optimum.value >= optima[0].value - SAME).count();
    let mut first = None;
    while optima.len() < MOST_RUNS && found(&optima) < CONFIRMATIONS {
        monitor.plan("search", BATCH * climbs);
        let seed = if optima.is_empty() { 0 } else { seed };
        let batch = (optima.len()..optima.len() + BATCH).into_par_iter().map(|index| {
            let mut climber = Climber::new(Evaluator::new(&at_rest), monitor);
            let first = match index {
                0 => Some(guesses.paper(monitor)?),
                1 => Some(guesses.by_values(monitor)?),
                _ => None,
            };
            run(&mut climber, &guesses, first, climbs, &mut stream(seed, Purpose::Search, index), monitor)
        });
        optima.extend(batch.collect::<Result<Vec<_>>>()?);
        optima.sort_by(|a, b| b.value.total_cmp(&a.value));
        first.get_or_insert_with(|| optima[0].clone());
    }
    let (runs, found, best) = (optima.len(), found(&optima), optima[0].value);
    finite(best)?;
    optima.retain(|optimum| optimum.value >= best - REACH);
    optima.dedup_by(|later, earlier| earlier.value - later.value < 0.1 * SAME);

    // Free the paths last, with steps a tenth of the configuration's size.
    let first = first.expect("there is a batch");
    let step_variance = (0.01 * first.state.positions.spread()).max(1e-12);
    let free = |rest: &Optimum| {
        let mut climber = Climber::new(Evaluator::new(likelihood).threaded(true), monitor);
        climber.step_variance = step_variance;
        let optimum = climber.climb(guesses.set_in_motion(&rest.state), FREE)?;
        Ok(Optimum { state: centred(&model.design, optimum.state), ..optimum })
    };
    let mut freed = optima.par_iter().map(free).collect::<Result<Vec<_>>>()?;
    let spread = match optima.iter().position(|optimum| optimum.state == first.state) {
        Some(place) => freed[place].state.positions.spread(),
        None => free(&first)?.state.positions.spread(),
    };
    freed.sort_by(|a, b| b.value.total_cmp(&a.value));
    let length = if model.design.has_intercept() { model.design.units.spread } else { 1.0 };
    // Data with no structure at all put every actor in one spot, so a small fraction of the mean radius stands in.
    let spread = spread.max((1e-4 * length / n as f64).powi(2));
    Ok(Modes { optima: freed.into_iter().map(|optimum| optimum.state).collect(), runs, found, spread })
}

/// A wide model has room for its groups to pass each other, and so needs no search. Its chains begin
/// each from a `start` of its own, so that their agreement means something.
fn scatter(design: &Design, monitor: &Monitor, start: impl Fn(usize) -> Result<State> + Sync) -> Result<Modes> {
    monitor.plan("search", BATCH);
    let optima = (0..BATCH).into_par_iter().map(|index| {
        let state = start(index)?;
        monitor.advance(1).map(|()| centred(design, state))
    });
    let optima = optima.collect::<Result<Vec<_>>>()?;
    // Under an intercept a length of 1 / n is a unit of eta, and the prior needs nothing from an optimum.
    let unit = (design.usual_steepness() / design.actors as f64).powi(2);
    let spread = if design.form.spaceless || design.form.reverts && design.has_intercept() {
        unit
    } else {
        optima[0].positions.spread().max(1e-8 * unit)
    };
    Ok(Modes { optima, runs: 0, found: 0, spread })
}

fn finite(value: f64) -> Result<()> {
    let advice = "No starting point has a finite likelihood. Rescale or transform the tie values.";
    value.is_finite().then_some(()).ok_or_else(|| Error::Failed(advice.into()))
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

/// In the paper's units, about the origin if only distances count, with one cluster of the configuration's size.
fn centred(design: &Design, state: State) -> State {
    let mut state = state.normalised(design);
    let (centre, spread) = (state.positions.centre(), state.positions.spread());
    if !design.form.geometry.is_bilinear() {
        state.positions.indices().for_each(|index| state.positions[index] -= centre[index[2]]);
    }
    state.clusters =
        Clusters::alike(1, &state.positions, spread, 0.01 * spread).in_form(design.form, design.label_times());
    state
}
