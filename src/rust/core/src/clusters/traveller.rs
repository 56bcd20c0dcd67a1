//! What one actor's path says of its labels over time, and of the means of the clusters that it visits.

use super::mixture::{Clusters, SPEED_FREEDOM};
use crate::data::time::Time;
use crate::dynamics::reverting::Reverting;
use crate::numeric::{log_normal, mean, square};
use crate::space::paths::Paths;
use nalgebra::DMatrix;

pub struct Traveller<'a> {
    time: &'a Time,
    law: Reverting,
    /// The path by axis, and room for one axis of its offset.
    series: Vec<Vec<f64>>,
    offsets: Vec<f64>,
}

/// The path's offset from its clusters' means.
#[derive(Clone, Copy)]
pub struct Offset {
    /// The sum of squares from which δ² is learnt, and how many numbers it has.
    pub squares: f64,
    count: f64,
    /// The log density of its home.
    pub home: f64,
}

impl Offset {
    /// The log density of its moves and of log δ², up to a constant. `usual` is the mean of δ².
    pub fn moves(self, speed: f64, usual: f64) -> f64 {
        log_normal(self.squares, self.count, speed) + 0.5 * SPEED_FREEDOM * (speed.ln() - speed / usual)
    }

    /// The same at the δ² that suits it best.
    pub fn best_moves(self, usual: f64) -> f64 {
        let excess = self.count - SPEED_FREEDOM;
        let root = (square(excess) + 4.0 * SPEED_FREEDOM * self.squares / usual).sqrt();
        self.moves(0.5 * usual * (root - excess) / SPEED_FREEDOM, usual)
    }
}

impl<'a> Traveller<'a> {
    pub fn new(paths: &Paths, actor: usize, law: Reverting, time: &'a Time) -> Self {
        let series = (0..paths.dimensions).map(|axis| paths.series(actor, axis)).collect();
        Self { time, law, series, offsets: vec![0.0; paths.times] }
    }

    /// If it had these `labels`.
    pub fn offset(&mut self, clusters: &Clusters, labels: &[usize]) -> Offset {
        let (d, mut squares, mut home) = (self.series.len(), 0.0, 0.0);
        for (axis, series) in self.series.iter().enumerate() {
            for ((offset, x), label) in self.offsets.iter_mut().zip(series).zip(labels) {
                *offset = x - clusters.means[label * d + axis];
            }
            squares += self.law.product(self.time, &self.offsets, &self.offsets);
            home += square(mean(self.offsets.iter().copied()));
        }
        let count = (d * self.time.gaps.len()) as f64;
        Offset { squares, count, home: log_normal(home, d as f64, clusters.variances[labels[0]]) }
    }

    /// Adds to the `precision` between the clusters' means, and to that times their posterior mean, which has a
    /// column for each axis.
    pub fn inform_means(
        &self,
        clusters: &Clusters,
        labels: &[usize],
        precision: &mut DMatrix<f64>,
        pulls: &mut DMatrix<f64>,
    ) {
        let product = |first: &[f64], second: &[f64]| {
            self.law.product(self.time, first, second) / self.law.variance
                + mean(first.iter().copied()) * mean(second.iter().copied()) / clusters.variances[labels[0]]
        };
        let visits: Vec<(usize, Vec<f64>)> = (0..clusters.count())
            .filter(|g| labels.contains(g))
            .map(|g| (g, labels.iter().map(|label| f64::from(*label == g)).collect()))
            .collect();
        for (g, own) in &visits {
            visits.iter().for_each(|(h, other)| precision[(*g, *h)] += product(own, other));
            self.series.iter().enumerate().for_each(|(axis, series)| pulls[(*g, axis)] += product(own, series));
        }
    }
}
