//! One tie drawn time after time, with whatever memory the model gives it.

use crate::family::gaussian::Gaussian;
use crate::family::memory::Memory;
use crate::family::series::{Carry, Series};
use crate::family::ties::Ties;
use crate::family::{Density, Family};
use crate::likelihood::pairs::Predictions;
use crate::model::Model;
use crate::numeric::random::Random;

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
        let last = covariates.last().zip(self.draw.state.coefficients.last());
        lag.as_ref()
            .zip(last)
            .map_or(0.0, |(lag, (covariate, coefficient))| coefficient * covariate.centred(lag.predictor(previous)))
    }

    /// Applies `read` to the next value's law and its argument. `eta` leaves out the previous tie.
    #[inline]
    fn with_law<T>(&self, eta: f64, read: impl FnOnce(&dyn Density, f64) -> T) -> T {
        match &self.memory {
            Some(memory) => {
                let (mean, variance) = memory.expected(&self.carry);
                read(&Gaussian::new(&[variance + memory.noise], 1.0), eta + mean)
            }
            None => read(&*self.draw.law, eta + self.lag_term(self.previous)),
        }
    }

    /// The next value's mean, and a draw of it.
    #[inline]
    pub fn mean_and_draw(&self, eta: f64, random: &mut Random) -> (f64, f64) {
        self.with_law(eta, |law, eta| (law.mean(eta), law.draw(eta, random)))
    }

    pub fn log_density(&self, y: f64, eta: f64, alone: &Ties) -> f64 {
        self.with_law(eta, |law, eta| law.log_density(y, eta, alone))
    }

    /// Moves past a value, which may be unobserved. Times after the last are one usual gap apart.
    #[inline]
    pub fn observe(&mut self, y: f64, eta: f64) {
        if let Some(memory) = &self.memory {
            memory.forward(self.time, y, eta, &mut self.carry);
        }
        self.previous = if y.is_nan() { self.previous } else { y };
        self.time = (self.time + 1).min(self.draw.model.design.times() - 1);
    }
}
