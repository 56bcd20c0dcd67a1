//! What "converged" means: which quantities are followed, and the bounds that they must meet.

use super::diagnostics::{Diagnoser, Mixing};
use crate::model::Design;
use crate::monitor::{Monitor, Result};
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
    BetaIn,
    BetaOut,
    Coefficient(usize),
    Family(usize),
    EffectVariance(usize),
    Level(usize),
    LevelStepVariance,
    LogPosterior,
    Radius(usize),
    /// τ² of the actor's cluster.
    OwnVariance(usize),
    /// δ² of the actor's cluster.
    OwnStepVariance(usize),
    /// By effect and actor.
    Effect(usize, usize),
    Distance(usize),
}

impl Quantity {
    fn all(design: &Design, draw: &Draw) -> Vec<Self> {
        let (state, n) = (&draw.state, design.actors);
        let mut all = vec![Self::BetaIn];
        all.extend(design.directed.then_some(Self::BetaOut));
        all.extend((0..state.coefficients.len()).map(Self::Coefficient));
        all.extend((0..state.family.len()).map(Self::Family));
        all.extend((0..state.effects.len()).map(Self::EffectVariance));
        all.extend(design.periods.then_some(Self::LevelStepVariance));
        all.push(Self::LogPosterior);
        all.extend((0..state.levels.len()).map(Self::Level));
        all.extend((0..n).map(Self::Radius).chain((0..n).map(Self::OwnVariance)));
        all.extend((0..n).filter(|_| design.times() > 1).map(Self::OwnStepVariance));
        all.extend((0..state.effects.len() * n).map(|k| Self::Effect(k / n, k % n)));
        all.extend((0..draw.distances.len()).map(Self::Distance));
        all
    }

    pub fn is_global(self) -> bool {
        use Quantity::*;
        matches!(
            self,
            BetaIn | BetaOut | Coefficient(_) | Family(_) | EffectVariance(_) | LevelStepVariance | LogPosterior
        )
    }

    #[inline]
    pub fn of(self, draw: &Draw) -> f64 {
        let (state, clusters) = (&draw.state, &draw.state.clusters);
        match self {
            Self::BetaIn => state.beta_in,
            Self::BetaOut => state.beta_out,
            Self::Coefficient(k) => state.coefficients[k],
            Self::Family(k) => state.family[k],
            Self::EffectVariance(k) => state.effect_variances[k],
            Self::Level(time) => state.levels[time],
            Self::LevelStepVariance => state.level_step_variance,
            Self::LogPosterior => draw.log_posterior,
            Self::Radius(actor) => state.radii[actor],
            Self::OwnVariance(actor) => clusters.variances[clusters.labels[actor]],
            Self::OwnStepVariance(actor) => clusters.step_variances[clusters.labels[actor]],
            Self::Effect(k, actor) => state.effects[k][actor],
            Self::Distance(k) => draw.distances[k],
        }
    }
}

#[derive(Clone)]
pub struct Diagnosis {
    pub rows: Vec<(Quantity, Mixing)>,
}

impl Diagnosis {
    /// Chains longer than the shortest are judged by their latest draws.
    pub fn of(design: &Design, chains: &[&[Draw]], monitor: &Monitor) -> Result<Self> {
        let length = chains.iter().map(|chain| chain.len()).min().unwrap_or(0);
        let diagnoser = Diagnoser::new(chains.len(), length);
        let rows = Quantity::all(design, &chains[0][0]).into_par_iter().map(|quantity| {
            monitor.check()?;
            let values: Vec<f64> =
                chains.iter().flat_map(|chain| &chain[chain.len() - length..]).map(|draw| quantity.of(draw)).collect();
            Ok((quantity, diagnoser.diagnose(&values)))
        });
        Ok(Self { rows: rows.collect::<Result<_>>()? })
    }

    /// Whether each row meets its bounds. A local row need not be strict if enough others are.
    pub fn verdicts(&self) -> impl Iterator<Item = bool> {
        let local = || self.rows.iter().filter(|(quantity, _)| !quantity.is_global());
        let strict = local().filter(|(_, mixing)| mixing.rhat <= STRICT_RHAT).count();
        let local_bound = if strict as f64 >= USUAL_SHARE * local().count() as f64 { LOOSE_RHAT } else { STRICT_RHAT };
        (self.rows.iter()).map(move |(quantity, mixing)| {
            mixing.ess >= LEAST_ESS && mixing.rhat <= if quantity.is_global() { STRICT_RHAT } else { local_bound }
        })
    }

    pub fn least_ess(&self) -> f64 {
        self.rows.iter().map(|(_, mixing)| mixing.ess).fold(f64::INFINITY, f64::min)
    }

    pub fn is_converged(&self) -> bool {
        self.verdicts().all(|verdict| verdict)
    }
}
