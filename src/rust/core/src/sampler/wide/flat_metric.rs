//! The metric of the flat coordinates: a scale for each one that belongs to an actor, and a dense block
//! for the *collective* directions. Those are the other coordinates, and all steepnesses or all of an
//! effect at once, which form ridges with the intercept.

use super::modes::Point;
use super::target::Target;
use crate::model::design::Design;
use crate::monitor::Result;
use crate::numeric::line::dot;
use crate::sampler::hmc::factors::whitener;
use crate::sampler::sweeper::Sweeper;
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Eigenvalues of the curvature, scaled to a unit diagonal, are kept above this in size.
const SOFTEST: f64 = 1e-4;
/// The finite differences' step: at first, and then in conditional standard deviations.
const FIRST_NUDGE: f64 = 1e-3;
const NUDGE: f64 = 0.1;

#[derive(Clone, Serialize, Deserialize)]
pub struct FlatMetric {
    /// The flat coordinates that belong to no actor.
    globals: Range<usize>,
    /// The coordinates that each collective direction moves.
    directions: Vec<Range<usize>>,
    /// A running mean of so many evaluations, and the matrix that whitens it.
    curvature: DMatrix<f64>,
    seen: f64,
    whitener: DMatrix<f64>,
}

impl FlatMetric {
    pub fn new(design: &Design) -> Self {
        let (n, layout) = (design.actors, &design.layout);
        let singles = (layout.globals..layout.coordinates + usize::from(design.times() > 1)).map(|k| k..k + 1);
        let directions: Vec<_> = (0..layout.globals).step_by(n).map(|first| first..first + n).chain(singles).collect();
        let zeros = DMatrix::zeros(directions.len(), directions.len());
        Self {
            globals: layout.globals..layout.coordinates + 1,
            directions,
            curvature: zeros.clone(),
            seen: 0.0,
            whitener: zeros,
        }
    }

    /// A momentum has a number for each flat coordinate, and then one for each collective direction.
    pub fn directions(&self) -> usize {
        self.directions.len()
    }

    fn collect(&self, flat: &[f64]) -> Vec<f64> {
        self.directions.iter().map(|range| flat[range.clone()].iter().sum()).collect()
    }

    /// Takes in the curvature at `point`, by finite differences. Later evaluations weigh more.
    pub fn observe(&mut self, sweeper: &mut Sweeper, target: &mut Target, point: &Point) -> Result<()> {
        let (mut nudged, mut force, size) = (point.clone(), point.clone(), self.directions.len());
        target.force(sweeper, point, &mut force, None);
        let (before, mut curvature) = (self.collect(&force.flat), DMatrix::zeros(size, size));
        for (k, range) in self.directions.iter().enumerate() {
            sweeper.posterior.monitor.check()?;
            let nudge =
                if self.seen > 0.0 { NUDGE / self.curvature[(k, k)].abs().max(1.0).sqrt() } else { FIRST_NUDGE };
            nudged.flat.clone_from(&point.flat);
            nudged.flat[range.clone()].iter_mut().for_each(|x| *x += nudge);
            target.force(sweeper, &nudged, &mut force, None);
            self.collect(&force.flat)
                .iter()
                .enumerate()
                .for_each(|(j, after)| curvature[(j, k)] = (before[j] - after) / nudge);
        }
        if curvature.iter().all(|x| x.is_finite()) {
            self.seen += 1.0;
            self.curvature +=
                ((&curvature + curvature.transpose()) * 0.5 - &self.curvature) * (3.0 / (self.seen + 2.0));
            self.whitener = whitener(&self.curvature, SOFTEST);
        }
        Ok(())
    }

    /// The scale of each flat coordinate on its own, given its `information`.
    pub fn scales(&self, information: &[f64]) -> Vec<f64> {
        let mut scales: Vec<f64> = information.iter().map(|own| own.sqrt().recip()).collect();
        scales[self.globals.clone()].fill(0.0);
        scales
    }

    /// Moves `flat` for this `time` under a momentum.
    pub fn drift(&self, scales: &[f64], momentum: &[f64], time: f64, flat: &mut [f64]) {
        flat.iter_mut().zip(scales).zip(momentum).for_each(|((x, scale), momentum)| *x += time * scale * momentum);
        let velocity = &self.whitener * nalgebra::DVectorView::from(&momentum[scales.len()..]);
        for (range, velocity) in self.directions.iter().zip(&velocity) {
            flat[range.clone()].iter_mut().for_each(|x| *x += time * velocity);
        }
    }

    /// Changes a momentum for this `time` under a `force`: the transpose of `drift`.
    pub fn kick(&self, scales: &[f64], force: &[f64], time: f64, momentum: &mut [f64]) {
        momentum
            .iter_mut()
            .zip(scales)
            .zip(force)
            .for_each(|((momentum, scale), force)| *momentum += time * scale * force);
        let (collected, columns) = (self.collect(force), self.whitener.as_slice().chunks_exact(self.directions.len()));
        momentum[scales.len()..]
            .iter_mut()
            .zip(columns)
            .for_each(|(momentum, column)| *momentum += time * dot(column, &collected));
    }
}
