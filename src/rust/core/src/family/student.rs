//! y = eta + σ t, where t has Student's distribution with ν degrees of freedom.

use super::gaussian::Gaussian;
use super::law::{Cell, Family, Law, Support, Total};
use crate::data::ties::{Ties, Units};
use crate::numeric::random::{Random, Variates};
use crate::numeric::real::Real;
use crate::parameters::block::{Block, Role};
use crate::parameters::distribution::Distribution;
use statrs::function::gamma::{digamma, ln_gamma};
use std::f64::consts::PI;

#[derive(Clone, Copy)]
pub struct Student {
    /// ν, and ν σ².
    freedom: f64,
    width: f64,
}

impl Student {
    /// `Family::complete` for `count` values.
    pub(super) fn complete_for(&self, total: &mut Total, count: f64) {
        let half = 0.5 * self.freedom;
        total.value += count * (ln_gamma(half + 0.5) - ln_gamma(half) - 0.5 * (PI * self.width).ln());
        total.sums[0] = 0.5 * (total.sums[0] - count);
        total.sums[1] = total.sums[0] + half * (count * (digamma(half + 0.5) - digamma(half)) - total.sums[1]);
    }
}

impl Family for Student {
    const SUPPORT: Support = Support::Real;
    const PARAMETERS: usize = 2;
    const FOR_MEANS: Option<&'static str> = Some("gaussian");

    /// The prior on ν is that of Juárez and Steel (2010).
    fn blocks(units: &Units) -> Vec<Block> {
        let freedom = Block::new("df", Role::Family, Distribution::Gamma { shape: 2.0, rate: 0.1 }).starting_at(5.0);
        [Gaussian::blocks(units), vec![freedom]].concat()
    }

    fn new(parameters: &[f64]) -> Self {
        Self { freedom: parameters[1], width: parameters[0] * parameters[1] }
    }

    #[inline(always)]
    fn cell<V: Real>(&self, y: V, eta: V) -> Cell<V> {
        let residual = y - eta;
        let scaled = residual * y.constant(1.0 / self.width);
        let excess = scaled.times_plus(residual, y.constant(1.0));
        let (log, score) = (excess.ln(), scaled * excess.recip() * y.constant(self.freedom + 1.0));
        let mut cell = Cell::new(log * y.constant(-0.5 * (self.freedom + 1.0)), score);
        (cell.sums[0], cell.sums[1]) = (residual * score, log);
        cell
    }

    fn complete(&self, total: &mut Total, ties: &Ties) {
        self.complete_for(total, ties.all.count);
    }
}

impl Law for Student {
    /// The centre, which is the mean if ν exceeds one.
    fn mean(&self, eta: f64) -> f64 {
        eta
    }

    fn information(&self, _eta: f64) -> f64 {
        self.freedom * (self.freedom + 1.0) / ((self.freedom + 3.0) * self.width)
    }

    fn draw(&self, eta: f64, random: &mut Random) -> f64 {
        eta + random.inverse_gamma(0.5 * self.freedom, 0.5 * self.width).sqrt() * random.normal()
    }

    fn link(&self, y: f64) -> f64 {
        y
    }
}
