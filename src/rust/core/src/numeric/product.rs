//! A small matrix times a column of lines, in single precision. Each lane may have a matrix of its own.

use super::line::{LANES, Line};
use super::real::{Real, Vector};
use fearless_simd::Simd;

/// Sums that are formed at once, so that none waits for its own last term.
const SIDE_BY_SIDE: usize = 6;

/// An entry of a matrix: one for all lanes, or one for each.
pub trait Entry {
    fn load<S: Simd>(&self, simd: S, lane: usize) -> Vector<S, f32>;
}

impl Entry for f32 {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, _lane: usize) -> Vector<S, f32> {
        Vector::splat(simd, *self)
    }
}

impl Entry for Line<f32> {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, lane: usize) -> Vector<S, f32> {
        Vector::load(simd, self, lane)
    }
}

/// Writes `rows` rows of a matrix times `lines` to every `spacing`th line of `out`. The matrix's entries
/// lie `down` apart in a column and `across` apart in a row.
#[inline(always)]
pub fn multiply<S: Simd>(
    simd: S,
    matrix: &[impl Entry],
    [down, across]: [usize; 2],
    lines: &[Line<f32>],
    rows: usize,
    out: &mut [Line<f32>],
    spacing: usize,
) {
    for lane in (0..LANES).step_by(Vector::<S, f32>::WIDTH) {
        let mut row = 0;
        while row < rows {
            let (matrix, out) = (&matrix[row * down..], &mut out[row * spacing..]);
            row += match rows - row {
                SIDE_BY_SIDE.. => some_rows::<S, SIDE_BY_SIDE>(simd, matrix, [down, across], lines, lane, out, spacing),
                3.. => some_rows::<S, 3>(simd, matrix, [down, across], lines, lane, out, spacing),
                _ => some_rows::<S, 1>(simd, matrix, [down, across], lines, lane, out, spacing),
            };
        }
    }
}

#[inline(always)]
fn some_rows<S: Simd, const ROWS: usize>(
    simd: S,
    matrix: &[impl Entry],
    [down, across]: [usize; 2],
    lines: &[Line<f32>],
    lane: usize,
    out: &mut [Line<f32>],
    spacing: usize,
) -> usize {
    let mut totals = [Vector::splat(simd, 0.0); ROWS];
    for (k, line) in lines.iter().enumerate() {
        let (line, column) = (Vector::load(simd, line, lane), &matrix[k * across..][..(ROWS - 1) * down + 1]);
        for (row, total) in totals.iter_mut().enumerate() {
            *total = column[row * down].load(simd, lane).times_plus(line, *total);
        }
    }
    for (row, total) in totals.into_iter().enumerate() {
        total.store(&mut out[row * spacing], lane);
    }
    ROWS
}
