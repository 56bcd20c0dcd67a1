//! The fine level of the metric: each path about its mean, in coordinates that are nearly independent.
//!
//! A path is first split into the random walk's time modes, each scaled to have prior variance δ².
//! Those are then rotated, actor by actor, onto the principal axes of the likelihood's curvature.
//! The results, the *path modes*, are independent under the prior and nearly so under the likelihood,
//! whatever δ² is. They are stored like paths, with nothing in the place of the first time.

use super::basis::{Axes, Basis};
use super::curvature::Curvature;
use crate::model::design::Design;
use crate::monitor::{Monitor, Result};
use crate::numeric::krylov::symmetric_eigen;
use crate::numeric::line::{LANES, Line};
use crate::space::paths::Paths;
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Modes are rotated in groups of at most this many numbers, which keeps the cost in proportion to T.
const GROUP: usize = 64;

#[derive(Clone, Serialize, Deserialize)]
pub struct PathModes {
    axes: Axes,
    /// h: the likelihood's curvature in each mode.
    pub information: Paths,
    /// For each axis of the space: how far each mode moves the first position along it.
    pub leverage: Vec<Paths>,
}

impl PathModes {
    pub fn new(design: &Design, curvature: &Curvature, monitor: &Monitor) -> Result<Self> {
        let (n, d, time) = (design.actors, design.dimensions, &design.time);
        let size = time.count() * d;
        let width = (size - d).div_ceil((size - d).div_ceil(GROUP).max(1)).next_multiple_of(d).max(d);
        let groups: Vec<_> = (d..size).step_by(width).map(|first| first..size.min(first + width)).collect();
        let per_block: usize = groups.iter().map(|group| group.len().pow(2)).sum();
        let zeros = Paths::zeros(n, time.count(), d);
        let (mut axes, mut information) = (vec![Line::default(); n.div_ceil(LANES) * per_block], zeros.clone());
        let mut leverage = vec![zeros; d];
        // Each scaled mode of a group as a path.
        let shape = |group: &Range<usize>| {
            DMatrix::from_fn(size, group.len(), |p, q| {
                let (mode, axis) = ((group.start + q) / d, (group.start + q) % d);
                if p % d == axis { time.scaled_mode(mode, p / d) } else { 0.0 }
            })
        };
        let shapes: Vec<_> = groups.iter().map(shape).collect();
        for actor in 0..n {
            monitor.check()?;
            let mut own_axes = axes[actor / LANES * per_block..].iter_mut();
            for (group, shape) in groups.iter().zip(&shapes) {
                let eigen = symmetric_eigen(shape.transpose() * curvature.path_times(actor, shape));
                eigen.eigenvectors.iter().zip(&mut own_axes).for_each(|(entry, line)| line[actor] = *entry as f32);
                let firsts = shape.rows(0, d) * &eigen.eigenvectors;
                for (q, k) in group.clone().enumerate() {
                    information[[actor, k / d, k % d]] = eigen.eigenvalues[q].abs();
                    leverage
                        .iter_mut()
                        .enumerate()
                        .for_each(|(a, paths)| paths[[actor, k / d, k % d]] = firsts[(a, q)]);
                }
            }
        }
        Ok(Self { axes: Axes::new(time, groups, axes), information, leverage })
    }

    pub fn basis(&self) -> Basis<'_> {
        Basis::new(&self.axes, &self.information)
    }
}
