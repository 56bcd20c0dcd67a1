//! The coarse level of the metric: a block per actor, corrected along the few directions that couple them.
//!
//! It maps a standard normal momentum p to the velocity W (I + V S V') p. W whitens each block, the
//! columns of V are extreme eigenvectors of the whitened curvature, and S rescales them. The gauge's
//! constraints are further columns, rescaled to nothing. Applying it costs a multiple of n.

use super::curvature::Curvature;
use crate::monitor::{Monitor, Result};
use crate::numeric::krylov::{orthonormalise, ritz_pairs, symmetric_eigen};
use crate::numeric::line::{add_scaled, dot, vectorised};
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

/// Eigenvalues of a curvature with unit diagonal are kept above this in size.
const SOFTEST: f64 = 1e-4;
const SOFTEST_IN_BLOCK: f64 = 0.02;
const LANCZOS_STEPS: usize = 80;
const MOST_CORRECTIONS: usize = 40;
/// A direction whose curvature is within this log factor of its blocks' needs no correction.
const CLOSE_ENOUGH: f64 = 0.2;

#[derive(Clone, Serialize, Deserialize)]
pub struct Metric {
    actors: usize,
    runs: usize,
    /// W's actor blocks: for each row and column, that entry of every actor.
    blocks: Vec<f64>,
    globals: DMatrix<f64>,
    directions: Vec<Vec<f64>>,
    gains: Vec<f64>,
}

/// W with W' A W = I, after making A's eigenvalues positive.
fn whitener(matrix: &DMatrix<f64>, softest: f64) -> DMatrix<f64> {
    let scales = matrix.diagonal().map(|entry| entry.abs().max(f64::MIN_POSITIVE).sqrt().recip());
    let eigen = symmetric_eigen(matrix.map_with_location(|r, c, entry| entry * scales[r] * scales[c]));
    eigen
        .eigenvectors
        .map_with_location(|r, c, entry| scales[r] * entry / eigen.eigenvalues[c].abs().max(softest).sqrt())
}

impl Metric {
    /// Velocities will be orthogonal to `normals`.
    pub fn new(curvature: &Curvature, actors: usize, normals: Vec<Vec<f64>>, monitor: &Monitor) -> Result<Self> {
        let (runs, size) = (curvature.runs, curvature.size);
        let mut blocks = vec![0.0; runs * runs * actors];
        for actor in 0..actors {
            let block = DMatrix::from_fn(runs, runs, |r, c| curvature.entry(r * actors + actor, c * actors + actor));
            for (k, entry) in whitener(&block, SOFTEST_IN_BLOCK).transpose().iter().enumerate() {
                blocks[k * actors + actor] = *entry;
            }
        }
        let first = runs * actors;
        let globals = whitener(
            &DMatrix::from_fn(size - first, size - first, |r, c| curvature.entry(first + r, first + c)),
            SOFTEST,
        );
        let mut metric = Self { actors, runs, blocks, globals, directions: Vec::new(), gains: Vec::new() };

        let mut constraints: Vec<Vec<f64>> = Vec::new();
        for normal in normals {
            let mut whitened = metric.whiten(&normal, true);
            if orthonormalise(&mut whitened, &constraints) {
                constraints.push(whitened);
            }
        }
        let whitened = |vector: &[f64]| metric.whiten(&curvature.times(&metric.whiten(vector, false)), true);
        let mut pairs =
            ritz_pairs(size, crate::knob("LANC", LANCZOS_STEPS as f64) as usize, &constraints, monitor, whitened)?;
        pairs.iter_mut().for_each(|pair| pair.value = pair.value.abs().max(SOFTEST));
        pairs.sort_by(|a, b| b.value.ln().abs().total_cmp(&a.value.ln().abs()));
        metric.gains = vec![-1.0; constraints.len()];
        metric.directions = constraints;
        for pair in pairs
            .into_iter()
            .take(crate::knob("RANK", MOST_CORRECTIONS as f64) as usize)
            .filter(|pair| pair.value.ln().abs() > CLOSE_ENOUGH)
        {
            metric.gains.push(pair.value.sqrt().recip() - 1.0);
            metric.directions.push(pair.vector);
        }
        Ok(metric)
    }

    /// W, or W', times a vector.
    #[inline(always)]
    fn whiten(&self, vector: &[f64], transposed: bool) -> Vec<f64> {
        let (n, runs) = (self.actors, self.runs);
        let mut image = vec![0.0; vector.len()];
        let entry = |r: usize, c: usize| if transposed { (c, r) } else { (r, c) };
        for (r, out) in image.chunks_exact_mut(n).take(runs).enumerate() {
            for (c, run) in vector.chunks_exact(n).take(runs).enumerate() {
                let (row, column) = entry(r, c);
                for ((out, weight), x) in out.iter_mut().zip(&self.blocks[(row * runs + column) * n..][..n]).zip(run) {
                    *out += weight * x;
                }
            }
        }
        for (r, out) in image[runs * n..].iter_mut().enumerate() {
            *out = vector[runs * n..].iter().enumerate().map(|(c, x)| self.globals[entry(r, c)] * x).sum();
        }
        image
    }

    #[inline(always)]
    fn correct(&self, vector: &[f64]) -> Vec<f64> {
        let mut image = vector.to_vec();
        for (direction, gain) in self.directions.iter().zip(&self.gains) {
            add_scaled(&mut image, gain * dot(direction, vector), direction);
        }
        image
    }

    pub fn velocity(&self, momentum: &[f64]) -> Vec<f64> {
        vectorised(
            #[inline(always)]
            || self.whiten(&self.correct(momentum), false),
        )
    }

    /// The rate of change of the momentum under a gradient: the transpose of `velocity`.
    pub fn force(&self, gradient: &[f64]) -> Vec<f64> {
        vectorised(
            #[inline(always)]
            || self.correct(&self.whiten(gradient, true)),
        )
    }
}
