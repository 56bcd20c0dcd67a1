//! The two float widths.

use fearless_simd::{Simd, SimdFloat, SimdFloatElement, f32x8, f64x8};

/// A float width: `f32` to steer a trajectory or to scout for modes, `f64` for every value that decides a move.
pub trait Float: SimdFloatElement + Into<f64> + Send + Sync {
    /// Eight of them, in as many registers as that takes.
    type Eight<S: Simd>: SimdFloat<S, Element = Self>;
    const MANTISSA: u32;
    const BIAS: f64;
    /// `exp` clamps its argument here, so that products of its results are never subnormal.
    const EXP_LIMIT: f64;
    const EXP_TERMS: usize;
    const LN_TERMS: usize;
    fn of(value: f64) -> Self;
}

impl Float for f32 {
    type Eight<S: Simd> = f32x8<S>;
    const MANTISSA: u32 = 23;
    const BIAS: f64 = 127.0;
    const EXP_LIMIT: f64 = 30.0;
    const EXP_TERMS: usize = 6;
    const LN_TERMS: usize = 4;
    #[inline(always)]
    fn of(value: f64) -> Self {
        value as f32
    }
}

impl Float for f64 {
    type Eight<S: Simd> = f64x8<S>;
    const MANTISSA: u32 = 52;
    const BIAS: f64 = 1023.0;
    const EXP_LIMIT: f64 = 300.0;
    const EXP_TERMS: usize = 12;
    const LN_TERMS: usize = 9;
    #[inline(always)]
    fn of(value: f64) -> Self {
        value
    }
}
