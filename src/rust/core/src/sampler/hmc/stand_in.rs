//! A Gaussian stand-in for the likelihood of the wiggles, under which they integrate out.
//!
//! Its curvature is frozen in warm-up. Its slope is the true score at the present mean positions
//! and parameters, with frozen reference wiggles. It thus depends on nothing that the cluster moves
//! change, yet follows the chain wherever the rest of the state goes.

use super::wiggles::Wiggles;
use crate::likelihood::Evaluator;
use crate::model::chart::Gradient;
use crate::model::paths::Paths;
use crate::model::state::State;
use crate::model::time::Time;
use crate::numeric::line::{LANES, Line, vectorised};

/// Modes whose variance ratios are multiplied before a logarithm is taken; few enough not to overflow.
const MODES_PER_LOG: usize = 16;

pub struct StandIn<'a> {
    time: &'a Time,
    wiggles: &'a Wiggles,
    /// b, in the log density b w - H w² / 2 of a wiggle w.
    linear: Paths,
    /// Each actor's mean position.
    homes: Paths,
    /// The state's wiggles.
    pub current: Paths,
}

/// An actor's path under the stand-in and some δ², with the wiggles integrated out.
pub struct Marginal {
    /// The log evidence for that δ², by block.
    pub evidence: Vec<Line>,
    /// The mean and variance of the first position's offset from the mean position, along the actor's own axes.
    offsets: Paths,
    variances: Paths,
}

impl<'a> StandIn<'a> {
    pub fn new<'b: 'a>(
        wiggles: &'a Wiggles,
        reference: &Paths,
        evaluator: &mut Evaluator<'b>,
        gradient: &mut Gradient,
        state: &State,
    ) -> Self {
        let time = &evaluator.likelihood().design.time;
        let (mut current, mut linear, mut probe) =
            (Paths::zeros_like(reference), Paths::zeros_like(reference), state.clone());
        wiggles.analyse(time, &state.positions, &mut current);
        wiggles.displace(
            time,
            &mut probe.positions,
            #[inline(always)]
            |k| reference.lines[k] - current.lines[k],
        );
        evaluator.rough_gradient(&probe, gradient);
        wiggles.analyse(time, &gradient.positions, &mut linear);
        vectorised(
            #[inline(always)]
            || {
                for ((line, information), centre) in
                    linear.lines.iter_mut().zip(&wiggles.information.lines).zip(&reference.lines)
                {
                    *line += *information * *centre;
                }
            },
        );
        Self { time, wiggles, linear, homes: state.positions.homes(), current }
    }

    /// `step_variances` holds each actor's δ², and something positive past the last.
    pub fn marginal(&self, step_variances: &[Line]) -> Marginal {
        let d = self.homes.dimensions;
        let mut marginal = Marginal {
            evidence: Vec::new(),
            offsets: Paths::zeros_like(&self.homes),
            variances: Paths::zeros_like(&self.homes),
        };
        vectorised(
            #[inline(always)]
            || {
                for (b, (linear, information)) in
                    self.linear.blocks().zip(self.wiggles.information.blocks()).enumerate()
                {
                    let (mut fit, mut shrinkage, mut factors) = (Line::ZERO, Line::splat(1.0), 0);
                    for a in 0..d {
                        let (mut offset, mut spread) = (Line::ZERO, Line::ZERO);
                        for (mode, start) in self.time.at(0).iter().enumerate().skip(1) {
                            let (k, prior) = (mode * d + a, step_variances[b] * (1.0 / self.time.stiffness[mode]));
                            let ratio = information[k] * prior + 1.0;
                            let variance = prior / ratio;
                            let mean = linear[k] * variance;
                            fit += mean * linear[k];
                            offset += mean * *start;
                            spread += variance * (start * start);
                            (shrinkage, factors) = (shrinkage * ratio, factors + 1);
                            if factors % (2 * MODES_PER_LOG) == 0 {
                                fit -= std::mem::replace(&mut shrinkage, Line::splat(1.0)).ln();
                            }
                        }
                        (marginal.offsets.lines[b * d + a], marginal.variances.lines[b * d + a]) = (offset, spread);
                    }
                    marginal.evidence.push((fit - shrinkage.ln()) * 0.5);
                }
            },
        );
        marginal
    }

    /// The log evidence plus the log density of the first position, for each actor's `means` and τ².
    pub fn log_marginal(&self, marginal: &Marginal, means: &Paths, variances: &[Line]) -> Vec<Line> {
        let d = self.homes.dimensions;
        let mut totals = marginal.evidence.clone();
        vectorised(
            #[inline(always)]
            || {
                for (b, (home, mean)) in self.homes.blocks().zip(means.blocks()).enumerate() {
                    let (mut squares, mut volume) = (Line::ZERO, Line::splat(1.0));
                    for a in 0..d {
                        let offset =
                            self.wiggles.along(b, a, |c| home[c] - mean[c]) + marginal.offsets.lines[b * d + a];
                        let variance = variances[b] + marginal.variances.lines[b * d + a];
                        squares += offset * offset / variance;
                        volume = volume * variance;
                    }
                    totals[b] -= (squares + volume.ln()) * 0.5;
                }
            },
        );
        totals
    }

    /// The wiggles that stand, under the step variances `to`, where the current ones stand under `from`.
    pub fn carry(&self, from: &[Line], to: &[Line]) -> Paths {
        let (d, mut carried) = (self.homes.dimensions, self.current.clone());
        vectorised(
            #[inline(always)]
            || {
                let parts = self.linear.blocks().zip(self.wiggles.information.blocks());
                for (b, (wiggles, (linear, information))) in carried.blocks_mut().zip(parts).enumerate() {
                    let (from, to) = (Line::splat(1.0) / from[b], Line::splat(1.0) / to[b]);
                    for k in d..wiggles.len() {
                        let stiffness = self.time.stiffness[k / d];
                        let (old, new) = (information[k] + from * stiffness, information[k] + to * stiffness);
                        wiggles[k] = (linear[k] + (wiggles[k] * old - linear[k]) * (new / old).map(f64::sqrt)) / new;
                    }
                }
            },
        );
        carried
    }

    /// What the stand-in and its marginal have already counted of each actor's log posterior, less
    /// what they left out: a move is accepted on the change in the log-likelihood less that in this.
    pub fn counted(&self, wiggles: &Paths, positions: &Paths, own: &Own) -> Vec<Line> {
        let (d, marginal) = (self.homes.dimensions, self.marginal(&own.step_variances));
        let mut totals = self.log_marginal(&marginal, &own.means, &own.variances);
        vectorised(
            #[inline(always)]
            || {
                let parts = self.linear.blocks().zip(self.wiggles.information.blocks()).zip(wiggles.blocks());
                for (b, ((linear, information), wiggles)) in parts.enumerate() {
                    let mut total = totals[b] - marginal.evidence[b] + own.variances[b].ln() * (0.5 * d as f64);
                    for k in d..wiggles.len() {
                        total += (linear[k] - information[k] * wiggles[k] * 0.5) * wiggles[k];
                    }
                    for (first, mean) in positions.block_of(b * LANES).iter().zip(own.means.block_of(b * LANES)) {
                        total += (*first - *mean) * (*first - *mean) / own.variances[b] * 0.5;
                    }
                    totals[b] = total;
                }
            },
        );
        totals
    }
}

/// For each actor, the parameters of some cluster.
pub struct Own {
    pub means: Paths,
    pub variances: Vec<Line>,
    pub step_variances: Vec<Line>,
}
