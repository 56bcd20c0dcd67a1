//! y successes in a fixed number of trials, each with chance logistic(eta).

use super::bernoulli::{Bernoulli, logistic_and_softplus};
use super::ties::Ties;
use super::{Cell, Family, Law, Total};
use crate::numeric::random::Random;
use crate::numeric::real::Real;
use rand_distr::Distribution;
use statrs::function::factorial::ln_binomial;

#[derive(Clone, Copy)]
pub struct Binomial {
    trials: f64,
}

impl Family for Binomial {
    fn new(_parameters: &[f64], trials: f64) -> Self {
        Self { trials }
    }

    #[inline(always)]
    fn cell<V: Real>(&self, y: V, eta: V) -> Cell<V> {
        let (chance, softplus) = logistic_and_softplus(eta);
        let trials = y.constant(self.trials);
        Cell::new(y * eta - trials * softplus, y - trials * chance)
    }

    fn complete(&self, total: &mut Total, ties: &Ties) {
        total.value += ties.sum_over_counts(|y| ln_binomial(self.trials as u64, y as u64));
    }
}

impl Law for Binomial {
    fn mean(&self, eta: f64) -> f64 {
        self.trials * Bernoulli.mean(eta)
    }

    fn information(&self, eta: f64) -> f64 {
        self.trials * Bernoulli.information(eta)
    }

    fn draw(&self, eta: f64, random: &mut Random) -> f64 {
        rand_distr::Binomial::new(self.trials as u64, Bernoulli.mean(eta))
            .map_or(f64::NAN, |law| law.sample(random) as f64)
    }

    fn link(&self, y: f64) -> f64 {
        Bernoulli.link(y / self.trials)
    }
}
