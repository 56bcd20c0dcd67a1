//! What a kernel is asked to do, and the running sums that either one keeps.

use super::layers::Layer;
use super::packed::Packed;
use super::predictor::Predictor;
use crate::data::dyads::Half;
use crate::family::law::{Cell, MOST_PARAMETERS, Total, each_sum};
use crate::model::design::Design;
use crate::numeric::abreast::Abreast;
use crate::numeric::float::Float;
use crate::numeric::line::{LANES, Line};
use crate::numeric::real::Vector;
use crate::space::distance::Reach;
use fearless_simd::Simd;

/// What a pass computes.
pub trait Mode {
    type Float: Float;
    const VALUE: bool;
    const GRADIENT: bool;
}

/// In single precision.
pub struct GradientOnly;
pub struct ValueOnly;
/// At either width.
pub struct Both<F>(F);

impl Mode for GradientOnly {
    type Float = f32;
    const VALUE: bool = false;
    const GRADIENT: bool = true;
}

impl Mode for ValueOnly {
    type Float = f64;
    const VALUE: bool = true;
    const GRADIENT: bool = false;
}

impl<F: Float> Mode for Both<F> {
    type Float = F;
    const VALUE: bool = true;
    const GRADIENT: bool = true;
}

pub struct Pass<'a, F> {
    pub design: &'a Design,
    pub layer: &'a Layer,
    pub covariates: &'a [Packed],
    pub predictor: &'a Predictor<F>,
    pub half: Half,
}

impl<F: Float> Pass<'_, F> {
    /// The slopes and the bases of an actor's ties with the register of partners that begins at `first`:
    /// of those sent, and of those received.
    #[inline(always)]
    pub fn reach<S: Simd>(&self, simd: S, actor: usize, first: usize) -> ByWay<Vector<S, F>> {
        let (own, theirs) = (&self.predictor.reaches[actor / LANES], &self.predictor.reaches[first / LANES]);
        let lane = first % LANES;
        let mut reach = ByWay {
            slope: [
                Vector::splat(simd, own.slope_out[actor]) + Vector::load(simd, &theirs.slope_in, lane),
                Vector::splat(simd, own.slope_in[actor]) + Vector::load(simd, &theirs.slope_out, lane),
            ],
            base: [
                Vector::splat(simd, own.base_out[actor]) + Vector::load(simd, &theirs.base_in, lane),
                Vector::splat(simd, own.base_in[actor]) + Vector::load(simd, &theirs.base_out, lane),
            ],
        };
        if self.design.is_received(self.half) {
            reach.base[0] = reach.base[1];
        }
        reach
    }
}

/// Slopes and bases, or the derivatives in them.
#[derive(Clone, Copy)]
pub struct ByWay<V> {
    pub slope: [V; 2],
    pub base: [V; 2],
}

impl<S: Simd, F: Float> ByWay<Vector<S, F>> {
    #[inline(always)]
    pub fn zeros(zero: Vector<S, F>) -> Self {
        Self { slope: [zero; 2], base: [zero; 2] }
    }

    /// Adds one register's derivatives to the `partners`' and to the actor's `own`.
    #[inline(always)]
    pub fn add_to(self, partners: &mut Reach<Line<F>>, lane: usize, own: &mut Self) {
        self.slope[0].add_to(&mut partners.slope_in, lane);
        self.slope[1].add_to(&mut partners.slope_out, lane);
        self.base[0].add_to(&mut partners.base_in, lane);
        self.base[1].add_to(&mut partners.base_out, lane);
        for way in 0..2 {
            own.slope[way] = own.slope[way] + self.slope[way];
            own.base[way] = own.base[way] + self.base[way];
        }
    }

    #[inline(always)]
    pub fn drain(self, own: &mut Reach<Line<F>>, actor: usize) {
        own.slope_out[actor] += self.slope[0].sum();
        own.slope_in[actor] += self.slope[1].sum();
        own.base_out[actor] += self.base[0].sum();
        own.base_in[actor] += self.base[1].sum();
    }
}

/// Moves one actor's running sums to its place in `lines`.
#[inline(always)]
pub fn drain<S: Simd, F: Float>(lanes: &mut [Vector<S, F>], lines: &mut [Line<F>], actor: usize, zero: Vector<S, F>) {
    for (line, lanes) in lines.iter_mut().zip(lanes) {
        line[actor] += std::mem::replace(lanes, zero).sum();
    }
}

/// The sums of some cells. They leave the lanes often, so that single precision never holds a long sum.
#[derive(Clone, Copy)]
pub struct Cells<V> {
    value: V,
    sums: [V; MOST_PARAMETERS],
}

impl<S: Simd, F: Float> Cells<Vector<S, F>> {
    #[inline(always)]
    pub fn zeros(zero: Vector<S, F>) -> Self {
        Self { value: zero, sums: each_sum!(_k => zero) }
    }

    /// Adds the value and the first `count` sums, as far as the mode needs them.
    #[inline(always)]
    pub fn add<M: Mode>(&mut self, cell: &Cell<Vector<S, F>>, count: usize) {
        if M::VALUE {
            self.value = self.value + cell.value;
        }
        self.sums = each_sum!(k => if M::GRADIENT && k < count { self.sums[k] + cell.sums[k] } else { self.sums[k] });
    }

    #[inline(always)]
    pub fn add_abreast<M: Mode>(&mut self, cells: &Cell<Abreast<Vector<S, F>, 4>>, count: usize) {
        let sums = each_sum!(k => cells.sums[k].total());
        self.add::<M>(&Cell { value: cells.value.total(), score: self.value, sums }, count);
    }

    #[inline(always)]
    pub fn drain<M: Mode>(self, total: &mut Total, count: usize) {
        if M::VALUE {
            total.value += self.value.sum().into();
        }
        for k in 0..if M::GRADIENT { count } else { 0 } {
            total.sums[k] += self.sums[k].sum().into();
        }
    }
}
