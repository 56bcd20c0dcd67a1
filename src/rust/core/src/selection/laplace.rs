//! The Laplace approximation of each actor's path: the likelihood, to second order about the posterior means.
//!
//! With score s and Fisher information F at the estimate x̂, the likelihood relative to x̂ is
//! exp(s'(x - x̂) - (x - x̂)' F (x - x̂) / 2). That is the density of a noisy observation x̂ + F⁻¹ s over
//! its density at x̂, but needs no inverse, so a direction that the data do not see simply drops out.

use crate::family::Kind;
use crate::likelihood::pairs::Predictions;
use crate::model::design::Design;
use crate::monitor::{Monitor, Result};
use crate::numeric::krylov::symmetric_eigen;
use crate::numeric::{mean, square};
use crate::space::paths::Paths;
use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

/// That log-likelihood as a quadratic in the first position, taken from x̂'s, and in the steps, which
/// are standardised by their gaps and rotated so that their curvature is diagonal.
pub struct Laplace {
    pub origin: DVector<f64>,
    pub constant: f64,
    pub first_slope: DVector<f64>,
    pub first_curvature: DMatrix<f64>,
    pub step_slopes: DVector<f64>,
    pub step_curvatures: DVector<f64>,
    /// Between the steps (rows) and the first position.
    pub cross: DMatrix<f64>,
}

/// One for each actor.
pub fn approximate(predictions: &Predictions, monitor: &Monitor) -> Result<Vec<Laplace>> {
    let (model, design) = (predictions.model, &predictions.model.design);
    let (n, d, times) = (design.actors, design.dimensions, design.times());
    let (mut scores, mut information) = (Paths::zeros(n, times, d), Paths::zeros(n, times, d * d));
    predictions.each_pair(monitor, |pair| {
        for (t, direction) in pair.directions.chunks_exact(d).enumerate() {
            let pull: f64 = pair.ties.iter().map(|tie| tie.score[t] * tie.slope).sum();
            let weight: f64 = pair.ties.iter().map(|tie| tie.information[t] * square(tie.slope)).sum();
            for (actor, sign) in pair.actors.into_iter().zip([-1.0, 1.0]) {
                for (a, along) in direction.iter().enumerate() {
                    scores[[actor, t, a]] += sign * pull * along;
                    direction
                        .iter()
                        .enumerate()
                        .for_each(|(b, across)| information[[actor, t, a * d + b]] += weight * along * across);
                }
            }
        }
    })?;
    let complete = model.ties.all.count == (n * (n - 1) * times * design.ways() / 2) as f64;
    let averaged = design.serial || (complete && design.family == Kind::Gaussian);
    let coupling = predictions.coupling().unwrap_or_else(|| DMatrix::identity(times, times));
    let approximations = (0..n).into_par_iter().map(|actor| {
        monitor.check()?;
        let own = |t: usize, a: usize, b: usize| information[[actor, t, a * d + b]];
        let curvature = if averaged {
            let usual = DMatrix::from_fn(d, d, |a, b| mean((0..times).map(|t| own(t, a, b))));
            // Where ties are missing, each time keeps its share of the information.
            let share = |t| {
                if complete {
                    1.0
                } else {
                    (0..d).map(|a| own(t, a, a)).sum::<f64>() / usual.trace().max(f64::MIN_POSITIVE)
                }
            };
            coupling.map_with_location(|t, s, entry: f64| entry * (share(t) * share(s)).sqrt()).kronecker(&usual)
        } else {
            DMatrix::from_fn(times * d, times * d, |p, q| if p / d == q / d { own(p / d, p % d, q % d) } else { 0.0 })
        };
        let column = |paths: &Paths| DVector::from_iterator(times * d, paths.path(actor));
        Ok(Laplace::new(design, &column(&predictions.state.positions), &column(&scores), curvature))
    });
    approximations.collect()
}

impl Laplace {
    fn new(design: &Design, estimate: &DVector<f64>, score: &DVector<f64>, curvature: DMatrix<f64>) -> Self {
        let (d, size) = (design.dimensions, estimate.len());
        let origin = estimate.rows(0, d).into_owned();
        let path = DVector::from_fn(size, |k, _| estimate[k] - origin[k % d]);
        let slope = score + &curvature * &path;
        let constant = -0.5 * path.dot(&(score + &slope));
        // A step moves its own time and all later ones, so its derivatives are sums over those.
        let by_steps = |mut matrix: DMatrix<f64>| {
            for k in (0..size - d).rev() {
                let later = matrix.row(k + d).into_owned();
                matrix.row_mut(k).iter_mut().zip(later.iter()).for_each(|(own, later)| *own += later);
            }
            matrix
                .map_with_location(|k, _, entry| if k < d { entry } else { entry * design.time.gaps[k / d - 1].sqrt() })
        };
        let (slope, curvature) = (
            by_steps(DMatrix::from_column_slice(size, 1, slope.as_slice())),
            by_steps(by_steps(curvature).transpose()),
        );
        let (mut step_curvatures, mut turn) = (DVector::zeros(0), DMatrix::zeros(0, 0));
        if size > d {
            let eigen = symmetric_eigen(curvature.view((d, d), (size - d, size - d)).into_owned());
            (step_curvatures, turn) = (eigen.eigenvalues.map(|value| value.max(0.0)), eigen.eigenvectors.transpose());
        }
        Self {
            origin,
            constant,
            first_slope: slope.column(0).rows(0, d).into_owned(),
            first_curvature: curvature.view((0, 0), (d, d)).into_owned(),
            step_slopes: &turn * slope.column(0).rows(d, size - d),
            step_curvatures,
            cross: &turn * curvature.view((d, 0), (size - d, d)),
        }
    }
}
