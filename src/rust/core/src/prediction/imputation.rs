//! The means of one pair's ties under a latent memory: of an observed tie given the ties before it, and of
//! an unobserved one given all the others.

use super::course::Course;
use crate::data::ties::Ties;
use crate::dependence::kalman::Kalman;
use crate::dependence::series::Series;
use crate::family::law::Support;
use crate::likelihood::pairs::Predictions;
use crate::numeric::normalise_logs;

/// An unobserved discrete tie is weighed by so many of the times after it.
const LATER_TIMES: usize = 8;
/// The counts that stand for all others each exceed the last by at most this factor.
const COUNT_GROWTH: f64 = 1.7;

/// Replaces a pair's `eta` by those means.
pub fn pair_means(draw: &Predictions, sender: usize, receiver: usize, eta: &mut [f64]) {
    let (model, mut course) = (draw.model, Course::new(draw));
    let (y, family) = (model.given_ties().series(sender, receiver), model.design.family);
    let trials = |time: usize| model.trials_at(sender, receiver, time);
    let (given, has_gaps) = (eta.to_vec(), y.iter().any(|y| y.is_nan()));
    let kalman = draw.memory.as_ref().and_then(|memory| memory.kalman());
    let errors = kalman.filter(|_| has_gaps).map(|kalman| smoothed_errors(kalman, y, &given, family.has_hurdle()));
    for (time, mean) in eta.iter_mut().enumerate() {
        // How well the later ties are foretold if this one has some value.
        let later = |value: f64| {
            let mut course = course;
            course.observe(value, trials(time), given[time]);
            let each = (time + 1..y.len()).take(LATER_TIMES).map(|t| {
                let fit = if y[t].is_nan() {
                    0.0
                } else {
                    course.with_law(given[t], |law, eta| law.terms_in_eta(y[t] / trials(t), eta))
                };
                course.observe(y[t], trials(t), given[t]);
                trials(t) * fit
            });
            each.sum::<f64>()
        };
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
                let (values, widths) = counts(largest, foretold, spread);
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
