//! Posterior means and intervals for every pair and time.

use super::imputation::pair_means;
use crate::data::network::Network;
use crate::likelihood::pairs::Predictions;
use crate::model::assembly::Model;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};
use crate::numeric::line::add_scaled;
use crate::numeric::{interval, mean};

#[derive(Clone, Copy, PartialEq)]
pub enum Quantity {
    Distance,
    /// Eta.
    Link,
    /// The tie's mean given eta.
    Response,
    /// The same, but with a latent memory it also draws on its pair's other times.
    Imputed,
    /// The chance of clearing the hurdle.
    Cleared,
}

pub fn posterior_mean(model: &Model, draws: &[&State], quantity: Quantity, monitor: &Monitor) -> Result<Network> {
    let design = &model.design;
    let (first, times, directed) =
        (design.dyads.first_receiver(), design.times(), design.directed && quantity != Quantity::Distance);
    let draws: Vec<Predictions> = draws.iter().map(|state| Predictions::new(model, state)).collect();
    let row = |sender: usize| {
        let (mut totals, mut values) = (vec![0.0; (design.actors - first) * times], vec![0.0; times]);
        for draw in draws.iter().take_while(|_| monitor.check().is_ok()) {
            for receiver in design.dyads.receivers(sender, directed) {
                write_series(draw, sender, receiver, quantity, &mut values);
                add_scaled(&mut totals[(receiver - first) * times..], 1.0 / draws.len() as f64, &values);
            }
        }
        move |receiver: usize, [out]: [&mut [f64]; 1]| {
            out.copy_from_slice(&totals[(receiver - first) * times..][..times])
        }
    };
    let [means] = Network::build(design.dyads, times, directed, monitor, row)?;
    Ok(means)
}

/// The mean, and the two ends of a central interval with this probability.
pub fn posterior_interval(
    model: &Model,
    draws: &[&State],
    quantity: Quantity,
    level: f64,
    monitor: &Monitor,
) -> Result<[Network; 3]> {
    let (design, count) = (&model.design, draws.len());
    let draws: &Vec<Predictions> = &draws.iter().map(|state| Predictions::new(model, state)).collect();
    let row = |sender: usize| {
        // By time, then draw.
        let (mut all, mut values) = (vec![0.0; design.times() * count], vec![0.0; design.times()]);
        move |receiver: usize, [means, lower, upper]: [&mut [f64]; 3]| {
            for (k, draw) in draws.iter().enumerate() {
                write_series(draw, sender, receiver, quantity, &mut values);
                all[k..].iter_mut().step_by(count).zip(&values).for_each(|(own, value)| *own = *value);
            }
            for (time, own) in all.chunks_exact_mut(count).enumerate() {
                means[time] = mean(own.iter().copied());
                [lower[time], upper[time]] = interval(own, level);
            }
        }
    };
    Network::build(design.dyads, design.times(), design.directed && quantity != Quantity::Distance, monitor, row)
}

#[inline]
fn write_series(draw: &Predictions, sender: usize, receiver: usize, quantity: Quantity, values: &mut [f64]) {
    if quantity == Quantity::Distance {
        return draw.distances(sender, receiver, values);
    }
    draw.eta(sender, receiver, values);
    match quantity {
        Quantity::Imputed if draw.model.design.serial => pair_means(draw, sender, receiver, values),
        Quantity::Response | Quantity::Imputed => {
            draw.law.means(values);
            if let Some(trials) = &draw.model.trials {
                values.iter_mut().enumerate().for_each(|(time, mean)| *mean *= trials.at(sender, receiver, time));
            }
        }
        Quantity::Cleared => values.iter_mut().for_each(|eta| *eta = draw.law.clears_hurdle(*eta)),
        Quantity::Distance | Quantity::Link => {}
    }
}
