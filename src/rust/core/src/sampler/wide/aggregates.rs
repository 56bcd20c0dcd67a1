//! Small sets of actors whose homes lie together, and the curvature in shifting each set as one.
//!
//! Ties within a community hold each member in place, and say nothing of where the community lies. Moved
//! actor by actor, it would only creep.

use super::information::{GUESS_WEIGHT, Information, latest_weight};
use crate::model::design::Design;
use crate::model::state::State;
use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};
use std::ops::Range;

const USUAL_SIZE: usize = 6;
const MOST: usize = 40;

#[derive(Clone, Serialize, Deserialize)]
pub struct Aggregates {
    pub members: Vec<Vec<usize>>,
    /// The mean product of the forces on two sets, along any one axis.
    pub curvature: DMatrix<f64>,
    seen: f64,
}

impl Aggregates {
    /// By Ward's method.
    pub fn new(design: &Design, state: &State, information: &Information) -> Self {
        let (n, homes) = (design.actors, &state.positions.homes());
        let mut distances: Vec<f64> =
            (0..n).flat_map(|i| (i + 1..n).map(move |j| homes.distance(i, j, 0).min(f64::MAX.sqrt().sqrt()))).collect();
        let mut members: Vec<Vec<usize>> = (0..n).map(|actor| vec![actor]).collect();
        for step in
            &kodama::linkage(&mut distances, n, kodama::Method::Ward).steps()[..n - n.div_ceil(USUAL_SIZE).min(MOST)]
        {
            let joined = [step.cluster1, step.cluster2].map(|part| std::mem::take(&mut members[part])).concat();
            members.push(joined);
        }
        members.retain(|set| !set.is_empty());
        let guess =
            members.iter().map(|set| set.iter().map(|actor| information.location_precision(design, *actor, 0)).sum());
        Self {
            curvature: DMatrix::from_diagonal(&DVector::from_iterator(members.len(), guess)),
            members,
            seen: GUESS_WEIGHT,
        }
    }

    pub fn blank(&self) -> DMatrix<f64> {
        &self.curvature * 0.0
    }

    /// Adds to `sums` the products of the flat `forces` on the locations, which lie in `runs`.
    pub fn add_forces(&self, runs: &[Range<usize>], forces: &[f64], sums: &mut DMatrix<f64>) {
        for run in runs {
            let totals = self.members.iter().map(|set| set.iter().map(|actor| forces[run.start + actor]).sum());
            let totals = DVector::from_iterator(self.members.len(), totals);
            sums.ger(1.0 / runs.len() as f64, &totals, &totals, 1.0);
        }
    }

    /// Takes in a trajectory's sums over its `steps`.
    pub fn observe(&mut self, sums: &DMatrix<f64>, steps: usize) {
        self.seen += 1.0;
        self.curvature += (sums / steps as f64 - &self.curvature) * latest_weight(self.seen);
    }
}
