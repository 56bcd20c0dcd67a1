//! The curvature in each coordinate that belongs to an actor.
//!
//! It begins at the Fisher information. Then it follows the forces along the warm-up's trajectories, since
//! over the posterior a force's mean square is the mean curvature.

use super::modes::Point;
use crate::likelihood::pairs::Predictions;
use crate::model::state::State;
use crate::monitor::Result;
use crate::numeric::line::{Line, dot};
use crate::numeric::square;
use crate::sampler::walker::Posterior;
use crate::space::paths::Paths;
use serde::{Deserialize, Serialize};

/// A running mean weighs the mth trajectory as m to this power, so that it forgets the start.
const FORGETTING: f64 = 2.0;
/// The trajectories that the first guess counts for.
const GUESS_WEIGHT: f64 = 6.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Information {
    /// By mode and group, as in `Modes`. Chance can take the running mean below zero.
    running: Paths,
    pub modes: Paths,
    /// For every flat coordinate.
    pub flat: Vec<f64>,
    seen: f64,
}

impl Information {
    pub fn new(posterior: Posterior, state: &State) -> Result<Self> {
        let design = &posterior.model.design;
        let (n, times, predictions) = (design.actors, design.times(), Predictions::new(posterior.model, state));
        // By actor: on its position, on its steepness, and on eta in its ties sent and received.
        let mut sums = vec![[0.0; 4]; n];
        predictions.each_pair(posterior.monitor, |pair| {
            for (way, tie) in pair.ties.iter().enumerate() {
                let total: f64 = tie.information.iter().sum();
                let squares: f64 =
                    tie.information.iter().zip(&pair.distances).map(|(own, distance)| own * square(*distance)).sum();
                for (side, actor) in pair.actors.into_iter().enumerate() {
                    sums[actor][0] += total * square(tie.slope) / design.dimensions as f64;
                    sums[actor][1] += squares * square(0.5 * tie.slope);
                    sums[actor][2 + usize::from(side != way)] += total;
                }
            }
        })?;
        let drifts: Vec<_> = design.drifts().map(|(_, acts)| acts).collect();
        let mut running = Paths::zeros(n, times, 1 + drifts.len());
        running.lines.fill(Line::splat(1.0));
        for [actor, k, group] in running.indices() {
            let own = group.checked_sub(1).map_or(sums[actor][0], |drift| dot(&sums[actor][2..], &drifts[drift]));
            let place = 1.0 / state.clusters.variances[state.clusters.labels[actor]];
            running[[actor, k, group]] = (own + if k == 0 { place } else { 0.0 }) / times as f64;
        }
        let mut flat: Vec<f64> = sums.iter().map(|sums| sums[1] + posterior.prior.concentration).collect();
        for (block, acts) in design.effects() {
            flat.extend(sums.iter().map(|sums| dot(&sums[2..], &acts) + 1.0 / state.variance_of(block)));
        }
        flat.resize(
            design.layout.coordinates + 1 + design.speeds().map_or(0, |_| n),
            (design.dimensions * times) as f64,
        );
        Ok(Self { modes: running.clone(), running, flat, seen: GUESS_WEIGHT })
    }

    pub fn blank(&self) -> Point {
        Point { modes: Paths::zeros_like(&self.modes), flat: vec![0.0; self.flat.len()] }
    }

    /// Takes in a trajectory's sums over its `steps`.
    pub fn observe(&mut self, sums: &Point, steps: usize) {
        self.seen += 1.0;
        let weight = (1.0 + FORGETTING) / self.seen;
        for index in self.running.indices() {
            let mean = &mut self.running[index];
            *mean += weight * (sums.modes[index] / steps as f64 - *mean);
            self.modes[index] = mean.max(f64::MIN_POSITIVE.sqrt());
        }
        self.flat.iter_mut().zip(&sums.flat).for_each(|(mean, sum)| *mean += weight * (sum / steps as f64 - *mean));
    }
}
