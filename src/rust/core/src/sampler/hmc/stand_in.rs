//! A Gaussian stand-in for the likelihood of the wiggles, which tells how they would lie in other clusters.
//!
//! Under a log-likelihood b w - h w² / 2 a wiggle w is normal given δ², and so has a standardised
//! *residual*. The cluster moves hold the residuals and carry the wiggles along. The stand-in is the
//! true log-likelihood expanded about a *probe*: the wiggles that have those residuals under each
//! actor's usual δ². It thus depends on nothing that the moves change, yet knows where every other
//! actor is, and errs only in the second order.

use super::basis::{Basis, Reading};
use super::curvature::Window;
use super::wiggles::Wiggles;
use crate::likelihood::Evaluator;
use crate::model::chart::Gradient;
use crate::model::clusters::Clusters;
use crate::model::paths::Paths;
use crate::model::state::State;
use crate::numeric::line::{Line, vectorised};
use serde::{Deserialize, Serialize};

/// Variance ratios that are multiplied before a logarithm is taken, so that each may reach 1e30.
const FACTORS_PER_LOG: usize = 10;

/// What the warm-up fixes of the stand-in.
#[derive(Clone, Serialize, Deserialize)]
pub struct Usual {
    /// The b that defines the residuals.
    linear: Paths,
    step_variances: Vec<Line>,
}

impl Usual {
    pub fn new(wiggles: &Wiggles, Window { positions, slopes, step_variances }: Window) -> Self {
        let mut basis = wiggles.basis();
        let at = basis.analyse(Reading::Positions, &positions);
        Self { linear: linear_term(wiggles, &mut basis, &at, &slopes), step_variances }
    }
}

/// The b of an expansion about the wiggles `at`, where the log-likelihood has these `slopes` in the positions.
fn linear_term(wiggles: &Wiggles, basis: &mut Basis, at: &Paths, slopes: &Paths) -> Paths {
    let mut linear = basis.analyse(Reading::Gradient, slopes);
    linear.add_product(&wiggles.information, at);
    linear
}

pub struct StandIn<'a> {
    wiggles: &'a Wiggles,
    basis: Basis<'a>,
    usual: &'a Usual,
    /// The b of the expansion about the probe.
    expanded: Paths,
    residuals: Paths,
    /// Each actor's mean position.
    homes: Paths,
    /// The state's wiggles.
    pub current: Paths,
}

/// A block of actors in one cluster.
#[derive(Clone, Copy)]
pub struct Fit {
    /// The log density of their residuals, up to what no cluster changes.
    pub density: Line,
    /// Its derivative in log δ², and the information on that, both leaving the first position aside.
    pub slope: Line,
    pub information: Line,
}

impl<'a> StandIn<'a> {
    pub fn new(
        wiggles: &'a Wiggles,
        usual: &'a Usual,
        evaluator: &mut Evaluator,
        gradient: &mut Gradient,
        state: &State,
    ) -> Self {
        let (mut basis, d) = (wiggles.basis(), state.positions.dimensions);
        let current = basis.analyse(Reading::Positions, &state.positions);
        let (mut residuals, own) = (current.clone(), state.clusters.own(&state.clusters.step_variances));
        vectorised(
            #[inline(always)]
            || {
                let parts = usual.linear.blocks().zip(wiggles.information.blocks());
                for ((block, own), (linear, information)) in residuals.blocks_mut().zip(own).zip(parts) {
                    let prior = own.recip();
                    for k in d..block.len() {
                        let precision = information[k] + prior;
                        block[k] = (block[k] * precision - linear[k]) * precision.recip_sqrt();
                    }
                }
            },
        );
        let homes = state.positions.homes();
        let mut all = Self { wiggles, basis, usual, expanded: Paths::default(), residuals, homes, current };
        let mut probe = state.clone();
        let at = all.carry(&usual.step_variances, &mut probe.positions);
        evaluator.rough_gradient(&probe, gradient);
        all.expanded = linear_term(wiggles, &mut all.basis, &at, &gradient.positions);
        all
    }

    /// Every block of actors in cluster `g`, if that had this δ².
    pub fn column(&self, clusters: &Clusters, g: usize, step_variance: f64) -> Vec<Fit> {
        let (d, size) = (self.homes.dimensions, self.residuals.times * self.residuals.dimensions);
        let (prior, variance) = (1.0 / step_variance, clusters.variances[g]);
        let (mut fits, mut carried) = (Vec::with_capacity(self.homes.blocks().len()), vec![Line::ZERO.0; size]);
        let volume = d as f64 * variance.ln();
        vectorised(
            #[inline(always)]
            || {
                for (b, home) in self.homes.blocks().enumerate() {
                    let [linear, information, expanded, residuals] =
                        [&self.usual.linear, &self.wiggles.information, &self.expanded, &self.residuals]
                            .map(|paths| paths.block(b));
                    let (mut density, mut slope, mut seen) = (Line::splat(-volume), Line::ZERO, Line::ZERO);
                    for first in (d..size).step_by(FACTORS_PER_LOG) {
                        let mut shrinkage = Line::splat(1.0);
                        for k in first..size.min(first + FACTORS_PER_LOG) {
                            let precision = information[k] + prior;
                            let sd = precision.recip_sqrt();
                            let (centre, own) = (linear[k] * sd * sd, information[k] * sd * sd);
                            let wiggle = centre + residuals[k] * sd;
                            let pull = expanded[k] - precision * wiggle;
                            carried[k] = wiggle.0;
                            density += (pull + expanded[k]) * wiggle;
                            shrinkage *= precision * step_variance;
                            slope += (pull * (wiggle + centre) * sd * sd + wiggle * wiggle) * prior - own;
                            seen += own * own;
                        }
                        density -= shrinkage.ln();
                    }
                    for ((home, mean), leverage) in home.iter().zip(clusters.mean(g)).zip(&self.wiggles.leverage) {
                        let mut offset = *home - *mean;
                        for (leverage, wiggle) in leverage.block(b).iter().zip(&carried) {
                            offset += *leverage * Line(*wiggle);
                        }
                        density -= offset * offset * (1.0 / variance);
                    }
                    fits.push(Fit { density: density * 0.5, slope: slope * 0.5, information: seen * 0.5 });
                }
            },
        );
        fits
    }

    /// The wiggles that have the residuals under each actor's δ². A copy of the state's `positions` is given them.
    pub fn carry(&mut self, step_variances: &[Line], positions: &mut Paths) -> Paths {
        let (d, mut carried) = (self.homes.dimensions, self.residuals.clone());
        let mut change = vec![Line::ZERO; carried.block(0).len()];
        vectorised(
            #[inline(always)]
            || {
                for (b, (block, path)) in carried.blocks_mut().zip(positions.blocks_mut()).enumerate() {
                    let (linear, information) = (self.usual.linear.block(b), self.wiggles.information.block(b));
                    let (prior, current) = (step_variances[b].recip(), self.current.block(b));
                    for k in d..block.len() {
                        let sd = (information[k] + prior).recip_sqrt();
                        block[k] = (linear[k] * sd + block[k]) * sd;
                        change[k] = block[k] - current[k];
                    }
                    self.basis.displace_block(b, path, &change);
                }
            },
        );
        carried
    }

    /// What it expects each actor's part of the log-likelihood to gain from these wiggles.
    pub fn gains(&self, wiggles: &Paths) -> Vec<Line> {
        let mut gains = Vec::with_capacity(wiggles.blocks().len());
        vectorised(
            #[inline(always)]
            || {
                let parts = self.expanded.blocks().zip(self.wiggles.information.blocks());
                for ((linear, information), (new, old)) in parts.zip(wiggles.blocks().zip(self.current.blocks())) {
                    let mut gain = Line::ZERO;
                    for k in self.homes.dimensions..new.len() {
                        gain += (linear[k] - information[k] * (new[k] + old[k]) * 0.5) * (new[k] - old[k]);
                    }
                    gains.push(gain);
                }
            },
        );
        gains
    }
}
