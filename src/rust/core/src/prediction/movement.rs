//! How the distance within each pair changed between two times.

use crate::data::dyads::Dyads;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};
use crate::numeric::{Moments, interval, mean};
use crate::space::distance::distance;
use rayon::prelude::*;

/// The time of a change is read from the mean distances in about so many draws.
const TIMING_DRAWS: usize = 50;

pub struct Change {
    /// The earlier actor comes first.
    pub actors: [usize; 2],
    /// The mean distance at the first time.
    pub before: f64,
    pub moments: Moments,
    pub interval: [f64; 2],
    /// The chance that the distance fell.
    pub closer: f64,
    /// The part of the mean change that is due to the first actor's own move.
    pub first_part: f64,
    /// The time that ends the largest step in the direction of the change.
    pub time: usize,
}

/// For every pair, from the first time to the last.
pub fn changes(draws: &[&State], level: f64, monitor: &Monitor) -> Result<Vec<Change>> {
    let (n, d, span) = (draws[0].positions.actors, draws[0].positions.dimensions, draws[0].positions.times - 1);
    // For each actor: by draw, then time, then axis.
    let gather = |draws: &[&State], times: &[usize]| -> Vec<Vec<f64>> {
        let own = |actor| {
            draws
                .iter()
                .flat_map(|draw| times.iter().flat_map(|t| (0..d).map(|a| draw.positions[[actor, *t, a]])))
                .collect()
        };
        (0..n).map(own).collect()
    };
    let few: Vec<&State> = draws.iter().copied().step_by(draws.len().div_ceil(TIMING_DRAWS)).collect();
    let (ends, paths) = (gather(draws, &[0, span]), gather(&few, &(0..=span).collect::<Vec<_>>()));
    let apart = |x: &[f64], y: &[f64]| distance(d, 0.0, |axis| x[axis] - y[axis]);
    let change = |(later, earlier): (usize, usize)| {
        monitor.check()?;
        let (mut changes, mut before, mut imbalance) = (Vec::with_capacity(draws.len()), 0.0, 0.0);
        for (x, y) in ends[earlier].chunks_exact(2 * d).zip(ends[later].chunks_exact(2 * d)) {
            let first = apart(x, y);
            changes.push(apart(&x[d..], &y[d..]) - first);
            before += first / draws.len() as f64;
            imbalance += (apart(&x[d..], y) - apart(x, &y[d..])) / draws.len() as f64;
        }
        let (moments, mut totals) = (Moments::of(changes.iter().copied()), vec![0.0; span + 1]);
        for (k, (x, y)) in paths[earlier].chunks_exact(d).zip(paths[later].chunks_exact(d)).enumerate() {
            totals[k % (span + 1)] += apart(x, y) * moments.mean.signum();
        }
        let largest = (1..=span).max_by(|a, b| (totals[*a] - totals[a - 1]).total_cmp(&(totals[*b] - totals[b - 1])));
        Ok(Change {
            actors: [earlier, later],
            before,
            moments,
            closer: mean(changes.iter().map(|change| f64::from(*change < 0.0))),
            interval: interval(&mut changes, level),
            first_part: 0.5 * (moments.mean + imbalance),
            time: largest.expect("the times differ"),
        })
    };
    Dyads::from(n).pairs(false).collect::<Vec<_>>().into_par_iter().map(change).collect()
}
