//! The summaries of the observed ties that families need.

use crate::numeric::Moments;
use statrs::function::gamma::ln_gamma;
use std::collections::BTreeMap;

/// What the likelihood needs of the observed ties besides their cells.
#[derive(Clone, Debug, Default)]
pub struct Ties {
    pub all: Moments,
    pub nonzero: Moments,
    /// The sum of squares that was lost where several ties were merged into their mean.
    pub merged_squares: f64,
    pub log_factorials: f64,
    /// Each positive count and how often it occurs.
    counts: Vec<(f64, f64)>,
}

impl Ties {
    /// The summary of a single tie.
    pub fn alone(y: f64, discrete: bool) -> Self {
        Self::of([y].into_iter(), discrete)
    }

    pub fn of(values: impl Iterator<Item = f64> + Clone, discrete: bool) -> Self {
        let mut counts = BTreeMap::new();
        if discrete {
            values.clone().filter(|y| *y > 0.0).for_each(|y| *counts.entry(y as u64).or_insert(0.0) += 1.0);
        }
        let mut ties = Self {
            all: Moments::of(values.clone()),
            nonzero: Moments::of(values.filter(|y| *y != 0.0)),
            counts: counts.into_iter().map(|(y, often)| (y as f64, often)).collect(),
            ..Self::default()
        };
        ties.log_factorials = ties.sum_over_counts(|y| ln_gamma(y + 1.0));
        ties
    }

    /// The sum of `term` over the positive counts.
    pub fn sum_over_counts(&self, term: impl Fn(f64) -> f64) -> f64 {
        self.counts.iter().map(|(y, often)| often * term(*y)).sum()
    }
}
