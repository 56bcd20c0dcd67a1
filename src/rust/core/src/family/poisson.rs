//! y ~ Poisson with mean exp(eta).

use super::law::{Cell, Family, Law, Support, Total};
use crate::data::ties::Ties;
use crate::numeric::random::Random;
use crate::numeric::real::Real;
use rand_distr::Distribution;

#[derive(Clone, Copy)]
pub struct Poisson;

/// A Poisson draw. A mean too small or too large for `rand_distr` is its own draw.
pub(super) fn draw_count(mean: f64, random: &mut Random) -> f64 {
    rand_distr::Poisson::new(mean).map_or(mean.round(), |law| law.sample(random).max(0.0))
}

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
        draw_count(eta.exp(), random)
    }

    fn link(&self, y: f64) -> f64 {
        y.max(0.01).ln()
    }
}
