//! Whether the effects of covariates can be told apart over the observed ties.

use super::covariate::Covariate;
use super::network::Network;
use crate::monitor::{Monitor, Result};
use nalgebra::{DMatrix, DVector};

/// A covariate is refused if the others leave less than this share of its variance.
const TOLERANCE: f64 = 1e-10;

#[derive(Debug, PartialEq)]
pub enum Collinearity {
    Constant(usize),
    /// A covariate, and the earlier ones that make it up.
    Combination(usize, Vec<usize>),
}

/// The first fault, if any. With `levels`, each time has a level of its own.
pub fn find(
    covariates: &[&Covariate],
    ties: &Network,
    levels: bool,
    monitor: &Monitor,
) -> Result<Option<Collinearity>> {
    let (count, times) = (covariates.len(), ties.times());
    let (mut products, mut sums, mut sizes) =
        (DMatrix::<f64>::zeros(count, count), DMatrix::<f64>::zeros(count, times), vec![0.0; times]);
    let mut row = DVector::zeros(count);
    for (i, j) in ties.pairs(true) {
        monitor.check()?;
        for t in (0..times).filter(|t| !ties.at(i, j, *t).is_nan()) {
            row.iter_mut().zip(covariates).for_each(|(value, covariate)| *value = covariate.at(i, j, t));
            products.ger(1.0, &row, &row, 1.0);
            sums.column_mut(t).axpy(1.0, &row, 1.0);
            sizes[t] += 1.0;
        }
    }
    let (size, total) = (sizes.iter().sum::<f64>(), sums.column_sum());
    let spreads: Vec<f64> =
        (0..count).map(|k| (products[(k, k)] - total[k] * total[k] / size).max(0.0).sqrt()).collect();
    let is_constant = |k: &usize| spreads[*k] <= TOLERANCE * spreads[*k].hypot(covariates[*k].centre * size.sqrt());
    if let Some(k) = (0..count).find(is_constant) {
        return Ok(Some(Collinearity::Constant(k)));
    }
    if levels {
        for (sum, size) in sums.column_iter().zip(&sizes).filter(|(_, size)| **size > 0.0) {
            products.ger(-1.0 / size, &sum, &sum, 1.0);
        }
    } else {
        products.ger(-1.0 / size, &total, &total, 1.0);
    }
    let correlation = products.map_with_location(|p, q, product| product / (spreads[p] * spreads[q]));
    Ok((0..count).find_map(|k| {
        let shared = correlation.view((0, k), (k, 1));
        let weights = correlation.view((0, 0), (k, k)).cholesky()?.solve(&shared);
        let partners = (0..k).filter(|earlier| weights[*earlier].abs() > TOLERANCE.sqrt());
        (correlation[(k, k)] - weights.dot(&shared) < TOLERANCE)
            .then(|| Collinearity::Combination(k, partners.collect()))
    }))
}
