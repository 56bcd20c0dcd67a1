//! The extreme eigenpairs of a large symmetric operator, by Lanczos with full reorthogonalisation.

use super::line::{add_scaled, dot, vectorised};
use super::random::{Purpose, Variates, stream};
use crate::monitor::{Monitor, Result};
use nalgebra::{DMatrix, Dyn, SymmetricEigen};

pub struct Eigenpair {
    pub value: f64,
    pub vector: Vec<f64>,
}

/// nalgebra's decomposition, which need not end on numbers that are not finite: they count as zero.
pub fn symmetric_eigen(matrix: DMatrix<f64>) -> SymmetricEigen<f64, Dyn> {
    matrix.map(|x| if x.is_finite() { x } else { 0.0 }).symmetric_eigen()
}

/// Makes `vector` a unit vector orthogonal to `basis`, unless next to nothing of it is left.
pub fn orthonormalise(vector: &mut [f64], basis: &[Vec<f64>]) -> bool {
    vectorised(
        #[inline(always)]
        || {
            let before = dot(vector, vector);
            for known in basis.iter().chain(basis) {
                let overlap = dot(vector, known);
                add_scaled(vector, -overlap, known);
            }
            let after = dot(vector, vector);
            let scale = after.sqrt().recip();
            vector.iter_mut().for_each(|x| *x *= scale);
            after > 1e-16 * before
        },
    )
}

/// Ritz pairs after at most `steps` steps, largest first, orthogonal to the orthonormal `excluded`.
pub fn ritz_pairs(
    size: usize,
    steps: usize,
    excluded: &[Vec<f64>],
    monitor: &Monitor,
    mut apply: impl FnMut(&[f64]) -> Vec<f64>,
) -> Result<Vec<Eigenpair>> {
    let steps = steps.min(size - excluded.len());
    let mut random = stream(0, Purpose::Krylov, 0);
    let mut basis = excluded.to_vec();
    let mut projected = DMatrix::zeros(steps, steps);
    let mut next = vec![0.0; size];
    for step in 0..steps {
        monitor.check()?;
        while !orthonormalise(&mut next, &basis) {
            next.fill_with(|| random.normal());
        }
        let image = apply(&next);
        basis.push(std::mem::replace(&mut next, image));
        for earlier in step.saturating_sub(1)..=step {
            projected[(step, earlier)] = dot(&basis[excluded.len() + earlier], &next);
        }
    }
    let eigen = symmetric_eigen(projected);
    let mut pairs: Vec<Eigenpair> = (0..steps)
        .map(|k| {
            let mut vector = vec![0.0; size];
            for (weight, known) in eigen.eigenvectors.column(k).iter().zip(&basis[excluded.len()..]) {
                add_scaled(&mut vector, *weight, known);
            }
            Eigenpair { value: eigen.eigenvalues[k], vector }
        })
        .collect();
    pairs.sort_by(|a, b| b.value.total_cmp(&a.value));
    Ok(pairs)
}
