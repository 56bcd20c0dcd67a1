//! The strongest patterns in a matrix of pairs, once its rows' and columns' own levels are taken out.

use crate::monitor::{Monitor, Result};
use crate::numeric::krylov::{Eigenpair, ritz_pairs};
use nalgebra::{DMatrix, DVectorView};

/// Lanczos steps beyond twice the number of patterns; ample for a start.
const EXTRA_STEPS: usize = 30;

fn doubly_centred(mut matrix: DMatrix<f64>) -> DMatrix<f64> {
    let rows = matrix.column_mean();
    for mut column in matrix.column_iter_mut() {
        column -= &rows;
        column.add_scalar_mut(-column.mean());
    }
    matrix
}

/// Of a symmetric matrix, from the largest to the most negative. About `count` at either end are accurate.
pub fn eigenpairs(matrix: DMatrix<f64>, count: usize, monitor: &Monitor) -> Result<Vec<Eigenpair>> {
    let matrix = doubly_centred(matrix);
    ritz_pairs(matrix.nrows(), 2 * count + EXTRA_STEPS, &[], monitor, |vector| {
        (&matrix * DVectorView::from(vector)).data.into()
    })
}

/// Of any matrix, the largest first. A vector has the rows' part and then the columns', whose product is the pattern.
pub fn singular_pairs(matrix: DMatrix<f64>, count: usize, monitor: &Monitor) -> Result<Vec<Eigenpair>> {
    let (rows, columns, matrix) = (matrix.nrows(), matrix.ncols(), doubly_centred(matrix));
    let pairs = ritz_pairs(rows + columns, 2 * count + EXTRA_STEPS, &[], monitor, |vector| {
        let (left, right) = (DVectorView::from(&vector[..rows]), DVectorView::from(&vector[rows..]));
        (&matrix * right).iter().chain(&matrix.tr_mul(&left)).copied().collect()
    })?;
    Ok(pairs.into_iter().map(|pair| Eigenpair { value: 2.0 * pair.value, ..pair }).collect())
}
