//! All chains' draws under one labelling, and the point estimates.

use super::convergence::Diagnosis;
use crate::clusters::relabel::{Votes, consensus, relabel, renumbered};
use crate::model::design::Design;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};
use crate::numeric::line::add_scaled;
use crate::sampler::record::{Draw, Record};
use crate::space::paths::Paths;

pub struct Sample {
    /// One chain after another.
    pub draws: Vec<Draw>,
    /// How many draws each chain has.
    pub lengths: Vec<usize>,
    /// The MAP estimate: the draw with the highest log posterior.
    pub mode: Draw,
    /// Posterior means, with each actor's most frequent label.
    pub mean: State,
    /// The share of draws in which each actor has each label, at each time if that changes, one cluster after another.
    pub memberships: Vec<f64>,
}

impl Sample {
    /// The records must be aligned to one reference. `labels`, if given, set the clusters' numbering.
    pub fn pool(design: &Design, records: Vec<Record>, labels: Option<&[usize]>) -> Self {
        let best = records.iter().map(|record| &record.best).max_by(|a, b| a.log_posterior.total_cmp(&b.log_posterior));
        let mut mode = best.expect("there is a chain").clone();
        let (n, count) = (mode.state.clusters.labels.len(), mode.state.clusters.count());
        let all: Vec<&[usize]> =
            records.iter().flat_map(|record| &record.draws).map(|draw| &draw.state.clusters.labels[..]).collect();
        let (target, total) =
            (renumbered(&consensus(&mode.state.clusters, &all, labels), count, labels), all.len() as f64);
        relabel(&mut mode.state.clusters, &target);

        let mut mean = State { positions: Paths::zeros_like(&mode.state.positions), ..mode.state.clone() };
        mean.drifts.scale(0.0);
        design.blocks().iter().for_each(|block| mean.numbers_mut(block).fill(0.0));
        let averaged: usize = records.iter().map(|record| record.averaged).sum();
        let (mut draws, mut lengths, mut votes) = (Vec::new(), Vec::new(), Votes::new(n, count));
        for record in records {
            mean.positions.add_scaled(record.averaged as f64 / averaged as f64, &record.mean_positions);
            mean.drifts.add_scaled(record.averaged as f64 / averaged as f64, &record.mean_drifts);
            lengths.push(record.draws.len());
            draws.extend(record.draws);
        }
        for Draw { state, .. } in &mut draws {
            relabel(&mut state.clusters, &target);
            design
                .blocks()
                .iter()
                .for_each(|block| add_scaled(mean.numbers_mut(block), 1.0 / total, state.numbers(block)));
            votes.add(state.clusters.labels.iter().copied());
        }
        mean.clusters.labels = votes.winners().0;
        Self {
            draws,
            lengths,
            mode,
            mean,
            memberships: votes.counts.iter().map(|often| *often as f64 / total).collect(),
        }
    }

    pub fn diagnose(&self, design: &Design, monitor: &Monitor) -> Result<Diagnosis> {
        let mut rest = &self.draws[..];
        let chains: Vec<&[Draw]> = self.lengths.iter().filter_map(|length| rest.split_off(..*length)).collect();
        Diagnosis::of(design, &chains, monitor)
    }
}
