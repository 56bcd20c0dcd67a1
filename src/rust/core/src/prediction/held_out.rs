//! Scores of ties that a fit has not seen.

use super::course::Course;
use super::dyad::Dyad;
use crate::data::network::Network;
use crate::data::ties::Ties;
use crate::likelihood::pairs::Predictions;
use crate::model::assembly::Model;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};
use crate::numeric::normalise_logs;

/// The log posterior predictive density of each `hidden` tie. A pair's memory holds its earlier ties that the model
/// has, and none that is hidden. Under mutuality the reverse tie counts too, unless it is hidden.
pub fn log_scores(model: &Model, draws: &[&State], hidden: &Network, monitor: &Monitor) -> Result<Network> {
    let (design, count) = (&model.design, draws.len());
    let draws: &Vec<Predictions> = &draws.iter().map(|state| Predictions::new(model, state)).collect();
    let row = |sender: usize| {
        let mut eta = vec![0.0; design.times()];
        move |receiver: usize, [scores]: [&mut [f64]; 1]| {
            let trials = |time: usize| model.trials_at(sender, receiver, time);
            let ties = hidden.timed(sender, receiver);
            let mut ties: Vec<_> = (ties.filter(|(time, y)| !y.is_nan() && trials(*time) > 0.0))
                .map(|(time, y)| {
                    (time, Ties::alone(y, trials(time), design.family.is_discrete()), Vec::with_capacity(count))
                })
                .collect();
            let given = model.given_ties().series(sender, receiver);
            for draw in &draws[..if ties.is_empty() { 0 } else { count }] {
                if design.mutual {
                    let (mut dyad, mut seen) = (Dyad::new(draw, sender, receiver), 0);
                    let reverse = model.given_ties().series(receiver, sender);
                    for (time, tie, densities) in &mut ties {
                        (seen..*time).for_each(|t| dyad.observe([given[t], reverse[t]]));
                        densities.push(dyad.log_density(0, tie, model.network.at(receiver, sender, *time)));
                        seen = *time;
                    }
                    continue;
                }
                draw.eta_without_lag(sender, receiver, &mut eta);
                let (mut course, mut seen) = (Course::new(draw), 0);
                for (time, tie, densities) in &mut ties {
                    (seen..*time).for_each(|t| course.observe(given[t], trials(t), eta[t]));
                    densities.push(course.log_density(tie, eta[*time]));
                    seen = *time;
                }
            }
            for (time, _, densities) in &mut ties {
                scores[*time] = normalise_logs(densities) - (count as f64).ln();
            }
        }
    };
    let [scores] = Network::build(design.dyads, design.times(), design.directed, monitor, row)?;
    Ok(scores)
}
