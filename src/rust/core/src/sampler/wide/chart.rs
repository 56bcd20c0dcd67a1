//! Paths and moving effects as functions of coordinates that have about unit variance, whatever their priors' variances.
//!
//! Where the ties say little a series follows those variances, and where they say much it stays put: it is
//! partially non-centred, time by time. See `factor`. The space's axes are one *group*, and each moving effect is
//! another, whose home is the effect and whose prior's mean is zero.

use super::factor::{Factor, Known, Precisions};
use super::information::Evidence;
use crate::clusters::memberships::Memberships;
use crate::dynamics::reverting::Reverting;
use crate::dynamics::walk;
use crate::model::design::Design;
use crate::model::state::State;
use crate::model::unconstrained::Gradient;
use crate::numeric::line::{LANES, Line, gather, vectorised};
use crate::numeric::random::{Random, Variates};
use crate::numeric::square;
use crate::space::paths::Paths;
use std::ops::Range;

/// The step of the finite differences by which a factor's numbers are differentiated. They only steer.
const NUDGE: f64 = 1e-5;

/// A place in the chart, or a derivative in it. The moving effects follow the space's axes.
#[derive(Clone)]
pub struct Series {
    pub shapes: Paths,
    /// With one time.
    pub locations: Paths,
}

/// The log density's derivatives in a group's laws, at fixed coordinates.
#[derive(Clone, Default)]
pub struct Slopes {
    /// By block: in each actor's log δ² and log τ².
    pub steps: Vec<Line>,
    pub homes: Vec<Line>,
    /// In logit ρ.
    pub persistence: f64,
}

struct Group {
    axes: Range<usize>,
    anchors: Vec<f64>,
    persistence: f64,
    /// By block.
    precisions: Vec<Precisions>,
    factors: Vec<Factor>,
}

/// One block's y along one axis: its location, and its anchor.
type Levels = [Line; 2];

pub struct Chart<'a> {
    design: &'a Design,
    /// By group, as `Known::of` reads it.
    information: &'a Paths,
    groups: Vec<Group>,
    /// The priors' means; then the y and the series of the point that was last read or written.
    means: Paths,
    unshaped: Paths,
    levels: Vec<Levels>,
    series: Paths,
}

impl<'a> Chart<'a> {
    pub fn new(design: &'a Design, information: &'a Paths) -> Self {
        let (n, times, d) = (design.actors, design.times(), design.dimensions);
        let group = |index: usize| Group {
            axes: if index == 0 { 0..d } else { d + index - 1..d + index },
            anchors: (0..times)
                .map(|t| if design.homes || index > 0 { 1.0 / times as f64 } else { f64::from(t == 0) })
                .collect(),
            persistence: 1.0,
            precisions: Vec::new(),
            factors: vec![Factor::zeros(times); n.div_ceil(LANES)],
        };
        let series = Paths::zeros(n, times, d + information.times - 1);
        Self {
            design,
            information,
            groups: (0..information.times).map(group).collect(),
            means: Paths::zeros(n, 1, series.dimensions),
            unshaped: series.clone(),
            levels: vec![[Line::ZERO; 2]; n.div_ceil(LANES) * series.dimensions],
            series,
        }
    }

    pub fn zeros(&self) -> Series {
        Series { shapes: Paths::zeros_like(&self.series), locations: Paths::zeros_like(&self.means) }
    }

    #[inline(always)]
    fn known(information: &'a Paths, times: usize, block: usize, group: usize) -> Known<'a> {
        Known::of(&information.block(block)[group * information.dimensions..], times)
    }

    /// A block's means and standard deviation of locations, in the space.
    pub fn location_prior(&self, block: usize) -> (&[Line], Line) {
        (&self.means.block(block)[..self.design.dimensions], self.groups[0].factors[block].spread)
    }

    /// Takes the priors from `state`.
    pub fn set_laws(&mut self, state: &State) {
        let (design, n, clusters) = (self.design, self.design.actors, Memberships::of(&state.clusters));
        for (means, own) in self.means.blocks_mut().zip(clusters.means.blocks()) {
            means[..own.len()].copy_from_slice(own);
        }
        let effects =
            design.moving_effects().map(|(effect, drift)| Some((state.variance_of(effect), state.drift_law(drift))));
        for (index, (group, effect)) in self.groups.iter_mut().zip([None].into_iter().chain(effects)).enumerate() {
            let law = |actor| effect.map_or_else(|| state.path_law(design, actor), |(_, law)| law);
            group.persistence = law(0).persistence;
            group.precisions.clear();
            for (b, inverse) in gather(n, 1.0, |actor| 1.0 / law(actor).variance).into_iter().enumerate() {
                let prior = Precisions {
                    pull: inverse * square(1.0 - group.persistence),
                    step: inverse * group.persistence,
                    anchor: effect.map_or(clusters.variances[b], |(variance, _)| Line::splat(variance)).recip(),
                };
                let known = Self::known(self.information, design.times(), b, index);
                group.factors[b].set(known, prior, &design.time.gaps, &group.anchors);
                group.precisions.push(prior);
            }
        }
    }

    /// The coordinates of a state, with spare numbers drawn afresh.
    pub fn read(&mut self, state: &State, random: &mut Random) -> Series {
        self.set_laws(state);
        let (design, mut point, one) = (self.design, self.zeros(), Line::splat(1.0));
        let (n, times, width) = (design.actors, design.times(), self.series.dimensions);
        let effects: Vec<_> = design.moving_effects().map(|(effect, _)| state.numbers(effect)).collect();
        for (index, group) in self.groups.iter().enumerate() {
            for (b, axis) in (0..group.factors.len()).flat_map(|b| group.axes.clone().map(move |axis| (b, axis))) {
                let (factor, present, sums) =
                    (&group.factors[b], Line::present(b, n), Self::known(self.information, times, b, index).sums);
                let (paths, own, base) = match index.checked_sub(1) {
                    None => (&state.positions, axis, Line::ZERO - self.means.block(b)[axis]),
                    Some(k) => (&state.drifts, k, Line::from_fn(b, n, 0.0, |actor| effects[k][actor])),
                };
                let offset = |t: usize| (paths.block(b)[t * paths.dimensions + own] + base) * present;
                let [location, anchor] = levels(sums, &group.anchors, offset);
                let variance = levels(sums, &group.anchors, |t| factor.times[t].bulge)[1];
                let parting =
                    (anchor - location + variance * factor.give * location) / (one + variance * factor.shrink);
                let (push, mut spare, mut later) =
                    (factor.shrink * parting - factor.give * location, Line::ZERO, Line::ZERO);
                spare.0.fill_with(|| random.normal());
                let level = (spare * present - factor.spare[1] * parting) / (factor.spare[0] + factor.spare[1]);
                for (t, entry) in factor.times.iter().enumerate().rev() {
                    let y = offset(t) - location - entry.bulge * push + level;
                    point.shapes.lines[(b * times + t) * width + axis] = (y - entry.carry * later) / entry.scale;
                    later = y;
                }
                point.locations.lines[b * width + axis] = location / factor.spread;
            }
        }
        point
    }

    /// Gives `state` the paths and moving effects of `point`, under the laws that were last set.
    #[inline(never)]
    pub fn write(&mut self, point: &Series, state: &mut State) {
        let (times, width, d) = (self.design.times(), self.series.dimensions, self.design.dimensions);
        let effects: Vec<_> = self.design.moving_effects().map(|(effect, _)| effect).collect();
        vectorised(
            #[inline(always)]
            || {
                for (index, group) in self.groups.iter().enumerate() {
                    for (b, factor) in group.factors.iter().enumerate() {
                        let sums = Self::known(self.information, times, b, index).sums;
                        for axis in group.axes.clone() {
                            let (at, mut later) = (|t: usize| (b * times + t) * width + axis, Line::ZERO);
                            for (t, entry) in factor.times.iter().enumerate().rev() {
                                later = entry.scale * point.shapes.lines[at(t)] + entry.carry * later;
                                self.unshaped.lines[at(t)] = later;
                            }
                            let [level, anchor] = levels(
                                sums,
                                &group.anchors,
                                #[inline(always)]
                                |t| self.unshaped.lines[at(t)],
                            );
                            self.levels[b * width + axis] = [level, anchor];
                            let location = factor.spread * point.locations.lines[b * width + axis];
                            let (push, mut home) =
                                (factor.shrink * (anchor - level) - factor.give * location, Line::ZERO);
                            for (t, entry) in factor.times.iter().enumerate() {
                                self.series.lines[at(t)] =
                                    self.unshaped.lines[at(t)] + entry.bulge * push + (location - level);
                                home += self.series.lines[at(t)] * group.anchors[t];
                            }
                            let (paths, own, base) = match index.checked_sub(1) {
                                None => (&mut state.positions, axis, self.means.lines[b * width + axis]),
                                Some(k) => {
                                    let values = state.numbers_mut(effects[k])[b * LANES..].iter_mut();
                                    values.zip(home.whole().0).for_each(|(value, home)| *value = home);
                                    (&mut state.drifts, axis - d, Line::ZERO - home)
                                }
                            };
                            for t in 0..times {
                                paths.lines[(b * times + t) * paths.dimensions + own] = self.series.lines[at(t)] + base;
                            }
                        }
                    }
                }
            },
        );
    }

    /// Each actor's log prior density in the coordinates, up to a constant, at the point that was last written.
    /// It leaves out the prior of the effects.
    pub fn log_densities(&self) -> Vec<Line> {
        let (design, width, mut forces) = (self.design, self.series.dimensions, vec![Line::ZERO; self.design.times()]);
        let mut densities = vec![Line::ZERO; self.groups[0].factors.len()];
        for (index, group) in self.groups.iter().enumerate() {
            let modes = Reverting::log_determinant(&design.time, group.persistence);
            for (b, (factor, prior)) in group.factors.iter().zip(&group.precisions).enumerate() {
                let (inverse, shared) = (
                    (prior.pull + prior.step) * (square(1.0 - group.persistence) + group.persistence).recip(),
                    if index == 0 { prior.anchor.ln() } else { Line::ZERO },
                );
                let each = factor.log_jacobian()
                    + (inverse.ln() * design.time.gaps.len() as f64 + shared + Line::splat(modes)) * 0.5;
                for axis in group.axes.clone() {
                    let ([pull, step, anchor], [level, own]) =
                        (self.prior_forces(group, b, axis, &mut forces), self.levels[b * width + axis]);
                    let spare = factor.spare[0] * level + factor.spare[1] * own;
                    densities[b] += each - (pull + step + anchor * f64::from(index == 0) + spare * spare) * 0.5;
                }
            }
        }
        densities.iter().enumerate().map(|(b, density)| *density * Line::present(b, design.actors)).collect()
    }

    /// Writes the prior's derivatives in one series, and returns its three sums of squares, each times its precision.
    #[inline(always)]
    fn prior_forces(&self, group: &Group, block: usize, axis: usize, forces: &mut [Line]) -> [Line; 3] {
        let (lines, width, prior) = (self.series.block(block), self.series.dimensions, &group.precisions[block]);
        let (gaps, [mut home, mut pulls]) = (&self.design.time.gaps, [Line::ZERO; 2]);
        for (t, anchor) in group.anchors.iter().enumerate() {
            home += lines[t * width + axis] * *anchor;
        }
        for (t, force) in forces.iter_mut().enumerate() {
            let away = lines[t * width + axis] - home;
            pulls += away * away;
            *force = Line::ZERO - prior.pull * away - prior.anchor * home * group.anchors[t];
        }
        walk::gradient(
            gaps,
            prior.step,
            #[inline(always)]
            |t| lines[t * width + axis],
            #[inline(always)]
            |t, slope| forces[t] += slope,
        );
        let steps = walk::squared_steps(
            gaps,
            0..gaps.len(),
            #[inline(always)]
            |t| lines[t * width + axis],
        );
        [prior.pull * pulls, prior.step * steps, prior.anchor * home * home]
    }

    /// Writes to `forces` the log posterior's derivatives in the `point` that was last written, given the log-likelihood's
    /// `gradient`, and to `by_means` those in each actor's prior mean. Returns those in each group's laws.
    #[inline(never)]
    pub fn pull_back(
        &self,
        point: &Series,
        gradient: &Gradient,
        (forces, by_means): (&mut Series, &mut Paths),
        mut evidence: Option<&mut Evidence>,
    ) -> Vec<Slopes> {
        let (time, times, width) = (&self.design.time, self.design.times(), self.series.dimensions);
        let (mut slopes, mut nudged) = (vec![Slopes::default(); self.groups.len()], Factor::zeros(times));
        let (mut ties, mut whole, mut by) = (vec![Line::ZERO; times], vec![Line::ZERO; times], Factor::zeros(times));
        for (index, (group, slopes)) in self.groups.iter().zip(&mut slopes).enumerate() {
            let (rho, count) = (group.persistence, group.axes.len() as f64);
            let (paths, rate) = (
                if index == 0 { &gradient.positions } else { &gradient.drifts },
                Reverting::determinant_slope(time, rho),
            );
            for (b, (factor, prior)) in group.factors.iter().zip(&group.precisions).enumerate() {
                let (known, mut squares) = (Self::known(self.information, times, b, index), [Line::ZERO; 3]);
                vectorised(
                    #[inline(always)]
                    || {
                        by.set_jacobian_slopes(factor, count);
                        for axis in group.axes.clone() {
                            let own = self.prior_forces(group, b, axis, &mut whole);
                            (0..3).for_each(|k| squares[k] += own[k]);
                            let (column, mut total) = (if index == 0 { axis } else { index - 1 }, Line::ZERO);
                            for t in 0..times {
                                ties[t] = paths.block(b)[t * paths.dimensions + column];
                                whole[t] += ties[t];
                                total += ties[t];
                            }
                            by_means.lines[b * width + axis] = total;
                            if let Some(evidence) = &mut evidence {
                                evidence.add_forces(b, index, &ties, &whole, count.recip());
                            }
                            self.pull_axis(group, [b, axis], known.sums, point, &whole, (forces, &mut by));
                        }
                    },
                );
                let mut slope = |pull: f64, step: f64, anchor: f64| {
                    let [pull, step, anchor] = [(prior.pull, pull), (prior.step, step), (prior.anchor, anchor)]
                        .map(|(precision, rate)| precision * (1.0 + NUDGE * rate));
                    nudged.set(known, Precisions { pull, step, anchor }, &time.gaps, &group.anchors);
                    factor.change(&nudged, &by) * NUDGE.recip()
                };
                let ([pulls, steps, homes], present) =
                    (squares.map(|own| own * 0.5), Line::present(b, self.design.actors));
                let constant = |x: f64| Line::splat(0.5 * count * x);
                slopes
                    .steps
                    .push((slope(-1.0, -1.0, 0.0) + pulls + steps - constant(time.gaps.len() as f64)) * present);
                slopes.homes.push((slope(0.0, 0.0, -1.0) + homes - constant(1.0)) * present);
                let by_rho =
                    slope(-2.0 * rho, 1.0 - rho, 0.0) + pulls * (2.0 * rho) - steps * (1.0 - rho) + constant(rate);
                slopes.persistence += (by_rho * present).sum();
                if let Some(evidence) = &mut evidence {
                    evidence.add_slopes(b, index, [slopes.steps[b], slopes.homes[b]]);
                }
            }
        }
        slopes
    }

    /// The chain rule through `write` for one series, in which the log density has the derivatives `whole`.
    #[inline(always)]
    fn pull_axis(
        &self,
        group: &Group,
        [b, axis]: [usize; 2],
        sums: &[Line],
        point: &Series,
        whole: &[Line],
        (forces, by): (&mut Series, &mut Factor),
    ) {
        let (factor, times, width) = (&group.factors[b], whole.len(), self.series.dimensions);
        let ([level, anchor], z) = (self.levels[b * width + axis], point.locations.lines[b * width + axis]);
        let (location, spare) = (factor.spread * z, factor.spare[0] * level + factor.spare[1] * anchor);
        let push = factor.shrink * (anchor - level) - factor.give * location;
        let [mut by_shift, mut by_push, mut total, mut earlier] = [Line::ZERO; 4];
        for t in 0..times {
            by_shift += whole[t];
            by_push += whole[t] * factor.times[t].bulge;
            by.times[t].bulge += whole[t] * push;
            total += sums[t];
        }
        let (by_location, by_parting) = (by_shift - factor.give * by_push, factor.shrink * by_push);
        forces.locations.lines[b * width + axis] = by_location * factor.spread;
        by.spread += by_location * z;
        by.shrink += by_push * (anchor - level);
        by.give -= by_push * location;
        by.spare[0] -= spare * level;
        by.spare[1] -= spare * anchor;
        let (against_level, by_anchor) =
            ((by_shift + by_parting + spare * factor.spare[0]) / total, by_parting - spare * factor.spare[1]);
        for (t, entry) in factor.times.iter().enumerate() {
            let at = (b * times + t) * width + axis;
            let by_y = whole[t] - against_level * sums[t] + by_anchor * group.anchors[t] + earlier;
            forces.shapes.lines[at] = by_y * entry.scale;
            by.times[t].scale += by_y * point.shapes.lines[at];
            if t + 1 < times {
                by.times[t].carry += by_y * self.unshaped.lines[at + width];
            }
            earlier = by_y * entry.carry;
        }
    }
}

/// The location and the anchor of a series.
#[inline(always)]
fn levels(sums: &[Line], anchors: &[f64], at: impl Fn(usize) -> Line) -> Levels {
    let [mut location, mut total, mut anchor] = [Line::ZERO; 3];
    for (t, (sum, weight)) in sums.iter().zip(anchors).enumerate() {
        location += at(t) * *sum;
        total += *sum;
        anchor += at(t) * *weight;
    }
    [location / total, anchor]
}
