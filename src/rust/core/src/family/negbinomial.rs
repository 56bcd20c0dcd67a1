//! Counts with mean μ = exp(eta) and variance μ + φ μ².

use super::bernoulli::logistic_and_softplus;
use super::law::{Cell, Family, Law, Support, Total};
use super::poisson::Poisson;
use crate::data::ties::{Ties, Units};
use crate::numeric::random::{Random, Variates};
use crate::numeric::real::Real;
use crate::parameters::block::{Block, Role};
use crate::parameters::distribution::Distribution;
use statrs::function::gamma::{digamma, ln_gamma};

#[derive(Clone, Copy)]
pub struct NegBinomial {
    /// 1 / φ.
    size: f64,
    log_size: f64,
}

impl Family for NegBinomial {
    const SUPPORT: Support = Support::Count;
    const PARAMETERS: usize = 1;

    /// The prior on the size, 1 / φ, is exponential with mean 20.
    fn blocks(_units: &Units) -> Vec<Block> {
        vec![Block::new("dispersion", Role::Family, Distribution::inverse_gamma(1.0, 0.05)).starting_at(0.5)]
    }

    fn new(parameters: &[f64]) -> Self {
        Self { size: 1.0 / parameters[0], log_size: -parameters[0].ln() }
    }

    #[inline(always)]
    fn cell<V: Real>(&self, y: V, eta: V) -> Cell<V> {
        let (size, odds) = (y.constant(self.size), eta - y.constant(self.log_size));
        let (chance, softplus) = logistic_and_softplus(odds);
        let mut cell = Cell::new(y * odds - (y + size) * softplus, y - (y + size) * chance);
        cell.sums[0] = size.times_plus(softplus, cell.score);
        cell
    }

    fn complete(&self, total: &mut Total, ties: &Ties) {
        let (size, count) = (self.size, ties.nonzero.count);
        total.value += ties.sum_over_counts(|y| ln_gamma(y + size)) - count * ln_gamma(size) - ties.log_factorials;
        total.sums[0] -= size * (ties.sum_over_counts(|y| digamma(y + size)) - count * digamma(size));
    }
}

impl Law for NegBinomial {
    fn mean(&self, eta: f64) -> f64 {
        eta.exp()
    }

    fn information(&self, eta: f64) -> f64 {
        1.0 / ((-eta).exp() + 1.0 / self.size)
    }

    fn draw(&self, eta: f64, random: &mut Random) -> f64 {
        let mean = eta.exp() * random.gamma(self.size) / self.size;
        random.poisson(mean)
    }

    fn link(&self, y: f64) -> f64 {
        Poisson.link(y)
    }
}
