//! The kernel for independent ties in the plane, with nothing in eta that changes by pair or by time.

use super::layers::PLANE;
use super::packed::blocks;
use super::pass::{ByWay, Cells, Mode, Pass, drain};
use super::predictor::Sums;
use crate::dependence::series::Series;
use crate::numeric::float::Float;
use crate::numeric::line::{LANES, Line};
use crate::numeric::real::{Real, Vector};
use crate::space::distance::{self, TOUCH};
use fearless_simd::Simd;
use std::ops::Range;

/// One actor against one register of partners.
struct Tile<'a, S: Simd, F: Float> {
    simd: S,
    actor: usize,
    lane: usize,
    own: &'a [Line<F>],
    theirs: &'a [Line<F>],
}

impl<S: Simd, F: Float> Tile<'_, S, F> {
    #[inline(always)]
    fn offset(&self, time: usize, axis: usize) -> Vector<S, F> {
        let k = time * PLANE + axis;
        Vector::splat(self.simd, self.own[k][self.actor]) - Vector::load(self.simd, &self.theirs[k], self.lane)
    }

    #[inline(always)]
    fn distance(&self, time: usize) -> Vector<S, F> {
        distance::distance(
            PLANE,
            Vector::splat(self.simd, F::of(TOUCH)),
            #[inline(always)]
            |axis| self.offset(time, axis),
        )
    }
}

/// Adds to `sums` the ties between each of `actors` and its partners in the pass's half. Only the modes
/// that climb to an optimum read weights.
#[inline(always)]
pub fn run<S: Simd, M: Mode, T: Series>(
    simd: S,
    pass: &Pass<M::Float>,
    series: T,
    actors: Range<usize>,
    sums: &mut Sums<M::Float>,
) {
    let mut pulls =
        vec![Vector::splat(simd, Float::of(0.0)); if M::GRADIENT { pass.design.times() * PLANE } else { 0 }];
    for actor in actors {
        if pass.design.directed {
            row::<S, M, T, 2>(simd, pass, series, actor, &mut pulls, sums);
        } else {
            row::<S, M, T, 1>(simd, pass, series, actor, &mut pulls, sums);
        }
    }
}

#[inline(always)]
fn row<S: Simd, M: Mode, T: Series, const WAYS: usize>(
    simd: S,
    pass: &Pass<M::Float>,
    series: T,
    actor: usize,
    own_pull: &mut [Vector<S, M::Float>],
    sums: &mut Sums<M::Float>,
) {
    let (times, home, positions) = (pass.design.times(), actor / LANES, &pass.predictor.positions);
    let (size, zero) = (times * PLANE, Vector::<S, M::Float>::splat(simd, Float::of(0.0)));
    let (own_pull, end) =
        (&mut own_pull[..if M::GRADIENT { size } else { 0 }], pass.design.dyads.partners(actor, pass.half).end);
    let (mut cells, mut own_slopes) = (Cells::zeros(zero), ByWay::zeros(zero));
    for (index, block) in blocks(pass.design.dyads, actor, pass.half).enumerate() {
        let ties = pass.layer.values.tile(actor, pass.half, index);
        let weights = pass
            .layer
            .weights
            .as_ref()
            .filter(|_| M::VALUE && M::GRADIENT)
            .map(|all| all.tile(actor, pass.half, index));
        for part in 0..LANES / Vector::<S, M::Float>::WIDTH {
            let lane = part * Vector::<S, M::Float>::WIDTH;
            if block * LANES + lane >= end {
                break;
            }
            let tile = Tile {
                simd,
                actor,
                lane,
                own: &positions[home * size..][..size],
                theirs: &positions[block * size..][..size],
            };
            let (reach, mut slopes) = (pass.reach(simd, actor, block * LANES + lane), ByWay::zeros(zero));
            let their_pull = if M::GRADIENT { &mut sums.positions[block * size..][..size] } else { &mut [] };
            // Each root is begun a step before it is needed, or the processor would wait for it.
            let mut ahead = tile.distance(0);
            for time in 0..times {
                let (distance, mut pull) = (ahead, zero);
                if time + 1 < times {
                    ahead = tile.distance(time + 1);
                }
                for way in 0..WAYS {
                    let (y, mut weight) = (Vector::load_data(simd, &ties[time * WAYS + way], lane), None);
                    if let Some(weights) = weights {
                        weight = Some(Vector::load_data(simd, &weights[time * WAYS + way], lane));
                    }
                    let cell = series.alone(y, weight, distance::eta(reach.base[way], reach.slope[way], distance));
                    cells.add::<M>(&cell, T::SUMS);
                    pull = cell.score.times_plus(reach.slope[way], pull);
                    slopes.slope[way] = (-cell.score).times_plus(distance, slopes.slope[way]);
                    slopes.base[way] = slopes.base[way] + cell.score;
                }
                if M::GRADIENT {
                    let pull = pull * distance.recip();
                    for axis in 0..PLANE {
                        let (k, force) = (time * PLANE + axis, pull * tile.offset(time, axis));
                        own_pull[k] = own_pull[k] - force;
                        force.add_to(&mut their_pull[k], lane);
                    }
                }
            }
            if M::GRADIENT {
                slopes.add_to(&mut sums.reaches[block], lane, &mut own_slopes);
            }
        }
    }
    cells.drain::<M>(&mut sums.total, T::SUMS);
    if M::GRADIENT {
        drain(own_pull, &mut sums.positions[home * size..], actor, zero);
        own_slopes.drain(&mut sums.reaches[home], actor);
    }
}
