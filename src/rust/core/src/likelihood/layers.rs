//! A model's ties as the kernel reads them: as they are, or replaced by means.

use super::kept::Kept;
use super::packed::Packed;
use crate::data::network::Network;
use crate::data::ties::Ties;
use crate::data::time::Time;
use crate::model::assembly::Model;
use crate::model::design::Design;
use crate::monitor::{Monitor, Result};
use crate::numeric::mean;
use crate::parameters::block::{Axis, Role};

/// The dimensions of the fused kernel.
pub const PLANE: usize = 2;

/// Values that enter the likelihood, each perhaps standing for several ties.
pub struct Layer {
    pub values: Packed,
    pub weights: Option<Packed>,
}

/// A model's data, packed for the kernel. Chains share one and keep an `Evaluator` each.
pub struct Likelihood {
    pub design: Design,
    pub ties: Ties,
    /// Taken from the ties and from eta alike, so that single precision keeps their difference.
    pub(super) centre: f64,
    /// Whether the fused kernel suits its design.
    pub(super) is_plain: bool,
    pub(super) layers: Vec<Layer>,
    pub(super) covariates: Vec<Packed>,
    /// On the sparse route this takes their place.
    pub(super) kept: Option<Kept>,
}

/// The value by sender, receiver and time.
type Cells<'a> = &'a dyn Fn(usize, usize, usize) -> f64;

/// A tie that has cleared a hurdle, as a number that single precision does not take for zero.
fn cleared(y: f64) -> f64 {
    if y.abs() < 1e-30 { 1e-30 } else { y }
}

impl Likelihood {
    pub fn new(model: &Model, monitor: &Monitor) -> Result<Self> {
        if model.design.is_sparse() {
            let (design, ties, kept) = (model.design.clone(), model.ties.clone(), Some(Kept::new(model, monitor)?));
            return Ok(Self { design, ties, centre: 0.0, is_plain: false, layers: vec![], covariates: vec![], kept });
        }
        let hurdle = model.design.family.has_hurdle();
        let tie = |i, j, t: usize| match model.network.series(i, j)[t] {
            y if hurdle && y != 0.0 => cleared(y),
            y => y,
        };
        let mut likelihood = Self::empty(model, model.design.clone(), monitor)?;
        likelihood.add_ties(model, &tie, monitor)?;
        Ok(likelihood)
    }

    /// With the covariates, averaged over time if the design has only one.
    fn empty(model: &Model, design: Design, monitor: &Monitor) -> Result<Self> {
        let covariates = model.covariates.iter().map(|covariate| {
            let (own, at_rest) = (covariate.values.times(), design.times() == 1);
            Packed::new(&design, own.min(design.times()), 0.0, monitor, |i, j, t| {
                if at_rest { mean((0..own).map(|t| covariate.at(i, j, t))) } else { covariate.at(i, j, t) }
            })
        });
        let covariates = covariates.collect::<Result<_>>()?;
        let shifts = !design.family.is_discrete() && !design.family.has_hurdle() && model.ties.all.count > 0.0;
        let centre = if shifts { model.ties.all.mean } else { 0.0 };
        let has_more = design.serial
            || design.mutual
            || design.has_levels()
            || design.drifts().next().is_some()
            || !model.covariates.is_empty();
        let is_plain = design.dimensions == PLANE
            && !has_more
            && !design.form.geometry.is_bilinear()
            && !design.dyads.has_two_modes();
        Ok(Self { design, ties: model.ties.clone(), centre, is_plain, layers: Vec::new(), covariates, kept: None })
    }

    fn add_layer(&mut self, values: Cells, weights: Option<Cells>, monitor: &Monitor) -> Result<()> {
        let (design, times) = (&self.design, self.design.times());
        self.layers.push(Layer {
            values: Packed::new(design, times, f32::NAN, monitor, |i, j, t| values(i, j, t) - self.centre)?,
            weights: weights.map(|weights| Packed::new(design, times, 0.0, monitor, weights)).transpose()?,
        });
        Ok(())
    }

    /// A layer of values per trial.
    fn add_ties(&mut self, model: &Model, values: Cells, monitor: &Monitor) -> Result<()> {
        let trials: Cells = &|i, j, t| model.trials_at(i, j, t);
        self.add_layer(values, model.trials.is_some().then_some(trials), monitor)
    }

    /// The likelihood of actors that never move, at the cost of one time. A pair's ties merge into
    /// their mean; behind a hurdle, zeros merge apart; ordered ties count by their ranks. Levels and memory are left out.
    pub fn at_rest(model: &Model, monitor: &Monitor) -> Result<Self> {
        let lag = model.lag.map(|lag| Role::Coefficient(lag.covariate));
        let design = model.design.for_means(Time::new(&[]), |block| {
            !block.axes.contains(&Axis::Time) && block.role != Role::Speeds && Some(block.role) != lag
        });
        let (hurdle, mut likelihood) = (design.family.has_hurdle(), Self::empty(model, design, monitor)?);
        for zeros in [false, true].into_iter().take(1 + usize::from(hurdle)) {
            let ties = |i, j| {
                (model.network.timed(i, j))
                    .filter(move |(_, y)| !y.is_nan() && (!hurdle || (*y == 0.0) == zeros))
                    .map(move |(t, y)| (model.design.units.categories.rank(y), model.trials_at(i, j, t)))
            };
            let weight = |i, j, _| ties(i, j).map(|(_, trials)| trials).sum::<f64>();
            let merged = |i, j, t| {
                let mean = ties(i, j).map(|(y, trials)| y * trials).sum::<f64>() / weight(i, j, t);
                if hurdle && !zeros { cleared(mean) } else { mean }
            };
            for (i, j) in model.design.pairs() {
                let mean = merged(i, j, 0);
                likelihood.ties.merged_squares += ties(i, j).map(|(y, _)| (y - mean).powi(2)).sum::<f64>();
            }
            likelihood.add_layer(&merged, Some(&weight), monitor)?;
        }
        Ok(likelihood)
    }

    /// The expected log-likelihood, up to terms free of eta, of ties with these means and, behind a
    /// hurdle, these `chances` of clearing it.
    pub fn expected(model: &Model, means: &Network, chances: Option<&Network>, monitor: &Monitor) -> Result<Self> {
        let mut likelihood = Self::empty(model, model.design.for_means(model.design.time.clone(), |_| true), monitor)?;
        if let Some(chances) = chances {
            let chance = |i, j, t| chances.at(i, j, t).max(f64::MIN_POSITIVE);
            likelihood.add_layer(&|i, j, t| cleared(means.at(i, j, t) / chance(i, j, t)), Some(&chance), monitor)?;
            likelihood.add_layer(&|_, _, _| 0.0, Some(&|i, j, t| 1.0 - chance(i, j, t)), monitor)?;
        } else {
            likelihood.add_ties(model, &|i, j, t| means.at(i, j, t) / model.trials_at(i, j, t), monitor)?;
        }
        Ok(likelihood)
    }
}
