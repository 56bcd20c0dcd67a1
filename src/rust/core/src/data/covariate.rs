//! A known value of each tie that enters eta, centred over the observed ties.

use super::network::Network;
use crate::numeric::Moments;

#[derive(Clone)]
pub struct Covariate {
    pub label: String,
    /// In the user's units, for one time or for all.
    pub values: Network,
    /// Whether it enters as it is, with no coefficient to estimate.
    pub is_offset: bool,
    pub centre: f64,
    pub spread: f64,
}

impl Covariate {
    /// One with a coefficient. It is yet to be centred.
    pub fn new(label: &str, values: Network) -> Self {
        Self { label: label.into(), values, is_offset: false, centre: 0.0, spread: 1.0 }
    }

    pub fn centre_over(&mut self, ties: &Network) {
        let source = &self.values;
        let used = ties
            .pairs(true)
            .flat_map(|(i, j)| ties.timed(i, j).map(move |(t, y)| if y.is_nan() { y } else { source.at(i, j, t) }));
        let moments = Moments::of(used);
        self.centre = if moments.count > 0.0 { moments.mean } else { 0.0 };
        self.spread = if moments.sd() > 0.0 { moments.sd() } else { 1.0 };
    }

    /// The centred value; zero where there is none.
    #[inline]
    pub fn at(&self, sender: usize, receiver: usize, time: usize) -> f64 {
        self.centred(self.values.at(sender, receiver, time))
    }

    #[inline]
    pub fn centred(&self, value: f64) -> f64 {
        if value.is_nan() { 0.0 } else { value - self.centre }
    }
}

/// The part of a tie's eta that is known.
pub fn offset(covariates: &[Covariate], sender: usize, receiver: usize, time: usize) -> f64 {
    covariates.iter().filter(|own| own.is_offset).map(|own| own.centre + own.at(sender, receiver, time)).sum()
}
