//! All chains' draws under one labelling, and the point estimates.

use super::convergence::Diagnosis;
use super::record::{Draw, Record};
use super::relabel::{order_by_size, relabel};
use crate::model::Design;
use crate::model::paths::Paths;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};

pub struct Sample {
    /// One chain after another.
    pub draws: Vec<Draw>,
    /// How many draws each chain has.
    pub lengths: Vec<usize>,
    /// The MAP estimate: the draw with the highest log posterior.
    pub mode: Draw,
    /// Posterior means, with each actor's most frequent label.
    pub mean: State,
    /// The share of draws in which each actor has each label, one cluster after another.
    pub memberships: Vec<f64>,
}

impl Sample {
    /// The records must be aligned to one reference. `labels`, if given, set the clusters' numbering.
    pub fn pool(records: Vec<Record>, labels: Option<&[usize]>) -> Self {
        let best = records.iter().map(|record| &record.best).max_by(|a, b| a.log_posterior.total_cmp(&b.log_posterior));
        let mut mode = best.expect("there is a chain").clone();
        match labels {
            Some(labels) => relabel(&mut mode.state.clusters, labels),
            None => order_by_size(&mut mode.state.clusters),
        }
        let mut mean = State { positions: Paths::zeros_like(&mode.state.positions), ..mode.state.clone() };
        mean.numbers_mut().for_each(|number| *number = 0.0);
        let share = 1.0 / records.iter().map(|record| record.draws.len()).sum::<usize>() as f64;
        let (n, count) = (mean.radii.len(), mean.clusters.count());
        let (mut draws, mut memberships) = (Vec::new(), vec![0.0; n * count]);
        let averaged: usize = records.iter().map(|record| record.averaged).sum();
        let lengths = records.iter().map(|record| record.draws.len()).collect();
        for record in records {
            mean.positions.add_scaled(record.averaged as f64 / averaged as f64, &record.mean_positions);
            draws.extend(record.draws);
        }
        for Draw { state, .. } in &mut draws {
            relabel(&mut state.clusters, &mode.state.clusters.labels);
            mean.numbers_mut().zip(state.numbers_mut()).for_each(|(total, number)| *total += share * *number);
            state.clusters.labels.iter().enumerate().for_each(|(actor, g)| memberships[g * n + actor] += 1.0);
        }
        memberships.iter_mut().for_each(|often| *often /= draws.len() as f64);
        for (actor, label) in mean.clusters.labels.iter_mut().enumerate() {
            *label = (0..count)
                .rev()
                .max_by(|a, b| memberships[a * n + actor].total_cmp(&memberships[b * n + actor]))
                .unwrap_or(0);
        }
        Self { draws, lengths, mode, mean, memberships }
    }

    pub fn diagnose(&self, design: &Design, monitor: &Monitor) -> Result<Diagnosis> {
        let mut rest = &self.draws[..];
        let chains: Vec<&[Draw]> = self.lengths.iter().filter_map(|length| rest.split_off(..*length)).collect();
        Diagnosis::of(design, &chains, monitor)
    }
}
