//! What a family must provide.

use crate::data::ties::{Ties, Units};
use crate::numeric::random::Random;
use crate::numeric::real::Real;
use crate::parameters::block::Block;

/// The most parameters that a family and its dependence have together.
pub const MOST_PARAMETERS: usize = 13;

/// An array of an expression for each index of a cell's sums. It is written out, since a loop would keep the sums
/// in memory, and the compiler could not drop those that a family lacks.
macro_rules! each_sum {
    ($k:ident => $body:expr) => {
        each_sum!($k, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12)
    };
    ($k:ident, $body:expr, $($index:literal)*) => {
        [$({ let $k: usize = $index; $body }),*]
    };
}
pub(crate) use each_sum;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Support {
    /// Eta is in the ties' own units, and a tie's law depends on their difference.
    Real,
    Binary,
    Count,
    /// A few categories, which the `Units` list.
    Ordered,
}

/// One tie's part of the log-likelihood and its derivatives. The compiler drops what a pass ignores.
#[derive(Clone, Copy)]
pub struct Cell<V> {
    pub value: V,
    /// The derivative in eta.
    pub score: V,
    /// What `Family::complete` needs, summed over ties, for the derivatives in the parameters.
    pub sums: [V; MOST_PARAMETERS],
}

impl<V: Real> Cell<V> {
    #[inline(always)]
    pub fn new(value: V, score: V) -> Self {
        Self { value, score, sums: each_sum!(_k => value.constant(0.0)) }
    }

    /// With these sums from the `first` on.
    #[inline(always)]
    pub fn with_sums<const N: usize>(self, first: usize, sums: [V; N]) -> Self {
        Self { sums: each_sum!(k => if k >= first && k - first < N { sums[k - first] } else { self.sums[k] }), ..self }
    }

    /// With the `other`'s value and sums added.
    #[inline(always)]
    pub fn plus(self, other: &Self) -> Self {
        Self { value: self.value + other.value, sums: each_sum!(k => self.sums[k] + other.sums[k]), ..self }
    }

    /// The cell of `weight` such ties.
    #[inline(always)]
    pub fn weighted(self, weight: V) -> Self {
        Self { value: self.value * weight, score: self.score * weight, sums: each_sum!(k => self.sums[k] * weight) }
    }

    /// Nothing where `y` is unobserved.
    #[inline(always)]
    pub fn if_observed(self, y: V) -> Self {
        let sums = each_sum!(k => y.if_observed(self.sums[k]));
        Self { value: y.if_observed(self.value), score: y.if_observed(self.score), sums }
    }
}

/// The log-likelihood and its derivatives in the family's unconstrained parameters.
#[derive(Clone, Copy, Debug, Default)]
pub struct Total {
    pub value: f64,
    pub sums: [f64; MOST_PARAMETERS],
}

/// What is read from a family one tie, of one trial, at a time.
pub trait Law: Send + Sync {
    fn mean(&self, eta: f64) -> f64;
    /// The Fisher information on eta.
    fn information(&self, eta: f64) -> f64;
    fn draw(&self, eta: f64, random: &mut Random) -> f64;
    /// A rough eta for ties whose mean is `y`, finite for every possible `y`. Only starts use it.
    fn link(&self, y: f64) -> f64;

    /// Replaces each eta by its mean.
    fn means(&self, etas: &mut [f64]) {
        etas.iter_mut().for_each(|eta| *eta = self.mean(*eta));
    }

    /// The chance that a tie clears the hurdle, in a family that has one.
    fn clears_hurdle(&self, _eta: f64) -> f64 {
        1.0
    }
}

pub trait Family: Law + Copy {
    const SUPPORT: Support;
    /// The greatest length of `blocks`.
    const PARAMETERS: usize = 0;
    /// Whether zero has a mass of its own.
    const HURDLE: bool = false;
    /// If the score is not linear in y: a family whose score is, with some of these parameters.
    const FOR_MEANS: Option<&'static str> = None;

    /// The parameters besides eta.
    fn blocks(_units: &Units) -> Vec<Block> {
        Vec::new()
    }

    /// `parameters` follow `blocks`.
    fn new(parameters: &[f64]) -> Self;
    /// The same, for a family that needs more than its parameters.
    fn in_units(parameters: &[f64], _units: &Units) -> Self {
        Self::new(parameters)
    }

    /// The terms that involve eta.
    fn cell<V: Real>(&self, y: V, eta: V) -> Cell<V>;
    /// Adds the terms that do not, and turns the summed cells into derivatives.
    fn complete(&self, total: &mut Total, ties: &Ties);
}

/// A law with its whole density.
pub trait Density: Law {
    /// Of the tie that `Ties::alone` has summarised.
    fn log_density(&self, tie: &Ties, eta: f64) -> f64;
    /// Those of one trial's log density.
    fn terms_in_eta(&self, y: f64, eta: f64) -> f64;
    /// Their derivative.
    fn score(&self, y: f64, eta: f64) -> f64;
}

impl<F: Family> Density for F {
    fn log_density(&self, tie: &Ties, eta: f64) -> f64 {
        let mut total = Total { value: tie.trials * self.cell(tie.all.mean, eta).value, ..Total::default() };
        self.complete(&mut total, tie);
        total.value
    }

    fn terms_in_eta(&self, y: f64, eta: f64) -> f64 {
        self.cell(y, eta).value
    }

    fn score(&self, y: f64, eta: f64) -> f64 {
        self.cell(y, eta).score
    }
}
