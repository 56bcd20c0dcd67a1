//! How well a cluster explains the ties of a block of actors, under their Laplace approximations.

use super::laplace::Laplace;
use crate::numeric::line::{Line, vectorised};

/// The approximations of a block, with the same fields. Matrices go by column.
pub struct Block {
    origin: Vec<Line>,
    constant: Line,
    first_slope: Vec<Line>,
    first_curvature: Vec<Line>,
    step_slopes: Vec<Line>,
    step_curvatures: Vec<Line>,
    cross: Vec<Line>,
}

/// The log of the likelihood's mean over the paths of a cluster.
pub struct Evidence {
    pub value: Line,
    /// In the cluster's mean, log τ² and log δ².
    pub slopes: Vec<Line>,
}

#[inline(always)]
fn total(count: usize, term: impl Fn(usize) -> Line) -> Line {
    let mut total = Line::ZERO;
    for k in 0..count {
        total += term(k);
    }
    total
}

/// Inverts a matrix of `d` rows by the sweep operator, and returns its log determinant if it is positive definite.
#[inline(always)]
fn invert(matrix: &mut [Line], d: usize) -> Option<Line> {
    let mut log_determinant = Line::ZERO;
    for k in 0..d {
        let pivot = std::mem::replace(&mut matrix[k * d + k], Line::splat(1.0));
        if !pivot.0.iter().all(|x| *x > 0.0) {
            return None;
        }
        log_determinant += pivot.ln();
        (0..d).for_each(|b| matrix[k * d + b] *= pivot.recip());
        for a in (0..d).filter(|a| *a != k) {
            let factor = std::mem::take(&mut matrix[a * d + k]);
            (0..d).for_each(|b| matrix[a * d + b] -= factor * matrix[k * d + b]);
        }
    }
    Some(log_determinant)
}

impl Block {
    pub fn new(actors: &[Laplace]) -> Self {
        let gather = |part: fn(&Laplace) -> &[f64]| -> Vec<Line> {
            let line = |k: usize| Line::from_fn(0, actors.len(), 0.0, |actor| part(&actors[actor])[k]);
            (0..part(&actors[0]).len()).map(line).collect()
        };
        Self {
            origin: gather(|own| own.origin.as_slice()),
            constant: gather(|own| std::slice::from_ref(&own.constant))[0],
            first_slope: gather(|own| own.first_slope.as_slice()),
            first_curvature: gather(|own| own.first_curvature.as_slice()),
            step_slopes: gather(|own| own.step_slopes.as_slice()),
            step_curvatures: gather(|own| own.step_curvatures.as_slice()),
            cross: gather(|own| own.cross.as_slice()),
        }
    }

    /// For a cluster with this μ, τ² and δ².
    pub fn evidence(&self, mean: &[f64], variance: f64, step_variance: f64) -> Option<Evidence> {
        vectorised(
            #[inline(always)]
            || self.integrate(mean, variance, step_variance),
        )
    }

    #[inline(always)]
    fn integrate(&self, mean: &[f64], variance: f64, step_variance: f64) -> Option<Evidence> {
        let (d, steps, one) = (mean.len(), self.step_slopes.len(), Line::splat(1.0));
        let cross = |k: usize, a: usize| self.cross[a * steps + k];
        let offset: Vec<Line> = (0..d).map(|a| Line::splat(mean[a]) - self.origin[a]).collect();
        // The steps are integrated out, which leaves a quadratic in the first position.
        let (mut curvature, mut slope) = (self.first_curvature.clone(), self.first_slope.clone());
        let (mut value, mut spreads) = (self.constant * 2.0, self.step_curvatures.clone());
        for (k, spread) in spreads.iter_mut().enumerate() {
            let kept = (one + *spread * step_variance).recip();
            *spread = kept * step_variance;
            value += self.step_slopes[k] * self.step_slopes[k] * *spread + kept.ln();
            for a in 0..d {
                slope[a] -= cross(k, a) * *spread * self.step_slopes[k];
                (0..d).for_each(|b| curvature[a * d + b] -= cross(k, a) * *spread * cross(k, b));
            }
        }
        // It is taken about the cluster's mean, so that nothing cancels as τ² goes to zero.
        let at_mean: Vec<Line> = (0..d).map(|a| slope[a] - total(d, |b| curvature[a * d + b] * offset[b])).collect();
        let mut shrinkage = curvature;
        shrinkage.iter_mut().enumerate().for_each(|(k, x)| *x = *x * variance + f64::from(k % (d + 1) == 0));
        value -= invert(&mut shrinkage, d)?;
        let mut slopes: Vec<Line> = (0..d).map(|a| total(d, |b| shrinkage[a * d + b] * at_mean[b])).collect();
        value += total(d, |a| offset[a] * (slope[a] + at_mean[a]) + at_mean[a] * slopes[a] * variance);
        let by_variance = total(d, |a| slopes[a] * slopes[a] * variance + shrinkage[a * d + a] - one);

        let mut by_step_variance = Line::ZERO;
        for (k, spread) in spreads.into_iter().enumerate() {
            let expected = self.step_slopes[k] - total(d, |a| cross(k, a) * (offset[a] + slopes[a] * variance));
            let uncertain = total(d, |a| cross(k, a) * total(d, |b| shrinkage[a * d + b] * cross(k, b))) * variance;
            by_step_variance += (spread + spread * spread * (expected * expected + uncertain)) / step_variance - one;
        }
        slopes.extend([by_variance * 0.5, by_step_variance * 0.5]);
        Some(Evidence { value: value * 0.5, slopes })
    }
}
