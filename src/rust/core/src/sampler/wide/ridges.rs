//! The curvature in the coordinates that belong to no actor, and in all steepnesses, variances or values of an
//! effect at once. These form ridges with each other and with the intercept.

use super::flat::Flat;
use super::target::{Point, Target};
use crate::model::design::Design;
use crate::model::state::State;
use crate::monitor::Result;
use crate::parameters::distribution::Distribution;
use crate::sampler::hmc::factors::whitener;
use crate::sampler::sweeper::Sweeper;
use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Eigenvalues of the curvature, scaled to a unit diagonal, are kept above this in size.
const SOFTEST: f64 = 1e-4;
/// The finite differences' step: at first, and then in conditional standard deviations.
const FIRST_NUDGE: f64 = 1e-3;
const NUDGE: f64 = 0.1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Ridges {
    /// The flat coordinates that each direction moves.
    pub directions: Vec<Range<usize>>,
    /// A running mean of so many evaluations, less the prior of the periods' levels; and that made positive definite.
    running: DMatrix<f64>,
    seen: f64,
    positive: DMatrix<f64>,
}

impl Ridges {
    pub fn new(design: &Design, flat: &Flat) -> Self {
        let (n, layout) = (design.actors, &design.layout);
        let singles = (layout.globals..layout.coordinates).chain(flat.variances.clone()).map(|k| k..k + 1);
        let runs = (0..layout.globals)
            .step_by(n)
            .map(|first| first..first + n)
            .chain([flat.places.clone(), flat.steps.clone()]);
        let directions: Vec<_> = singles.chain(runs).filter(|run| !run.is_empty()).collect();
        let identity = DMatrix::identity(directions.len(), directions.len());
        Self { directions, running: identity.clone(), seen: 0.0, positive: identity }
    }

    /// The force in each direction.
    pub fn collect(&self, forces: &[f64]) -> DVector<f64> {
        DVector::from_fn(self.directions.len(), |k, _| forces[self.directions[k].clone()].iter().sum())
    }

    pub fn curvature(&self, design: &Design, state: &State) -> DMatrix<f64> {
        &self.positive + self.levels_prior(design, state)
    }

    /// The variance of the levels can change many times over between trajectories, and their curvature with it.
    fn levels_prior(&self, design: &Design, state: &State) -> DMatrix<f64> {
        let mut prior = DVector::zeros(self.directions.len());
        for block in design.blocks().iter().filter(|block| block.prior == Distribution::Walk) {
            for (k, stiffness) in block.coordinates.clone().zip(&design.time.stiffness[1..]) {
                prior[k - design.layout.globals] = stiffness / state.variance_of(block);
            }
        }
        DMatrix::from_diagonal(&prior)
    }

    /// Takes in the curvature at `point`, by finite differences. Later evaluations weigh more.
    pub fn observe(&mut self, sweeper: &mut Sweeper, target: &mut Target, point: &Point) -> Result<()> {
        let (mut nudged, mut force, prior) =
            (point.clone(), point.clone(), self.levels_prior(sweeper.design, sweeper.state));
        target.force(sweeper, point, &mut force, None);
        let (before, mut curvature) = (self.collect(&force.flat), -&prior);
        for (k, direction) in self.directions.iter().enumerate() {
            sweeper.posterior.monitor.check()?;
            let nudge = if self.seen > 0.0 { NUDGE / self.running[(k, k)].abs().max(1.0).sqrt() } else { FIRST_NUDGE };
            nudged.flat.clone_from(&point.flat);
            nudged.flat[direction.clone()].iter_mut().for_each(|x| *x += nudge);
            target.force(sweeper, &nudged, &mut force, None);
            curvature.column_mut(k).axpy(nudge.recip(), &(&before - self.collect(&force.flat)), 1.0);
        }
        if curvature.iter().all(|x| x.is_finite()) {
            self.seen += 1.0;
            self.running += ((&curvature + curvature.transpose()) * 0.5 - &self.running) * (3.0 / (self.seen + 2.0));
            if let Some(root) = whitener(&self.running, SOFTEST).try_inverse() {
                self.positive = root.tr_mul(&root);
            }
        }
        Ok(())
    }
}
