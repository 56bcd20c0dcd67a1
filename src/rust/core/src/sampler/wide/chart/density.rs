//! The prior's density in the chart's coordinates, and the log posterior's derivatives in them.

use super::{Chart, Group, Series};
use crate::dynamics::reverting::Reverting;
use crate::dynamics::walk;
use crate::model::unconstrained::Gradient;
use crate::numeric::line::{Line, vectorised};
use crate::sampler::wide::factor::{Factor, Precisions};
use crate::sampler::wide::information::Evidence;
use crate::space::paths::Paths;

/// The step of the finite differences by which a factor's numbers are differentiated. They only steer.
const NUDGE: f64 = 1e-5;

/// The log density's derivatives in a group's laws, at fixed coordinates.
#[derive(Clone, Default)]
pub struct Slopes {
    /// By block: in each actor's log δ² and log τ².
    pub steps: Vec<Line>,
    pub homes: Vec<Line>,
    /// In logit ρ.
    pub persistence: f64,
}

impl Chart<'_> {
    /// Each actor's log prior density in the coordinates, up to a constant, at the point that was last written.
    /// It leaves out the prior of the effects.
    pub fn log_densities(&self) -> Vec<Line> {
        let (design, width, mut forces) = (self.design, self.series.dimensions, vec![Line::ZERO; self.design.times()]);
        let mut densities = vec![Line::ZERO; self.groups[0].factors.len()];
        for (index, group) in self.groups.iter().enumerate() {
            let modes = Reverting::log_determinant(&design.time, group.persistence);
            for (b, (factor, prior)) in group.factors.iter().zip(&group.precisions).enumerate() {
                let (inverse, shared) = (
                    (prior.pull + prior.step) * Reverting::weights(group.persistence).iter().sum::<f64>().recip(),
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
                let (known, mut squares) = (Chart::known(self.information, times, b, index), [Line::ZERO; 3]);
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
