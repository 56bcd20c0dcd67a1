//! y ~ N(eta, σ²): the paper's family.

use super::law::{Cell, Family, Law, Support, Total};
use crate::data::ties::{Ties, Units};
use crate::numeric::log_normal;
use crate::numeric::random::{Random, Variates};
use crate::numeric::real::Real;
use crate::parameters::block::{Block, Role};
use crate::parameters::distribution::Distribution;

#[derive(Clone, Copy)]
pub struct Gaussian {
    precision: f64,
}

impl Gaussian {
    /// `Family::complete` for `count` normal values.
    pub(super) fn complete_for(&self, total: &mut Total, count: f64, ties: &Ties) {
        total.value += log_normal(ties.merged_squares, count, 1.0 / self.precision);
        total.sums[0] = 0.5 * (total.sums[0] + ties.merged_squares * self.precision - count);
    }
}

impl Family for Gaussian {
    const SUPPORT: Support = Support::Real;
    const PARAMETERS: usize = 1;

    /// The prior is the paper's 1 / σ², cut off far below the data's precision so that it is proper at zero.
    fn blocks(units: &Units) -> Vec<Block> {
        let prior = Distribution::inverse_gamma(0.0, 1e-10 * units.variance());
        vec![Block::new("dispersion", Role::Family, prior).starting_at(0.5 * units.variance())]
    }

    fn new(parameters: &[f64]) -> Self {
        Self { precision: 1.0 / parameters[0] }
    }

    #[inline(always)]
    fn cell<V: Real>(&self, y: V, eta: V) -> Cell<V> {
        let residual = y - eta;
        let score = residual * y.constant(self.precision);
        let mut cell = Cell::new(residual * residual * y.constant(-0.5 * self.precision), score);
        cell.sums[0] = residual * score;
        cell
    }

    fn complete(&self, total: &mut Total, ties: &Ties) {
        self.complete_for(total, ties.all.count, ties);
    }
}

impl Law for Gaussian {
    fn mean(&self, eta: f64) -> f64 {
        eta
    }

    fn information(&self, _eta: f64) -> f64 {
        self.precision
    }

    fn draw(&self, eta: f64, random: &mut Random) -> f64 {
        eta + random.normal() / self.precision.sqrt()
    }

    fn link(&self, y: f64) -> f64 {
        y
    }
}
