//! P(y = 1) = logistic(eta). A binomial tie is the share of successes in its trials, weighted by their number.

use super::law::{Cell, Family, Law, Support, Total};
use crate::data::ties::Ties;
use crate::numeric::random::{Random, Variates};
use crate::numeric::real::Real;
use crate::numeric::{logistic, logit};

#[derive(Clone, Copy)]
pub struct Bernoulli;

/// logistic(x) and log(1 + exp(x)), from one exponential that cannot overflow.
#[inline(always)]
pub(super) fn logistic_and_softplus<V: Real>(x: V) -> (V, V) {
    let (zero, one) = (x.constant(0.0), x.constant(1.0));
    let small = (-x.abs()).exp();
    (x.if_positive(one, small) * (one + small).recip(), x.if_positive(x, zero) + (one + small).ln())
}

impl Family for Bernoulli {
    const SUPPORT: Support = Support::Binary;

    fn new(_parameters: &[f64]) -> Self {
        Self
    }

    #[inline(always)]
    fn cell<V: Real>(&self, y: V, eta: V) -> Cell<V> {
        let (chance, softplus) = logistic_and_softplus(eta);
        Cell::new(y * eta - softplus, y - chance)
    }

    fn complete(&self, total: &mut Total, ties: &Ties) {
        total.value += ties.log_arrangements;
    }
}

impl Law for Bernoulli {
    fn mean(&self, eta: f64) -> f64 {
        logistic(eta)
    }

    fn information(&self, eta: f64) -> f64 {
        let chance = logistic(eta);
        chance * (1.0 - chance)
    }

    fn draw(&self, eta: f64, random: &mut Random) -> f64 {
        f64::from(random.uniform() < logistic(eta))
    }

    fn link(&self, y: f64) -> f64 {
        logit(y.clamp(0.01, 0.9))
    }
}
