//! Each actor's curvature between the chart's axes, which the chart itself treats alike.
//!
//! The ties fix an actor's distance from the others far better than its bearing, and hardly tell a step
//! outward from a fall in its effects.

use super::information::{GUESS_WEIGHT, latest_weight};
use crate::numeric::line::{Line, vectorised};
use crate::space::paths::Paths;
use serde::{Deserialize, Serialize};

/// Added to the diagonal, which is about one. No direction is taken to be softer.
const SOFTEST: f64 = 0.02;

/// Matrices are kept as paths, with a row in the place of each time. Only their lower triangles are used.
#[derive(Clone, Serialize, Deserialize)]
pub struct Anisotropy {
    /// The running mean product of the forces, and the inverse of its Cholesky factor.
    products: Paths,
    whitener: Paths,
    seen: f64,
}

impl Anisotropy {
    pub fn new(actors: usize, axes: usize) -> Self {
        let identity = Paths::from_fn(actors, axes, axes, |[_, row, column]| f64::from(row == column));
        Self { products: identity.clone(), whitener: identity, seen: GUESS_WEIGHT }
    }

    pub fn blank(&self) -> Paths {
        Paths::zeros_like(&self.products)
    }

    /// Adds to `sums` the products of `forces`, in the mean over their times.
    pub fn add_forces(forces: &Paths, sums: &mut Paths) {
        let width = forces.dimensions;
        vectorised(
            #[inline(always)]
            || {
                for (block, sums) in forces.blocks().zip(sums.blocks_mut()) {
                    for (row, column) in (0..width).flat_map(|row| (0..=row).map(move |column| (row, column))) {
                        let mut total = Line::ZERO;
                        for frame in block.chunks_exact(width) {
                            total += frame[row] * frame[column];
                        }
                        sums[row * width + column] += total * (forces.times as f64).recip();
                    }
                }
            },
        );
    }

    /// Takes in a trajectory's sums over its `steps`.
    pub fn observe(&mut self, sums: &Paths, steps: usize) {
        self.seen += 1.0;
        let (weight, width) = (latest_weight(self.seen), sums.dimensions);
        self.products.scale(1.0 - weight);
        self.products.add_scaled(weight / steps as f64, sums);
        for actor in 0..sums.actors {
            let entry =
                |row: usize, column: usize| self.products[[actor, row, column]] + SOFTEST * f64::from(row == column);
            let mut inverse = nalgebra::DMatrix::identity(width, width);
            if let Some(factor) = nalgebra::DMatrix::from_fn(width, width, entry).cholesky() {
                factor.l_dirty().solve_lower_triangular_unchecked_mut(&mut inverse);
                self.whitener.path_mut(actor).zip(inverse.transpose().iter()).for_each(|(to, from)| *to = *from);
            }
        }
    }

    /// Adds to `out` so much `time` times the velocities under these momenta or, if it is a `KICK`, times the
    /// changes of momentum under these forces.
    pub fn apply<const KICK: bool>(&self, source: &Paths, time: f64, out: &mut Paths) {
        let width = source.dimensions;
        vectorised(
            #[inline(always)]
            || {
                for ((block, out), matrix) in source.blocks().zip(out.blocks_mut()).zip(self.whitener.blocks()) {
                    for (frame, out) in block.chunks_exact(width).zip(out.chunks_exact_mut(width)) {
                        for (row, out) in out.iter_mut().enumerate() {
                            let mut total = Line::ZERO;
                            for k in if KICK { 0..row + 1 } else { row..width } {
                                total += matrix[if KICK { row * width + k } else { k * width + row }] * frame[k];
                            }
                            *out += total * time;
                        }
                    }
                }
            },
        );
    }
}
