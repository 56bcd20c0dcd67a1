//! Step scaling by actor: slows those whose forces change by fits and starts, so that they do not set everybody's step.
//!
//! An actor with few ties or a tiny radius feels next to nothing until it runs into another. Its
//! mean curvature, which the metric has, says little of those collisions; a high moment of the
//! change in its force from one leapfrog step to the next does.

use crate::numeric::{quantile, square};
use crate::space::paths::Paths;
use serde::{Deserialize, Serialize};

/// An actor may be this much stiffer than the median one before it is slowed.
const TOLERANCE: f64 = 1.15;
/// The most by which one window changes a step scale, and the least scale.
const LARGEST_CHANGE: f64 = 3.0;
const LEAST_SCALE: f64 = 0.03;
/// A jolt beyond this many times the usual one is part of a trajectory that has already diverged.
const LARGEST_JOLT: f64 = 1e3;

#[derive(Clone, Serialize, Deserialize)]
pub struct Jolts {
    /// Each actor's sum of squared jolts.
    sums: Vec<f64>,
    last: Option<(Vec<f64>, Paths)>,
}

impl Jolts {
    pub fn new(actors: usize) -> Self {
        Self { sums: vec![0.0; actors], last: None }
    }

    /// Takes the forces on the momenta: `runs` coarse numbers per actor, and the modes'. `step` is that
    /// since the last forces, unless a trajectory has just begun.
    pub fn observe(&mut self, step: Option<f64>, runs: usize, coarse: Vec<f64>, fine: Paths) {
        let n = self.sums.len();
        if let Some((step, (old_coarse, old_fine))) = step.zip(self.last.as_ref()) {
            let unit = step * step * (runs + (fine.times - 1) * fine.dimensions) as f64;
            let jolt = |actor: usize| {
                let shifts: f64 =
                    (0..runs).map(|run| square(coarse[run * n + actor] - old_coarse[run * n + actor])).sum();
                (shifts + fine.path(actor).zip(old_fine.path(actor)).map(|(new, old)| square(new - old)).sum::<f64>())
                    / unit
            };
            let jolts: Vec<f64> = (0..n).map(jolt).collect();
            let largest = jolts.iter().copied().fold(0.0, f64::max);
            // In a divergence the culprit takes the blame, and those that it drags along do not.
            let damping = (LARGEST_JOLT / largest).min(1.0);
            self.sums
                .iter_mut()
                .zip(jolts)
                .filter(|(_, jolt)| jolt.is_finite())
                .for_each(|(sum, jolt)| *sum += square(damping * jolt));
        }
        self.last = Some((coarse, fine));
    }

    /// A jolt grows as the fourth power of a frequency, so the eighth root of the sums is one.
    pub fn adjust(&self, step_scales: &mut [f64]) {
        let frequencies: Vec<f64> = self.sums.iter().map(|sum| sum.powf(0.125)).collect();
        let mut sorted = frequencies.clone();
        sorted.sort_unstable_by(f64::total_cmp);
        let allowed = TOLERANCE * quantile(&sorted, 0.5);
        for (scale, frequency) in step_scales.iter_mut().zip(frequencies).filter(|_| allowed > 0.0) {
            *scale =
                (*scale * (allowed / frequency).clamp(1.0 / LARGEST_CHANGE, LARGEST_CHANGE)).clamp(LEAST_SCALE, 1.0);
        }
    }
}
