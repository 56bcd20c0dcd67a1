//! Several vectors that take each step of a formula together. A processor overlaps their work, as it
//! cannot when one long chain of dependent steps follows another.

use super::real::Real;
use std::ops::{Add, Mul, Neg, Sub};

#[derive(Clone, Copy)]
pub struct Abreast<V, const N: usize>(pub [V; N]);

/// Each method applies `Real`'s own to every vector.
macro_rules! each {
    ($($method:ident($($argument:ident),*));* $(;)?) => {$(
        #[inline(always)]
        fn $method(mut self, $($argument: Self),*) -> Self {
            for k in 0..N {
                self.0[k] = self.0[k].$method($($argument.0[k]),*);
            }
            self
        }
    )*};
}

macro_rules! operators {
    ($($name:ident $method:ident($($argument:ident)?)),*) => {$(
        impl<V: Real, const N: usize> $name for Abreast<V, N> {
            type Output = Self;
            each!($method($($argument)?));
        }
    )*};
}
operators!(Add add(other), Sub sub(other), Mul mul(other), Neg neg());

impl<V: Real, const N: usize> Real for Abreast<V, N> {
    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        Self([self.0[0].constant(value); N])
    }

    #[inline(always)]
    fn reversed(mut self) -> Self {
        let before = self;
        for k in 0..N {
            self.0[k] = before.0[k ^ 1];
        }
        self
    }

    each! {
        times_plus(factor, addend);
        recip();
        abs();
        sqrt();
        exp();
        ln();
        if_positive(then, otherwise);
        if_observed(value);
    }
}

impl<V: Real> Abreast<V, 4> {
    #[inline(always)]
    pub fn total(self) -> V {
        (self.0[0] + self.0[1]) + (self.0[2] + self.0[3])
    }
}
