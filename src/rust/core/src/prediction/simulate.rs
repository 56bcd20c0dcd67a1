//! Draws of ties given a state.

use super::course::Course;
use super::dyad::mutual_ties;
use crate::data::network::Network;
use crate::likelihood::pairs::Predictions;
use crate::model::assembly::Model;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};
use crate::numeric::Moments;
use crate::numeric::random::{Purpose, stream};

/// The search for the previous tie's centre ends within this of it, or after this many panels.
const CENTRE_TOLERANCE: f64 = 1e-3;
const MOST_PANELS: usize = 60;

/// The `index`th replicate of the model's ties. What was unobserved stays so, and what was conditioned on is kept.
pub fn replicate(model: &Model, state: &State, seed: u32, index: usize, monitor: &Monitor) -> Result<Network> {
    let (design, draw) = (&model.design, &Predictions::new(model, state));
    let given = model.given_ties();
    if design.mutual {
        let is_drawn = |i, j, time| !model.network.at(i, j, time).is_nan();
        return mutual_ties(
            draw,
            (seed, index),
            is_drawn,
            |dyad, way, reverse, _, random| dyad.draw(way, reverse, random),
            monitor,
        );
    }
    let row = |sender: usize| {
        let mut random = stream(seed, Purpose::Simulation, 1 + index * design.actors + sender);
        move |receiver: usize, [ties]: [&mut [f64]; 1]| {
            draw.eta_without_lag(sender, receiver, ties);
            let mut course = Course::new(draw);
            for (time, (tie, y)) in ties.iter_mut().zip(&*given.series(sender, receiver)).enumerate() {
                let (modelled, trials) =
                    (model.network.at(sender, receiver, time), model.trials_at(sender, receiver, time));
                let eta = *tie;
                *tie = if modelled.is_nan() { *y } else { course.mean_and_draw(eta, trials, &mut random).1 };
                course.observe(*tie, trials, eta);
            }
        }
    };
    let [ties] = Network::build(design.dyads, design.times(), design.directed, monitor, row)?;
    Ok(ties)
}

/// A replicate in which the previous tie is centred as a fit would centre it: on its mean in that
/// replicate, which itself depends on the centre. Bisection finds where the two agree.
pub fn self_centred_replicate(
    model: &mut Model,
    state: &State,
    seed: u32,
    index: usize,
    monitor: &Monitor,
) -> Result<Network> {
    let (mut below, mut above, mut stride) = (f64::NEG_INFINITY, f64::INFINITY, 0.1);
    for _ in 0..MOST_PANELS {
        let Some(lag) = model.lag.filter(|_| above - below > CENTRE_TOLERANCE) else { break };
        let mut ties = replicate(model, state, seed, index, monitor)?;
        let previous = lag.split_off(&mut ties);
        let used = ties.pairs(true).flat_map(|(i, j)| ties.timed(i, j).zip(previous.timed(i, j)));
        let (found, centre) = (
            Moments::of(used.map(|((_, y), (_, before))| 0.0 * y + before)).mean,
            &mut model.covariates[lag.covariate].centre,
        );
        if found.is_nan() {
            break;
        }
        *(if found < *centre { &mut above } else { &mut below }) = *centre;
        stride *= 2.0;
        *centre = match (below.is_finite(), above.is_finite()) {
            (true, true) => 0.5 * (below + above),
            (true, false) => below + stride,
            (false, _) => above - stride,
        };
    }
    replicate(model, state, seed, index, monitor)
}
