//! Paths and drifts by their time modes, partially non-centred.
//!
//! A mode with prior precision q, on which the ties have information h, is (h + q)^(-1/2) times its
//! coordinate. Where the ties say little it thus follows its prior's variance, and where they say
//! much it stays put. Either way the coordinate has about unit variance.
//!
//! Coordinates are stored like paths: a mode in the place of each time, and the drifts as further
//! axes. The space's axes are one *group*, and each drift is another.

use crate::clusters::memberships::Memberships;
use crate::dynamics::reverting::mode_precision;
use crate::model::design::Design;
use crate::model::state::State;
use crate::model::unconstrained::Gradient;
use crate::numeric::line::{Line, best_level, gather};
use crate::numeric::product::multiply;
use crate::space::paths::Paths;
use fearless_simd::{Simd, dispatch};
use std::ops::Range;

/// A place in the coordinates of the wide Hamiltonian move, or a derivative in them.
#[derive(Clone)]
pub struct Point {
    pub modes: Paths,
    /// See `target`.
    pub flat: Vec<f64>,
}

/// The log density's derivatives in a group's laws.
#[derive(Clone)]
pub struct Slopes {
    /// In each actor's log δ², by block.
    pub variances: Vec<Line>,
    /// In logit ρ.
    pub persistence: f64,
}

pub struct Modes<'a> {
    design: &'a Design,
    /// h, by mode and group. For the constant mode it includes the prior.
    information: &'a Paths,
    memberships: Memberships,
    /// Each mode at each time, and its part in the position that the clusters see.
    shapes: Vec<f32>,
    anchors: Vec<f64>,
    /// By mode and group: the derivative of log q in logit ρ.
    rates: Vec<f64>,
    /// Like `information`: q, and (h + q)^(-1/2).
    precisions: Paths,
    scales: Paths,
    scratch: Vec<Line<f32>>,
}

impl<'a> Modes<'a> {
    pub fn new(design: &'a Design, information: &'a Paths, state: &State) -> Self {
        let (time, times) = (&design.time, design.times());
        let anchor = |k: usize| if design.homes && k > 0 { 0.0 } else { time.mode(k)[0] };
        Self {
            design,
            information,
            memberships: Memberships::of(&state.clusters),
            shapes: (0..times).flat_map(|k| time.mode(k)).map(|x| *x as f32).collect(),
            anchors: (0..times).map(anchor).collect(),
            rates: vec![0.0; times * information.dimensions],
            precisions: Paths::zeros_like(information),
            scales: Paths::zeros_like(information),
            scratch: vec![Line::default(); 2 * times],
        }
    }

    pub fn zeros(&self) -> Paths {
        Paths::zeros(self.design.actors, self.design.times(), self.design.dimensions + self.information.dimensions - 1)
    }

    #[inline(always)]
    fn axes(&self, group: usize) -> Range<usize> {
        let d = self.design.dimensions;
        if group == 0 { 0..d } else { d + group - 1..d + group }
    }

    /// Takes the variances and persistences from `state`.
    #[inline(always)]
    fn set_laws(&mut self, state: &State) {
        let (design, groups) = (self.design, self.information.dimensions);
        let drifts = design.drifts().map(|(block, _)| Some(state.drift_law(block)));
        for (group, drift) in [None].into_iter().chain(drifts).enumerate() {
            let law = |actor| drift.unwrap_or_else(|| state.path_law(design, actor));
            let (inverses, persistence) =
                (gather(design.actors, 1.0, |actor| 1.0 / law(actor).variance), law(0).persistence);
            for (k, stiffness) in design.time.stiffness.iter().enumerate() {
                let (precision, rate) = if k > 0 { mode_precision(persistence, *stiffness) } else { (0.0, 0.0) };
                self.rates[k * groups + group] = rate;
                for (b, inverse) in inverses.iter().enumerate() {
                    let place = (b * design.times() + k) * groups + group;
                    // A drift has no constant mode.
                    let used = if k > 0 || group == 0 { Line::present(b, design.actors) } else { Line::ZERO };
                    self.precisions.lines[place] = *inverse * precision;
                    self.scales.lines[place] =
                        (self.information.lines[place] + self.precisions.lines[place]).recip_sqrt() * used;
                }
            }
        }
    }

    /// Leaves in the second half of `scratch` the modes of one block along one axis, of positions and drifts.
    #[inline(always)]
    fn analyse<S: Simd>(&mut self, simd: S, [positions, drifts]: [&Paths; 2], block: usize, axis: usize) {
        let (paths, axis) =
            if axis < positions.dimensions { (positions, axis) } else { (drifts, axis - positions.dimensions) };
        let (series, modes) = self.scratch.split_at_mut(paths.times);
        for (line, frame) in series.iter_mut().zip(paths.block(block).chunks_exact(paths.dimensions)) {
            *line = frame[axis].narrow();
        }
        multiply(simd, &self.shapes, [paths.times, 1], series, paths.times, modes, 1);
    }

    /// The coordinates of a state.
    pub fn read(&mut self, state: &State) -> Paths {
        dispatch!(best_level(), simd => self.read_with(simd, state))
    }

    #[inline(always)]
    fn read_with<S: Simd>(&mut self, simd: S, state: &State) -> Paths {
        self.set_laws(state);
        let (mut point, times, groups) = (self.zeros(), self.design.times(), self.information.dimensions);
        let width = point.dimensions;
        for (b, block) in point.blocks_mut().enumerate() {
            for (group, axis) in
                (0..groups).flat_map(|group| self.axes(group).map(move |axis| (group, axis))).collect::<Vec<_>>()
            {
                self.analyse(simd, [&state.positions, &state.drifts], b, axis);
                for k in 0..times {
                    let inverse = self.scales.block(b)[k * groups + group].map(|s| if s > 0.0 { 1.0 / s } else { 0.0 });
                    block[k * width + axis] = self.scratch[times + k].widen() * inverse;
                }
            }
        }
        point
    }

    /// Gives `state`, whose laws are already set, the paths and drifts of `point`.
    pub fn write(&mut self, point: &Paths, state: &mut State) {
        dispatch!(best_level(), simd => self.write_with(simd, point, state));
    }

    #[inline(always)]
    fn write_with<S: Simd>(&mut self, simd: S, point: &Paths, state: &mut State) {
        self.set_laws(state);
        let (times, groups) = (point.times, self.information.dimensions);
        for (b, (block, scales)) in point.blocks().zip(self.scales.blocks()).enumerate() {
            for group in 0..groups {
                for axis in self.axes(group) {
                    let (modes, series) = self.scratch.split_at_mut(times);
                    for (k, mode) in modes.iter_mut().enumerate() {
                        *mode = (block[k * point.dimensions + axis] * scales[k * groups + group]).narrow();
                    }
                    multiply(simd, &self.shapes, [1, times], modes, times, series, 1);
                    let (paths, axis) =
                        if group == 0 { (&mut state.positions, axis) } else { (&mut state.drifts, group - 1) };
                    for (t, line) in series.iter().enumerate() {
                        paths.lines[(b * times + t) * paths.dimensions + axis] = line.widen();
                    }
                }
            }
        }
    }

    /// How far the position that the clusters see lies from its cluster's mean.
    #[inline(always)]
    fn offset(&self, point: &Paths, block: usize, axis: usize) -> Line {
        let mut offset = Line::ZERO - self.memberships.means.block(block)[axis];
        for (k, anchor) in self.anchors.iter().enumerate().filter(|(_, anchor)| **anchor != 0.0) {
            offset += point.block(block)[k * point.dimensions + axis]
                * self.scales.block(block)[k * self.scales.dimensions]
                * *anchor;
        }
        offset * Line::present(block, point.actors)
    }

    /// Each actor's log prior density, up to a constant, at the point that was last read or written: of the
    /// position that the clusters see, and of all its coordinates.
    pub fn log_densities(&self, point: &Paths) -> Vec<[Line; 2]> {
        let (groups, d) = (self.information.dimensions, self.design.dimensions);
        let densities = point.blocks().enumerate().map(|(b, block)| {
            let (present, variance) = (Line::present(b, point.actors), self.memberships.variances[b]);
            let (mut place, mut rest) = (variance.ln() * -(d as f64), Line::ZERO);
            (0..d).for_each(|axis| place -= self.offset(point, b, axis).map(|x| x * x) / variance);
            for index in groups..point.times * groups {
                let scale = self.scales.block(b)[index];
                let share = self.precisions.block(b)[index] * scale * scale;
                let own = &block[index / groups * point.dimensions..][self.axes(index % groups)];
                rest += (share + (Line::splat(1.0) - present)).ln() * own.len() as f64;
                own.iter().for_each(|z| rest -= share * *z * *z);
            }
            [place * 0.5, (place + rest) * 0.5]
        });
        densities.collect()
    }

    /// Writes to `forces` the log posterior's derivatives in the point that was last written, given the log-likelihood's
    /// `gradient`. Adds to `evidence` products whose mean over the posterior is h.
    pub fn pull_back(
        &mut self,
        point: &Paths,
        gradient: &Gradient,
        forces: &mut Paths,
        evidence: Option<&mut Paths>,
    ) -> Vec<Slopes> {
        dispatch!(best_level(), simd => self.pull_back_with(simd, point, gradient, forces, evidence))
    }

    #[inline(always)]
    fn pull_back_with<S: Simd>(
        &mut self,
        simd: S,
        point: &Paths,
        gradient: &Gradient,
        forces: &mut Paths,
        mut evidence: Option<&mut Paths>,
    ) -> Vec<Slopes> {
        let (times, width, groups) = (point.times, point.dimensions, self.information.dimensions);
        let mut slopes = vec![Slopes { variances: Vec::new(), persistence: 0.0 }; groups];
        for (b, (block, forces)) in point.blocks().zip(forces.blocks_mut()).enumerate() {
            for (group, slopes) in slopes.iter_mut().enumerate() {
                let (mut by_variance, mut by_persistence, axes) = (Line::ZERO, Line::ZERO, self.axes(group));
                for axis in axes.clone() {
                    self.analyse(simd, [&gradient.positions, &gradient.drifts], b, axis);
                    let pull = if group == 0 {
                        self.offset(point, b, axis) / self.memberships.variances[b]
                    } else {
                        Line::ZERO
                    };
                    for k in 0..times {
                        let place = (b * times + k) * groups + group;
                        let (precision, scale, z) =
                            (self.precisions.lines[place], self.scales.lines[place], block[k * width + axis]);
                        let slope = self.scratch[times + k].widen() - pull * self.anchors[k];
                        let (whole, share) = (slope - precision * scale * z, precision * scale * scale);
                        forces[k * width + axis] = whole * scale;
                        if k > 0 {
                            let by_precision = Line::splat(1.0) - share * (Line::splat(1.0) + z * (z + whole * scale));
                            by_variance -= by_precision;
                            by_persistence += by_precision * self.rates[k * groups + group];
                        }
                        if let Some(evidence) = &mut evidence {
                            evidence.lines[place] += slope * whole * (1.0 / axes.len() as f64);
                        }
                    }
                }
                let half = Line::present(b, point.actors) * 0.5;
                slopes.variances.push(by_variance * half);
                slopes.persistence += (by_persistence * half).sum();
            }
        }
        slopes
    }
}
