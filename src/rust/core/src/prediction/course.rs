//! One tie drawn time after time, with whatever memory the model gives it.

use crate::data::ties::Ties;
use crate::dependence::kalman::{Carry, Kalman};
use crate::dependence::latent::Memory;
use crate::dependence::ordered::SURPRISE_PER_SCORE;
use crate::dependence::series::Series;
use crate::dependence::surprise::{Level, Surprise};
use crate::family::gaussian::Gaussian;
use crate::family::hurdle_gaussian::HurdleGaussian;
use crate::family::hurdle_student::HurdleStudent;
use crate::family::law::{Density, Family, Support};
use crate::family::student::Student;
use crate::likelihood::pairs::Predictions;
use crate::model::assembly::Model;
use crate::numeric::logistic;
use crate::numeric::random::Random;
use rand_distr::{Binomial, Distribution};

/// A tie's past, as far as its next value depends on it.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    draw: &'a Predictions<'a>,
    kalman: Option<Kalman<'a>>,
    surprise: Option<Surprise<'a>>,
    /// The intercept and the slope, if the surprises are those of a hurdle.
    hurdle: Option<[f64; 2]>,
    carry: Carry<f64>,
    level: Level<f64>,
    previous: f64,
    time: usize,
}

impl<'a> Course<'a> {
    #[inline]
    pub fn new(draw: &'a Predictions<'a>) -> Self {
        let memory = draw.memory.as_ref();
        Self {
            draw,
            kalman: memory.and_then(Memory::kalman),
            surprise: memory.and_then(Memory::surprise),
            hurdle: memory.and_then(Memory::two_part).map(|both| both.hurdle),
            carry: Kalman::start(0.0),
            level: [0.0; 2],
            previous: f64::NAN,
            time: 0,
        }
    }

    /// The previous tie's part of eta, given that tie.
    #[inline]
    fn lag_term(&self, previous: f64) -> f64 {
        let Model { lag, covariates, .. } = self.draw.model;
        lag.map_or(0.0, |lag| {
            self.draw.coefficients[lag.covariate] * covariates[lag.covariate].centred(lag.predictor(previous))
        })
    }

    /// Applies `read` to the next value's law and its argument. `eta` leaves out all memory.
    #[inline]
    pub fn with_law<T>(&self, eta: f64, read: impl FnOnce(&dyn Density, f64) -> T) -> T {
        let level = self.level[0] + self.level[1];
        let Some(kalman) = &self.kalman else {
            return read(&*self.draw.law, eta + level + self.lag_term(self.previous));
        };
        // A hurdle's log-odds go by its own memory alone.
        let (centre, odds) =
            (eta + self.carry.mean, self.hurdle.map(|[intercept, slope]| intercept + slope * eta + level));
        match (kalman.next(&self.carry), odds) {
            ((variance, None), None) => read(&Gaussian::new(&[variance]), centre),
            ((variance, Some(freedom)), None) => read(&Student::new(&[variance, freedom]), centre),
            ((variance, None), Some(odds)) => read(&HurdleGaussian::new(&[variance, odds, 0.0]), centre),
            ((variance, Some(freedom)), Some(odds)) => {
                read(&HurdleStudent::new(&[variance, freedom, odds, 0.0]), centre)
            }
        }
    }

    /// A continuous tie's next mean, its variance before any volatility, and the degrees of freedom of that.
    pub fn error(&self, eta: f64) -> (f64, f64, Option<f64>) {
        let Some(kalman) = self.kalman else { return (eta, self.draw.law.information(eta).recip(), None) };
        let variance = Kalman { freedom: None, ..kalman }.next(&self.carry).0;
        (eta + self.carry.mean, variance, kalman.freedom.filter(|_| self.carry.seen > 0.0))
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

    /// The centre of the next value's law, or zero if a hurdle is more likely than not to stop it.
    pub fn typical(&self, eta: f64, trials: f64) -> f64 {
        self.with_law(eta, |law, eta| {
            let cleared = law.clears_hurdle(eta);
            if cleared > 0.5 { trials * law.mean(eta) / cleared } else { 0.0 }
        })
    }

    pub fn log_density(&self, tie: &Ties, eta: f64) -> f64 {
        self.with_law(eta, |law, eta| law.log_density(tie, eta))
    }

    /// Those of its terms that the earlier values can change.
    #[inline]
    pub fn terms_in_past(&self, y: f64, trials: f64, eta: f64) -> f64 {
        if self.kalman.is_some() {
            return self.log_density(&Ties::alone(y, 1.0, false), eta);
        }
        trials * self.with_law(eta, |law, eta| law.terms_in_eta(y / trials, eta))
    }

    /// Moves past a value, which may be unobserved.
    #[inline]
    pub fn observe(&mut self, y: f64, trials: f64, eta: f64) {
        let support = self.draw.model.design.family.support();
        if let Some(surprise) = self.surprise.filter(|_| support == Support::Ordered) {
            let score = self.draw.law.score(y, eta + self.level[0] + self.level[1]);
            surprise.take_in(self.time, y, [SURPRISE_PER_SCORE * score, 0.0, 0.0], &mut self.level);
        } else if let Some(surprise) = &self.surprise {
            let (outcome, eta) = self.hurdle.map_or((y / trials, eta), |[intercept, slope]| {
                (0.0 * y + f64::from(y != 0.0), intercept + slope * eta)
            });
            let (eta, binary) = (eta + self.level[0] + self.level[1], support != Support::Count);
            surprise.update(self.time, outcome, eta, binary.then(|| logistic(eta)), &mut self.level);
        }
        if let Some(kalman) = &self.kalman {
            kalman.forward(
                self.time,
                if self.hurdle.is_some() && y == 0.0 { f64::NAN } else { y },
                None,
                eta,
                &mut self.carry,
            );
        }
        self.previous = if y.is_nan() { self.previous } else { y };
        self.time += 1;
    }
}
