//! Unobserved ties given all the others of their pair: their means under a latent memory, and draws of them.

use super::course::Course;
use super::dyad::{Dyad, mutual_ties};
use crate::data::network::Network;
use crate::data::ties::Ties;
use crate::dependence::kalman::Kalman;
use crate::dependence::series::Series;
use crate::family::law::Support;
use crate::likelihood::pairs::Predictions;
use crate::model::assembly::Model;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};
use crate::numeric::normalise_logs;
use crate::numeric::random::{Purpose, Random, Variates, stream};

/// An unobserved tie is weighed by so many times, from the next that is observed.
const LATER_TIMES: usize = 8;
/// A draw is chosen among so many that follow from the earlier ties.
const CANDIDATES: usize = 100;
/// The counts that stand for all others each exceed the last by at most this factor.
const COUNT_GROWTH: f64 = 1.7;

/// How well a pair's later ties are foretold if the next of its `course`, at this `time`, has some `value`.
fn later_fit(
    mut course: Course,
    value: f64,
    time: usize,
    y: &[f64],
    eta: &[f64],
    trials: impl Fn(usize) -> f64,
) -> f64 {
    let Some(next) = (time + 1..y.len()).find(|t| !y[*t].is_nan()) else { return 0.0 };
    course.observe(value, trials(time), eta[time]);
    let each = (time + 1..y.len().min(next + LATER_TIMES)).map(|t| {
        let fit = if y[t].is_nan() { 0.0 } else { course.terms_in_past(y[t], trials(t), eta[t]) };
        course.observe(y[t], trials(t), eta[t]);
        fit
    });
    each.sum()
}

/// One of the values that `draw` makes, by how well it foretells the later ties of the series `y`.
fn chosen(
    model: &Model,
    [sender, receiver, time]: [usize; 3],
    (course, eta): (Course, &[f64]),
    draw: impl Fn(&mut Random) -> f64,
    random: &mut Random,
) -> f64 {
    let (y, trials) = (&model.given_ties().series(sender, receiver), |time| model.trials_at(sender, receiver, time));
    let is_weighed = (model.design.serial || model.lag.is_some()) && y[time..].iter().any(|y| !y.is_nan());
    let values: Vec<f64> = (0..if is_weighed { CANDIDATES } else { 1 }).map(|_| draw(random)).collect();
    let mut weights: Vec<f64> = values.iter().map(|own| later_fit(course, *own, time, y, eta, trials)).collect();
    normalise_logs(&mut weights);
    values[random.category(weights.iter().copied())]
}

/// The `index`th completion of the model's ties: the observed ones, and draws of the rest.
pub fn completed(model: &Model, state: &State, seed: u32, index: usize, monitor: &Monitor) -> Result<Network> {
    let (design, draw, given) = (&model.design, &Predictions::new(model, state), model.given_ties());
    if design.mutual {
        let make = |dyad: &Dyad, way: usize, reverse, tie, random: &mut Random| {
            chosen(model, tie, (dyad.courses[way], &dyad.etas[way]), |random| dyad.draw(way, reverse, random), random)
        };
        return mutual_ties(draw, (seed, index), |i, j, time| given.at(i, j, time).is_nan(), make, monitor);
    }
    let row = |sender: usize| {
        let (mut random, mut eta) =
            (stream(seed, Purpose::Simulation, 1 + index * design.actors + sender), vec![0.0; design.times()]);
        move |receiver: usize, [ties]: [&mut [f64]; 1]| {
            let mut course = Course::new(draw);
            draw.eta_without_lag(sender, receiver, &mut eta);
            ties.copy_from_slice(&given.series(sender, receiver));
            for (time, tie) in ties.iter_mut().enumerate() {
                let trials = model.trials_at(sender, receiver, time);
                if tie.is_nan() {
                    let make = |random: &mut Random| course.mean_and_draw(eta[time], trials, random).1;
                    *tie = chosen(model, [sender, receiver, time], (course, &eta), make, &mut random);
                }
                course.observe(*tie, trials, eta[time]);
            }
        }
    };
    let [ties] = Network::build(design.dyads, design.times(), design.directed, monitor, row)?;
    Ok(ties)
}

/// Replaces a pair's `eta` by the mean of each observed tie given those before it, and of each unobserved one.
pub fn pair_means(draw: &Predictions, sender: usize, receiver: usize, eta: &mut [f64]) {
    let (model, mut course) = (draw.model, Course::new(draw));
    let (y, family) = (&model.given_ties().series(sender, receiver), model.design.family);
    let trials = |time: usize| model.trials_at(sender, receiver, time);
    let (given, has_gaps) = (eta.to_vec(), y.iter().any(|y| y.is_nan()));
    let kalman = draw.memory.as_ref().and_then(|memory| memory.kalman());
    let errors = kalman.filter(|_| has_gaps).map(|kalman| smoothed_errors(kalman, y, &given, family.has_hurdle()));
    for (time, mean) in eta.iter_mut().enumerate() {
        let later = |value: f64| later_fit(course, value, time, y, &given, trials);
        let (foretold, cleared) =
            course.with_law(given[time], |law, eta| (trials(time) * law.mean(eta), law.clears_hurdle(eta)));
        *mean = match &errors {
            // A persistent error belongs to the residual.
            _ if !y[time].is_nan() => {
                if kalman.is_some() {
                    cleared * given[time]
                } else {
                    foretold
                }
            }
            Some(errors) if !family.has_hurdle() => given[time] + errors[time],
            Some(errors) => {
                let amount = given[time] + errors[time];
                let mut weights = [(1.0 - cleared).ln() + later(0.0), cleared.ln() + later(amount)];
                normalise_logs(&mut weights);
                weights[1] * amount
            }
            None => {
                let seen = y.iter().fold(foretold, |largest, y| y.max(largest));
                let largest = if family.support() == Support::Binary { trials(time) } else { 4.0 * seen + 4.0 };
                let information = course.with_law(given[time], |law, eta| law.information(eta));
                let is_binary = family.support() == Support::Binary;
                let spread =
                    if is_binary { (trials(time) * information).sqrt() } else { foretold / information.sqrt() };
                let (values, widths) = match model.design.units.categories.values() {
                    [] => counts(largest, foretold, spread),
                    values => (values.to_vec(), vec![1.0; values.len()]),
                };
                let weight = |(value, width): (&f64, f64)| {
                    width.ln()
                        + course.log_density(&Ties::alone(*value, trials(time), true), given[time])
                        + later(*value)
                };
                let mut weights: Vec<f64> = values.iter().zip(widths).map(weight).collect();
                normalise_logs(&mut weights);
                if largest > 0.0 { weights.iter().zip(values).map(|(weight, value)| weight * value).sum() } else { 0.0 }
            }
        };
        course.observe(y[time], trials(time), given[time]);
    }
}

/// Counts from zero to `largest`, which lie closest within `spread` of `centre`, and how many each stands for.
fn counts(largest: f64, centre: f64, spread: f64) -> (Vec<f64>, Vec<f64>) {
    let step = |count: f64| (0.3 * (count - centre).abs()).max(0.5 * spread).min((COUNT_GROWTH - 1.0) * count).max(1.0);
    let next = |count: &f64| (*count < largest).then(|| (count + step(*count)).min(largest).ceil().min(1e18));
    let values: Vec<f64> = std::iter::successors(Some(0.0), next).take(200).collect();
    let around =
        |k: usize| values.get(k + 1).unwrap_or(&(values[k] + 1.0)) - k.checked_sub(1).map_or(-1.0, |k| values[k]);
    let widths = (0..values.len()).map(|k| 0.5 * around(k)).collect();
    (values, widths)
}

/// The persistent error's mean at each unobserved time: its covariances with the observed errors times their scores.
fn smoothed_errors(kalman: Kalman, y: &[f64], eta: &[f64], hurdle: bool) -> Vec<f64> {
    let y: Vec<f64> = y.iter().map(|y| if hurdle && *y == 0.0 { f64::NAN } else { *y }).collect();
    let (mut scores, mut errors) = (vec![0.0; y.len()], vec![0.0; y.len()]);
    Kalman { freedom: None, ..kalman }.scores(&y, |_| 1.0, eta, |time, score| scores[time] = score);
    let (mut before, mut after) = (0.0, 0.0);
    for (early, late) in (0..y.len()).zip((0..y.len()).rev()) {
        after = scores[late] + kalman.decay[late].kept * after;
        errors[early] += kalman.persistent * before;
        errors[late] += kalman.persistent * after;
        before = kalman.decay[early].kept * (before + scores[early]);
    }
    errors
}
