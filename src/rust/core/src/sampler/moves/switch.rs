//! The moves of labels that change over time: with the path held, where the ties show a jump, and with the offset
//! held, where they leave the path open. Then the clusters' means and the labels' persistence.

use crate::clusters::switching::{Switching, exchange};
use crate::clusters::traveller::Traveller;
use crate::model::design::Design;
use crate::model::state::State;
use crate::monitor::Result;
use crate::numeric::random::{Random, Variates};
use crate::numeric::{logistic, logit, square};
use crate::sampler::sweeper::{Effort, Move, Sweeper, Window};
use nalgebra::{Cholesky, DMatrix};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// An actor has a try with its path held for each cluster and time, up to so many.
const MOST_EXCHANGES: usize = 200;
/// Most of these draw the labels that it has, and then cost nothing.
const REDRAWS: usize = 4;
const PERSISTENCE_STEPS: usize = 8;

#[derive(Clone, Serialize, Deserialize)]
pub struct Switch;

impl Move for Switch {
    const NAME: &str = "switch";

    fn new(sweeper: &mut Sweeper, _effort: Effort) -> Result<Option<Self>> {
        Ok(sweeper.design.switching().map(|_| Self))
    }

    fn step(&mut self, sweeper: &mut Sweeper) -> Result<()> {
        if sweeper.state.clusters.count() > 1 {
            exchange_labels(sweeper)?;
            redraw_labels(sweeper)?;
        }
        draw_means(sweeper);
        step_persistence(sweeper.design, sweeper.state, sweeper.random);
        Ok(())
    }

    /// Clusters that were just fitted afresh have no changes of label, and those must be found before the paths move.
    fn adapt(&mut self, sweeper: &mut Sweeper, _window: Window) -> Result<()> {
        (0..5).try_for_each(|_| self.step(sweeper))
    }
}

fn laws(design: &Design, state: &State) -> Switching {
    state.switching(design).expect("the labels change")
}

/// A run of times, which often reaches the first or the last.
fn stretch(times: usize, random: &mut Random) -> Range<usize> {
    let start = if random.index(3) == 0 { 0 } else { random.index(times) };
    start..if random.index(2) == 0 { times } else { start + 1 + random.index(times - start) }
}

/// Exchanges an actor's label for another over a run of times. Its δ² keeps its ratio to the offset's squares.
fn exchange_labels(Sweeper { posterior, design, state, random, .. }: &mut Sweeper) -> Result<()> {
    let (law, speeds, count) = (laws(design, state), design.speeds().expect("they move"), state.clusters.count());
    for actor in 0..design.actors {
        posterior.monitor.check()?;
        let mut traveller = Traveller::new(&state.positions, actor, state.path_law(design, actor), &design.time);
        let mut labels = state.clusters.history(actor);
        let share = state.numbers(speeds)[actor] / traveller.offset(&state.clusters, &labels).squares;
        let mut weigh = |labels: &[usize]| {
            let offset = traveller.offset(&state.clusters, labels);
            let speed = share * offset.squares;
            (offset.home + offset.moves(speed, state.clusters.step_variance(actor)) + law.log_chance(labels), speed)
        };
        let mut present = weigh(&labels);
        for _ in 0..(count * design.times()).min(MOST_EXCHANGES) {
            let times = stretch(design.times(), random);
            let two = [labels[times.start], random.other_index(count, labels[times.start])];
            exchange(&mut labels[times.clone()], two);
            let proposed = weigh(&labels);
            if random.accepts(proposed.0 - present.0) {
                present = proposed;
            } else {
                exchange(&mut labels[times], two);
            }
        }
        state.clusters.set_history(actor, &labels);
        state.numbers_mut(speeds)[actor] = present.1;
    }
    Ok(())
}

/// Offers an actor labels from their prior over a run of times, and moves it with its clusters' means.
fn redraw_labels(sweeper: &mut Sweeper) -> Result<()> {
    let (design, law) = (sweeper.design, laws(sweeper.design, sweeper.state));
    let home = |state: &State, actor, labels: &[usize]| {
        let law = state.path_law(design, actor);
        Traveller::new(&state.positions, actor, law, &design.time).offset(&state.clusters, labels).home
    };
    let shift = |State { positions, clusters, .. }: &mut State, actor, from: &[usize], to: &[usize]| {
        for (k, x) in positions.path_mut(actor).enumerate() {
            let (t, axis) = (k / design.dimensions, k % design.dimensions);
            *x += clusters.mean(to[t])[axis] - clusters.mean(from[t])[axis];
        }
    };
    sweeper.evaluator.hold(sweeper.state);
    for actor in (0..design.actors).flat_map(|actor| [actor; REDRAWS]) {
        let (old, times) = (sweeper.state.clusters.history(actor), stretch(design.times(), sweeper.random));
        let mut new = old.clone();
        law.redraw(&mut new, times.clone(), sweeper.random);
        // The move of whole labels makes allowance for the actor's location.
        if times.len() == design.times() || new == old {
            continue;
        }
        sweeper.posterior.monitor.check()?;
        let before = (sweeper.evaluator.actor_value(sweeper.state, actor), home(sweeper.state, actor, &old));
        shift(sweeper.state, actor, &old, &new);
        let change = sweeper.evaluator.actor_value(sweeper.state, actor) - before.0;
        if sweeper.accepts(change + home(sweeper.state, actor, &new) - before.1) {
            sweeper.state.clusters.set_history(actor, &new);
            *sweeper.log_likelihood += change;
        } else {
            shift(sweeper.state, actor, &new, &old);
            sweeper.evaluator.hold_actor(sweeper.state, actor);
        }
    }
    Ok(())
}

/// All at once, since a jump ties two of them together.
fn draw_means(Sweeper { posterior, design, state, random, .. }: &mut Sweeper) {
    let (count, d) = (state.clusters.count(), design.dimensions);
    let mut precision =
        DMatrix::identity(count, count) / (posterior.prior.clusters.mean_variance * square(state.scale()));
    let mut pulls = DMatrix::zeros(count, d);
    for actor in 0..design.actors {
        let traveller = Traveller::new(&state.positions, actor, state.path_law(design, actor), &design.time);
        traveller.inform_means(&state.clusters, &state.clusters.history(actor), &mut precision, &mut pulls);
    }
    if let Some(factor) = Cholesky::new(precision).map(Cholesky::unpack) {
        let whitened = factor.solve_lower_triangular_unchecked(&pulls).map(|x| x + random.normal());
        let means = factor.tr_solve_lower_triangular_unchecked(&whitened);
        state.clusters.means.copy_from_slice(means.transpose().as_slice());
    }
}

/// Metropolis steps in logit κ, as wide as the number of changes suggests.
fn step_persistence(design: &Design, state: &mut State, random: &mut Random) {
    let (block, clusters) = (design.switching().expect("the labels change"), &state.clusters);
    let changes = clusters.labels.iter().zip(&clusters.labels[design.actors..]).filter(|(a, b)| a != b).count();
    let weigh = |persistence: f64| {
        let law = Switching::new(persistence, clusters.count(), &design.time.gaps);
        (law.log_chance_of_all(clusters) + block.transform.log_jacobian(persistence).0, persistence)
    };
    let mut present = weigh(state.numbers(block)[0]);
    for _ in 0..PERSISTENCE_STEPS {
        let proposed = weigh(logistic(logit(present.1) + 3.0 * random.normal() / (1.0 + changes as f64).sqrt()));
        if random.accepts(proposed.0 - present.0) {
            present = proposed;
        }
    }
    state.numbers_mut(block)[0] = present.1;
}
