//! The scores of a case-control sample: each pair's likelihood given that the pair was kept.
//!
//! A pair with no tie has the chance P₀, and is then kept with the chance π. So a pair is kept with the chance
//! 1 - P₀ + π P₀, by which its likelihood is divided. With π = 1 that is the exact likelihood.

use super::scorer::{COLUMNS, Row};
use crate::dependence::series::Series;
use crate::family::law::{Cell, Total};
use crate::numeric::abreast::Abreast;
use crate::numeric::float::Float;
use crate::numeric::real::{Real, Vector};
use fearless_simd::Simd;

/// The chance that a pair is kept, given the log of its P₀, and its π.
#[inline(always)]
pub fn kept_chance<V: Real>(log_untied: V, chance: V) -> V {
    let untied = log_untied.exp();
    untied.times_plus(chance, chance.constant(1.0) - untied)
}

/// Some pairs, by time. The two ways of a `directed` pair lie abreast.
pub struct Batch<S: Simd, F: Float> {
    pub ties: Vec<Row<S, F>>,
    pub etas: Vec<Row<S, F>>,
    pub scores: Vec<Row<S, F>>,
    pub chances: Row<S, F>,
    pub has_cases: bool,
    pub directed: bool,
}

pub trait Score<S: Simd, F: Float> {
    /// Adds to `total`, and for a `gradient` writes the batch's scores.
    fn score(&mut self, batch: &mut Batch<S, F>, gradient: bool, total: &mut Total);
}

pub struct Conditional<S: Simd, F: Float, T: Series> {
    simd: S,
    series: T,
    notes: Vec<T::Note<Row<S, F>>>,
}

impl<S: Simd, F: Float, T: Series> Conditional<S, F, T> {
    pub fn new(simd: S, series: T) -> Self {
        Self { simd, series, notes: Vec::new() }
    }

    /// Each series' cell, with its ties multiplied by `kept`: one, or zero to make it blank. The scores are multiplied
    /// alike before the new ones are added.
    #[inline(always)]
    fn series(&mut self, batch: &mut Batch<S, F>, kept: Row<S, F>, gradient: bool) -> Cell<Row<S, F>> {
        let (series, zero) = (self.series, kept.constant(0.0));
        let (mut whole, mut carry) = (Cell::new(zero, zero), T::start(zero));
        if T::SERIAL {
            self.notes.clear();
            self.notes.reserve(batch.ties.len());
            for (time, (y, eta)) in batch.ties.iter().zip(&batch.etas).enumerate() {
                self.notes.push(series.forward(time, *y * kept, None, *eta, &mut carry));
            }
            whole = series.turn(&mut carry);
        }
        for time in (0..if gradient || !T::SERIAL { batch.ties.len() } else { 0 }).rev() {
            let cell = if T::SERIAL {
                series.backward(time, &self.notes[time], &mut carry)
            } else {
                series.alone(batch.ties[time] * kept, None, batch.etas[time])
            };
            whole = whole.plus(&cell);
            batch.scores[time] = kept.if_positive(batch.scores[time], zero) + cell.score;
        }
        whole
    }

    #[inline(always)]
    fn run(&mut self, batch: &mut Batch<S, F>, gradient: bool, total: &mut Total) {
        let one = Abreast([Vector::splat(self.simd, F::of(1.0)); COLUMNS]);
        for kept in 0..1 + usize::from(batch.has_cases) {
            let mut cell = self.series(batch, one.constant(kept as f64), gradient);
            if kept == 0 {
                // Controls are their own blank series.
                let (own, value) = (one.constant(f64::from(!batch.has_cases)), cell.value);
                let chance = kept_chance(if batch.directed { value + value.reversed() } else { value }, batch.chances);
                let weight = chance.recip() - one + own;
                for score in &mut batch.scores {
                    *score = *score * weight;
                }
                cell = cell.weighted(weight);
                cell.value = value * own - chance.ln() * one.constant(if batch.directed { 0.5 } else { 1.0 });
            }
            total.value += cell.value.total().sum().into();
            for k in 0..T::SUMS {
                total.sums[k] += cell.sums[k].total().sum().into();
            }
        }
    }
}

impl<S: Simd, F: Float, T: Series> Score<S, F> for Conditional<S, F, T> {
    fn score(&mut self, batch: &mut Batch<S, F>, gradient: bool, total: &mut Total) {
        self.simd.vectorize(
            #[inline(always)]
            || self.run(batch, gradient, total),
        );
    }
}
