//! What "converged" means: which quantities are followed, and the bounds that they must meet.

use super::diagnostics::{Diagnoser, Mixing};
use crate::model::design::Design;
use crate::monitor::{Monitor, Result};
use crate::parameters::block::Axis;
use crate::sampler::record::Draw;
use rayon::prelude::*;

/// Every global quantity must meet this, and so must `USUAL_SHARE` of the many local ones: the worst
/// of hundreds exceeds it by chance long after the chains have mixed.
const STRICT_RHAT: f64 = 1.01;
const USUAL_SHARE: f64 = 0.95;
const LOOSE_RHAT: f64 = 1.05;
pub const LEAST_ESS: f64 = 400.0;

/// None depends on the orientation of the positions or on the numbering of the clusters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    /// One number of the design's block with this index. A block of the clusters is followed actor by actor.
    Parameter {
        block: usize,
        index: usize,
    },
    LogPosterior,
    Distance(usize),
}

impl Quantity {
    /// The global ones come first.
    fn all(design: &Design, draw: &Draw) -> Vec<Self> {
        let blocks = design.blocks().iter().enumerate().filter(|(_, block)| block.diagnosed);
        let parameters = blocks.flat_map(|(block, own)| {
            (0..design.shape(own, design.actors).iter().product()).map(move |index| Self::Parameter { block, index })
        });
        let mut all: Vec<_> =
            parameters.chain([Self::LogPosterior]).chain((0..draw.distances.len()).map(Self::Distance)).collect();
        all.sort_by_key(|quantity| !quantity.is_global(design));
        all
    }

    fn is_global(self, design: &Design) -> bool {
        match self {
            Self::Parameter { block, .. } => design.blocks()[block].axes.is_empty(),
            Self::LogPosterior => true,
            Self::Distance(_) => false,
        }
    }

    #[inline]
    fn of(self, design: &Design, draw: &Draw) -> f64 {
        match self {
            Self::Parameter { block, index } => {
                let (block, labels) = (&design.blocks()[block], &draw.state.clusters.labels);
                draw.state.numbers(block)[if block.axes == [Axis::Cluster] { labels[index] } else { index }]
            }
            Self::LogPosterior => draw.log_posterior,
            Self::Distance(k) => draw.distances[k],
        }
    }
}

#[derive(Clone)]
pub struct Row {
    pub quantity: Quantity,
    /// Whether it belongs to no one actor, pair or time.
    pub is_global: bool,
    pub mixing: Mixing,
}

#[derive(Clone)]
pub struct Diagnosis {
    pub rows: Vec<Row>,
}

impl Diagnosis {
    /// Chains longer than the shortest are judged by their latest draws.
    pub fn of(design: &Design, chains: &[&[Draw]], monitor: &Monitor) -> Result<Self> {
        let length = chains.iter().map(|chain| chain.len()).min().unwrap_or(0);
        let diagnoser = Diagnoser::new(chains.len(), length);
        let rows = Quantity::all(design, &chains[0][0]).into_par_iter().map(|quantity| {
            monitor.check()?;
            let values: Vec<f64> = chains
                .iter()
                .flat_map(|chain| &chain[chain.len() - length..])
                .map(|draw| quantity.of(design, draw))
                .collect();
            Ok(Row { quantity, is_global: quantity.is_global(design), mixing: diagnoser.diagnose(&values) })
        });
        Ok(Self { rows: rows.collect::<Result<_>>()? })
    }

    /// Whether each row meets its bounds. A local row need not be strict if enough others are.
    pub fn verdicts(&self) -> impl Iterator<Item = bool> {
        let local = || self.rows.iter().filter(|row| !row.is_global);
        let strict = local().filter(|row| row.mixing.rhat <= STRICT_RHAT).count();
        let local_bound = if strict as f64 >= USUAL_SHARE * local().count() as f64 { LOOSE_RHAT } else { STRICT_RHAT };
        (self.rows.iter()).map(move |Row { is_global, mixing, .. }| {
            mixing.ess >= LEAST_ESS && mixing.rhat <= if *is_global { STRICT_RHAT } else { local_bound }
        })
    }

    pub fn least_ess(&self) -> f64 {
        self.rows.iter().map(|row| row.mixing.ess).fold(f64::INFINITY, f64::min)
    }

    pub fn is_converged(&self) -> bool {
        self.verdicts().all(|verdict| verdict)
    }
}
