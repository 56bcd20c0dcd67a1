//! What "converged" means: which quantities are followed, and the bounds that they must meet.

use super::diagnostics::{Diagnoser, Mixing};
use crate::model::design::Design;
use crate::monitor::{Monitor, Result};
use crate::numeric::mean;
use crate::parameters::block::Axis;
use crate::sampler::record::Draw;
use crate::sampler::watch::{label_time, partner};
use rayon::prelude::*;

/// Every global quantity must meet the strict bounds, and so must `USUAL_SHARE` of the many local ones: the
/// worst of hundreds misses them by chance long after the chains have mixed.
const STRICT_RHAT: f64 = 1.01;
const USUAL_SHARE: f64 = 0.95;
const LOOSE_RHAT: f64 = 1.05;
/// In the bulk, for all; and strictly in the tails.
pub const LEAST_ESS: f64 = 400.0;
const LOOSE_TAIL_ESS: f64 = 100.0;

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
    /// For each actor: the distance to its `partner`, the eta of its strongest tie, and whether it shares
    /// its partner's cluster.
    ActorDistance(usize),
    Tie(usize),
    Together(usize),
}

impl Quantity {
    /// The global ones come first.
    fn all(design: &Design, draw: &Draw) -> Vec<Self> {
        let blocks = design.blocks().iter().enumerate().filter(|(_, block)| block.diagnosed);
        let parameters = blocks.flat_map(|(block, own)| {
            (0..design.shape(own, design.actors).iter().product()).map(move |index| Self::Parameter { block, index })
        });
        let mut all: Vec<_> = parameters.chain([Self::LogPosterior]).collect();
        all.extend((0..draw.distances.len()).map(Self::Distance));
        all.extend((0..draw.actor_distances.len()).map(Self::ActorDistance).chain((0..draw.etas.len()).map(Self::Tie)));
        all.extend((0..design.actors).filter(|_| draw.state.clusters.count() > 1).map(Self::Together));
        all.retain(|own| !(design.form.spaceless && matches!(own, Self::Distance(_) | Self::ActorDistance(_))));
        all.sort_by_key(|quantity| !quantity.is_global(design));
        all
    }

    fn is_global(self, design: &Design) -> bool {
        match self {
            Self::Parameter { block, .. } => design.blocks()[block].axes.is_empty(),
            _ => self == Self::LogPosterior,
        }
    }

    #[inline]
    pub(super) fn of(self, design: &Design, draw: &Draw) -> f64 {
        let labels = &draw.state.clusters.labels;
        match self {
            Self::Parameter { block, index } => {
                let block = &design.blocks()[block];
                draw.state.numbers(block)[if block.axes == [Axis::Cluster] { labels[index] } else { index }]
            }
            Self::LogPosterior => draw.log_posterior,
            Self::Distance(k) => draw.distances[k],
            Self::ActorDistance(actor) => draw.actor_distances[actor],
            Self::Tie(actor) => draw.etas[actor],
            Self::Together(actor) => {
                let labels = &labels[label_time(design, actor) * design.actors..];
                f64::from(labels[actor] == labels[partner(design, actor)])
            }
        }
    }
}

/// A chance is judged by its absolute error: as the even chance would be that has the same. It has no tails.
fn as_even_chance(mixing: Mixing, values: &[f64]) -> Mixing {
    let chance = mean(values.iter().copied());
    let share = 4.0 * chance * (1.0 - chance);
    let ess = (mixing.ess / share).min(values.len() as f64);
    Mixing { rhat: if share > 0.0 { 1.0 + share * (mixing.rhat - 1.0) } else { 1.0 }, ess, tail_ess: ess }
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
        let sparest =
            chains.iter().map(|chain| &chain[0]).min_by_key(|draw| draw.etas.len()).expect("there is a chain");
        let rows = Quantity::all(design, sparest).into_par_iter().map(|quantity| {
            monitor.check()?;
            let values: Vec<f64> = chains
                .iter()
                .flat_map(|chain| &chain[chain.len() - length..])
                .map(|draw| quantity.of(design, draw))
                .collect();
            let mut mixing = diagnoser.diagnose(&values);
            if matches!(quantity, Quantity::Together(_)) && diagnoser.has_enough() {
                mixing = as_even_chance(mixing, &values);
            }
            Ok(Row { quantity, is_global: quantity.is_global(design), mixing })
        });
        Ok(Self { rows: rows.collect::<Result<_>>()? })
    }

    /// Whether each row meets its bounds. A local row need not be strict if enough others are, both of its
    /// kind (parameters and fixed distances; actors' distances and ties; shared clusters) and in each respect.
    pub fn verdicts(&self) -> impl Iterator<Item = bool> {
        let kind = |row: &Row| match row.quantity {
            Quantity::ActorDistance(_) | Quantity::Tie(_) => 1,
            Quantity::Together(_) => 2,
            _ => 0,
        };
        let usually = |wanted: usize, is_strict: fn(&Mixing) -> bool| {
            let local = || self.rows.iter().filter(|row| !row.is_global && kind(row) == wanted);
            local().filter(|row| is_strict(&row.mixing)).count() as f64 >= USUAL_SHARE * local().count() as f64
        };
        let lenient = [0, 1, 2]
            .map(|kind| [usually(kind, |own| own.rhat <= STRICT_RHAT), usually(kind, |own| own.tail_ess >= LEAST_ESS)]);
        self.rows.iter().map(move |row| {
            let ([rhat, tail], mixing) = (lenient[kind(row)].map(|lenient| lenient && !row.is_global), row.mixing);
            mixing.ess >= LEAST_ESS
                && mixing.rhat <= if rhat { LOOSE_RHAT } else { STRICT_RHAT }
                && mixing.tail_ess >= if tail { LOOSE_TAIL_ESS } else { LEAST_ESS }
        })
    }

    pub fn least_ess(&self) -> f64 {
        self.rows.iter().map(|row| row.mixing.ess).fold(f64::INFINITY, f64::min)
    }

    pub fn is_converged(&self) -> bool {
        self.verdicts().all(|verdict| verdict)
    }
}
