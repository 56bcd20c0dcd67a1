//! Sixteen actors' numbers side by side, and the run-time choice of instruction set.

use super::float::Float;
use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};
use std::ops::{Add, AddAssign, Div, Index, IndexMut, Mul, MulAssign, Sub, SubAssign};
use std::sync::LazyLock;

/// Actors per block: one AVX-512 register of `f32`.
pub const LANES: usize = 16;

/// One number for each actor of a block, aligned for vector loads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(align(64))]
pub struct Line<F = f64>(pub [F; LANES]);

/// Stops the compiler from vectorising the enclosing loop across lines, with slow gathers, in place of along each.
#[inline(always)]
fn keep_lanes_together() {
    std::hint::black_box(());
}

impl Line {
    pub const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub fn splat(value: f64) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub fn map(mut self, f: impl Fn(f64) -> f64) -> Self {
        keep_lanes_together();
        for value in &mut self.0 {
            *value = f(*value);
        }
        self
    }

    #[inline(always)]
    pub fn narrow<F: Float>(&self) -> Line<F> {
        keep_lanes_together();
        let mut narrow = Line::default();
        for lane in 0..LANES {
            narrow.0[lane] = F::of(self.0[lane]);
        }
        narrow
    }

    #[inline(always)]
    pub fn recip(self) -> Self {
        Self::splat(1.0) / self
    }

    #[inline(always)]
    pub fn recip_sqrt(self) -> Self {
        self.map(f64::sqrt).recip()
    }

    #[inline(always)]
    pub fn max(mut self, other: Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = if self.0[lane] > other.0[lane] { self.0[lane] } else { other.0[lane] };
        }
        self
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        (self * -1.0).max(other * -1.0) * -1.0
    }

    /// `value(actor)` for each of the `actors` in this block, and `blank` past the last.
    #[inline(always)]
    pub fn from_fn(block: usize, actors: usize, blank: f64, value: impl Fn(usize) -> f64) -> Self {
        let mut line = Self::splat(blank);
        line.0.iter_mut().zip(block * LANES..actors).for_each(|(lane, actor)| *lane = value(actor));
        line
    }

    /// Up to a line of numbers, followed by zeros.
    #[inline(always)]
    pub fn padded(values: &[f64]) -> Self {
        values
            .first_chunk()
            .map_or_else(|| Self::from_fn(0, values.len(), 0.0, |lane| values[lane]), |whole| Self(*whole))
    }

    /// One for each actor, and zero past the last.
    #[inline(always)]
    pub fn present(block: usize, actors: usize) -> Self {
        Self(std::array::from_fn(|lane| f64::from(block * LANES + lane < actors)))
    }

    /// Use before taking a line apart, or the compiler splits the work that led to it into the same parts.
    #[inline(always)]
    pub fn whole(self) -> Self {
        std::hint::black_box(self)
    }

    /// Adds in halves, which vector instructions can follow.
    #[inline(always)]
    pub fn sum(self) -> f64 {
        let mut lanes = self.whole().0;
        for width in [8, 4, 2, 1] {
            for lane in 0..width {
                lanes[lane] += lanes[lane + width];
            }
        }
        lanes[0]
    }
}

impl<F: Float> Line<F> {
    #[inline(always)]
    pub fn widen(&self) -> Line {
        let mut wide = Line::ZERO;
        for lane in 0..LANES {
            wide.0[lane] = self.0[lane].into();
        }
        wide
    }
}

/// One line per block, holding `value(actor)`, and `blank` past the last actor.
#[inline(always)]
pub fn gather(actors: usize, blank: f64, value: impl Fn(usize) -> f64) -> Vec<Line> {
    (0..actors.div_ceil(LANES)).map(|block| Line::from_fn(block, actors, blank, &value)).collect()
}

/// A line is indexed by actor: the block is the caller's business.
impl<F> Index<usize> for Line<F> {
    type Output = F;
    #[inline(always)]
    fn index(&self, actor: usize) -> &F {
        &self.0[actor % LANES]
    }
}

impl<F> IndexMut<usize> for Line<F> {
    #[inline(always)]
    fn index_mut(&mut self, actor: usize) -> &mut F {
        &mut self.0[actor % LANES]
    }
}

macro_rules! lanewise {
    ($($name:ident $method:ident),*) => {$(
        impl<F: Copy + $name<Output = F>> $name for Line<F> {
            type Output = Self;
            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for lane in 0..LANES {
                    self.0[lane] = self.0[lane].$method(other.0[lane]);
                }
                self
            }
        }

        impl $name<f64> for Line {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: f64) -> Self {
                self.$method(Self::splat(other))
            }
        }
    )*};
}
lanewise!(Add add, Sub sub, Mul mul, Div div);

impl<F: Copy + Add<Output = F>> AddAssign for Line<F> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        keep_lanes_together();
        *self = *self + other;
    }
}

impl MulAssign for Line {
    #[inline(always)]
    fn mul_assign(&mut self, other: Self) {
        keep_lanes_together();
        *self = *self * other;
    }
}

impl SubAssign for Line {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// The instruction sets that this processor has, best first.
pub fn instruction_sets() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let sets = [
        best.as_avx512().map(|set| ("avx512", Level::Avx512(set))),
        best.as_avx2().map(|set| ("avx2", Level::Avx2(set))),
        best.as_sse4_2().map(|set| ("sse4.2", Level::Sse4_2(set))),
        best.as_sse2().map(|set| ("sse2", Level::Sse2(set))),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let sets = [Some(("native", best))];
    sets.into_iter().flatten().collect()
}

pub fn best_level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(Level::new);
    *LEVEL
}

/// Compiles `job` once per instruction set and runs the best. Mark the closure `#[inline(always)]`.
#[inline(always)]
pub fn vectorised<T>(job: impl FnOnce() -> T) -> T {
    dispatch!(best_level(), _simd => job())
}

/// An inner product whose partial sums vector instructions can keep apart.
#[inline(always)]
pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks(), right.as_chunks());
    let rest: f64 = left_rest.iter().zip(right_rest).map(|(a, b)| a * b).sum();
    if left.is_empty() {
        return rest;
    }
    let mut total = Line::ZERO;
    for (a, b) in left.iter().zip(right) {
        total += Line(*a) * Line(*b);
    }
    total.sum() + rest
}

/// `target += scale * source`.
#[inline(always)]
pub fn add_scaled(target: &mut [f64], scale: f64, source: &[f64]) {
    for (a, b) in target.iter_mut().zip(source) {
        *a += scale * b;
    }
}
