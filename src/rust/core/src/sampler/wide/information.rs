//! The curvature in each coordinate that belongs to an actor.
//!
//! It begins at the Fisher information. Then it follows the forces along the warm-up's trajectories: over the
//! posterior, the mean product of the log-likelihood's derivative and the log posterior's is the former's curvature.

use super::flat::Flat;
use crate::likelihood::pairs::Predictions;
use crate::model::design::Design;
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
pub const GUESS_WEIGHT: f64 = 6.0;
/// No series is taken to have less information than this, in units of eta's spread.
const LEAST: f64 = 1e-3;
/// The largest share of a time's information that is on its step to the next.
const MOST_LINKED: f64 = 0.48;

/// The weight of the latest of so many trajectories in a running mean.
pub fn latest_weight(seen: f64) -> f64 {
    (1.0 + FORGETTING) / seen
}

/// Products of forces.
#[derive(Clone, Serialize, Deserialize)]
pub struct Evidence {
    /// By group, in the place of times. In the place of axes: at each time; between each and the next; on the
    /// location; and the squared slopes in log δ² and log τ².
    series: Paths,
    /// The square of each flat force.
    flat: Vec<f64>,
}

impl Evidence {
    #[inline(always)]
    fn of(&mut self, block: usize, group: usize) -> &mut [Line] {
        let Paths { times: groups, dimensions: size, .. } = self.series;
        &mut self.series.lines[(block * groups + group) * size..][..size]
    }

    /// From the derivatives in one series, of the log-likelihood and of the `whole` log posterior.
    #[inline(always)]
    pub fn add_forces(&mut self, block: usize, group: usize, ties: &[Line], whole: &[Line], weight: f64) {
        let (sums, times, mut totals) = (self.of(block, group), ties.len(), [Line::ZERO; 2]);
        for t in 0..times {
            sums[t] += ties[t] * whole[t] * weight;
            if t + 1 < times {
                sums[times + t] -= (ties[t] * whole[t + 1] + ties[t + 1] * whole[t]) * (0.5 * weight);
            }
            totals[0] += ties[t];
            totals[1] += whole[t];
        }
        sums[2 * times - 1] += totals[0] * totals[1] * weight;
    }

    pub fn add_slopes(&mut self, block: usize, group: usize, slopes: [Line; 2]) {
        let sums = self.of(block, group).last_chunk_mut::<2>().expect("they come last");
        sums.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += slope * slope);
    }

    pub fn add_flat(&mut self, forces: &[f64]) {
        self.flat.iter_mut().zip(forces).for_each(|(sum, force)| *sum += force * force);
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Information {
    /// Chance can take these means below zero.
    running: Evidence,
    /// By group, as `Known::of` reads it.
    pub series: Paths,
    seen: f64,
}

impl Information {
    pub fn new(posterior: Posterior, state: &State) -> Result<Self> {
        let design = &posterior.model.design;
        let (n, times, predictions) = (design.actors, design.times(), Predictions::new(posterior.model, state));
        // By actor and time: on its position, on its steepness, and on eta in its ties sent and received.
        let (mut sums, bilinear) = (vec![[0.0; 4]; n * times], design.form.geometry.is_bilinear());
        predictions.each_pair(posterior.monitor, |pair| {
            for (way, tie) in pair.ties.iter().enumerate() {
                for (side, actor) in pair.actors.into_iter().enumerate() {
                    for ((sums, own), distance) in
                        sums[actor * times..].iter_mut().zip(&tie.information).zip(&pair.distances)
                    {
                        // A partner's length is about its distance from the actor, over the root of two.
                        let slope = tie.slope * if bilinear { 0.7 * tie.slope * distance } else { 1.0 };
                        sums[0] += own * square(slope) / design.dimensions as f64;
                        sums[1] += own * square(0.5 * slope * distance);
                        sums[2 + usize::from(side != way)] += own;
                    }
                }
            }
        })?;
        let total = |actor: usize, weights: [f64; 4]| -> f64 {
            sums[actor * times..][..times].iter().map(|sums| dot(sums, &weights)).sum()
        };
        let drifts = design.drifts().map(|(_, [sent, received])| [0.0, 0.0, sent, received]);
        let groups: Vec<_> = [[1.0, 0.0, 0.0, 0.0]].into_iter().chain(drifts).collect();
        let series = Paths::from_fn(n, groups.len(), 2 * times + 2, |[actor, group, k]| match k {
            _ if k < times => dot(&sums[actor * times + k], &groups[group]),
            _ if k < 2 * times - 1 => 0.0,
            _ if k < 2 * times => total(actor, groups[group]),
            _ => (design.dimensions * if k == 2 * times { times } else { 1 }) as f64,
        });
        let mut flat: Vec<f64> =
            (0..n).map(|actor| total(actor, [0.0, 1.0, 0.0, 0.0]) + posterior.prior.concentration).collect();
        for (block, [sent, received]) in design.effects() {
            flat.extend((0..n).map(|actor| total(actor, [0.0, 0.0, sent, received]) + 1.0 / state.variance_of(block)));
        }
        flat.resize(Flat::new(design, &state.clusters).speeds.end, (4 * design.dimensions * times) as f64);
        let mut information = Self {
            running: Evidence { series, flat },
            series: Paths::zeros(n, groups.len(), 2 * times),
            seen: GUESS_WEIGHT,
        };
        information.refresh(design);
        Ok(information)
    }

    /// Makes the running means a positive definite matrix for each series.
    fn refresh(&mut self, design: &Design) {
        let (times, groups) = (design.times(), self.series.times);
        let pieces =
            self.series.lines.chunks_exact_mut(2 * times).zip(self.running.series.lines.chunks_exact(2 * times + 2));
        for (k, (known, means)) in pieces.enumerate() {
            let least = Line::splat(LEAST / if k % groups == 0 { 1.0 } else { design.units.variance() });
            let own = |t: usize| means[t].max(least * (times as f64).recip());
            (0..times).for_each(|t| known[t] = own(t));
            for t in 1..times {
                let link = means[times + t - 1].max(Line::ZERO).min(own(t - 1).min(own(t)) * MOST_LINKED);
                known[times + t - 1] = link;
                known[t - 1] -= link;
                known[t] -= link;
            }
            known[2 * times - 1] = means[2 * times - 1].max(least);
        }
    }

    /// A rough precision of an actor's location along one of the chart's axes, which depends on no parameter.
    pub fn location_precision(&self, design: &Design, actor: usize, axis: usize) -> f64 {
        let group = (axis + 1).saturating_sub(design.dimensions);
        self.series[[actor, group, 2 * design.times() - 1]]
            + if group == 0 { 1.0 } else { 1.0 / design.units.variance() }
    }

    /// What an actor says of its cluster's log δ², log τ² and μ.
    pub fn on_cluster(&self, actor: usize) -> [f64; 3] {
        let times = self.series.dimensions / 2;
        [
            self.running.series[[actor, 0, 2 * times]],
            self.running.series[[actor, 0, 2 * times + 1]],
            self.series[[actor, 0, 2 * times - 1]],
        ]
    }

    /// On each flat coordinate up to the last of the speeds.
    pub fn flat(&self) -> &[f64] {
        &self.running.flat
    }

    pub fn blank(&self) -> Evidence {
        Evidence { series: Paths::zeros_like(&self.running.series), flat: vec![0.0; self.running.flat.len()] }
    }

    /// Takes in a trajectory's sums over its `steps`.
    pub fn observe(&mut self, design: &Design, sums: &Evidence, steps: usize) {
        self.seen += 1.0;
        let (weight, Evidence { series, flat }) = (latest_weight(self.seen), &mut self.running);
        series.scale(1.0 - weight);
        series.add_scaled(weight / steps as f64, &sums.series);
        flat.iter_mut().zip(&sums.flat).for_each(|(mean, sum)| *mean += weight * (sum / steps as f64 - *mean));
        self.refresh(design);
    }
}
