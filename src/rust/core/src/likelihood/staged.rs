//! The kernel for every model, in three short loops over a batch of partners: from positions to eta,
//! from eta to scores (`scorer`), and from scores to the gradient.

use super::packed::blocks;
use super::pass::{ByWay, Pass, drain};
use super::predictor::{Predictor, Sums};
use super::scorer::{COLUMNS, Row, Score};
use crate::numeric::abreast::Abreast;
use crate::numeric::float::Float;
use crate::numeric::line::{LANES, Line};
use crate::numeric::real::{Real, Vector};
use crate::space::distance::{self, TOUCH};
use crate::space::geometry::Geometry;
use fearless_simd::Simd;
use std::ops::Range;

/// One actor against one register of partners, which begins at `first`.
#[derive(Clone, Copy)]
struct Tile {
    actor: usize,
    first: usize,
}

struct Stages<'a, S: Simd, F: Float, const WAYS: usize> {
    simd: S,
    pass: &'a Pass<'a, F>,
    /// By time. A tile has a column for each way, but its distances fill only the first. A bilinear space has
    /// products in their place, under a slope of minus one.
    distances: Vec<Row<S, F>>,
    ties: Vec<Row<S, F>>,
    weights: Vec<Row<S, F>>,
    etas: Vec<Row<S, F>>,
    /// The derivatives of the `actor` in hand, with a lane for each partner.
    actor: usize,
    positions: Vec<Vector<S, F>>,
    shifts: Vec<Vector<S, F>>,
    reach: ByWay<Vector<S, F>>,
}

/// Adds to `sums` the ties between each of `actors` and its partners in the pass's half.
#[inline(never)]
pub fn run<S: Simd, F: Float>(
    simd: S,
    pass: &Pass<F>,
    scorer: &mut dyn Score<S, F>,
    gradient: bool,
    actors: Range<usize>,
    sums: &mut Sums<F>,
) {
    simd.vectorize(
        #[inline(always)]
        || {
            if pass.design.directed {
                Stages::<S, F, 2>::new(simd, pass, actors.start).rows(scorer, gradient, actors, sums);
            } else {
                Stages::<S, F, 1>::new(simd, pass, actors.start).rows(scorer, gradient, actors, sums);
            }
        },
    );
}

/// Evaluates an expression with a name for the number of dimensions, which in the usual cases is a constant.
macro_rules! with_dimensions {
    ($count:expr, $d:ident => $body:expr) => {
        with_dimensions!($count, $d => $body, 2, 4, 6, 8)
    };
    ($count:expr, $d:ident => $body:expr, $($usual:literal),*) => {
        match $count {
            $($usual => { let $d = $usual; $body })*
            $d => $body,
        }
    };
}
pub(super) use with_dimensions;

impl<'a, S: Simd, F: Float, const WAYS: usize> Stages<'a, S, F, WAYS> {
    #[inline(always)]
    fn new(simd: S, pass: &'a Pass<'a, F>, actor: usize) -> Self {
        let (times, zero) = (pass.design.times(), Vector::splat(simd, F::of(0.0)));
        let rows = vec![Abreast([zero; COLUMNS]); times];
        Self {
            simd,
            pass,
            distances: rows.clone(),
            ties: rows.clone(),
            weights: if pass.layer.weights.is_some() { rows.clone() } else { Vec::new() },
            etas: rows,
            actor,
            positions: vec![zero; times * pass.design.dimensions],
            shifts: vec![zero; 2 * times],
            reach: ByWay::zeros(zero),
        }
    }

    #[inline(always)]
    fn rows(&mut self, scorer: &mut dyn Score<S, F>, gradient: bool, actors: Range<usize>, sums: &mut Sums<F>) {
        let (pass, width) = (self.pass, Vector::<S, F>::WIDTH);
        let mut tiles = actors.flat_map(|actor| {
            let partners = pass.design.dyads.partners(actor, pass.half);
            (partners.start / width * width..partners.end).step_by(width).map(move |first| Tile { actor, first })
        });
        let (mut batch, bilinear) = (Vec::new(), pass.design.form.geometry.is_bilinear());
        loop {
            batch.clear();
            batch.extend(tiles.by_ref().take(COLUMNS / WAYS));
            if batch.is_empty() {
                break;
            }
            for (place, tile) in batch.iter().enumerate() {
                if bilinear {
                    with_dimensions!(pass.design.dimensions / WAYS, d => self.multiply(*tile, place * WAYS % COLUMNS, d));
                } else {
                    with_dimensions!(pass.design.dimensions, d => self.measure(*tile, place * WAYS % COLUMNS, d));
                }
                self.predict(*tile, place * WAYS % COLUMNS);
            }
            if batch.len() * WAYS < COLUMNS {
                let unobserved = Vector::splat(self.simd, F::of(f64::NAN));
                self.ties.iter_mut().for_each(|row| row.0[batch.len() * WAYS..].fill(unobserved));
            }
            scorer.score(&self.ties, &self.weights, &mut self.etas, &mut sums.total);
            for (place, tile) in batch.iter().enumerate().filter(|_| gradient) {
                if tile.actor != self.actor {
                    self.drain(sums);
                    self.actor = tile.actor;
                }
                self.pull_terms(*tile, place * WAYS % COLUMNS, sums);
                if bilinear {
                    with_dimensions!(pass.design.dimensions / WAYS, d => self.pull_products(*tile, place * WAYS % COLUMNS, d, sums));
                } else {
                    with_dimensions!(pass.design.dimensions, d => self.pull_positions(*tile, place * WAYS % COLUMNS, d, sums));
                }
            }
        }
        if gradient && self.actor < pass.design.actors {
            self.drain(sums);
        }
    }

    #[inline(always)]
    fn drain(&mut self, sums: &mut Sums<F>) {
        let (actor, zero) = (self.actor, Vector::splat(self.simd, F::of(0.0)));
        let (positions, shifts) = (actor / LANES * self.positions.len(), actor / LANES * self.shifts.len());
        drain(&mut self.positions, &mut sums.positions[positions..], actor, zero);
        drain(&mut self.shifts, &mut sums.shifts[shifts..], actor, zero);
        std::mem::replace(&mut self.reach, ByWay::zeros(zero)).drain(&mut sums.reaches[actor / LANES], actor);
    }

    /// Where the tile's register begins in its block.
    #[inline(always)]
    fn lane(tile: Tile) -> usize {
        tile.first % LANES / Vector::<S, F>::WIDTH * Vector::<S, F>::WIDTH
    }

    /// The lines of an actor's block, of `size` to a time.
    #[inline(always)]
    fn lines(&self, actor: usize, size: usize) -> Range<usize> {
        actor / LANES * self.etas.len() * size..(actor / LANES + 1) * self.etas.len() * size
    }

    /// The index of the tile's block among its actor's.
    #[inline(always)]
    fn block(&self, tile: Tile) -> usize {
        tile.first / LANES - blocks(self.pass.design.dyads, tile.actor, self.pass.half).start
    }

    #[inline(always)]
    fn offset(simd: S, own: &Line<F>, theirs: &Line<F>, tile: Tile) -> Vector<S, F> {
        Vector::splat(simd, own[tile.actor]) - Vector::load(simd, theirs, Self::lane(tile))
    }

    #[inline(always)]
    fn measure(&mut self, tile: Tile, column: usize, d: usize) {
        let (simd, positions) = (self.simd, &self.pass.predictor.positions);
        let (own, theirs) = (&positions[self.lines(tile.actor, d)], &positions[self.lines(tile.first, d)]);
        for (time, row) in self.distances.iter_mut().enumerate() {
            let (own, theirs) = (&own[time * d..][..d], &theirs[time * d..][..d]);
            row.0[column] = distance::distance(
                d,
                Vector::splat(simd, F::of(TOUCH)),
                #[inline(always)]
                |axis| Self::offset(simd, &own[axis], &theirs[axis], tile),
            );
        }
    }

    /// Each way has `d` axes of the actor's, and the other way's of its partners.
    #[inline(always)]
    fn multiply(&mut self, tile: Tile, column: usize, d: usize) {
        let (simd, Predictor { positions, images, .. }, size) = (self.simd, self.pass.predictor, d * WAYS);
        let (own, theirs) = (&positions[self.lines(tile.actor, size)], &images[self.lines(tile.first, size)]);
        for (time, row) in self.distances.iter_mut().enumerate() {
            for way in 0..WAYS {
                let (own, theirs) = (&own[time * size + way * d..][..d], &theirs[time * size + way * d..][..d]);
                let mut product = Vector::splat(simd, F::of(0.0));
                for axis in 0..d {
                    let image = Vector::load(simd, &theirs[axis], Self::lane(tile));
                    product = image.times_plus(Vector::splat(simd, own[axis][tile.actor]), product);
                }
                row.0[column + way] = product;
            }
        }
    }

    #[inline(always)]
    fn pull_products(&mut self, tile: Tile, column: usize, d: usize, sums: &mut Sums<F>) {
        let (simd, images, size, lane) = (self.simd, &self.pass.predictor.images, d * WAYS, Self::lane(tile));
        let (own, theirs) = (&images[self.lines(tile.actor, size)], &images[self.lines(tile.first, size)]);
        let (their_pulls, own_pulls) = (&mut sums.positions[self.lines(tile.first, size)], &mut self.positions[..]);
        for (time, row) in self.etas.iter().enumerate() {
            for way in 0..WAYS {
                let (at, sent, received) = (time * size + way * d, row.0[column + way], row.0[column + WAYS - 1 - way]);
                let (own, theirs) = (&own[at..][..d], &theirs[at..][..d]);
                let (own_pulls, their_pulls) = (&mut own_pulls[at..][..d], &mut their_pulls[at..][..d]);
                for axis in 0..d {
                    own_pulls[axis] = sent.times_plus(Vector::load(simd, &theirs[axis], lane), own_pulls[axis]);
                    let pull = Vector::load(simd, &their_pulls[axis], lane);
                    received
                        .times_plus(Vector::splat(simd, own[axis][tile.actor]), pull)
                        .store(&mut their_pulls[axis], lane);
                }
            }
        }
    }

    #[inline(always)]
    fn predict(&mut self, tile: Tile, column: usize) {
        let (simd, Pass { layer, covariates, predictor, half, .. }) = (self.simd, self.pass);
        let (Tile { actor, first }, lane, block, times) = (tile, Self::lane(tile), self.block(tile), self.etas.len());
        let (own, theirs) = (
            &predictor.shifts[self.lines(actor, 2)].as_chunks::<2>().0[..times],
            &predictor.shifts[self.lines(first, 2)].as_chunks::<2>().0[..times],
        );
        let (reach, ties) = (self.pass.reach(simd, actor, first), layer.values.tile(actor, *half, block));
        let (etas, out, distances) = (&mut self.etas[..times], &mut self.ties[..times], &self.distances[..times]);
        let (design, stride) = (self.pass.design, usize::from(self.pass.design.form.geometry == Geometry::Paired));
        let turned = usize::from(WAYS == 1 && design.is_received(*half));
        for time in 0..times {
            for way in 0..WAYS {
                let role = way ^ turned;
                let shift =
                    Vector::splat(simd, own[time][role][actor]) + Vector::load(simd, &theirs[time][1 - role], lane);
                etas[time].0[column + way] = distance::eta(
                    reach.base[way] + shift,
                    reach.slope[way],
                    distances[time].0[(column + way * stride) % COLUMNS],
                );
                out[time].0[column + way] = Vector::load_data(simd, &ties[time * WAYS + way], lane);
            }
        }
        for (packed, coefficient) in covariates.iter().zip(&predictor.coefficients) {
            let (values, coefficient) = (packed.tile(actor, *half, block), Vector::splat(simd, *coefficient));
            for (time, row) in etas.iter_mut().enumerate() {
                for (way, eta) in row.0[column..][..WAYS].iter_mut().enumerate() {
                    let line = &values[time * packed.time_stride + way];
                    *eta = Vector::load_data(simd, line, lane).times_plus(coefficient, *eta);
                }
            }
        }
        if let Some(weights) = &layer.weights {
            let weights = weights.tile(actor, *half, block);
            for k in 0..times * WAYS {
                self.weights[k / WAYS].0[column + k % WAYS] = Vector::load_data(simd, &weights[k], lane);
            }
        }
    }

    /// Leaves in the place of each distance the force per unit of offset.
    #[inline(always)]
    fn pull_terms(&mut self, tile: Tile, column: usize, sums: &mut Sums<F>) {
        let (simd, Pass { covariates, half, .. }) = (self.simd, self.pass);
        let (Tile { actor, first }, lane, block, times) = (tile, Self::lane(tile), self.block(tile), self.etas.len());
        let (reach, zero) = (self.pass.reach(simd, actor, first), Vector::splat(simd, F::of(0.0)));
        let (theirs, mut slopes) =
            (&mut sums.shifts[self.lines(first, 2)].as_chunks_mut::<2>().0[..times], ByWay::zeros(zero));
        let (own, scores, distances) =
            (&mut self.shifts.as_chunks_mut::<2>().0[..times], &self.etas[..times], &mut self.distances[..times]);
        for time in 0..times {
            let (distance, mut pull) = (distances[time].0[column], zero);
            for way in 0..WAYS {
                let score = scores[time].0[column + way];
                pull = score.times_plus(reach.slope[way], pull);
                slopes.slope[way] = (-score).times_plus(distance, slopes.slope[way]);
                slopes.base[way] = slopes.base[way] + score;
                own[time][way] = own[time][way] + score;
                score.add_to(&mut theirs[time][1 - way], lane);
            }
            distances[time].0[column] = pull * distance.recip();
        }
        slopes.add_to(&mut sums.reaches[first / LANES], lane, &mut self.reach);
        for (packed, total) in covariates.iter().zip(&mut sums.coefficients) {
            let (values, mut sum) = (packed.tile(actor, *half, block), zero);
            for (time, row) in scores.iter().enumerate() {
                for (way, score) in row.0[column..][..WAYS].iter().enumerate() {
                    let line = &values[time * packed.time_stride + way];
                    sum = Vector::load_data(simd, line, lane).times_plus(*score, sum);
                }
            }
            *total += sum.sum().into();
        }
    }

    #[inline(always)]
    fn pull_positions(&mut self, tile: Tile, column: usize, d: usize, sums: &mut Sums<F>) {
        let (simd, positions, lane) = (self.simd, &self.pass.predictor.positions, Self::lane(tile));
        let (own, theirs) = (&positions[self.lines(tile.actor, d)], &positions[self.lines(tile.first, d)]);
        let (their_pulls, own_pulls) = (&mut sums.positions[self.lines(tile.first, d)], &mut self.positions[..]);
        for (time, row) in self.distances.iter().enumerate() {
            let (own, theirs, pull) = (&own[time * d..][..d], &theirs[time * d..][..d], row.0[column]);
            let (own_pulls, their_pulls) = (&mut own_pulls[time * d..][..d], &mut their_pulls[time * d..][..d]);
            for axis in 0..d {
                let offset = Self::offset(simd, &own[axis], &theirs[axis], tile);
                own_pulls[axis] = (-pull).times_plus(offset, own_pulls[axis]);
                pull.times_plus(offset, Vector::load(simd, &their_pulls[axis], lane))
                    .store(&mut their_pulls[axis], lane);
            }
        }
    }
}
