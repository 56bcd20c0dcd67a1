//! The fine level of the metric: each path about its mean, in coordinates that are nearly independent.
//!
//! A path is first split into the random walk's time modes, each scaled to have prior variance δ².
//! Those are then rotated, actor by actor, onto the principal axes of the likelihood's curvature.
//! The results, the *wiggles*, are independent under the prior and nearly so under the likelihood,
//! whatever δ² is. They are stored like paths, with nothing in the place of the first time.

use super::curvature::Curvature;
use crate::model::Design;
use crate::model::paths::Paths;
use crate::model::time::Time;
use crate::monitor::{Monitor, Result};
use crate::numeric::krylov::symmetric_eigen;
use crate::numeric::line::{LANES, Line, vectorised};
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Modes are rotated in groups of at most this many numbers, which keeps the cost in proportion to T.
const GROUP: usize = 64;

#[derive(Clone, Serialize, Deserialize)]
pub struct Wiggles {
    /// The lines of a block that rotate together.
    groups: Vec<Range<usize>>,
    /// For each block, group and wiggle: its axis, in that group's scaled modes. Single precision
    /// halves the memory that each leapfrog step reads.
    axes: Vec<Line<f32>>,
    /// h: the likelihood's curvature in each wiggle.
    pub information: Paths,
    /// For each axis of the space: how far each wiggle moves the first position along it.
    pub leverage: Vec<Paths>,
}

/// How `Wiggles::analyse` reads its input.
#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    Positions,
    Gradient,
}

impl Wiggles {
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
                if p % d == axis { time.mode(mode)[p / d] / time.stiffness[mode].sqrt() } else { 0.0 }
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
        Ok(Self { groups, axes, information, leverage })
    }

    /// Writes the wiggles of positions, or a gradient's derivatives in them.
    pub fn analyse(&self, time: &Time, reading: Reading, paths: &Paths, wiggles: &mut Paths) {
        let (d, mut axes) = (paths.dimensions, &self.axes[..]);
        let mut modes = vec![Line::default(); paths.times * d];
        let power = |root: f64| if reading == Reading::Positions { root } else { 1.0 / root };
        let scales: Vec<f64> = time.stiffness.iter().map(|stiffness| power(stiffness.sqrt())).collect();
        vectorised(
            #[inline(always)]
            || {
                for (out, source) in wiggles.blocks_mut().zip(paths.blocks()) {
                    for (mode, lines) in modes.chunks_exact_mut(d).enumerate().skip(1) {
                        for (a, line) in lines.iter_mut().enumerate() {
                            *line = (over_time(time.mode(mode), &source[a..], d) * scales[mode]).narrow();
                        }
                    }
                    for group in &self.groups {
                        for wiggle in &mut out[group.clone()] {
                            (*wiggle, axes) = (inner(axes, 1, &modes[group.clone()]), &axes[group.len()..]);
                        }
                    }
                }
            },
        );
    }

    /// Adds to `paths` the displacement that has these wiggles.
    pub fn displace(&self, time: &Time, paths: &mut Paths, wiggles: &Paths) {
        let (d, size, mut axes) = (paths.dimensions, paths.times * paths.dimensions, &self.axes[..]);
        let (mut modes, mut narrow) = (vec![Line::ZERO; size], vec![Line::default(); size]);
        let scales: Vec<f64> = (0..size).map(|k| time.stiffness[k / d].sqrt().recip()).collect();
        vectorised(
            #[inline(always)]
            || {
                for (out, source) in paths.blocks_mut().zip(wiggles.blocks()) {
                    for (narrow, wiggle) in narrow.iter_mut().zip(source) {
                        *narrow = wiggle.narrow();
                    }
                    for group in &self.groups {
                        for (p, k) in group.clone().enumerate() {
                            modes[k] = inner(&axes[p..], group.len(), &narrow[group.clone()]) * scales[k];
                        }
                        axes = &axes[group.len().pow(2)..];
                    }
                    for (t, frame) in out.chunks_exact_mut(d).enumerate() {
                        for (a, line) in frame.iter_mut().enumerate() {
                            *line += over_time(time.at(t), &modes[a..], d);
                        }
                    }
                }
            },
        );
    }
}

/// Σ_k left[k × stride] × right[k].
#[inline(always)]
fn inner(left: &[Line<f32>], stride: usize, right: &[Line<f32>]) -> Line {
    let mut total = Line::<f32>::default();
    for (k, line) in right.iter().enumerate() {
        total += left[k * stride] * *line;
    }
    total.widen()
}

/// Σ_k weight_k × lines[k × stride].
#[inline(always)]
fn over_time(weights: &[f64], lines: &[Line], stride: usize) -> Line {
    let mut total = Line::ZERO;
    for (k, weight) in weights.iter().enumerate() {
        total += lines[k * stride] * *weight;
    }
    total
}
