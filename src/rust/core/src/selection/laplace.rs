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
    origin: DVector<f64>,
    constant: f64,
    first_slope: DVector<f64>,
    first_curvature: DMatrix<f64>,
    step_slopes: DVector<f64>,
    step_curvatures: DVector<f64>,
    /// Between the steps (rows) and the first position.
    cross: DMatrix<f64>,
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

/// The derivative of a log evidence in a cluster's mean, log τ² and log δ².
pub struct Slopes {
    pub mean: DVector<f64>,
    pub variance: f64,
    pub step_variance: f64,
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

    /// The log of the likelihood's mean over the paths of a cluster with this μ, τ² and δ².
    pub fn evidence(&self, mean: &[f64], variance: f64, step_variance: f64) -> Option<(f64, Slopes)> {
        let d = mean.len();
        let offset = DVector::from_fn(d, |a, _| mean[a] - self.origin[a]);
        // The steps are integrated out, which leaves a quadratic in the first position.
        let spreads = self.step_curvatures.map(|curvature| step_variance / (1.0 + step_variance * curvature));
        let (mut curvature, mut slope) = (self.first_curvature.clone(), self.first_slope.clone());
        let mut value = 2.0 * self.constant;
        for (k, spread) in spreads.iter().enumerate() {
            value += square(self.step_slopes[k]) * spread + (spread / step_variance).ln();
            for a in 0..d {
                slope[a] -= self.cross[(k, a)] * spread * self.step_slopes[k];
                (0..d).for_each(|b| curvature[(a, b)] -= self.cross[(k, a)] * spread * self.cross[(k, b)]);
            }
        }
        // It is taken about the cluster's mean, so that nothing cancels as τ² goes to zero.
        let at_mean = &slope - &curvature * &offset;
        let factor = (curvature * variance + DMatrix::identity(d, d)).cholesky()?;
        let (pull, shrinkage) = (factor.solve(&at_mean), factor.inverse());
        value += offset.dot(&(slope + &at_mean)) + variance * at_mean.dot(&pull) - factor.ln_determinant();
        let places = variance * pull.norm_squared() + shrinkage.trace() - d as f64;
        let (first, covariance) = (offset + &pull * variance, shrinkage * variance);

        let mut steps = 0.0;
        for (k, spread) in spreads.iter().enumerate() {
            let cross = |a: usize| self.cross[(k, a)];
            let expected = self.step_slopes[k] - (0..d).map(|a| cross(a) * first[a]).sum::<f64>();
            let uncertain: f64 =
                (0..d).map(|a| cross(a) * (0..d).map(|b| covariance[(a, b)] * cross(b)).sum::<f64>()).sum();
            steps += (spread + square(*spread) * (square(expected) + uncertain)) / step_variance - 1.0;
        }
        Some((0.5 * value, Slopes { mean: pull, variance: 0.5 * places, step_variance: 0.5 * steps }))
    }
}
