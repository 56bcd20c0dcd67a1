//! The unconstraining transform of everything in eta but the positions, used to optimise and to sample.
//!
//! With B = β_in + β_out, an actor's *steepness* is u = log(B / r). Eta is then B, or the intercept, less
//! the distance times a mix of exp(u) of its two actors, which keeps B apart from the geometry. So the
//! space's coordinates are u, log B and log(β_in / β_out). Every other block brings its own transform.

use super::design::Design;
use super::prior::Prior;
use super::state::State;
use crate::dynamics::walk;
use crate::numeric::{logistic, square};
use crate::parameters::block::Block;
use crate::parameters::distribution::Distribution;
use crate::space::paths::Paths;
use crate::space::radii::sum_of_logs;

/// The derivative of a log density.
#[derive(Clone, Debug)]
pub struct Gradient {
    pub positions: Paths,
    pub drifts: Paths,
    pub coordinates: Vec<f64>,
}

impl Gradient {
    pub fn zeros(design: &Design) -> Self {
        Self {
            positions: Paths::zeros(design.actors, design.times(), design.dimensions),
            drifts: Paths::zeros(design.actors, design.times(), design.drifts().count()),
            coordinates: vec![0.0; design.layout.coordinates],
        }
    }
}

fn transformed(design: &Design) -> impl Iterator<Item = &Block> {
    design.blocks().iter().filter(|block| !block.coordinates.is_empty())
}

pub fn read(design: &Design, state: &State) -> Vec<f64> {
    let (layout, sum) = (&design.layout, state.beta_sum());
    let mut coordinates: Vec<f64> = state.radii.iter().map(|radius| (sum / radius).ln()).collect();
    coordinates.resize(layout.coordinates, 0.0);
    layout.beta_sum.inspect(|k| coordinates[*k] = sum.ln());
    layout.beta_odds.inspect(|k| coordinates[*k] = (state.beta[0] / state.beta[1]).ln());
    for block in transformed(design) {
        block.transform.unconstrain(&design.time, state.numbers(block), &mut coordinates[block.coordinates.clone()]);
    }
    coordinates
}

pub fn write(design: &Design, coordinates: &[f64], state: &mut State) {
    let sum = design.layout.beta_sum.map_or(1.0, |k| coordinates[k].exp());
    let odds = design.layout.beta_odds.map_or(0.0, |k| coordinates[k]);
    state.beta = [sum * logistic(odds), sum * logistic(-odds)];
    state.radii.iter_mut().zip(coordinates).for_each(|(radius, u)| *radius = sum * (-u).exp());
    for block in transformed(design) {
        block.transform.constrain(&design.time, &coordinates[block.coordinates.clone()], state.numbers_mut(block));
    }
}

/// The Dirichlet density of the radii's shares, as a density of their logarithms.
pub fn log_radii_prior(prior: &Prior, state: &State) -> f64 {
    prior.concentration * (sum_of_logs(&state.radii) - state.radii.len() as f64 * state.scale().ln())
}

/// The log prior density of the coordinates, up to a constant, leaving aside the clusters.
pub fn log_prior(design: &Design, prior: &Prior, state: &State) -> f64 {
    let betas = sum_of_logs(&state.beta[..design.ways()]);
    let blocks: f64 = transformed(design).map(|block| block.transform.log_jacobian(state.numbers(block)[0]).0).sum();
    log_radii_prior(prior, state) + betas + blocks + prior.predictor_terms(design, state)
}

/// Adds the derivative of `log_prior`, and of a term whose derivative in log Σ r is `by_scale`.
pub fn add_prior_gradient(design: &Design, prior: &Prior, state: &State, by_scale: f64, gradient: &mut [f64]) {
    let by_radius = (design.actors as f64 * prior.concentration - by_scale) / state.scale();
    for (slope, radius) in gradient.iter_mut().zip(&state.radii) {
        *slope += by_radius * radius - prior.concentration;
    }
    let [by_in, by_out] = state.beta.map(|beta| 1.0 - square(beta) / prior.beta_variance);
    if let Some(k) = design.layout.beta_sum {
        gradient[k] += by_scale + by_in + if design.directed { by_out } else { 0.0 };
    }
    if let Some(k) = design.layout.beta_odds {
        gradient[k] += (by_in * state.beta[1] - by_out * state.beta[0]) / state.beta_sum();
    }
    for (block, distribution) in prior.of(design).filter(|(block, _)| !block.coordinates.is_empty()) {
        let (values, transform, own) =
            (state.numbers(block), block.transform, &mut gradient[block.coordinates.clone()]);
        let mut pull = |slopes: &[f64]| transform.pull_back(&design.time, values, slopes, own);
        match distribution {
            Distribution::Exchangeable => {
                pull(&values.iter().map(|x| -x / state.variance_of(block)).collect::<Vec<_>>())
            }
            Distribution::Walk => {
                let mut slopes = vec![0.0; values.len()];
                walk::gradient(
                    &design.time.gaps,
                    1.0 / state.variance_of(block),
                    |t| values[t],
                    |t, slope| slopes[t] = slope,
                );
                pull(&slopes);
            }
            _ => {
                let scale = transform.prior_scale();
                pull(&[scale * distribution.log_density(scale * values[0]).1 + transform.log_jacobian(values[0]).1]);
            }
        }
    }
}
