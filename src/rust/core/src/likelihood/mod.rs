//! The log-likelihood and its gradient: by vector instructions here, and by a plain loop in `pairs`.

mod evaluator;
mod kernel;
mod packed;
pub mod pairs;
mod predictor;
pub mod timing;

pub use evaluator::Evaluator;

use crate::family::ties::Ties;
use crate::model::network::{Network, pairs};
use crate::model::time::Time;
use crate::model::{Design, Model};
use crate::monitor::{Monitor, Result};
use crate::numeric::{Moments, mean};
use packed::Packed;

/// Values that enter the likelihood, each perhaps standing for several ties.
pub struct Layer {
    values: Packed,
    weights: Option<Packed>,
}

impl Layer {
    fn of(design: &Design, ties: &Network, monitor: &Monitor) -> Result<Self> {
        Ok(Self {
            values: Packed::new(design, design.times(), f32::NAN, monitor, |i, j, t| ties.series(i, j)[t])?,
            weights: None,
        })
    }

    fn weighted(design: &Design, monitor: &Monitor, cell: impl Fn(usize, usize, usize) -> (f64, f64)) -> Result<Self> {
        Ok(Self {
            values: Packed::new(design, design.times(), f32::NAN, monitor, |i, j, t| cell(i, j, t).0)?,
            weights: Some(Packed::new(design, design.times(), 0.0, monitor, |i, j, t| cell(i, j, t).1)?),
        })
    }
}

/// A model's data, packed for the kernel. Chains share one and keep an `Evaluator` each.
pub struct Likelihood {
    pub design: Design,
    pub ties: Ties,
    layers: Vec<Layer>,
    covariates: Vec<Packed>,
}

impl Likelihood {
    pub fn new(model: &Model, monitor: &Monitor) -> Result<Self> {
        Self::with_layers(
            model,
            model.design.clone(),
            vec![Layer::of(&model.design, &model.network, monitor)?],
            monitor,
        )
    }

    fn with_layers(model: &Model, design: Design, layers: Vec<Layer>, monitor: &Monitor) -> Result<Self> {
        let covariates = (model.covariates.iter())
            .map(|covariate| {
                Packed::new(&design, covariate.values.times(), 0.0, monitor, |i, j, t| covariate.at(i, j, t))
            })
            .collect::<Result<_>>()?;
        Ok(Self { design, ties: model.ties.clone(), layers, covariates })
    }

    /// The likelihood of actors that never move, at the cost of one time. Every family's log density
    /// is linear in y, so a pair's ties merge into their mean; behind a hurdle, zeros merge apart.
    /// Levels and memory are left out, and covariates are averaged over time.
    pub fn at_rest(model: &Model, monitor: &Monitor) -> Result<Self> {
        let kept = model.covariates.len() - usize::from(model.lag.is_some());
        let mut design = Design { time: Time::new(&[]), serial: false, periods: false, ..model.design.clone() };
        design.covariate_spreads.truncate(kept);
        let hurdle = design.family.has_hurdle();
        let mut ties = model.ties.clone();
        let mut layers = Vec::new();
        for zeros in [false, true].into_iter().take(1 + usize::from(hurdle)) {
            let merged = |i, j| {
                Moments::of(model.network.series(i, j).iter().copied().filter(|y| !hurdle || (*y == 0.0) == zeros))
            };
            ties.merged_squares +=
                pairs(design.actors, design.directed).map(|(i, j)| merged(i, j).squares).sum::<f64>();
            layers.push(Layer::weighted(&design, monitor, |i, j, _| {
                let moments = merged(i, j);
                (moments.mean, moments.count)
            })?);
        }
        let covariates = (model.covariates[..kept].iter())
            .map(|covariate| {
                let average = |i, j, _| mean((0..covariate.values.times()).map(|t| covariate.at(i, j, t)));
                Packed::new(&design, 1, 0.0, monitor, average)
            })
            .collect::<Result<_>>()?;
        Ok(Self { design, ties, layers, covariates })
    }

    /// The expected log-likelihood, up to terms free of eta, of ties with these means and, behind a
    /// hurdle, these chances of clearing it.
    pub fn expected(model: &Model, means: &Network, cleared: Option<&Network>, monitor: &Monitor) -> Result<Self> {
        let design = Design { serial: false, ..model.design.clone() };
        let layers = match cleared {
            None => vec![Layer::of(&design, means, monitor)?],
            Some(cleared) => {
                let chance = |i, j, t| cleared.at(i, j, t).max(f64::MIN_POSITIVE);
                vec![
                    Layer::weighted(&design, monitor, |i, j, t| {
                        (means.at(i, j, t) / chance(i, j, t), chance(i, j, t))
                    })?,
                    Layer::weighted(&design, monitor, |i, j, t| (0.0, 1.0 - chance(i, j, t)))?,
                ]
            }
        };
        Self::with_layers(model, design, layers, monitor)
    }

    fn is_plain(&self) -> bool {
        self.design.dimensions == 2
            && !self.design.periods
            && self.covariates.is_empty()
            && self.layers[0].weights.is_none()
    }
}
