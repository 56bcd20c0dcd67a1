//! Paths and moving effects as functions of coordinates that have about unit variance, whatever their priors' variances.
//!
//! Where the ties say little a series follows those variances, and where they say much it stays put: it is
//! partially non-centred, time by time. See `factor`. The space's axes are one *group*, and each moving effect is
//! another, whose home is the effect and whose prior's mean is zero.

mod density;

use super::factor::{Factor, Known, Precisions};
use crate::clusters::memberships::Memberships;
use crate::dynamics::reverting::Reverting;
use crate::model::design::Design;
use crate::model::state::State;
use crate::numeric::line::{LANES, Line, gather, vectorised};
use crate::numeric::random::{Random, Variates};
use crate::space::paths::Paths;
use std::ops::Range;

/// A place in the chart, or a derivative in it. The moving effects follow the space's axes.
#[derive(Clone)]
pub struct Series {
    pub shapes: Paths,
    /// With one time.
    pub locations: Paths,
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
    /// The priors' means; then the y and the series of the point that was last written.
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
                .map(|t| if design.form.has_homes() || index > 0 { 1.0 / times as f64 } else { f64::from(t == 0) })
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
            let [pull, step] = Reverting::weights(group.persistence);
            group.precisions.clear();
            for (b, inverse) in gather(n, 1.0, |actor| 1.0 / law(actor).variance).into_iter().enumerate() {
                let prior = Precisions {
                    pull: inverse * pull,
                    step: inverse * step,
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
        let (design, mut point, one, settled) = (self.design, self.zeros(), Line::splat(1.0), state.settled_paths());
        let (n, times, width) = (design.actors, design.times(), self.series.dimensions);
        let effects: Vec<_> = design.moving_effects().map(|(effect, _)| state.numbers(effect)).collect();
        for (index, group) in self.groups.iter().enumerate() {
            for (b, axis) in (0..group.factors.len()).flat_map(|b| group.axes.clone().map(move |axis| (b, axis))) {
                let (factor, present, sums) =
                    (&group.factors[b], Line::present(b, n), Self::known(self.information, times, b, index).sums);
                let (paths, own, base) = match index.checked_sub(1) {
                    None => (&*settled, axis, Line::ZERO - self.means.block(b)[axis]),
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
        state.clusters.add_jumps(1.0, &mut state.positions);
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
