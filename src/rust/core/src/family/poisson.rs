//! y ~ Poisson with mean exp(eta).

use super::law::{Cell, Family, Law, Support, Total};
use crate::data::ties::Ties;
use crate::numeric::random::{Random, Variates};
use crate::numeric::real::Real;

#[derive(Clone, Copy)]
pub struct Poisson;

impl Family for Poisson {
    const SUPPORT: Support = Support::Count;

    fn new(_parameters: &[f64]) -> Self {
        Self
    }

    #[inline(always)]
    fn cell<V: Real>(&self, y: V, eta: V) -> Cell<V> {
        let mean = eta.exp();
        Cell::new(y * eta - mean, y - mean)
    }

    fn complete(&self, total: &mut Total, ties: &Ties) {
        total.value -= ties.log_factorials;
    }
}

impl Law for Poisson {
    fn mean(&self, eta: f64) -> f64 {
        eta.exp()
    }

    fn information(&self, eta: f64) -> f64 {
        eta.exp()
    }

    fn draw(&self, eta: f64, random: &mut Random) -> f64 {
        random.poisson(eta.exp())
    }

    fn link(&self, y: f64) -> f64 {
        y.max(0.01).ln()
    }
}
