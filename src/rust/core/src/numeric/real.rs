//! One arithmetic for plain numbers and for vectors of either width, so that a formula is written once.

use super::float::Float;
use super::line::{LANES, Line, best_level};
use fearless_simd::prelude::*;
use fearless_simd::{SimdFloatElement, dispatch};
use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};
use std::ops::{Add, Mul, Neg, Sub};

pub trait Real: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Neg<Output = Self> {
    /// `value` in the same representation as `self`.
    fn constant(self, value: f64) -> Self;
    /// `self * factor + addend`.
    fn times_plus(self, factor: Self, addend: Self) -> Self;
    fn recip(self) -> Self;
    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    fn exp(self) -> Self;
    /// The logarithm of a positive number.
    fn ln(self) -> Self;
    fn if_positive(self, then: Self, otherwise: Self) -> Self;
    /// `value` where `self` is a number, and zero where it is NaN.
    fn if_observed(self, value: Self) -> Self;

    /// Where the two directions of a pair lie abreast, each one's reverse.
    #[inline(always)]
    fn reversed(self) -> Self {
        self
    }
}

impl Real for f64 {
    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        value
    }
    #[inline(always)]
    fn times_plus(self, factor: Self, addend: Self) -> Self {
        self * factor + addend
    }
    #[inline(always)]
    fn recip(self) -> Self {
        1.0 / self
    }
    #[inline(always)]
    fn abs(self) -> Self {
        self.abs()
    }
    #[inline(always)]
    fn sqrt(self) -> Self {
        self.sqrt()
    }
    #[inline(always)]
    fn exp(self) -> Self {
        self.exp()
    }
    #[inline(always)]
    fn ln(self) -> Self {
        self.ln()
    }
    #[inline(always)]
    fn if_positive(self, then: Self, otherwise: Self) -> Self {
        if self > 0.0 { then } else { otherwise }
    }
    #[inline(always)]
    fn if_observed(self, value: Self) -> Self {
        if self.is_nan() { 0.0 } else { value }
    }
}

/// 1 / k!, the coefficients of the exponential series.
pub const INVERSE_FACTORIALS: [f64; 12] = {
    let mut table = [1.0; 12];
    let mut k = 1;
    while k < table.len() {
        table[k] = table[k - 1] / k as f64;
        k += 1;
    }
    table
};

/// `coefficients[0] + coefficients[1] x + ...`, with the even and the odd terms summed side by side.
#[inline(always)]
pub fn polynomial<V: Real>(x: V, coefficients: &[f64]) -> V {
    let (count, squared) = (coefficients.len(), x * x);
    let mut totals = [x.constant(coefficients[count - 2]), x.constant(coefficients[count - 1])];
    for k in (0..count - 2).rev() {
        totals[(count - k) % 2] = totals[(count - k) % 2].times_plus(squared, x.constant(coefficients[k]));
    }
    totals[1 - count % 2].times_plus(x, totals[count % 2])
}

type Bits<S, F> = <<F as SimdFloatElement>::Native<S> as SimdFloat<S>>::Bits;

/// As many `F` as one register of the instruction set `S` holds.
#[derive(Clone, Copy)]
pub struct Vector<S: Simd, F: Float>(F::Native<S>);

impl<S: Simd, F: Float> Vector<S, F> {
    pub const WIDTH: usize = <F::Native<S>>::LEN;

    #[inline(always)]
    pub fn splat(simd: S, value: F) -> Self {
        Self(SimdBase::splat(simd, value))
    }

    #[inline(always)]
    pub fn load(simd: S, line: &Line<F>, lane: usize) -> Self {
        Self(SimdBase::from_slice(simd, &line.0[lane..lane + Self::WIDTH]))
    }

    /// Loads data, which are always stored as `f32`.
    #[inline(always)]
    pub fn load_data(simd: S, line: &Line<f32>, lane: usize) -> Self {
        let source = &line.0[lane..lane + Self::WIDTH];
        Self(SimdBase::from_fn(
            simd,
            #[inline(always)]
            |k| F::of(f64::from(source[k])),
        ))
    }

    #[inline(always)]
    pub fn store(self, line: &mut Line<F>, lane: usize) {
        self.0.store_slice(&mut line.0[lane..lane + Self::WIDTH]);
    }

    #[inline(always)]
    pub fn add_to(self, line: &mut Line<F>, lane: usize) {
        (Self::load(self.0.token(), line, lane) + self).store(line, lane);
    }

    /// By `bitcast`, since the library's own `to_bits` and `from_bits` are not always inlined.
    #[inline(always)]
    fn bits(self) -> Bits<S, F> {
        self.0.bitcast()
    }

    #[inline(always)]
    fn from_bits(bits: Bits<S, F>) -> Self {
        Self(bits.bitcast())
    }

    #[inline(always)]
    pub fn sum(self) -> F {
        self.0.reduce_sum()
    }
}

macro_rules! forward {
    ($($name:ident $method:ident),*) => {$(
        impl<S: Simd, F: Float> $name for Vector<S, F> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}
forward!(Add add, Sub sub, Mul mul);

impl<S: Simd, F: Float> Neg for Vector<S, F> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<S: Simd, F: Float> Real for Vector<S, F> {
    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        Self::splat(self.0.token(), F::of(value))
    }

    #[inline(always)]
    fn times_plus(self, factor: Self, addend: Self) -> Self {
        Self(self.0.mul_add(factor.0, addend.0))
    }

    #[inline(always)]
    fn recip(self) -> Self {
        Self(self.0.recip())
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    /// Splits off a power of two, which adding `shifter` leaves in the low bits, and sums a series.
    #[inline(always)]
    fn exp(self) -> Self {
        let x = Self(self.0.max(F::of(-F::EXP_LIMIT)).min(F::of(F::EXP_LIMIT)));
        let shifter = self.constant(1.5 * (1_u64 << F::MANTISSA) as f64 + F::BIAS);
        let shifted = x.times_plus(self.constant(LOG2_E), shifter);
        let rest = (shifted - shifter).times_plus(self.constant(-LN_2), x);
        let power = Self::from_bits(shifted.bits() << F::MANTISSA);
        polynomial(rest, &INVERSE_FACTORIALS[..F::EXP_TERMS]) * power
    }

    /// Splits off a power of two and sums the series of 2 artanh((m - 1) / (m + 1)) for the rest, m.
    #[inline(always)]
    fn ln(self) -> Self {
        const SERIES: [f64; 9] = [2., 2. / 3., 2. / 5., 2. / 7., 2. / 9., 2. / 11., 2. / 13., 2. / 15., 2. / 17.];
        let one = self.constant(1.0);
        let (bits, one_bits) = (self.bits(), one.bits());
        let biased = (bits + one_bits - self.constant(FRAC_1_SQRT_2).bits()) >> F::MANTISSA;
        let rest = Self::from_bits(bits + one_bits - (biased << F::MANTISSA));
        let shifter = (1_u64 << F::MANTISSA) as f64;
        let exponent = Self::from_bits(biased | self.constant(shifter).bits()) - self.constant(shifter + F::BIAS);
        let ratio = (rest - one) * (rest + one).recip();
        exponent.times_plus(self.constant(LN_2), ratio * polynomial(ratio * ratio, &SERIES[..F::LN_TERMS]))
    }

    #[inline(always)]
    fn if_positive(self, then: Self, otherwise: Self) -> Self {
        Self(self.0.simd_gt(F::of(0.0)).select(then.0, otherwise.0))
    }

    #[inline(always)]
    fn if_observed(self, value: Self) -> Self {
        Self(self.0.simd_eq(self.0).select(value.0, self.constant(0.0).0))
    }
}

impl Line {
    pub fn ln(self) -> Self {
        self.elementary::<true>()
    }

    pub fn exp(self) -> Self {
        self.elementary::<false>()
    }

    /// The vector logarithm or exponential of every lane.
    #[inline(never)]
    fn elementary<const LOGARITHM: bool>(self) -> Self {
        #[inline(always)]
        fn each<S: Simd>(simd: S, line: &Line, logarithm: bool) -> Line {
            let mut image = Line::ZERO;
            for lane in (0..LANES).step_by(Vector::<S, f64>::WIDTH) {
                let part = Vector::load(simd, line, lane);
                if logarithm { part.ln() } else { part.exp() }.store(&mut image, lane);
            }
            image
        }
        dispatch!(best_level(), simd => each(simd, &self, LOGARITHM))
    }
}
