//! The coarse level of the metric: a block per actor, corrected along the few directions that couple them.
//!
//! It maps a standard normal momentum to a velocity through three factors. The outermost whitens each
//! block of the curvature. The next rescales the extreme eigenvectors of the whitened curvature, and
//! the gauge's constraints to nothing. The innermost hurries along the directions in which the chain
//! has roamed much further than its curvature suggests. Applying it costs a multiple of n.

use super::curvature::Curvature;
use crate::monitor::{Monitor, Result};
use crate::numeric::krylov::{orthonormalise, ritz_pairs, symmetric_eigen};
use crate::numeric::line::{add_scaled, dot, vectorised};
use crate::numeric::{mean, square};
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

/// Eigenvalues of a curvature with unit diagonal are kept above these in size.
const SOFTEST: f64 = 1e-4;
const SOFTEST_IN_BLOCK: f64 = 0.02;
const LANCZOS_STEPS: usize = 60;
const MOST_CORRECTIONS: usize = 24;
/// A direction whose curvature is within this log factor of its blocks' needs no correction.
const CLOSE_ENOUGH: f64 = 0.2;
const MOST_HURRIED: usize = 12;
/// A hurried direction's frequency times the step stays below this, well inside the leapfrog's limit of 2.
const FASTEST_TURN: f64 = 0.7;
/// More haste than this shortens the step by as much as it gains.
const MOST_HURRY: f64 = 3.0;

/// A block-diagonal matrix: a block for each actor, and one for the other coordinates.
#[derive(Clone, Serialize, Deserialize)]
struct Blocks {
    actors: usize,
    runs: usize,
    /// For each row and column, that entry of every actor.
    own: Vec<f64>,
    globals: DMatrix<f64>,
}

/// I + Σ gain × direction × direction', with orthonormal directions.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Rescaling {
    directions: Vec<Vec<f64>>,
    gains: Vec<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Metric {
    whitener: Blocks,
    corrected: Rescaling,
    hurried: Rescaling,
}

/// W with W' A W = I, after making A's eigenvalues positive.
fn whitener(matrix: &DMatrix<f64>, softest: f64) -> DMatrix<f64> {
    let scales = matrix.diagonal().map(|entry| entry.abs().max(f64::MIN_POSITIVE).sqrt().recip());
    let eigen = symmetric_eigen(matrix.map_with_location(|r, c, entry| entry * scales[r] * scales[c]));
    eigen
        .eigenvectors
        .map_with_location(|r, c, entry| scales[r] * entry / eigen.eigenvalues[c].abs().max(softest).sqrt())
}

impl Blocks {
    fn new(actors: usize, runs: usize, globals: DMatrix<f64>, block: impl Fn(usize) -> DMatrix<f64>) -> Self {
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

    fn inverse(&self) -> Self {
        let invert = |matrix: DMatrix<f64>| matrix.clone().try_inverse().unwrap_or(matrix * 0.0);
        let block = |actor| {
            invert(DMatrix::from_fn(self.runs, self.runs, |r, c| self.own[(r * self.runs + c) * self.actors + actor]))
        };
        Self::new(self.actors, self.runs, invert(self.globals.clone()), block)
    }

    #[inline(always)]
    fn times(&self, vector: &[f64], transposed: bool) -> Vec<f64> {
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
    fn push(&mut self, direction: Vec<f64>, factor: f64) {
        self.directions.push(direction);
        self.gains.push(factor - 1.0);
    }

    /// The inverse, on the directions that are not rescaled to nothing.
    fn inverse(&self) -> Self {
        let invert = |gain: &f64| if *gain > -1.0 { 1.0 / (1.0 + gain) - 1.0 } else { *gain };
        Self { directions: self.directions.clone(), gains: self.gains.iter().map(invert).collect() }
    }

    #[inline(always)]
    fn times(&self, mut vector: Vec<f64>) -> Vec<f64> {
        let mut overlaps = Vec::with_capacity(self.gains.len());
        for (direction, gain) in self.directions.iter().zip(&self.gains) {
            overlaps.push(gain * dot(direction, &vector));
        }
        for (direction, overlap) in self.directions.iter().zip(overlaps) {
            add_scaled(&mut vector, overlap, direction);
        }
        vector
    }
}

impl Metric {
    /// Velocities will be orthogonal to `normals`.
    pub fn new(curvature: &Curvature, actors: usize, normals: Vec<Vec<f64>>, monitor: &Monitor) -> Result<Self> {
        let (runs, size, first) = (curvature.runs, curvature.size, curvature.runs * actors);
        let globals = DMatrix::from_fn(size - first, size - first, |r, c| curvature.entry(first + r, first + c));
        let own = |actor| DMatrix::from_fn(runs, runs, |r, c| curvature.entry(r * actors + actor, c * actors + actor));
        let blocks =
            Blocks::new(actors, runs, whitener(&globals, SOFTEST), |actor| whitener(&own(actor), SOFTEST_IN_BLOCK));

        let mut corrected = Rescaling::default();
        for normal in normals {
            let mut whitened = blocks.times(&normal, true);
            if orthonormalise(&mut whitened, &corrected.directions) {
                corrected.push(whitened, 0.0);
            }
        }
        let whitened = |vector: &[f64]| blocks.times(&curvature.times(&blocks.times(vector, false)), true);
        let mut pairs = ritz_pairs(size, LANCZOS_STEPS, &corrected.directions, monitor, whitened)?;
        pairs.iter_mut().for_each(|pair| pair.value = pair.value.abs().max(SOFTEST));
        pairs.sort_by(|a, b| b.value.ln().abs().total_cmp(&a.value.ln().abs()));
        for pair in pairs.into_iter().take(MOST_CORRECTIONS).filter(|pair| pair.value.ln().abs() > CLOSE_ENOUGH) {
            corrected.push(pair.vector, pair.value.sqrt().recip());
        }
        Ok(Self { whitener: blocks, corrected, hurried: Rescaling::default() })
    }

    /// Learns the slow directions from the coarse coordinates of a window's states.
    pub fn hurry(&mut self, mut visits: Vec<Vec<f64>>, dimensions: usize, step: f64, monitor: &Monitor) -> Result<()> {
        let (n, size, count) = (self.whitener.actors, visits[0].len(), visits.len() as f64);
        let (unwhiten, uncorrect, mut centre) = (self.whitener.inverse(), self.corrected.inverse(), vec![0.0; size]);
        for visit in &mut visits {
            // Another move draws the common shift.
            for axis in visit.chunks_exact_mut(n).take(dimensions) {
                let shift = mean(axis.iter().copied());
                axis.iter_mut().for_each(|x| *x -= shift);
            }
            *visit = uncorrect.times(unwhiten.times(visit, false));
            add_scaled(&mut centre, 1.0 / count, visit);
        }
        visits.iter_mut().for_each(|visit| add_scaled(visit, -1.0, &centre));
        let covariance = |vector: &[f64]| {
            let mut image = vec![0.0; size];
            vectorised(
                #[inline(always)]
                || {
                    for visit in &visits {
                        add_scaled(&mut image, dot(visit, vector) / count, visit);
                    }
                },
            );
            image
        };
        // Chance alone gives eigenvalues up to this (Marchenko and Pastur), if every other visit is a fresh one.
        let chance = square(1.0 + (2.0 * size as f64 / count).sqrt());
        for pair in ritz_pairs(size, 2 * MOST_HURRIED, &[], monitor, covariance)?.into_iter().take(MOST_HURRIED) {
            let factor = (pair.value / chance).sqrt().min(FASTEST_TURN / step).min(MOST_HURRY);
            if factor > 1.0 {
                self.hurried.push(pair.vector, factor);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn slowed(&self, mut vector: Vec<f64>, brakes: &[f64]) -> Vec<f64> {
        for run in vector.chunks_exact_mut(brakes.len()).take(self.whitener.runs) {
            run.iter_mut().zip(brakes).for_each(|(x, brake)| *x *= brake);
        }
        vector
    }

    /// Each actor's part is multiplied by its brake before the constraints act.
    pub fn velocity(&self, momentum: &[f64], brakes: &[f64]) -> Vec<f64> {
        vectorised(
            #[inline(always)]
            || {
                self.whitener
                    .times(&self.corrected.times(self.slowed(self.hurried.times(momentum.to_vec()), brakes)), false)
            },
        )
    }

    /// The rate of change of the momentum under a gradient: the transpose of `velocity`.
    pub fn force(&self, gradient: &[f64], brakes: &[f64]) -> Vec<f64> {
        vectorised(
            #[inline(always)]
            || self.hurried.times(self.slowed(self.corrected.times(self.whitener.times(gradient, true)), brakes)),
        )
    }
}
