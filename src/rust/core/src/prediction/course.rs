//! One tie drawn time after time, with whatever memory the model gives it.

use crate::data::ties::Ties;
use crate::dependence::kalman::Memory;
use crate::dependence::series::{Carry, Series};
use crate::family::gaussian::Gaussian;
use crate::family::law::{Density, Family};
use crate::likelihood::pairs::Predictions;
use crate::model::assembly::Model;
use crate::numeric::random::Random;
use rand_distr::{Binomial, Distribution};

/// A tie's past, as far as its next value depends on it.
pub struct Course<'a> {
    draw: &'a Predictions<'a>,
    memory: Option<Memory<'a>>,
    carry: Carry<f64>,
    previous: f64,
    time: usize,
}

impl<'a> Course<'a> {
    #[inline]
    pub fn new(draw: &'a Predictions<'a>) -> Self {
        Self { draw, memory: draw.memory(), carry: [0.0; 2], previous: f64::NAN, time: 0 }
    }

    /// The previous tie's part of eta, given that tie.
    #[inline]
    pub fn lag_term(&self, previous: f64) -> f64 {
        let Model { lag, covariates, .. } = self.draw.model;
        lag.map_or(0.0, |lag| {
            self.draw.coefficients[lag.covariate] * covariates[lag.covariate].centred(lag.predictor(previous))
        })
    }

    /// Applies `read` to the next value's law and its argument. `eta` leaves out the previous tie.
    #[inline]
    fn with_law<T>(&self, eta: f64, read: impl FnOnce(&dyn Density, f64) -> T) -> T {
        match &self.memory {
            Some(memory) => {
                let (mean, variance) = memory.expected(&self.carry);
                read(&Gaussian::new(&[variance + memory.noise]), eta + mean)
            }
            None => read(&*self.draw.law, eta + self.lag_term(self.previous)),
        }
    }

    /// The next value's mean, and a draw of it.
    #[inline]
    pub fn mean_and_draw(&self, eta: f64, trials: f64, random: &mut Random) -> (f64, f64) {
        self.with_law(eta, |law, eta| {
            let mean = law.mean(eta);
            if trials == 1.0 {
                return (mean, law.draw(eta, random));
            }
            (trials * mean, Binomial::new(trials as u64, mean).map_or(f64::NAN, |law| law.sample(random) as f64))
        })
    }

    pub fn log_density(&self, tie: &Ties, eta: f64) -> f64 {
        self.with_law(eta, |law, eta| law.log_density(tie, eta))
    }

    /// Moves past a value, which may be unobserved.
    #[inline]
    pub fn observe(&mut self, y: f64, eta: f64) {
        if let Some(memory) = &self.memory {
            memory.forward(self.time, y, eta, &mut self.carry);
        }
        self.previous = if y.is_nan() { self.previous } else { y };
        self.time += 1;
    }
}
