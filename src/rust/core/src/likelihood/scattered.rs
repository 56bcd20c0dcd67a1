//! The kernel for a list of pairs. Distances and pulls take one pair at a time, with vectors along time. Between the
//! two, a batch is turned so that the `conditional` scores have vectors along pairs, as memory needs.

use super::conditional::{Batch, Score};
use super::kept::{Kept, KeptPair};
use super::predictor::Sums;
use super::scorer::COLUMNS;
use super::staged::with_dimensions;
use super::tracks::{BASES, SPAN, Span, Tracks};
use crate::model::design::Design;
use crate::numeric::abreast::Abreast;
use crate::numeric::float::Float;
use crate::numeric::line::{LANES, Line};
use crate::numeric::real::Vector;
use crate::space::distance::TOUCH;
use fearless_simd::prelude::*;
use std::ops::Range;

pub struct Pass<'a, F> {
    pub design: &'a Design,
    pub kept: &'a Kept,
    pub tracks: &'a Tracks<F>,
    pub coefficients: &'a [F],
}

/// A batch's numbers at one time, before they are put in registers.
type Columns<F> = [Line<F>; COLUMNS];

struct Stages<'a, S: Simd, F: Float, const WAYS: usize> {
    simd: S,
    pass: &'a Pass<'a, F>,
    spans: usize,
    /// By time, in whole spans.
    ties: Vec<Columns<F>>,
    etas: Vec<Columns<F>>,
    scores: Vec<Columns<F>>,
    /// By pair, then span.
    distances: Vec<F::Eight<S>>,
}

/// Adds these `pairs` to `sums`, but for the derivatives in the tracks, which go to any `pulls`.
#[inline(never)]
pub fn run<S: Simd, F: Float>(
    simd: S,
    pass: &Pass<F>,
    scorer: &mut dyn Score<S, F>,
    pairs: &[KeptPair],
    (sums, pulls): (&mut Sums<F>, Option<&mut Tracks<F>>),
) {
    simd.vectorize(
        #[inline(always)]
        || {
            if pass.design.directed {
                Stages::<S, F, 2>::new(simd, pass).batches(scorer, pairs, sums, pulls);
            } else {
                Stages::<S, F, 1>::new(simd, pass).batches(scorer, pairs, sums, pulls);
            }
        },
    );
}

impl<'a, S: Simd, F: Float, const WAYS: usize> Stages<'a, S, F, WAYS> {
    const WIDTH: usize = Vector::<S, F>::WIDTH;
    const PAIRS: usize = Self::WIDTH * COLUMNS / WAYS;

    #[inline(always)]
    fn new(simd: S, pass: &'a Pass<'a, F>) -> Self {
        let spans = pass.design.times().div_ceil(SPAN);
        let blank = vec![[Line::default(); COLUMNS]; spans * SPAN];
        let distances = vec![F::Eight::splat(simd, F::of(0.0)); spans * Self::PAIRS];
        Self { simd, pass, spans, ties: blank.clone(), etas: blank.clone(), scores: blank, distances }
    }

    /// The column and the lane of one way of the batch's `place`th pair.
    #[inline(always)]
    fn cell(place: usize, way: usize) -> (usize, usize) {
        ((place / Self::WIDTH * WAYS + way) % COLUMNS, place % Self::WIDTH % LANES)
    }

    #[inline(always)]
    fn registers(&self, columns: &Columns<F>) -> Abreast<Vector<S, F>, COLUMNS> {
        let load = Vector::load;
        let ([a, b, c, d], simd) = (columns, self.simd);
        Abreast([load(simd, a, 0), load(simd, b, 0), load(simd, c, 0), load(simd, d, 0)])
    }

    #[inline(always)]
    fn batches(
        &mut self,
        scorer: &mut dyn Score<S, F>,
        pairs: &[KeptPair],
        sums: &mut Sums<F>,
        mut pulls: Option<&mut Tracks<F>>,
    ) {
        let (times, zero) = (self.pass.design.times(), self.registers(&self.ties[0]));
        let rows = vec![zero; times];
        let mut batch = Batch {
            ties: rows.clone(),
            etas: rows.clone(),
            scores: rows,
            chances: zero,
            has_cases: false,
            directed: WAYS == 2,
        };
        for pairs in pairs.chunks(Self::PAIRS) {
            self.fetch(pairs, self.pass.tracks);
            if let Some(pulls) = &pulls {
                self.fetch(pairs, pulls);
            }
            with_dimensions!(self.pass.design.dimensions, d => self.predict(pairs, d));
            batch.chances = {
                let chances = self.read_ties(pairs);
                self.registers(&chances)
            };
            batch.has_cases = (pairs[0].index as usize) < self.pass.kept.cases;
            for time in 0..times {
                (batch.ties[time], batch.etas[time]) =
                    (self.registers(&self.ties[time]), self.registers(&self.etas[time]));
            }
            scorer.score(&mut batch, pulls.is_some(), &mut sums.total);
            if let Some(pulls) = &mut pulls {
                for (columns, row) in self.scores.iter_mut().zip(&batch.scores) {
                    for (column, line) in columns.iter_mut().enumerate() {
                        row.0[column].store(line, 0);
                    }
                }
                with_dimensions!(self.pass.design.dimensions, d => self.pull(pairs, d, pulls, &mut sums.coefficients));
            }
        }
    }

    /// Reads a number from each cache line of the pairs' second actors, who lie anywhere. Those trips to memory then
    /// overlap, as they cannot amid the arithmetic.
    #[inline(always)]
    fn fetch(&self, pairs: &[KeptPair], tracks: &Tracks<F>) {
        let (size, spans) = (self.spans * (self.pass.design.dimensions + BASES), tracks.parts().0);
        for pair in pairs {
            for line in spans[pair.ends[1] as usize * size..][..size].chunks(2) {
                std::hint::black_box(line[0].0[0]);
            }
        }
    }

    /// Returns the chances. Places past the last pair are unobserved.
    #[inline(always)]
    fn read_ties(&mut self, pairs: &[KeptPair]) -> Columns<F> {
        let (times, mut chances) = (self.pass.design.times(), [Line([F::of(1.0); LANES]); COLUMNS]);
        let blank = if pairs.len() < Self::PAIRS { f64::NAN } else { 0.0 };
        self.ties[..times].fill([Line([F::of(blank); LANES]); COLUMNS]);
        for (place, pair) in pairs.iter().enumerate() {
            for way in 0..WAYS {
                let (column, lane) = Self::cell(place, way);
                chances[column].0[lane] = F::of(pair.chance.into());
                if let Some(own) = pair.ties {
                    let series = &self.pass.kept.ties[(own as usize * WAYS + way) * times..][..times];
                    for (columns, y) in self.ties.iter_mut().zip(series) {
                        columns[column].0[lane] = F::of((*y).into());
                    }
                } else if blank.is_nan() {
                    self.ties.iter_mut().for_each(|columns| columns[column].0[lane] = F::of(0.0));
                }
            }
        }
        chances
    }

    #[inline(always)]
    fn load(&self, span: &Span<F>) -> F::Eight<S> {
        F::Eight::from_slice(self.simd, &span.0)
    }

    #[inline(always)]
    fn add(&self, value: F::Eight<S>, span: &mut Span<F>) {
        (self.load(span) + value).store_slice(&mut span.0);
    }

    /// Where one span of a pair's actors lies in any tracks.
    #[inline(always)]
    fn ranges(&self, pair: &KeptPair, span: usize, d: usize) -> [Range<usize>; 2] {
        let [first, second] = pair.ends;
        let [first, second] = [first as usize * self.spans + span, second as usize * self.spans + span];
        [first * (d + BASES)..(first + 1) * (d + BASES), second * (d + BASES)..(second + 1) * (d + BASES)]
    }

    /// The rate at which one way's eta falls with distance.
    #[inline(always)]
    fn slope(&self, slopes: &[[F; 2]], pair: &KeptPair, way: usize) -> F::Eight<S> {
        F::Eight::splat(self.simd, slopes[pair.ends[way] as usize][0] + slopes[pair.ends[1 - way] as usize][1])
    }

    #[inline(always)]
    fn covariate(&self, values: &[[f32; SPAN]], pair: &KeptPair, way: usize, span: usize) -> F::Eight<S> {
        let values = &values[(pair.index as usize * WAYS + way) * self.spans + span];
        F::Eight::from_fn(
            self.simd,
            #[inline(always)]
            |k| F::of(values[k].into()),
        )
    }

    #[inline(always)]
    fn predict(&mut self, pairs: &[KeptPair], d: usize) {
        let (Pass { kept, coefficients, .. }, (spans, slopes)) = (self.pass, self.pass.tracks.parts());
        for (place, pair) in pairs.iter().enumerate() {
            for span in 0..self.spans {
                let [first, second] = self.ranges(pair, span, d);
                let own = [&spans[first][..d + BASES], &spans[second][..d + BASES]];
                let mut squared = F::Eight::splat(self.simd, F::of(TOUCH));
                for (x, y) in own[0][..d].iter().zip(own[1]) {
                    let offset = self.load(x) - self.load(y);
                    squared = offset.mul_add(offset, squared);
                }
                let distance = squared.sqrt();
                self.distances[place * self.spans + span] = distance;
                for way in 0..WAYS {
                    let base = self.load(&own[way][d]) + self.load(&own[1 - way][d + 1]);
                    let mut eta = (-self.slope(slopes, pair, way)).mul_add(distance, base);
                    for (values, coefficient) in kept.covariates.iter().zip(*coefficients) {
                        eta += self.covariate(values, pair, way, span) * *coefficient;
                    }
                    let ((column, lane), mut series) = (Self::cell(place, way), Span::default());
                    eta.store_slice(&mut series.0);
                    for (columns, eta) in self.etas[span * SPAN..][..SPAN].iter_mut().zip(series.0) {
                        columns[column].0[lane] = eta;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn pull(&self, pairs: &[KeptPair], d: usize, pulls: &mut Tracks<F>, by_coefficients: &mut [f64]) {
        let ((spans, slopes), (by_spans, by_slopes)) = (self.pass.tracks.parts(), pulls.parts_mut());
        for (place, pair) in pairs.iter().enumerate() {
            for span in 0..self.spans {
                let ([first, second], distance) =
                    (self.ranges(pair, span, d), self.distances[place * self.spans + span]);
                let own = [&spans[first.clone()][..d], &spans[second.clone()][..d]];
                let [first, second] = by_spans.get_disjoint_mut([first, second]).expect("a pair has two actors");
                let out = [&mut first[..d + BASES], &mut second[..d + BASES]];
                let mut pull = F::Eight::splat(self.simd, F::of(0.0));
                for way in 0..WAYS {
                    let ((column, lane), rows) = (Self::cell(place, way), &self.scores[span * SPAN..][..SPAN]);
                    let score = F::Eight::from_fn(
                        self.simd,
                        #[inline(always)]
                        |k| rows[k][column].0[lane],
                    );
                    pull = score.mul_add(self.slope(slopes, pair, way), pull);
                    let by_slope = -(score * distance).reduce_sum();
                    for (role, end) in [way, 1 - way].into_iter().enumerate() {
                        self.add(score, &mut out[end][d + role]);
                        by_slopes[pair.ends[end] as usize][role] += by_slope;
                    }
                    for (values, total) in self.pass.kept.covariates.iter().zip(&mut *by_coefficients) {
                        *total += (self.covariate(values, pair, way, span) * score).reduce_sum().into();
                    }
                }
                let pull = pull / distance;
                for axis in 0..d {
                    let force = pull * (self.load(&own[0][axis]) - self.load(&own[1][axis]));
                    self.add(-force, &mut out[0][axis]);
                    self.add(force, &mut out[1][axis]);
                }
            }
        }
    }
}
