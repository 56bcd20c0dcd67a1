//! Distance and its part in eta, for plain numbers and for vectors alike.

use crate::numeric::real::Real;

/// Added under the square root where a direction is needed, since actors can coincide.
pub const TOUCH: f64 = 1e-20;

/// The distance with this `offset` along each axis. `floor` is added to its square.
#[inline(always)]
pub fn distance<V: Real>(dimensions: usize, floor: V, offset: impl Fn(usize) -> V) -> V {
    let mut squared = floor;
    for axis in 0..dimensions {
        let offset = offset(axis);
        squared = offset.times_plus(offset, squared);
    }
    squared.sqrt()
}

/// Eta before covariates and levels, given a tie's base and the rate at which it falls with distance.
#[inline(always)]
pub fn eta<V: Real>(base: V, slope: V, distance: V) -> V {
    (-slope).times_plus(distance, base)
}

/// What an actor adds to a tie's base and slope, as its sender (out) and as its receiver (in).
#[derive(Clone, Copy, Debug, Default)]
pub struct Reach<T = f64> {
    pub slope_out: T,
    pub slope_in: T,
    pub base_out: T,
    pub base_in: T,
}

impl Reach {
    /// B / r.
    #[inline(always)]
    pub fn steepness(&self) -> f64 {
        self.slope_out + self.slope_in
    }

    /// For a tie from `self` to `receiver`.
    #[inline(always)]
    pub fn slope_to(&self, receiver: &Self) -> f64 {
        self.slope_out + receiver.slope_in
    }

    #[inline(always)]
    pub fn eta_to(&self, receiver: &Self, distance: f64) -> f64 {
        eta(self.base_out + receiver.base_in, self.slope_to(receiver), distance)
    }
}
