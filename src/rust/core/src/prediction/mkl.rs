//! latentnet's estimate: the state whose ties' law is nearest, in Kullback-Leibler loss, to the posterior's.

use super::fitted::{Quantity, posterior_mean};
use crate::data::network::Network;
use crate::family::law::Support;
use crate::likelihood::{Evaluator, Likelihood};
use crate::model::assembly::Model;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};
use crate::numeric::logistic;
use crate::space::motion::Reference;
use crate::start::climb::{Climber, Effort};

const EFFORT: Effort = Effort { legs: 2, tolerance: 0.01, rough: false };

/// Fits the model to `fitted`, the mean ties under `draws`, from the posterior `mean`. The weak priors
/// of the mode search keep it finite. Only positions, coefficients and levels leave their means: the
/// priors of the rest have acted once already. For ordered ties the loss is that of being above their centre, at the mean eta.
pub fn least_loss(
    model: &Model,
    draws: &[&State],
    mut fitted: Network,
    mean: &State,
    monitor: &Monitor,
) -> Result<State> {
    let cleared = model
        .design
        .family
        .has_hurdle()
        .then(|| posterior_mean(model, draws, Quantity::Cleared, monitor))
        .transpose()?;
    if model.design.family.support() == Support::Ordered {
        let (etas, centre) =
            (posterior_mean(model, draws, Quantity::Link, monitor)?, model.design.units.categories.centre());
        fitted = Network::from_fn(etas.dyads, etas.times(), |i, j, t| logistic(etas.at(i, j, t) - centre));
    }
    let likelihood = Likelihood::expected(model, &fitted, cleared.as_ref(), monitor)?;
    drop((fitted, cleared));
    let (design, mut start) = (&model.design, State::blank(&likelihood.design, mean.clusters.count()));
    start.take_from(&likelihood.design, mean, design);
    start.standardise(&likelihood.design);
    let mut climber = Climber::new(Evaluator::new(&likelihood).threaded(true), monitor);
    (climber.step_variance, climber.holds_shrunken) = (start.positions.spread().max(1e-12), true);
    let (optimum, mut state) = (climber.climb(start, EFFORT)?.state.normalised(&likelihood.design), mean.clone());
    state.take_from(design, &optimum, &likelihood.design);
    state.values[design.layout.family.clone()].copy_from_slice(mean.family(design));
    state.apply(&Reference::new(&mean.positions, |_| 1.0).procrustes(&state.positions, design.form.geometry));
    Ok(state)
}
