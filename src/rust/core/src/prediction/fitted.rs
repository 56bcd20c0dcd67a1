//! Posterior means for every pair and time.

use crate::data::network::{Network, receivers};
use crate::dependence::series::Series;
use crate::likelihood::pairs::Predictions;
use crate::model::assembly::Model;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};
use crate::numeric::line::add_scaled;

#[derive(Clone, Copy, PartialEq)]
pub enum Quantity {
    Distance,
    /// Eta.
    Link,
    /// The tie's mean given eta.
    Response,
    /// The same, but an unobserved tie also draws on the persistent error of its pair's other times.
    Imputed,
    /// The chance of clearing the hurdle.
    Cleared,
}

pub fn posterior_mean(model: &Model, draws: &[&State], quantity: Quantity, monitor: &Monitor) -> Result<Network> {
    let design = &model.design;
    let (n, times, directed) = (design.actors, design.times(), design.directed && quantity != Quantity::Distance);
    let draws: Vec<Predictions> = draws.iter().map(|state| Predictions::new(model, state)).collect();
    let row = |sender: usize| {
        let (mut totals, mut values) = (vec![0.0; n * times], vec![0.0; times]);
        for draw in draws.iter().take_while(|_| monitor.check().is_ok()) {
            for receiver in receivers(sender, n, directed) {
                write_series(draw, sender, receiver, quantity, &mut values);
                add_scaled(&mut totals[receiver * times..], 1.0 / draws.len() as f64, &values);
            }
        }
        move |receiver: usize, [out]: [&mut [f64]; 1]| out.copy_from_slice(&totals[receiver * times..][..times])
    };
    let [means] = Network::build(n, times, directed, monitor, row)?;
    Ok(means)
}

#[inline]
fn write_series(draw: &Predictions, sender: usize, receiver: usize, quantity: Quantity, values: &mut [f64]) {
    if quantity == Quantity::Distance {
        return draw.distances(sender, receiver, values);
    }
    draw.eta(sender, receiver, values);
    match quantity {
        Quantity::Imputed if draw.model.design.serial => {
            impute(draw, draw.model.network.series(sender, receiver), values)
        }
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

/// Adds to each unobserved tie's eta its error's mean: the covariances with the observed errors times their scores.
fn impute(draw: &Predictions, y: &[f64], eta: &mut [f64]) {
    let Some(memory) = draw.memory().filter(|_| y.iter().any(|y| y.is_nan())) else { return };
    let (decay, mut scores) = (memory.decay, vec![0.0; y.len()]);
    memory.each_cell(y, eta, &mut Vec::new(), |time, cell| scores[time] = cell.score);
    let (mut before, mut after) = (0.0, 0.0);
    for (early, late) in (0..y.len()).zip((0..y.len()).rev()) {
        after = scores[late] + decay[late].kept * after;
        for (time, reach) in [(early, before), (late, after)] {
            eta[time] += if y[time].is_nan() { memory.persistent * reach } else { 0.0 };
        }
        before = decay[early].kept * (before + scores[early]);
    }
}
