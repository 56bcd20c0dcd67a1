//! The Gaussian random walk, whose steps have a variance in proportion to their gaps.

use crate::numeric::random::{Random, Variates};
use std::ops::{Add, Mul, Range, Sub};

/// A plain number, or one for each actor of a block.
pub trait Level:
    Copy + Default + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Mul<f64, Output = Self>
{
}
impl<V: Copy + Default + Add<Output = V> + Sub<Output = V> + Mul<Output = V> + Mul<f64, Output = V>> Level for V {}

/// The step after `time`, and that over its gap.
#[inline(always)]
fn step<V: Level>(gaps: &[f64], time: usize, at: &impl Fn(usize) -> V) -> (V, V) {
    let step = at(time + 1) - at(time);
    (step, step * (1.0 / gaps[time]))
}

/// The sufficient statistic of the steps after `times`: their squares, each over its gap.
#[inline(always)]
pub fn squared_steps<V: Level>(gaps: &[f64], times: Range<usize>, at: impl Fn(usize) -> V) -> V {
    let mut total = V::default();
    for time in times {
        let (step, rate) = step(gaps, time, &at);
        total = total + step * rate;
    }
    total
}

/// Hands `add` each time's derivative of the log density, when a usual step has this `precision`.
#[inline(always)]
pub fn gradient<V: Level>(gaps: &[f64], precision: V, at: impl Fn(usize) -> V, mut add: impl FnMut(usize, V)) {
    let mut earlier = V::default();
    for time in 0..=gaps.len() {
        let later = if time < gaps.len() { step(gaps, time, &at).1 * precision } else { V::default() };
        add(time, later - earlier);
        earlier = later;
    }
}

/// The value one `gap` after `before`.
pub fn draw_step(before: f64, variance: f64, gap: f64, random: &mut Random) -> f64 {
    before + (variance * gap).sqrt() * random.normal()
}
