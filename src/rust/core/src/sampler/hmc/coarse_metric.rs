//! The coarse level of the metric: a block per actor, corrected along the few directions that couple them.
//!
//! It maps a standard normal momentum to a velocity through three factors. The outermost whitens each
//! block of the curvature. The next rescales the extreme eigenvectors of the whitened curvature, and
//! the gauge's constraints to nothing. The innermost speeds up along the directions in which the chain
//! has roamed much further than its curvature suggests. Applying it costs a multiple of n.

use super::curvature::Curvature;
use super::factors::{Blocks, Rescaling, whitener};
use crate::monitor::{Monitor, Result};
use crate::numeric::krylov::{orthonormalise, ritz_pairs};
use crate::numeric::line::{Line, add_scaled, dot, vectorised};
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
const MOST_ADAPTED: usize = 12;
/// An adapted direction's frequency times the step stays below this, well inside the leapfrog's limit of 2.
const FASTEST_TURN: f64 = 0.7;
/// A greater speed-up than this shortens the step by as much as it gains.
const MOST_SPEED_UP: f64 = 3.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct CoarseMetric {
    whitener: Blocks,
    corrected: Rescaling,
    low_rank: Rescaling,
}

impl CoarseMetric {
    /// Velocities will be orthogonal to `normals`.
    pub fn new(curvature: &Curvature, actors: usize, normals: Vec<Vec<f64>>, monitor: &Monitor) -> Result<Self> {
        let (runs, size, first) = (curvature.runs, curvature.size, curvature.runs * actors);
        let globals = DMatrix::from_fn(size - first, size - first, |r, c| curvature.entry(first + r, first + c));
        let blocks = Blocks::new(actors, runs, whitener(&globals, SOFTEST), |actor| {
            whitener(&curvature.own_block(actor), SOFTEST_IN_BLOCK)
        });

        let (mut corrected, mut fixed) = (Rescaling::default(), Vec::new());
        for normal in normals {
            let mut whitened = blocks.times(&normal, true);
            if orthonormalise(&mut whitened, &fixed) {
                corrected.push(&whitened, 0.0);
                fixed.push(whitened);
            }
        }
        let whitened = |vector: &[f64]| blocks.times(&curvature.times(&blocks.times(vector, false)), true);
        let mut pairs = ritz_pairs(size, LANCZOS_STEPS, &fixed, monitor, whitened)?;
        pairs.iter_mut().for_each(|pair| pair.value = pair.value.abs().max(SOFTEST));
        pairs.sort_by(|a, b| b.value.ln().abs().total_cmp(&a.value.ln().abs()));
        for pair in pairs.into_iter().take(MOST_CORRECTIONS).filter(|pair| pair.value.ln().abs() > CLOSE_ENOUGH) {
            corrected.push(&pair.vector, pair.value.sqrt().recip());
        }
        Ok(Self { whitener: blocks, corrected, low_rank: Rescaling::default() })
    }

    /// Learns the slow directions from the coarse coordinates of a window's states.
    pub fn adapt_low_rank(
        &mut self,
        mut visits: Vec<Vec<f64>>,
        dimensions: usize,
        step: f64,
        monitor: &Monitor,
    ) -> Result<()> {
        let (n, size, count) = (self.whitener.actors, visits[0].len(), visits.len() as f64);
        let (unwhiten, uncorrect, mut centre) = (self.whitener.inverse(), self.corrected.inverse(), vec![0.0; size]);
        for visit in &mut visits {
            // Another move draws the common shift.
            for axis in visit.chunks_exact_mut(n).take(dimensions) {
                let shift = mean(axis.iter().copied());
                axis.iter_mut().for_each(|x| *x -= shift);
            }
            *visit = unwhiten.times(visit, false);
            uncorrect.apply(visit, &mut Vec::new());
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
        for pair in ritz_pairs(size, 2 * MOST_ADAPTED, &[], monitor, covariance)?.into_iter().take(MOST_ADAPTED) {
            let factor = (pair.value / chance).sqrt().min(FASTEST_TURN / step).min(MOST_SPEED_UP);
            if factor > 1.0 {
                self.low_rank.push(&pair.vector, factor);
            }
        }
        Ok(())
    }

    /// `step_scales` are the factors by which the actors are slowed.
    pub fn flow<'a>(&'a self, step_scales: &'a [f64]) -> CoarseFlow<'a> {
        CoarseFlow { metric: self, step_scales, scratch: Vec::new() }
    }
}

/// The metric at work in a trajectory.
pub struct CoarseFlow<'a> {
    metric: &'a CoarseMetric,
    step_scales: &'a [f64],
    scratch: Vec<Line<f32>>,
}

impl CoarseFlow<'_> {
    #[inline(always)]
    fn slow(&self, vector: &mut [f64]) {
        for run in vector.chunks_exact_mut(self.step_scales.len()).take(self.metric.whitener.runs) {
            run.iter_mut().zip(self.step_scales).for_each(|(x, brake)| *x *= brake);
        }
    }

    /// Each actor's part is multiplied by its step scale before the constraints act.
    pub fn velocity(&mut self, momentum: &[f64]) -> Vec<f64> {
        let mut vector = momentum.to_vec();
        vectorised(
            #[inline(always)]
            || {
                self.metric.low_rank.apply(&mut vector, &mut self.scratch);
                self.slow(&mut vector);
                self.metric.corrected.apply(&mut vector, &mut self.scratch);
                self.metric.whitener.times(&vector, false)
            },
        )
    }

    /// The rate of change of the momentum under a gradient: the transpose of `velocity`.
    pub fn force(&mut self, gradient: &[f64]) -> Vec<f64> {
        vectorised(
            #[inline(always)]
            || {
                let mut vector = self.metric.whitener.times(gradient, true);
                self.metric.corrected.apply(&mut vector, &mut self.scratch);
                self.slow(&mut vector);
                self.metric.low_rank.apply(&mut vector, &mut self.scratch);
                vector
            },
        )
    }
}
