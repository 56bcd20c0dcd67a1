//! The hot loop: one actor against blocks of partners, both directions of a tie from one square root.
//!
//! It is written once, for every family, float width and instruction set. Everything here is
//! inlined into the dispatch, or it would be compiled without the chosen instructions.

use super::layers::Layer;
use super::packed::{Packed, Partners};
use super::predictor::{Predictor, Sums};
use crate::dependence::series::{Note, Series};
use crate::family::law::MOST_PARAMETERS;
use crate::model::design::Design;
use crate::numeric::line::{LANES, Line};
use crate::numeric::real::{Float, Real, Vector};
use crate::space::distance::{self, TOUCH};
use fearless_simd::Simd;
use std::ops::Range;

/// What a pass computes, and whether it may assume two dimensions and no covariate, level or weight.
pub trait Mode {
    type Float: Float;
    const VALUE: bool;
    const GRADIENT: bool;
    const PLAIN: bool;
}

/// The gradient alone, in single precision.
pub struct GradientOnly<const PLAIN: bool>;
/// The value alone.
pub struct ValueOnly<const PLAIN: bool>;
/// Both, at either width.
pub struct Both<F>(F);

macro_rules! mode {
    ($([$($generic:tt)*] $name:ty: $float:ty, $value:expr, $gradient:expr, $plain:expr;)*) => {$(
        impl<$($generic)*> Mode for $name {
            type Float = $float;
            const VALUE: bool = $value;
            const GRADIENT: bool = $gradient;
            const PLAIN: bool = $plain;
        }
    )*};
}
mode! {
    [const PLAIN: bool] GradientOnly<PLAIN>: f32, false, true, PLAIN;
    [const PLAIN: bool] ValueOnly<PLAIN>: f64, true, false, PLAIN;
    [F: Float] Both<F>: F, true, true, false;
}

pub struct Pass<'a, M: Mode> {
    pub design: &'a Design,
    pub layer: &'a Layer,
    pub covariates: &'a [Packed],
    pub predictor: &'a Predictor<M::Float>,
    pub half: Partners,
}

type V<S, M> = Vector<S, <M as Mode>::Float>;

/// A covariate's coefficient, tile and time stride.
type Term<'a, F> = (F, &'a [Line<f32>], usize);

/// One actor's running sums, with a lane for each partner.
struct Row<V> {
    positions: Vec<V>,
    levels: Vec<V>,
    coefficients: Vec<V>,
    notes: Vec<[Note<V>; 2]>,
}

/// One actor against one register of partners.
struct Tile<'a, S: Simd, M: Mode> {
    simd: S,
    actor: usize,
    lane: usize,
    dimensions: usize,
    own: &'a [Line<M::Float>],
    theirs: &'a [Line<M::Float>],
    /// For the ties sent and the ties received.
    slope: [V<S, M>; 2],
    base: [V<S, M>; 2],
    levels: &'a [M::Float],
    covariates: &'a [Term<'a, M::Float>],
}

impl<S: Simd, M: Mode> Tile<'_, S, M> {
    #[inline(always)]
    fn offset(&self, time: usize, axis: usize) -> V<S, M> {
        let k = time * self.dimensions + axis;
        Vector::splat(self.simd, self.own[k][self.actor]) - Vector::load(self.simd, &self.theirs[k], self.lane)
    }

    #[inline(always)]
    fn distance(&self, time: usize) -> V<S, M> {
        distance::distance(
            self.dimensions,
            self.base[0].constant(TOUCH),
            #[inline(always)]
            |axis| self.offset(time, axis),
        )
    }

    #[inline(always)]
    fn data(&self, lines: &[Line<f32>], index: usize) -> V<S, M> {
        Vector::load_data(self.simd, &lines[index], self.lane)
    }

    #[inline(always)]
    fn eta(&self, time: usize, way: usize, distance: V<S, M>) -> V<S, M> {
        let mut eta = distance::eta(self.base[way], self.slope[way], distance);
        if !M::PLAIN {
            if let Some(level) = self.levels.get(time) {
                eta = eta + Vector::splat(self.simd, *level);
            }
            for (coefficient, values, stride) in self.covariates {
                eta = self.data(values, time * stride + way).times_plus(Vector::splat(self.simd, *coefficient), eta);
            }
        }
        eta
    }
}

impl<M: Mode> Pass<'_, M> {
    /// Adds to `sums` the ties between each of `actors` and its partners in `self.half`.
    #[inline(always)]
    pub fn run<S: Simd, T: Series>(&self, simd: S, series: T, actors: Range<usize>, sums: &mut Sums<M::Float>) {
        let zero = V::<S, M>::splat(simd, Float::of(0.0));
        let wanted = |count: usize| vec![zero; if M::GRADIENT { count } else { 0 }];
        let mut row = Row {
            positions: wanted(self.design.times() * self.design.dimensions),
            levels: wanted(self.predictor.levels.len()),
            coefficients: wanted(self.covariates.len()),
            notes: vec![[[zero; 5]; 2]; if T::SERIAL { self.design.times() } else { 0 }],
        };
        for actor in actors {
            if self.design.directed {
                self.row::<S, T, 2>(simd, series, actor, &mut row, sums);
            } else {
                self.row::<S, T, 1>(simd, series, actor, &mut row, sums);
            }
        }
    }

    #[inline(always)]
    fn row<S: Simd, T: Series, const WAYS: usize>(
        &self,
        simd: S,
        series: T,
        actor: usize,
        row: &mut Row<V<S, M>>,
        sums: &mut Sums<M::Float>,
    ) {
        let (times, dimensions) = (self.design.times(), if M::PLAIN { 2 } else { self.design.dimensions });
        let (size, home, predictor) = (times * dimensions, actor / LANES, self.predictor);
        let zero = V::<S, M>::splat(simd, Float::of(0.0));
        let own_reach = &predictor.reaches[home];
        let own_slope =
            [Vector::splat(simd, own_reach.slope_out[actor]), Vector::splat(simd, own_reach.slope_in[actor])];
        let own_base = [Vector::splat(simd, own_reach.base_out[actor]), Vector::splat(simd, own_reach.base_in[actor])];
        let own_pull = &mut row.positions[..if M::GRADIENT { size } else { 0 }];
        let (mut value, mut family, mut own_by_slope, mut own_by_base) =
            (zero, [zero; MOST_PARAMETERS], [zero; 2], [zero; 2]);
        let mut covariates = Vec::new();
        let end = self.half.of(actor, self.design.actors).end;

        for (index, block) in self.half.blocks(actor, self.design.actors).enumerate() {
            let ties = &self.layer.values.tile(actor, self.half, index)[..times * WAYS];
            let mut weights = None;
            if !M::PLAIN {
                weights = self.layer.weights.as_ref().map(|weights| weights.tile(actor, self.half, index));
                covariates.clear();
                for (packed, coefficient) in self.covariates.iter().zip(&predictor.coefficients) {
                    covariates.push((*coefficient, packed.tile(actor, self.half, index), packed.time_stride));
                }
            }
            let reach = &predictor.reaches[block];
            for part in 0..LANES / V::<S, M>::WIDTH {
                let lane = part * V::<S, M>::WIDTH;
                if block * LANES + lane >= end {
                    break;
                }
                let tile = Tile::<S, M> {
                    simd,
                    actor,
                    lane,
                    dimensions,
                    own: &predictor.positions[home * size..][..size],
                    theirs: &predictor.positions[block * size..][..size],
                    slope: [
                        own_slope[0] + Vector::load(simd, &reach.slope_in, lane),
                        own_slope[1] + Vector::load(simd, &reach.slope_out, lane),
                    ],
                    base: [
                        own_base[0] + Vector::load(simd, &reach.base_in, lane),
                        own_base[1] + Vector::load(simd, &reach.base_out, lane),
                    ],
                    levels: &predictor.levels,
                    covariates: &covariates,
                };
                if T::SERIAL {
                    let mut carry = [[zero; 2]; WAYS];
                    for (time, notes) in row.notes.iter_mut().enumerate() {
                        let distance = tile.distance(time);
                        for way in 0..WAYS {
                            let (y, eta) = (tile.data(ties, time * WAYS + way), tile.eta(time, way, distance));
                            notes[way] = series.forward(time, y, eta, &mut carry[way]);
                        }
                    }
                }

                let their_pull = if M::GRADIENT { &mut sums.positions[block * size..][..size] } else { &mut [] };
                let (mut carry, mut by_slope, mut by_base) = ([[zero; 2]; WAYS], [zero; 2], [zero; 2]);
                // Each root is begun a step before it is needed, or the processor would wait for it.
                let at = |step: usize| if T::SERIAL { times - 1 - step } else { step };
                let mut ahead = tile.distance(at(0));
                for step in 0..times {
                    let (time, distance) = (at(step), ahead);
                    if step + 1 < times {
                        ahead = tile.distance(at(step + 1));
                    }
                    let mut pull = zero;
                    for way in 0..WAYS {
                        let (y, eta) = (tile.data(ties, time * WAYS + way), tile.eta(time, way, distance));
                        let note = if T::SERIAL { row.notes[time][way] } else { [zero; 5] };
                        let mut cell = series.backward(time, y, eta, &note, &mut carry[way]);
                        if let Some(weights) = weights {
                            cell = cell.weighted(tile.data(weights, time * WAYS + way));
                        }
                        if M::VALUE {
                            value = value + cell.value;
                        }
                        if !M::GRADIENT {
                            continue;
                        }
                        for (total, part) in family.iter_mut().zip(&cell.sums).take(T::SUMS) {
                            *total = *total + *part;
                        }
                        pull = cell.score.times_plus(tile.slope[way], pull);
                        by_slope[way] = (-cell.score).times_plus(distance, by_slope[way]);
                        by_base[way] = by_base[way] + cell.score;
                        if !M::PLAIN {
                            if let Some(level) = row.levels.get_mut(time) {
                                *level = *level + cell.score;
                            }
                            for (total, (_, values, stride)) in row.coefficients.iter_mut().zip(&covariates) {
                                *total = cell.score.times_plus(tile.data(values, time * stride + way), *total);
                            }
                        }
                    }
                    if M::GRADIENT {
                        let pull = pull * distance.recip();
                        for axis in 0..dimensions {
                            let (k, force) = (time * dimensions + axis, pull * tile.offset(time, axis));
                            own_pull[k] = own_pull[k] - force;
                            force.add_to(&mut their_pull[k], lane);
                        }
                    }
                }

                if M::GRADIENT {
                    let reach = &mut sums.reaches[block];
                    by_slope[0].add_to(&mut reach.slope_in, lane);
                    by_slope[1].add_to(&mut reach.slope_out, lane);
                    by_base[0].add_to(&mut reach.base_in, lane);
                    by_base[1].add_to(&mut reach.base_out, lane);
                    for way in 0..WAYS {
                        own_by_slope[way] = own_by_slope[way] + by_slope[way];
                        own_by_base[way] = own_by_base[way] + by_base[way];
                    }
                }
            }
        }

        // Totals leave the lanes once per actor, so that single precision never holds a long sum.
        if M::VALUE {
            sums.total.value += value.sum().into();
        }
        if M::GRADIENT {
            for (line, pull) in sums.positions[home * size..].iter_mut().zip(own_pull) {
                line[actor] += std::mem::replace(pull, zero).sum();
            }
            let reach = &mut sums.reaches[home];
            reach.slope_out[actor] += own_by_slope[0].sum();
            reach.slope_in[actor] += own_by_slope[1].sum();
            reach.base_out[actor] += own_by_base[0].sum();
            reach.base_in[actor] += own_by_base[1].sum();
            drain(&mut family[..T::SUMS], &mut sums.total.sums);
            if !M::PLAIN {
                drain(&mut row.levels, &mut sums.levels);
                drain(&mut row.coefficients, &mut sums.coefficients);
            }
        }
    }
}

#[inline(always)]
fn drain<S: Simd, F: Float>(lanes: &mut [Vector<S, F>], totals: &mut [f64]) {
    for (lanes, total) in lanes.iter_mut().zip(totals) {
        *total += lanes.sum().into();
        *lanes = lanes.constant(0.0);
    }
}
