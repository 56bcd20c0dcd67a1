//! latentnet's estimate: the state whose ties' law is nearest, in Kullback-Leibler loss, to the posterior's.

use super::fitted::{Scale, posterior_mean};
use crate::likelihood::{Evaluator, Likelihood};
use crate::model::Model;
use crate::model::motion::Target;
use crate::model::network::Network;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};
use crate::start::climb::{Climber, Effort};

const EFFORT: Effort = Effort { legs: 2, tolerance: 0.01, rough: false };

/// Fits the model to `fitted`, the mean ties under `draws`, from the posterior `mean`. The weak priors
/// of the mode search keep it finite. Only positions, coefficients and levels leave their means: the
/// priors of the rest have acted once already.
pub fn least_loss(model: &Model, draws: &[&State], fitted: Network, mean: &State, monitor: &Monitor) -> Result<State> {
    let cleared =
        model.design.family.has_hurdle().then(|| posterior_mean(model, draws, Scale::Cleared, monitor)).transpose()?;
    let likelihood = Likelihood::expected(model, &fitted, cleared.as_ref(), monitor)?;
    drop((fitted, cleared));
    let mut start = mean.clone();
    start.set_steepness(model.units().spread);
    start.family.truncate(likelihood.design.parameters().len());
    let mut climber = Climber::new(model, Evaluator::new(&likelihood).threaded(true), monitor);
    (climber.step_variance, climber.holds_shrunken) = (start.positions.spread().max(1e-12), true);
    let mut state = climber.climb(start, EFFORT)?.state.normalised();
    state.family.clone_from(&mean.family);
    state.apply(&Target::new(&mean.positions, |_| 1.0).procrustes(&state.positions));
    Ok(state)
}
