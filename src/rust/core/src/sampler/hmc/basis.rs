//! Turns paths into modes and back: in single precision, which only differences of positions meet.

use crate::data::time::Time;
use crate::numeric::line::{Line, best_level};
use crate::numeric::product::multiply;
use crate::space::paths::Paths;
use fearless_simd::{Simd, dispatch};
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Serialize, Deserialize)]
pub struct Axes {
    /// Each scaled mode but the constant at each time, and every mode's stiffness.
    shapes: Vec<f32>,
    stiffness: Vec<f32>,
    /// The lines of a block that rotate together.
    groups: Vec<Range<usize>>,
    /// For each block, group and mode: its axis, in that group's scaled modes.
    rotations: Vec<Line<f32>>,
}

impl Axes {
    pub fn new(time: &Time, groups: Vec<Range<usize>>, rotations: Vec<Line<f32>>) -> Self {
        let times = time.count();
        let shapes = (times..times * times).map(|k| time.scaled_mode(k / times, k % times) as f32).collect();
        Self {
            shapes,
            stiffness: time.stiffness.iter().map(|stiffness| *stiffness as f32).collect(),
            groups,
            rotations,
        }
    }
}

/// How `Basis::analyse` reads its input.
#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    Positions,
    Gradient,
}

pub struct Basis<'a> {
    axes: &'a Axes,
    dimensions: usize,
    /// Lines of `Axes::rotations` for each block.
    stride: usize,
    scratch: Vec<Line<f32>>,
}

impl<'a> Basis<'a> {
    pub fn new(axes: &'a Axes, like: &Paths) -> Self {
        let (stride, scratch) =
            (axes.rotations.len() / like.blocks().len(), vec![Line::default(); 2 * like.block(0).len()]);
        Self { axes, dimensions: like.dimensions, stride, scratch }
    }

    /// The modes of positions, or a gradient's derivatives in them.
    pub fn analyse(&mut self, reading: Reading, paths: &Paths) -> Paths {
        let mut modes = Paths::zeros_like(paths);
        modes.blocks_mut().enumerate().for_each(|(b, out)| self.analyse_block(b, reading, paths.block(b), out));
        modes
    }

    #[inline(never)]
    pub fn analyse_block(&mut self, block: usize, reading: Reading, paths: &[Line], modes: &mut [Line]) {
        dispatch!(best_level(), simd => self.forward(simd, block, reading, paths, modes));
    }

    /// Adds to a block of `paths` the displacement that has these modes.
    #[inline(never)]
    pub fn displace_block(&mut self, block: usize, paths: &mut [Line], modes: &[Line]) {
        dispatch!(best_level(), simd => self.backward(simd, block, paths, modes));
    }

    #[inline(always)]
    fn forward<S: Simd>(&mut self, simd: S, block: usize, reading: Reading, paths: &[Line], modes: &mut [Line]) {
        let (Axes { shapes, stiffness, groups, rotations }, d) = (self.axes, self.dimensions);
        let ((first, second), times) = (self.scratch.split_at_mut(paths.len()), stiffness.len());
        for a in 0..d {
            for (t, line) in first[..times].iter_mut().enumerate() {
                *line = (paths[t * d + a] - paths[a]).narrow();
            }
            multiply(simd, shapes, [times, 1], &first[..times], times - 1, &mut second[a..], d);
        }
        if reading == Reading::Positions {
            for (frame, stiffness) in second.chunks_exact_mut(d).zip(&stiffness[1..]) {
                frame.iter_mut().flat_map(|line| &mut line.0).for_each(|x| *x *= stiffness);
            }
        }
        let mut rotations = &rotations[block * self.stride..];
        for group in groups {
            let width = group.len();
            multiply(
                simd,
                rotations,
                [width, 1],
                &second[group.start - d..][..width],
                width,
                &mut first[group.start..],
                1,
            );
            rotations = &rotations[width * width..];
        }
        for (mode, line) in modes[d..].iter_mut().zip(&first[d..]) {
            *mode = line.widen();
        }
    }

    #[inline(always)]
    fn backward<S: Simd>(&mut self, simd: S, block: usize, paths: &mut [Line], modes: &[Line]) {
        let (Axes { shapes, stiffness, groups, rotations }, d) = (self.axes, self.dimensions);
        let ((first, second), times) = (self.scratch.split_at_mut(paths.len()), stiffness.len());
        for (line, mode) in first.iter_mut().zip(modes) {
            *line = mode.narrow();
        }
        let mut rotations = &rotations[block * self.stride..];
        for group in groups {
            let width = group.len();
            multiply(simd, rotations, [1, width], &first[group.clone()], width, &mut second[group.start..], 1);
            rotations = &rotations[width * width..];
        }
        for a in 0..d {
            for mode in 1..times {
                first[mode] = second[mode * d + a];
            }
            // The sums take the place of this axis's modes.
            multiply(simd, shapes, [1, times], &first[1..times], times, &mut second[a..], d);
        }
        for (line, change) in paths.iter_mut().zip(second) {
            *line += change.widen();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clusters::mixture::PathStatistics;
    use crate::numeric::random::{Purpose, Variates, stream};
    use crate::space::motion::Motion;
    use nalgebra::DMatrix;

    /// Two blocks of actors, two groups of modes and uneven gaps.
    #[test]
    fn path_modes_are_standardised_steps_and_gradients_follow_the_chain_rule() {
        let (n, times, d, mut random) = (19, 12, 2, stream(1, Purpose::Simulation, 0));
        let (time, groups) = (Time::new(&(1..times).map(|t| 0.3 * t as f64).collect::<Vec<_>>()), vec![2..16, 16..24]);
        let mut rotations = vec![Line::default(); 2 * (14 * 14 + 8 * 8)];
        for actor in 0..n {
            let mut own = rotations.chunks_mut(14 * 14 + 8 * 8).nth(actor / 16).unwrap().iter_mut();
            for width in [14, 8] {
                let turn = Motion::nearest(DMatrix::from_fn(width, width, |_, _| random.normal())).turn;
                turn.iter().zip(&mut own).for_each(|(entry, line)| line[actor] = *entry as f32);
            }
        }
        let modes = Paths::from_fn(n, times, d, |[_, t, _]| if t > 0 { random.normal() } else { 0.0 });
        let (axes, slopes) = (Axes::new(&time, groups, rotations), Paths::from_fn(n, times, d, |_| random.normal()));
        let (mut basis, mut paths) = (Basis::new(&axes, &modes), Paths::zeros_like(&modes));
        paths.blocks_mut().enumerate().for_each(|(b, block)| basis.displace_block(b, block, modes.block(b)));

        let (back, forces) = (basis.analyse(Reading::Positions, &paths), basis.analyse(Reading::Gradient, &slopes));
        assert!(back.values().zip(modes.values()).all(|(a, b)| (a - b).abs() < 1e-4));
        for (actor, steps) in PathStatistics::of(&paths, &time).steps.into_iter().enumerate() {
            let inner = |a: &Paths, b: &Paths| a.path(actor).zip(b.path(actor)).map(|(a, b)| a * b).sum::<f64>();
            assert!((steps - inner(&modes, &modes)).abs() < 1e-3);
            assert!((inner(&slopes, &paths) - inner(&forces, &modes)).abs() < 1e-3);
        }
    }
}
