//! A finished sample on its way to R, and back to be continued or merged.

use crate::declarations::arrays;
use crate::draws::{Arrays, Layout};
use crate::input::{Input, malformed};
use crate::output::Output;
use dlspc_core::model::design::Design;
use dlspc_core::model::state::State;
use dlspc_core::monitor::Result;
use dlspc_core::parameters::block::Axis;
use dlspc_core::posterior::convergence::{Diagnosis, Quantity};
use dlspc_core::posterior::sample::Sample;
use dlspc_core::sampler::chain::Chain;
use dlspc_core::sampler::ledger::{Ledger, Tally};
use dlspc_core::sampler::record::Record;
use dlspc_core::sampler::watch;

/// A fit's `sample`, `pmean` and `mcmc.pmode`.
pub struct Saved([Arrays; 3]);

impl Saved {
    pub fn read(fit: &Input) -> Result<Self> {
        Ok(Self([Arrays::read(fit, "sample")?, Arrays::read(fit, "pmean")?, Arrays::read(fit, "mcmc.pmode")?]))
    }

    pub fn mean(&self, layout: &Layout) -> Result<State> {
        layout.read_state(&self.0[1])
    }

    /// One record per chain. The fit's mean positions and best draw stand for each chain's own.
    pub fn records(&self, layout: &Layout) -> Result<Vec<Record>> {
        let [sample, _, mode] = &self.0;
        let (mean, mut best, mut draws) =
            (self.mean(layout)?, layout.read(mode)?.swap_remove(0), layout.read(sample)?.into_iter());
        best.distances = draws.as_slice()[0].distances.clone();
        let record = |chain: &[f64]| Record {
            draws: draws.by_ref().take(chain.len()).collect(),
            mean_positions: mean.positions.clone(),
            mean_drifts: mean.drifts.clone(),
            averaged: chain.len(),
            best: best.clone(),
        };
        Ok(sample.get("chain").ok_or_else(|| malformed("chain"))?.chunk_by(|a, b| a == b).map(record).collect())
    }
}

pub fn write_sample(
    design: &Design,
    order: &[usize],
    sample: Sample,
    diagnosis: &Diagnosis,
) -> Vec<(&'static str, Output)> {
    let (layout, Sample { draws, lengths, mode, mean, memberships }) = (Layout::new(design, order), sample);
    let shape = [layout.label_shape(), vec![mean.clusters.count()]].concat();
    let (mut draws, mut mean) = (layout.write(draws, true), layout.write_states([mean], false));
    draws.push((
        "chain",
        Output::indices(lengths.iter().enumerate().flat_map(|(chain, length)| vec![chain; *length]), Vec::new()),
    ));
    mean.push(("Z.pZK", Output::Numbers(layout.in_r_order(&memberships), shape)));
    let partners: Vec<_> = (0..design.actors).map(|actor| order[watch::partner(design, actor)]).collect();
    let watched = watch::distances(design);
    let columns = (0..3).flat_map(|column| {
        watched.iter().map(move |triple| if column < 2 { order[triple[column]] } else { triple[2] })
    });
    vec![
        ("sample", Output::Record(draws)),
        ("pmean", Output::Record(mean)),
        ("mcmc.pmode", Output::Record(layout.write(vec![mode], false))),
        ("watched", Output::indices(columns, vec![watched.len(), 3])),
        ("partner", Output::indices(layout.in_r_order(&partners), Vec::new())),
        (
            "label.time",
            Output::indices(
                layout
                    .in_r_order(&(0..design.actors).map(|actor| watch::label_time(design, actor)).collect::<Vec<_>>()),
                Vec::new(),
            ),
        ),
        ("diagnostics", write_diagnosis(design, order, diagnosis)),
        ("converged", Output::Flag(diagnosis.is_converged())),
    ]
}

/// Columns of a table. A quantity is named by its array in `sample`, and its index there.
fn write_diagnosis(design: &Design, order: &[usize], diagnosis: &Diagnosis) -> Output {
    let arrays = arrays(design);
    let locate = |quantity: Quantity| match quantity {
        Quantity::Parameter { block, index } => {
            let block = &design.blocks()[block];
            let column = arrays.iter().find_map(|array| array.blocks.iter().position(|own| std::ptr::eq(*own, block)));
            let by_actor = matches!(block.axes, [Axis::Actor | Axis::Cluster]);
            (block.name, if by_actor { order[index] } else { index + column.expect("every block is in an array") })
        }
        Quantity::LogPosterior => ("lp", 0),
        Quantity::Distance(k) => ("distance", k),
        Quantity::ActorDistance(actor) => ("actor.distance", order[actor]),
        Quantity::Tie(actor) => ("tie", order[actor]),
        Quantity::Together(actor) => ("together", order[actor]),
    };
    let rows = || diagnosis.rows.iter();
    Output::record([
        ("parameter", Output::text(rows().map(|row| locate(row.quantity).0))),
        ("index", Output::indices(rows().map(|row| locate(row.quantity).1), Vec::new())),
        ("global", Output::vector(rows().map(|row| f64::from(row.is_global)))),
        ("rhat", Output::vector(rows().map(|row| row.mixing.rhat))),
        ("ess", Output::vector(rows().map(|row| row.mixing.ess))),
        ("ess.tail", Output::vector(rows().map(|row| row.mixing.tail_ess))),
        ("ok", Output::vector(diagnosis.verdicts().map(f64::from))),
    ])
}

/// Columns of a table: each move's totals over all chains since their latest warm-up.
pub fn write_moves(chains: &[Chain]) -> Output {
    let mut all = Ledger::default();
    chains.iter().flat_map(|chain| &chain.walker.ledger.0).for_each(|(name, tally)| all.add(name, *tally));
    let column = |read: fn(&Tally) -> f64| Output::vector(all.0.iter().map(|(_, tally)| read(tally)));
    Output::record([
        ("move", Output::text(all.0.iter().map(|(name, _)| name.as_str()))),
        ("sweeps", column(|tally| tally.sweeps)),
        ("proposed", column(|tally| tally.proposed)),
        ("accepted", column(|tally| tally.accepted)),
        ("divergent", column(|tally| tally.divergent)),
        ("seconds", column(|tally| tally.seconds)),
    ])
}
