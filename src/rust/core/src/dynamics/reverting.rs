//! A series that keeps returning to its home, which is its mean over time.
//!
//! Its time modes other than the constant are independent, with precision ((1 - ρ)² + ρ λ) / δ² where
//! the random walk has λ / δ². Away from its ends that is an AR(1) series, and ρ = 1 is the walk.

use crate::data::time::Time;
use crate::numeric::line::{add_scaled, dot};
use crate::numeric::random::{Random, Variates};
use crate::numeric::{log_normal, square};

#[derive(Clone, Copy)]
pub struct Reverting {
    /// ρ.
    pub persistence: f64,
    /// δ².
    pub variance: f64,
}

/// The precision of a mode with this stiffness when δ² is one, and the derivative of its logarithm in logit ρ.
#[inline(always)]
pub fn mode_precision(persistence: f64, stiffness: f64) -> (f64, f64) {
    let (lost, precision) = (1.0 - persistence, square(1.0 - persistence) + persistence * stiffness);
    (precision, (stiffness - 2.0 * lost) * persistence * lost / precision)
}

impl Reverting {
    pub fn mode_variance(self, time: &Time, mode: usize) -> f64 {
        self.variance / mode_precision(self.persistence, time.stiffness[mode]).0
    }

    /// Of a series, given its home.
    pub fn log_density(self, time: &Time, series: &[f64]) -> f64 {
        (1..time.count()).map(|k| log_normal(square(dot(time.mode(k), series)), 1.0, self.mode_variance(time, k))).sum()
    }

    pub fn draw(self, time: &Time, home: f64, random: &mut Random) -> Vec<f64> {
        let mut series = vec![home; time.count()];
        (1..time.count())
            .for_each(|k| add_scaled(&mut series, self.mode_variance(time, k).sqrt() * random.normal(), time.mode(k)));
        series
    }

    /// The value one `gap` after `before`.
    pub fn draw_step(self, before: f64, home: f64, gap: f64, random: &mut Random) -> f64 {
        let (rho, kept) = (self.persistence, self.persistence.powf(gap));
        let steps = if rho < 1.0 - 1e-9 { (1.0 - kept * kept) / (1.0 - rho * rho) } else { gap };
        super::walk::draw_step(home + kept * (before - home), self.variance, steps, random)
    }
}
