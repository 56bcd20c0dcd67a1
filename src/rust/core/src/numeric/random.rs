//! Random streams and the few draws that the samplers need beyond `rand_distr`.

use rand::{RngExt, SeedableRng};
use rand_distr::{Distribution, Exp1, Gamma, Poisson, StandardNormal};

pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// What a stream is for. Each task owns a stream, so draws never depend on the threads.
#[derive(Clone, Copy)]
pub enum Purpose {
    Search,
    Chain,
    Resumption,
    Krylov,
    Selection,
    Forecast,
    Simulation,
    Controls,
}

pub fn stream(seed: u32, purpose: Purpose, index: usize) -> Random {
    Random::seed_from_u64(u64::from(seed) | (purpose as u64) << 32 | (index as u64) << 36)
}

pub trait Variates {
    fn uniform(&mut self) -> f64;
    /// A uniform index below `count`.
    fn index(&mut self, count: usize) -> usize;
    fn normal(&mut self) -> f64;
    fn exponential(&mut self) -> f64;
    /// A gamma draw with unit scale.
    fn gamma(&mut self, shape: f64) -> f64;
    /// A mean too small or too large for `rand_distr` is its own draw.
    fn poisson(&mut self, mean: f64) -> f64;

    fn inverse_gamma(&mut self, shape: f64, scale: f64) -> f64 {
        scale / self.gamma(shape).max(f64::MIN_POSITIVE.sqrt())
    }

    /// A uniform index below `count` that is not `excluded`.
    fn other_index(&mut self, count: usize, excluded: usize) -> usize {
        (excluded + 1 + self.index(count - 1)) % count
    }

    /// The Metropolis test. A ratio that is not a number fails.
    fn accepts(&mut self, log_ratio: f64) -> bool {
        log_ratio > -self.exponential()
    }

    /// An index drawn in proportion to `weights`.
    fn category(&mut self, weights: impl Iterator<Item = f64> + Clone) -> usize {
        let mut left = self.uniform() * weights.clone().sum::<f64>();
        let reached = weights.clone().position(|weight| {
            left -= weight;
            left < 0.0
        });
        reached.unwrap_or_else(|| weights.count() - 1)
    }

    /// By rejection under two tangents, from a concave log `density` that comes with its derivative. Its mode must
    /// lie within `width` of `centre`.
    fn log_concave(&mut self, density: impl Fn(f64) -> (f64, f64), centre: f64, width: f64) -> f64 {
        let [(left, rise), (right, fall)] = [centre - width, centre + width].map(&density);
        let apex = centre + (right - left - (rise + fall) * width) / (rise - fall);
        let top = left + rise * (apex - centre + width);
        if !(rise > 0.0 && fall < 0.0 && top.is_finite()) {
            return f64::NAN;
        }
        loop {
            let (slope, drop) = (if self.uniform() * (rise - fall) < -fall { rise } else { fall }, self.exponential());
            if self.accepts(density(apex - drop / slope).0 - top + drop) {
                return apex - drop / slope;
            }
        }
    }

    /// A normal draw restricted to positive values; in the tail by Robert's (1995) method.
    fn positive_normal(&mut self, mean: f64, sd: f64) -> f64 {
        let bound = -mean / sd;
        if !bound.is_finite() {
            return mean.abs();
        }
        let rate = 0.5 * (bound + bound.hypot(2.0));
        loop {
            let excess = if bound < 0.5 { self.normal() - bound } else { self.exponential() / rate };
            if excess > 0.0 && (bound < 0.5 || self.accepts(-0.5 * (bound + excess - rate).powi(2))) {
                return sd * excess;
            }
        }
    }
}

impl Variates for Random {
    #[inline]
    fn uniform(&mut self) -> f64 {
        self.random()
    }
    #[inline]
    fn index(&mut self, count: usize) -> usize {
        self.random_range(0..count)
    }
    #[inline]
    fn normal(&mut self) -> f64 {
        self.sample(StandardNormal)
    }
    #[inline]
    fn exponential(&mut self) -> f64 {
        self.sample(Exp1)
    }
    fn gamma(&mut self, shape: f64) -> f64 {
        Gamma::new(shape, 1.0).map_or(f64::NAN, |law| law.sample(self))
    }
    fn poisson(&mut self, mean: f64) -> f64 {
        Poisson::new(mean).map_or(mean.round(), |law| law.sample(self).max(0.0))
    }
}
