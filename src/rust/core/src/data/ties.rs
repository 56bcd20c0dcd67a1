//! The summaries of the observed ties that families and default priors need.

use super::categories::Categories;
use crate::numeric::Moments;
use statrs::function::factorial::ln_binomial;
use statrs::function::gamma::ln_gamma;
use std::collections::BTreeMap;

/// What the likelihood needs of the observed ties besides their cells.
#[derive(Clone, Debug, Default)]
pub struct Ties {
    pub all: Moments,
    pub nonzero: Moments,
    /// The trials behind them all: one each, unless they are binomial.
    pub trials: f64,
    /// The sum of squares that was lost where several ties were merged into their mean.
    pub merged_squares: f64,
    pub log_factorials: f64,
    /// The log of the number of ways in which their successes could lie among their trials.
    pub log_arrangements: f64,
    /// For each number of ties, how many pairs have so many, leaving out those that a hurdle stops.
    pub lengths: Vec<f64>,
    /// Each whole number other than zero, and how often it occurs.
    counts: Vec<(f64, f64)>,
}

impl Ties {
    /// The summary of a single tie with this value.
    pub fn alone(y: f64, trials: f64, discrete: bool) -> Self {
        Self::of([(y / trials, trials)].into_iter(), discrete)
    }

    /// From each tie's value per trial, and its trials.
    pub fn of(ties: impl Iterator<Item = (f64, f64)> + Clone, discrete: bool) -> Self {
        let values = ties.clone().map(|(y, _)| y);
        let (mut counts, mut all) = (BTreeMap::new(), Self::default());
        for (y, trials) in ties.filter(|(y, _)| !y.is_nan()) {
            all.trials += trials;
            if discrete && y != 0.0 {
                let count = (y * trials).round() as i64;
                *counts.entry(count).or_insert(0.0) += 1.0;
                all.log_arrangements += if trials > 1.0 { ln_binomial(trials as u64, count as u64) } else { 0.0 };
            }
        }
        (all.all, all.nonzero) = (Moments::of(values.clone()), Moments::of(values.filter(|y| *y != 0.0)));
        all.counts = counts.into_iter().map(|(y, often)| (y as f64, often)).collect();
        all.log_factorials = all.sum_over_counts(|y| ln_gamma(y + 1.0));
        all
    }

    /// With so many more ties, each of one trial, that are zero.
    pub fn with_zeros(mut self, count: f64) -> Self {
        if count > 0.0 {
            let (before, sum) =
                (self.all.count, if self.all.count > 0.0 { self.all.count * self.all.mean } else { 0.0 });
            let between = sum * sum * count / (before * (before + count)).max(1.0);
            self.all =
                Moments { count: before + count, mean: sum / (before + count), squares: self.all.squares + between };
            self.trials += count;
        }
        self
    }

    /// The sum of `term` over the positive counts.
    pub fn sum_over_counts(&self, term: impl Fn(f64) -> f64) -> f64 {
        self.counts.iter().filter(|(y, _)| *y > 0.0).map(|(y, often)| often * term(*y)).sum()
    }

    /// How many have this whole `value`.
    pub fn count_of(&self, value: f64) -> f64 {
        let listed = self.counts.iter().find(|(y, _)| *y == value).map(|(_, often)| *often);
        if value == 0.0 { self.all.count - self.nonzero.count } else { listed.unwrap_or(0.0) }
    }
}

/// The size of eta, less any offset, to which priors and starts are scaled. Continuous ties give it
/// their own units, and discrete ones leave it a pure number.
#[derive(Clone, Copy, Debug)]
pub struct Units {
    pub mean: f64,
    /// The root mean square, and the standard deviation.
    pub level: f64,
    pub spread: f64,
    /// The share of ties that are not zero, kept away from none and all.
    pub nonzero: f64,
    /// The variance of a change in an actor's eta that its ties would hardly show.
    pub faint: f64,
    pub categories: Categories,
}

/// `Units::faint` in log-odds or log rates, and as a share of the variance of continuous ties that are never zero.
const FAINT_DISCRETE: f64 = 0.05;
const FAINT_CONTINUOUS: f64 = 1e-4;

impl Units {
    /// `values` are the moments of eta's rough value, if the ties are continuous.
    pub fn new(ties: &Ties, values: Option<Moments>, categories: &[f64]) -> Self {
        let categories = Categories::new(categories, ties);
        let nonzero = ((ties.nonzero.count + 0.5) / (ties.all.count + 1.0)).clamp(0.01, 0.99);
        match values.map(|values| (values, values.mean.hypot(values.sd()))).filter(|(_, level)| *level > 0.0) {
            Some((values, level)) => {
                let spread = if values.sd() > 0.0 { values.sd() } else { level };
                Self {
                    mean: values.mean,
                    level,
                    spread,
                    nonzero,
                    faint: FAINT_CONTINUOUS * spread * spread / nonzero,
                    categories,
                }
            }
            None => Self { mean: 0.0, level: 1.0, spread: 1.0, nonzero, faint: FAINT_DISCRETE, categories },
        }
    }

    pub fn variance(&self) -> f64 {
        self.spread * self.spread
    }
}
