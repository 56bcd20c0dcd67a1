//! Zero, or else a Poisson count with rate exp(eta) that is known to be positive.

use super::hurdle::{Hurdle, hurdle_blocks};
use super::law::{Cell, Family, Law, Support, Total};
use super::poisson::Poisson;
use crate::data::ties::{Ties, Units};
use crate::numeric::random::{Random, Variates};
use crate::numeric::real::{INVERSE_FACTORIALS, Real, polynomial};
use crate::parameters::block::Block;

pub type HurdlePoisson = Hurdle<PositivePoisson>;

#[derive(Clone, Copy)]
pub struct PositivePoisson;

/// (1 - exp(-rate)) / rate, the reciprocal of the mean; by its series where the difference cancels.
#[inline(always)]
fn inverse_mean<V: Real>(rate: V) -> V {
    let direct = (rate.constant(1.0) - (-rate).exp()) * rate.recip();
    (rate - rate.constant(0.125)).if_positive(direct, polynomial(-rate, &INVERSE_FACTORIALS[1..9]))
}

impl Family for HurdlePoisson {
    const SUPPORT: Support = Support::Count;
    const PARAMETERS: usize = 2;
    const HURDLE: bool = true;

    fn blocks(units: &Units) -> Vec<Block> {
        hurdle_blocks(units)
    }

    fn new(parameters: &[f64]) -> Self {
        Self::over(PositivePoisson, parameters)
    }

    #[inline(always)]
    fn cell<V: Real>(&self, y: V, eta: V) -> Cell<V> {
        let rate = eta.exp();
        let inverse = inverse_mean(rate);
        let positive = Cell::new((y - y.constant(1.0)) * eta - rate - inverse.ln(), y - inverse.recip());
        self.join(y, eta, positive, 0)
    }

    fn complete(&self, total: &mut Total, ties: &Ties) {
        Poisson.complete(total, ties);
    }
}

impl Law for PositivePoisson {
    fn mean(&self, eta: f64) -> f64 {
        1.0 / inverse_mean(eta.exp())
    }

    fn information(&self, eta: f64) -> f64 {
        let mean = self.mean(eta);
        (mean * (1.0 + eta.exp() - mean)).max(0.0)
    }

    /// The first event's time given that there is one, then a Poisson count for the time left.
    fn draw(&self, eta: f64, random: &mut Random) -> f64 {
        let rate = eta.exp();
        let used = -(random.uniform() * (-rate).exp_m1()).ln_1p();
        1.0 + random.poisson((rate - used).max(0.0))
    }

    fn link(&self, y: f64) -> f64 {
        Poisson.link(y)
    }
}
