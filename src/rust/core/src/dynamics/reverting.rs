//! A series that keeps returning to its home, which is its mean over time.
//!
//! Its time modes other than the constant are independent, with precision ((1 - ρ)² + ρ λ) / δ² where
//! the random walk has λ / δ². Away from its ends that is an AR(1) series, and ρ = 1 is the walk.

use crate::data::time::Time;
use crate::numeric::random::{Random, Variates};
use crate::numeric::{log_normal, mean, square};
use crate::parameters::block::{Block, Role};
use crate::parameters::distribution::Distribution;

#[derive(Clone, Copy)]
pub struct Reverting {
    /// ρ.
    pub persistence: f64,
    /// δ².
    pub variance: f64,
}

/// The precision of a mode with this stiffness when δ² is one.
fn mode_precision(persistence: f64, stiffness: f64) -> f64 {
    let [pull, step] = Reverting::weights(persistence);
    pull + step * stiffness
}

impl Reverting {
    /// The declaration of ρ.
    pub fn persistence_block(name: &'static str) -> Block {
        Block::new(name, Role::Dynamics, Distribution::Uniform).starting_at(0.7)
    }

    /// The weights in the precision, when δ² is one, of a series' distances from its home and of its steps.
    #[inline(always)]
    pub fn weights(persistence: f64) -> [f64; 2] {
        [square(1.0 - persistence), persistence]
    }

    /// That precision between two series.
    #[inline]
    pub fn product(self, time: &Time, first: &[f64], second: &[f64]) -> f64 {
        let ([pull, step], home) = (Self::weights(self.persistence), mean(first.iter().copied()));
        let away: f64 = first.iter().zip(second).map(|(x, y)| (x - home) * (y - second[0])).sum();
        let steps =
            time.gaps.iter().enumerate().map(|(t, gap)| (first[t + 1] - first[t]) * (second[t + 1] - second[t]) / gap);
        pull * away + step * steps.sum::<f64>()
    }

    pub fn mode_variance(self, time: &Time, mode: usize) -> f64 {
        self.variance / mode_precision(self.persistence, time.stiffness[mode])
    }

    /// The sum of the modes' log precisions when δ² is one.
    pub fn log_determinant(time: &Time, persistence: f64) -> f64 {
        time.stiffness[1..].iter().map(|stiffness| mode_precision(persistence, *stiffness).ln()).sum()
    }

    /// Its derivative in logit ρ.
    pub fn determinant_slope(time: &Time, persistence: f64) -> f64 {
        let slope = |stiffness: &f64| (stiffness - 2.0 * (1.0 - persistence)) / mode_precision(persistence, *stiffness);
        persistence * (1.0 - persistence) * time.stiffness[1..].iter().map(slope).sum::<f64>()
    }

    /// Of a series, given its home, less half the `log_determinant`.
    pub fn log_kernel(self, time: &Time, series: &[f64]) -> f64 {
        log_normal(self.product(time, series, series), time.gaps.len() as f64, self.variance)
    }

    pub fn draw(self, time: &Time, home: f64, random: &mut Random) -> Vec<f64> {
        let mut series = vec![home; time.count()];
        time.add_modes((1..time.count()).map(|k| self.mode_variance(time, k).sqrt() * random.normal()), &mut series);
        series
    }

    /// The value one `gap` after `before`.
    pub fn draw_step(self, before: f64, home: f64, gap: f64, random: &mut Random) -> f64 {
        let (rho, kept) = (self.persistence, self.persistence.powf(gap));
        let steps = if rho < 1.0 - 1e-9 { (1.0 - kept * kept) / (1.0 - rho * rho) } else { gap };
        super::walk::draw_step(home + kept * (before - home), self.variance, steps, random)
    }
}
