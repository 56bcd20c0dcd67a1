//! Rigid motions of the latent space, which change no distance, and the Procrustes problem.

use super::geometry::Geometry;
use super::paths::Paths;
use crate::numeric::line::{Line, vectorised};
use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

/// x ↦ turn · x + shift, with `turn` a rotation or a reflection.
#[derive(Clone, Debug)]
pub struct Motion {
    pub turn: DMatrix<f64>,
    pub shift: DVector<f64>,
}

impl Motion {
    pub fn identity(dimensions: usize) -> Self {
        Self { turn: DMatrix::identity(dimensions, dimensions), shift: DVector::zeros(dimensions) }
    }

    /// The rotation or reflection that is nearest to a square matrix.
    pub fn nearest(matrix: DMatrix<f64>) -> Self {
        let (mut motion, size) = (Self::identity(matrix.nrows()), matrix.amax());
        if matrix.iter().all(|x| x.is_finite()) && size > 0.0 {
            let parts = (matrix / size).svd_unordered(true, true);
            motion.turn = parts.u.expect("asked for") * parts.v_t.expect("asked for");
        }
        motion
    }

    pub fn move_point(&self, point: &mut [f64]) {
        let moved = &self.turn * DVector::from_column_slice(point) + &self.shift;
        point.copy_from_slice(moved.as_slice());
    }

    /// Moves one block's positions at one time. `before` is scratch space of the same length.
    #[inline(always)]
    pub fn move_frame(&self, frame: &mut [Line], before: &mut [Line]) {
        for (copy, line) in before.iter_mut().zip(frame.iter()) {
            *copy = *line;
        }
        for (a, line) in frame.iter_mut().enumerate() {
            let mut moved = Line::splat(self.shift[a]);
            for (b, old) in before.iter().enumerate() {
                moved += *old * self.turn[(a, b)];
            }
            *line = moved;
        }
    }

    pub fn move_paths(&self, paths: &mut Paths) {
        let mut before = vec![Line::ZERO; self.shift.len()];
        vectorised(
            #[inline(always)]
            || {
                for frame in paths.lines.chunks_exact_mut(self.shift.len()) {
                    self.move_frame(frame, &mut before);
                }
            },
        );
    }
}

/// A configuration to turn others towards, with a weight for each actor.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reference {
    /// Centred positions times their weights; zero past the last actor.
    pub weighted: Paths,
    centre: DVector<f64>,
}

impl Reference {
    pub fn new(paths: &Paths, weight: impl Fn(usize) -> f64) -> Self {
        let Paths { actors, times, dimensions, .. } = *paths;
        let (homes, total) = (paths.homes(), (0..actors).map(&weight).sum::<f64>());
        let centre =
            DVector::from_fn(dimensions, |a, _| (0..actors).map(|i| weight(i) * homes[[i, 0, a]]).sum::<f64>() / total);
        let weighted =
            Paths::from_fn(actors, times, dimensions, |[i, t, a]| weight(i) * (paths[[i, t, a]] - centre[a]));
        Self { weighted, centre }
    }

    /// The sum over actors and times of target × position'.
    pub fn cross_product(&self, paths: &Paths) -> DMatrix<f64> {
        let d = paths.dimensions;
        let mut product = DMatrix::zeros(d, d);
        vectorised(
            #[inline(always)]
            || {
                for (a, b) in (0..d).flat_map(|a| (0..d).map(move |b| (a, b))) {
                    let mut total = Line::ZERO;
                    for (target, frame) in self.weighted.lines.chunks_exact(d).zip(paths.lines.chunks_exact(d)) {
                        total += target[a] * frame[b];
                    }
                    product[(a, b)] = total.sum();
                }
            },
        );
        product
    }

    /// The rotation or reflection about the origin that best lines `paths` up with the target.
    pub fn turn(&self, paths: &Paths) -> Motion {
        Motion::nearest(self.cross_product(paths))
    }

    /// The best such turn that changes no eta and, if only distances count, the shift that makes the centres meet.
    pub fn procrustes(&self, paths: &Paths, geometry: Geometry) -> Motion {
        let mut motion = geometry.nearest_turn(self.cross_product(paths));
        if !geometry.is_bilinear() {
            motion.shift = &self.centre - &motion.turn * DVector::from_vec(paths.centre());
        }
        motion
    }
}
