//! The middle stage of the staged kernel, and the only one that is compiled for each family.

use super::pass::{Cells, Mode};
use crate::dependence::series::Series;
use crate::family::law::Total;
use crate::numeric::abreast::Abreast;
use crate::numeric::float::Float;
use crate::numeric::real::Vector;
use fearless_simd::Simd;

/// The registers of series in a batch.
pub const COLUMNS: usize = 4;
pub type Row<S, F> = Abreast<Vector<S, F>, COLUMNS>;

pub trait Score<S: Simd, F: Float> {
    /// Replaces each time's `etas` by their scores. There may be no `weights`.
    fn score(&mut self, ties: &[Row<S, F>], weights: &[Row<S, F>], etas: &mut [Row<S, F>], total: &mut Total);
}

pub struct Scorer<S: Simd, M: Mode, T: Series> {
    simd: S,
    series: T,
    notes: Vec<T::Note<Row<S, M::Float>>>,
}

impl<S: Simd, M: Mode, T: Series> Scorer<S, M, T> {
    pub fn new(simd: S, series: T) -> Self {
        Self { simd, series, notes: Vec::new() }
    }

    #[inline(always)]
    fn run(
        &mut self,
        ties: &[Row<S, M::Float>],
        weights: &[Row<S, M::Float>],
        etas: &mut [Row<S, M::Float>],
        total: &mut Total,
    ) {
        let (series, zero) = (self.series, Vector::splat(self.simd, Float::of(0.0)));
        let (mut cells, mut carry) = (Cells::zeros(zero), T::start(Abreast([zero; COLUMNS])));
        if T::SERIAL {
            self.notes.clear();
            self.notes.reserve(ties.len());
            for (time, (y, eta)) in ties.iter().zip(&*etas).enumerate() {
                self.notes.push(series.forward(time, *y, weights.get(time).copied(), *eta, &mut carry));
            }
            cells.add_abreast::<M>(&series.turn(&mut carry), T::SUMS);
        }
        for (time, eta) in etas.iter_mut().enumerate().rev() {
            let cell = if T::SERIAL {
                series.backward(time, &self.notes[time], &mut carry)
            } else {
                series.alone(ties[time], weights.get(time).copied(), *eta)
            };
            cells.add_abreast::<M>(&cell, T::SUMS);
            *eta = cell.score;
        }
        cells.drain::<M>(total, T::SUMS);
    }
}

impl<S: Simd, M: Mode, T: Series> Score<S, M::Float> for Scorer<S, M, T> {
    fn score(
        &mut self,
        ties: &[Row<S, M::Float>],
        weights: &[Row<S, M::Float>],
        etas: &mut [Row<S, M::Float>],
        total: &mut Total,
    ) {
        self.simd.vectorize(
            #[inline(always)]
            || self.run(ties, weights, etas, total),
        );
    }
}
