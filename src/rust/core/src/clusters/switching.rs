//! Labels that change over time. An actor lies at the mean of its present cluster plus an offset of its own, which
//! follows the law of a path. So it jumps when its label changes.

use super::mixture::Clusters;
use crate::numeric::random::{Random, Variates};
use crate::space::paths::Paths;
use std::ops::Range;

/// A Markov chain in which a label lasts through a gap with the chance κ^gap, and is otherwise drawn afresh.
pub struct Switching {
    count: usize,
    /// By gap: that chance, and the log chances of moving to a given cluster and of staying.
    kept: Vec<f64>,
    logs: Vec<[f64; 2]>,
}

impl Switching {
    /// `persistence` is κ.
    pub fn new(persistence: f64, count: usize, gaps: &[f64]) -> Self {
        let kept: Vec<f64> = gaps.iter().map(|gap| persistence.powf(*gap)).collect();
        Self {
            logs: kept.iter().map(|kept| [false, true].map(|stays| chance(*kept, count, stays).ln())).collect(),
            kept,
            count,
        }
    }

    /// Of one actor's labels, given its first.
    #[inline]
    pub fn log_chance(&self, labels: &[usize]) -> f64 {
        labels.windows(2).zip(&self.logs).map(|(two, logs)| logs[usize::from(two[0] == two[1])]).sum()
    }

    pub fn log_chance_of_all(&self, clusters: &Clusters) -> f64 {
        let steps = clusters.labels.iter().zip(&clusters.labels[clusters.actors..]).enumerate();
        steps.map(|(k, (before, after))| self.logs[k / clusters.actors][usize::from(before == after)]).sum()
    }

    /// Draws one actor's labels at these `times`, given the others.
    pub fn redraw(&self, labels: &mut [usize], times: Range<usize>, random: &mut Random) {
        let end = labels.get(times.end).copied();
        for t in times.clone() {
            let before = t.checked_sub(1).map(|t| (self.kept[t], labels[t]));
            let after = end.map(|label| (self.kept[t..times.end].iter().product(), label));
            let weight =
                |g| before.iter().chain(&after).map(|(kept, own)| chance(*kept, self.count, *own == g)).product();
            labels[t] = random.category((0..self.count).map(weight));
        }
    }
}

fn chance(kept: f64, count: usize, stays: bool) -> f64 {
    (1.0 - kept) / count as f64 + if stays { kept } else { 0.0 }
}

/// Exchanges two labels wherever they occur.
pub fn exchange(labels: &mut [usize], [first, second]: [usize; 2]) {
    labels
        .iter_mut()
        .filter(|label| [first, second].contains(label))
        .for_each(|label| *label = first + second - *label);
}

impl Clusters {
    /// The labels that each actor has.
    pub fn times(&self) -> usize {
        self.labels.len() / self.actors
    }

    /// An actor's labels, by time.
    pub fn history(&self, actor: usize) -> Vec<usize> {
        self.labels[actor..].iter().step_by(self.actors).copied().collect()
    }

    pub fn set_history(&mut self, actor: usize, labels: &[usize]) {
        self.labels[actor..].iter_mut().step_by(self.actors).zip(labels).for_each(|(own, label)| *own = *label);
    }

    /// Each actor and time at which the label is not its first, with both labels: the first, then the present.
    pub fn departures(&self) -> impl Iterator<Item = ([usize; 2], [usize; 2])> {
        let times = self.labels.chunks_exact(self.actors).enumerate().skip(1);
        times.flat_map(|(t, labels)| {
            let both = self.labels.iter().zip(labels).enumerate();
            both.filter(|(_, (first, own))| first != own).map(move |(actor, (first, own))| ([actor, t], [*first, *own]))
        })
    }

    /// Adds to `paths` a multiple of how far each actor's present cluster lies from its first.
    pub fn add_jumps(&self, multiple: f64, paths: &mut Paths) {
        for ([actor, t], [first, own]) in self.departures() {
            for (axis, (from, to)) in self.mean(first).iter().zip(self.mean(own)).enumerate() {
                paths[[actor, t, axis]] += multiple * (to - from);
            }
        }
    }
}
