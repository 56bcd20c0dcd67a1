//! Continuous ties whose errors persist: a stationary AR(1) series plus white noise, by a Kalman filter.
//!
//! With heavy tails, pairs differ in volatility. Each has a factor, inverse gamma with ν degrees of
//! freedom, on the variance of every innovation after its first. It is integrated out: k such
//! innovations, whose standardised squares sum to Q, have a density ∝ (1 + Q / ν)^(-(ν + k) / 2).

use super::mutual;
use super::series::{Decay, Series};
use crate::data::ties::Ties;
use crate::family::law::{Cell, Total};
use crate::numeric::log_normal;
use crate::numeric::real::Real;
use crate::parameters::block::{Block, Role};
use crate::parameters::distribution::Distribution;
use statrs::function::gamma::{digamma, ln_gamma};

/// The parameters that it adds: ρ, the lag-1 correlation of an error's persistent part, and w, that part's
/// share of its variance.
pub fn blocks() -> Vec<Block> {
    ["memory.rho", "memory.share"]
        .map(|name| Block::new(name, Role::Family, Distribution::Uniform).starting_at(0.5))
        .into()
}

#[derive(Clone, Copy)]
pub struct Kalman<'a> {
    /// σ² w.
    pub persistent: f64,
    /// σ² (1 - w).
    pub noise: f64,
    /// ν, if the tails are heavy.
    pub freedom: Option<f64>,
    pub decay: &'a [Decay],
    /// The correlation of the two directions' innovations, where they lie abreast. They then share their factor, and
    /// one's first innovation is free of the other's later ones.
    pub correlation: Option<f64>,
}

/// On the way back, the first two are the derivatives in themselves, and `squares` is the innovations' weight.
#[derive(Clone, Copy)]
pub struct Carry<V> {
    /// The persistent error's predicted mean, and its predicted variance less the stationary one.
    pub mean: V,
    pub excess: V,
    /// Whether a tie has been seen; then k and Q.
    pub seen: V,
    pub count: V,
    pub squares: V,
}

#[derive(Clone, Copy)]
pub struct Note<V> {
    pub innovation: V,
    pub precision: V,
    /// The derivative of half Q in the innovation.
    pull: V,
    gain: V,
    /// The carry's mean and excess once this tie is known, and whether an earlier one was.
    mean: V,
    excess: V,
    seen: V,
}

impl Kalman<'_> {
    /// Positive where both directions are observed, and both or neither for the first time.
    #[inline(always)]
    fn linked<V: Real>(precision: V, seen: V) -> V {
        let both = precision.if_positive(precision.reversed(), precision);
        both * (seen.constant(1.0) - (seen - seen.reversed()).abs())
    }

    /// The variance of the next innovation or, with degrees of freedom, its squared scale.
    pub fn next(&self, carry: &Carry<f64>) -> (f64, Option<f64>) {
        let variance = (self.persistent + carry.excess).max(0.0) + self.noise;
        match self.freedom.filter(|_| carry.seen > 0.0) {
            Some(freedom) => {
                (variance * (freedom + carry.squares) / (freedom + carry.count), Some(freedom + carry.count))
            }
            None => (variance, None),
        }
    }

    /// The derivatives in log σ², logit ρ, logit w and log ν from a series' four sums, after adding to `value` its
    /// terms free of eta. `lengths` counts the pairs by their number of ties.
    pub fn derivatives(&self, value: &mut f64, sums: &[f64], lengths: &[f64]) -> [f64; 4] {
        let (by_persistent, by_noise, by_decay, mut by_freedom) = (sums[0], sums[1], sums[2], sums[3]);
        for (length, pairs) in lengths.iter().enumerate().skip(1).filter(|(_, pairs)| **pairs > 0.0) {
            *value += log_normal(0.0, pairs * length as f64, 1.0);
            if let Some(freedom) = self.freedom {
                let (half, more) = (0.5 * freedom, 0.5 * (length - 1) as f64);
                *value += pairs * (ln_gamma(half + more) - ln_gamma(half) - more * half.ln());
                by_freedom += pairs * (half * (digamma(half + more) - digamma(half)) - more);
            }
        }
        let by_share = self.persistent * self.noise / (self.persistent + self.noise) * (by_persistent - by_noise);
        [self.persistent * by_persistent + self.noise * by_noise, by_decay, by_share, by_freedom]
    }
}

impl Series for Kalman<'_> {
    const SUMS: usize = 5;
    type Carry<V: Real> = Carry<V>;
    type Note<V: Real> = Note<V>;

    #[inline(always)]
    fn start<V: Real>(zero: V) -> Carry<V> {
        Carry { mean: zero, excess: zero, seen: zero, count: zero, squares: zero }
    }

    #[inline(always)]
    fn forward<V: Real>(&self, time: usize, y: V, _weight: Option<V>, eta: V, carry: &mut Carry<V>) -> Note<V> {
        let variance = carry.excess + y.constant(self.persistent);
        let innovation = y.if_observed(y - eta - carry.mean);
        let precision = y.if_observed((variance + y.constant(self.noise)).recip());
        let gain = variance * precision;
        let (mean, excess, seen) =
            (gain.times_plus(innovation, carry.mean), carry.excess - gain * variance, carry.seen);
        let mut pull = innovation * precision;
        if let Some(rho) = self.correlation {
            let (root, linked) = (precision.sqrt(), Self::linked(precision, seen));
            let own = innovation * root;
            let free = (own - y.constant(rho) * own.reversed()) * y.constant(1.0 / (1.0 - rho * rho));
            pull = linked.if_positive(free * root, pull);
        }
        let kept = y.constant(self.decay[time].kept);
        (carry.mean, carry.excess) = (kept * mean, kept * kept * excess);
        if self.freedom.is_some() {
            carry.count = carry.count + y.if_observed(seen);
            carry.squares = (innovation * pull).times_plus(seen, carry.squares);
            carry.seen = seen + y.if_observed(y.constant(1.0) - seen);
        }
        Note { innovation, precision, pull, gain, mean, excess, seen }
    }

    #[inline(always)]
    fn turn<V: Real>(&self, carry: &mut Carry<V>) -> Cell<V> {
        let (Carry { mut count, mut squares, .. }, zero, mut share) = (*carry, carry.count.constant(0.0), 0.5);
        if self.correlation.is_some() {
            (count, squares, share) = (count + count.reversed(), squares + squares.reversed(), 0.25);
        }
        let mut cell = Cell::new(zero, zero);
        *carry = Self::start(zero);
        if let Some(freedom) = self.freedom {
            let (both, half) = (count + zero.constant(freedom), zero.constant(share));
            let log = squares.times_plus(zero.constant(1.0 / freedom), zero.constant(1.0)).ln();
            carry.squares = both * (squares + zero.constant(freedom)).recip();
            cell.value = -half * both * log;
            cell.sums[3] = half * (carry.squares * squares - zero.constant(freedom) * log);
        }
        cell
    }

    #[inline(always)]
    fn backward<V: Real>(&self, time: usize, note: &Note<V>, carry: &mut Carry<V>) -> Cell<V> {
        let Note { innovation, precision, pull, gain, mean, excess, seen } = *note;
        let (one, half, kept) = (gain.constant(1.0), gain.constant(0.5), gain.constant(self.decay[time].kept));
        let by_decay = ((kept + kept) * excess).times_plus(carry.excess, mean * carry.mean)
            * gain.constant(self.decay[time].slope);
        let mut by_persistent = (one - kept * kept) * carry.excess;

        let (by_mean, by_variance, standardised) =
            (kept * carry.mean, kept * kept * carry.excess, innovation * precision);
        let weighted = pull * seen.times_plus(carry.squares, one - seen);
        let (score, by_gain) = (weighted - gain * by_mean, by_mean * standardised - by_variance * gain);
        let by_noise = half * (weighted * standardised - precision) - by_gain * gain;
        (carry.mean, carry.excess) = (by_mean + score, by_variance.times_plus(one - gain, by_gain + by_noise));
        if time == 0 {
            by_persistent = by_persistent + carry.excess;
        }
        let log = precision.if_positive(precision.ln(), gain.constant(0.0));
        let mut cell = Cell::new(half * (log - (one - seen) * innovation * pull), score);
        (cell.sums[0], cell.sums[1], cell.sums[2]) = (by_persistent, by_noise, by_decay);
        if let Some(rho) = self.correlation {
            let (linked, zero, rest) = (Self::linked(precision, seen), gain.constant(0.0), 1.0 - rho * rho);
            let product = weighted * pull.reversed() * (precision * precision.reversed()).sqrt().recip();
            cell.value = cell.value + linked.if_positive(gain.constant(-0.25 * rest.ln()), zero);
            cell.sums[4] = linked.if_positive(half * product.times_plus(gain.constant(rest), gain.constant(rho)), zero);
        }
        cell
    }

    fn finish(&self, total: &mut Total, ties: &Ties) {
        let [variance, rho, share, freedom] = self.derivatives(&mut total.value, &total.sums, &ties.lengths);
        let ordered =
            if self.freedom.is_some() { [variance, freedom, rho, share] } else { [variance, rho, share, 0.0] };
        total.sums[mutual::PLACE] = total.sums[4];
        total.sums[..4].copy_from_slice(&ordered);
    }
}
