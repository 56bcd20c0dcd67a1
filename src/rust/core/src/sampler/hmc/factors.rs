//! The two kinds of matrix that the coarse metric is a product of.

use crate::numeric::krylov::symmetric_eigen;
use crate::numeric::line::{LANES, Line, add_scaled, best_level};
use crate::numeric::product::multiply;
use fearless_simd::{Simd, dispatch};
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

/// A block-diagonal matrix: a block for each actor, and one for the other coordinates.
#[derive(Clone, Serialize, Deserialize)]
pub struct Blocks {
    pub actors: usize,
    pub runs: usize,
    /// For each row and column, that entry of every actor.
    own: Vec<f64>,
    globals: DMatrix<f64>,
}

/// I + Σ gain × direction × direction', with orthonormal directions in single precision.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Rescaling {
    directions: Vec<Line<f32>>,
    gains: Vec<f64>,
}

/// W with W' A W = I, after making A's eigenvalues positive.
pub fn whitener(matrix: &DMatrix<f64>, softest: f64) -> DMatrix<f64> {
    let scales = matrix.diagonal().map(|entry| entry.abs().max(f64::MIN_POSITIVE).sqrt().recip());
    let eigen = symmetric_eigen(matrix.map_with_location(|r, c, entry| entry * scales[r] * scales[c]));
    eigen
        .eigenvectors
        .map_with_location(|r, c, entry| scales[r] * entry / eigen.eigenvalues[c].abs().max(softest).sqrt())
}

impl Blocks {
    pub fn new(actors: usize, runs: usize, globals: DMatrix<f64>, block: impl Fn(usize) -> DMatrix<f64>) -> Self {
        let mut own = vec![0.0; runs * runs * actors];
        for actor in 0..actors {
            own[actor..]
                .iter_mut()
                .step_by(actors)
                .zip(block(actor).transpose().iter())
                .for_each(|(to, from)| *to = *from);
        }
        Self { actors, runs, own, globals }
    }

    pub fn inverse(&self) -> Self {
        let invert = |matrix: DMatrix<f64>| matrix.clone().try_inverse().unwrap_or(matrix * 0.0);
        let block = |actor| {
            invert(DMatrix::from_fn(self.runs, self.runs, |r, c| self.own[(r * self.runs + c) * self.actors + actor]))
        };
        Self::new(self.actors, self.runs, invert(self.globals.clone()), block)
    }

    #[inline(always)]
    pub fn times(&self, vector: &[f64], transposed: bool) -> Vec<f64> {
        let (n, runs) = (self.actors, self.runs);
        let mut image = vec![0.0; vector.len()];
        let entry = |r: usize, c: usize| if transposed { (c, r) } else { (r, c) };
        for (r, out) in image.chunks_exact_mut(n).take(runs).enumerate() {
            for (c, run) in vector.chunks_exact(n).take(runs).enumerate() {
                let (row, column) = entry(r, c);
                for ((out, weight), x) in out.iter_mut().zip(&self.own[(row * runs + column) * n..][..n]).zip(run) {
                    *out += weight * x;
                }
            }
        }
        for (r, out) in image[runs * n..].iter_mut().enumerate() {
            *out = vector[runs * n..].iter().enumerate().map(|(c, x)| self.globals[entry(r, c)] * x).sum();
        }
        image
    }
}

impl Rescaling {
    pub fn push(&mut self, direction: &[f64], factor: f64) {
        self.directions.extend(direction.chunks(LANES).map(|chunk| Line::padded(chunk).narrow()));
        self.gains.push(factor - 1.0);
    }

    /// The inverse, on the directions that are not rescaled to nothing.
    pub fn inverse(&self) -> Self {
        let invert = |gain: &f64| if *gain > -1.0 { 1.0 / (1.0 + gain) - 1.0 } else { *gain };
        Self { directions: self.directions.clone(), gains: self.gains.iter().map(invert).collect() }
    }

    #[inline(never)]
    pub fn apply(&self, vector: &mut [f64], scratch: &mut Vec<Line<f32>>) {
        if !self.gains.is_empty() {
            dispatch!(best_level(), simd => self.rescale(simd, vector, scratch));
        }
    }

    #[inline(always)]
    fn rescale<S: Simd>(&self, simd: S, vector: &mut [f64], lines: &mut Vec<Line<f32>>) {
        let size = vector.len().div_ceil(LANES);
        lines.resize(size + self.gains.len(), Line::default());
        let (narrow, overlaps) = lines.split_at_mut(size);
        for (line, chunk) in narrow.iter_mut().zip(vector.chunks(LANES)) {
            *line = Line::padded(chunk).narrow();
        }
        multiply(simd, &self.directions, [size, 1], narrow, overlaps.len(), overlaps, 1);
        for (overlap, gain) in overlaps.iter_mut().zip(&self.gains) {
            *overlap = Line([(gain * overlap.widen().sum()) as f32; LANES]);
        }
        multiply(simd, &self.directions, [1, size], overlaps, size, narrow, 1);
        for (chunk, change) in vector.chunks_mut(LANES).zip(narrow) {
            add_scaled(chunk, 1.0, &change.widen().0);
        }
    }
}
