//! Unconstrained coordinates for everything in eta but the positions, used to optimise and to sample.
//!
//! With B = β_in + β_out, an actor's *steepness* is u = log(B / r). Eta is then B less the distance
//! times a mix of exp(u) of its two actors, which keeps B apart from the geometry. The coordinates,
//! in order: u; each random effect; log B; logit(β_in / B) if directed; each coefficient times its
//! covariate's spread; the levels' time modes; the family's free parameters.

use super::Design;
use super::paths::Paths;
use super::prior::Prior;
use super::state::State;
use crate::numeric::line::{add_scaled, dot};
use crate::numeric::{logistic, square};

/// Where each part of the coordinates begins.
#[derive(Clone, Copy, Debug)]
pub struct Chart {
    /// log B: the first coordinate that belongs to no actor.
    pub top: usize,
    pub coefficients: usize,
    pub levels: usize,
    pub family: usize,
    pub size: usize,
}

/// The derivative of a log density.
#[derive(Clone, Debug)]
pub struct Gradient {
    pub positions: Paths,
    pub coordinates: Vec<f64>,
}

impl Gradient {
    pub fn zeros(design: &Design) -> Self {
        Self {
            positions: Paths::zeros(design.actors, design.times(), design.dimensions),
            coordinates: vec![0.0; Chart::of(design).size],
        }
    }
}

/// The sum of the logarithms of positive numbers, with one logarithm for every four.
pub fn sum_of_logs(values: &[f64]) -> f64 {
    values.chunks(4).map(|group| group.iter().product::<f64>().ln()).sum()
}

impl Chart {
    pub fn of(design: &Design) -> Self {
        let top = design.actors * (1 + design.effects.len());
        let coefficients = top + design.ways();
        let levels = coefficients + design.covariate_spreads.len();
        let family = levels + if design.periods { design.times() - 1 } else { 0 };
        Self { top, coefficients, levels, family, size: family + design.parameters().len() }
    }

    pub fn read(design: &Design, state: &State) -> Vec<f64> {
        let top = state.beta_in + state.beta_out;
        let mut coordinates: Vec<f64> = state.radii.iter().map(|radius| (top / radius).ln()).collect();
        coordinates.extend(state.effects.iter().flatten());
        coordinates.push(top.ln());
        coordinates.extend(design.directed.then(|| (state.beta_in / state.beta_out).ln()));
        coordinates.extend(state.coefficients.iter().zip(&design.covariate_spreads).map(|(c, sd)| c * sd));
        coordinates.extend((1..state.levels.len()).map(|k| dot(design.time.mode(k), &state.levels)));
        coordinates.extend(design.parameters().iter().zip(&state.family).map(|(kind, value)| kind.free(*value)));
        coordinates
    }

    pub fn write(design: &Design, coordinates: &[f64], state: &mut State) {
        let (chart, n) = (Self::of(design), design.actors);
        let top = coordinates[chart.top].exp();
        let odds = if design.directed { coordinates[chart.top + 1] } else { 0.0 };
        (state.beta_in, state.beta_out) = (top * logistic(odds), top * logistic(-odds));
        state.radii.iter_mut().zip(coordinates).for_each(|(radius, u)| *radius = top * (-u).exp());
        for (values, source) in state.effects.iter_mut().zip(coordinates[n..].chunks(n)) {
            values.copy_from_slice(source);
        }
        for (k, coefficient) in state.coefficients.iter_mut().enumerate() {
            *coefficient = coordinates[chart.coefficients + k] / design.covariate_spreads[k];
        }
        state.levels.fill(0.0);
        for (k, size) in coordinates[chart.levels..chart.family].iter().enumerate() {
            add_scaled(&mut state.levels, *size, design.time.mode(k + 1));
        }
        for (k, kind) in design.parameters().iter().enumerate() {
            state.family[k] = kind.bound(coordinates[chart.family + k]);
        }
    }

    /// The Dirichlet density of the radii's shares, as a density of their logarithms.
    pub fn log_radii_prior(prior: &Prior, state: &State) -> f64 {
        prior.concentration * (sum_of_logs(&state.radii) - state.radii.len() as f64 * state.scale().ln())
    }

    /// The log prior density of the coordinates, up to a constant, leaving aside the clusters.
    pub fn log_prior(design: &Design, prior: &Prior, state: &State) -> f64 {
        let betas = state.beta_in.ln() + if design.directed { state.beta_out.ln() } else { 0.0 };
        let family: f64 =
            design.parameters().iter().zip(&state.family).map(|(kind, value)| kind.log_jacobian(*value).0).sum();
        Self::log_radii_prior(prior, state) + betas + family + prior.predictor_terms(design, state)
    }

    /// Adds the derivative of `log_prior`, and of a term whose derivative in log Σ r is `by_scale`.
    pub fn add_prior_gradient(design: &Design, prior: &Prior, state: &State, by_scale: f64, gradient: &mut [f64]) {
        let (chart, n) = (Self::of(design), design.actors);
        let by_radius = (n as f64 * prior.concentration - by_scale) / state.scale();
        for (slope, radius) in gradient.iter_mut().zip(&state.radii) {
            *slope += by_radius * radius - prior.concentration;
        }
        for (k, values) in state.effects.iter().enumerate() {
            add_scaled(&mut gradient[(k + 1) * n..], -1.0 / state.effect_variances[k], values);
        }
        let [by_in, by_out] = [state.beta_in, state.beta_out].map(|beta| 1.0 - square(beta) / prior.beta_variance);
        gradient[chart.top] += by_scale + by_in;
        if design.directed {
            gradient[chart.top] += by_out;
            gradient[chart.top + 1] +=
                (by_in * state.beta_out - by_out * state.beta_in) / (state.beta_in + state.beta_out);
        }
        for (k, coefficient) in state.coefficients.iter().enumerate() {
            gradient[chart.coefficients + k] -= coefficient * design.covariate_spreads[k] / prior.coefficient_variance;
        }
        for k in 1..state.levels.len() {
            let size = dot(design.time.mode(k), &state.levels);
            gradient[chart.levels + k - 1] -= size * design.time.stiffness[k] / state.level_step_variance;
        }
        for (k, (kind, value)) in design.parameters().iter().zip(&state.family).enumerate() {
            gradient[chart.family + k] += prior.family_term(*kind, *value).1 + kind.log_jacobian(*value).1;
        }
    }
}
