//! Removes what no distance or eta depends on: the scale and the orientation.
//!
//! Both are fixed by linear constraints: a weighted sum of the steepnesses is constant, and the
//! cross-product of the actors' mean positions with a frame is symmetric and positive definite.
//! A move within the constraints sees the posterior times the volume of the rotations that were
//! removed. Any other move must commute with stretching and turning, and the next trajectory begins with `restore`.

use crate::model::design::Design;
use crate::model::state::State;
use crate::numeric::krylov::symmetric_eigen;
use crate::space::motion::Reference;
use crate::space::paths::Paths;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Gauge {
    frame: Reference,
    /// They sum to one.
    weights: Vec<f64>,
    level: f64,
}

impl Gauge {
    /// Weights favour the actors whose `positions` and steepness the data fix best.
    pub fn new(positions: &Paths, position_weights: &[f64], steepness_weights: &[f64], state: &State) -> Self {
        let total: f64 = steepness_weights.iter().sum();
        let mut gauge = Self {
            frame: Reference::new(&positions.homes(), |actor| position_weights[actor]),
            weights: steepness_weights.iter().map(|weight| weight / total).collect(),
            level: 0.0,
        };
        gauge.level = gauge.steepness(state);
        gauge
    }

    fn steepness(&self, state: &State) -> f64 {
        state.beta_sum().ln() - self.weights.iter().zip(&state.radii).map(|(w, r)| w * r.ln()).sum::<f64>()
    }

    pub fn restore(&self, design: &Design, state: &mut State) {
        state.stretch(design, (self.steepness(state) - self.level).exp());
        state.apply(&self.frame.turn(&state.positions.homes()));
    }

    /// The constraints' normals, in `size` coarse coordinates.
    pub fn normals(&self, size: usize) -> Vec<Vec<f64>> {
        let (frame, n, d) = (&self.frame.weighted, self.weights.len(), self.frame.weighted.dimensions);
        let mut normals = vec![vec![0.0; size]; 1 + d * (d - 1) / 2];
        normals[0][d * n..][..n].copy_from_slice(&self.weights);
        for (normal, (a, b)) in normals[1..].iter_mut().zip(planes(d)) {
            for actor in 0..n {
                (normal[b * n + actor], normal[a * n + actor]) = (frame[[actor, 0, a]], -frame[[actor, 0, b]]);
            }
        }
        normals
    }

    /// The log volume of the rotations through a state; minus infinity outside the constraints.
    pub fn log_volume(&self, state: &State) -> f64 {
        let product = self.frame.cross_product(&state.positions.homes());
        let sizes = symmetric_eigen(product).eigenvalues;
        if sizes.min() <= 0.0 {
            return f64::NEG_INFINITY;
        }
        planes(sizes.len()).map(|(a, b)| (sizes[a] + sizes[b]).ln()).sum()
    }
}

/// Each pair of axes.
pub fn planes(dimensions: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..dimensions).flat_map(|b| (0..b).map(move |a| (a, b)))
}
