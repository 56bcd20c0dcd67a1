//! Gaussian ties whose errors persist: a stationary AR(1) series plus white noise, by a Kalman filter.
//!
//! The backward pass is the disturbance smoother of Koopman and Shephard (1992), which gives the
//! score in eta and in the three parameters.

use super::series::{Carry, Note, Series};
use crate::data::ties::Ties;
use crate::family::law::{Cell, Total};
use crate::numeric::log_normal;
use crate::numeric::real::Real;
use crate::parameters::block::{Block, Role};
use crate::parameters::distribution::Distribution;

/// What the persistent error keeps of itself from one time to the next.
#[derive(Clone, Copy)]
pub struct Decay {
    /// ρ to the power of the gap.
    pub kept: f64,
    /// Its derivative in logit ρ.
    slope: f64,
}

#[derive(Clone, Copy)]
pub struct Memory<'a> {
    /// σ² w.
    pub persistent: f64,
    /// σ² (1 - w).
    pub noise: f64,
    pub decay: &'a [Decay],
}

impl<'a> Memory<'a> {
    /// The parameters after σ²: ρ, the lag-1 correlation of an error's persistent part, and w, that part's share
    /// of its variance.
    pub fn blocks() -> Vec<Block> {
        ["memory.rho", "memory.share"]
            .map(|name| Block::new(name, Role::Family, Distribution::Uniform).starting_at(0.5))
            .into()
    }

    /// The decay over each of `gaps`, and then over one usual gap.
    pub fn decay(parameters: &[f64], gaps: &[f64]) -> Vec<Decay> {
        let rho = parameters[1];
        let over = |gap: &f64| {
            let kept = rho.powf(*gap);
            Decay { kept, slope: gap * kept * (1.0 - rho) }
        };
        gaps.iter().chain(&[1.0]).map(over).collect()
    }

    pub fn new(parameters: &[f64], decay: &'a [Decay]) -> Self {
        let (variance, share) = (parameters[0], parameters[2]);
        Self { persistent: variance * share, noise: variance * (1.0 - share), decay }
    }

    /// The mean and variance of the persistent error at the time that `carry` has reached.
    pub fn expected(&self, carry: &Carry<f64>) -> (f64, f64) {
        (carry[0], (self.persistent + carry[1]).max(0.0))
    }
}

impl Series for Memory<'_> {
    const SERIAL: bool = true;
    const SUMS: usize = 3;

    /// Carries the error's predicted mean, and its predicted variance less the stationary one.
    #[inline(always)]
    fn forward<V: Real>(&self, time: usize, y: V, eta: V, carry: &mut Carry<V>) -> Note<V> {
        let [predicted, excess] = *carry;
        let variance = excess + y.constant(self.persistent);
        let innovation = y.if_observed(y - eta - predicted);
        let precision = y.if_observed((variance + y.constant(self.noise)).recip());
        let gain = variance * precision;
        let (updated, excess) = (gain.times_plus(innovation, predicted), excess - gain * variance);
        let kept = y.constant(self.decay[time].kept);
        *carry = [kept * updated, kept * kept * excess];
        [innovation, precision, gain, updated, excess]
    }

    /// Carries the later times' score for the predicted mean, and that score's variance.
    #[inline(always)]
    fn backward<V: Real>(&self, time: usize, y: V, _eta: V, note: &Note<V>, carry: &mut Carry<V>) -> Cell<V> {
        let [innovation, precision, gain, updated, excess] = *note;
        let [later, information] = *carry;
        let (one, kept) = (y.constant(1.0), y.constant(self.decay[time].kept));
        let by_variance = later * later - information;
        let by_decay = (by_variance * kept).times_plus(excess, later * updated) * y.constant(self.decay[time].slope);
        let mut by_persistent = by_variance * (one - kept * kept);

        let (later, information) = (kept * later, kept * kept * information);
        let score = innovation * precision - gain * later;
        let by_noise = score * score - (gain * gain).times_plus(information, precision);
        *carry = [later + score, ((one - gain) * (one - gain)).times_plus(information, precision)];
        if time == 0 {
            by_persistent = by_persistent + carry[0] * carry[0] - carry[1];
        }
        let value = y.if_observed(precision.ln() - innovation * innovation * precision) * y.constant(0.5);
        Cell { value, score, sums: [by_persistent, by_noise, by_decay] }
    }

    fn finish(&self, total: &mut Total, ties: &Ties) {
        let [by_persistent, by_noise, by_decay] = total.sums;
        total.value += log_normal(0.0, ties.all.count, 1.0);
        total.sums = [
            0.5 * (self.persistent * by_persistent + self.noise * by_noise),
            by_decay,
            0.5 * self.persistent * self.noise / (self.persistent + self.noise) * (by_persistent - by_noise),
        ];
    }
}
