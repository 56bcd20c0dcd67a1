//! A Gaussian surrogate for the likelihood of the path modes, which tells how they would lie in other clusters.
//!
//! Under a log-likelihood b w - h w² / 2 a mode w is normal given δ², and so has a standardised
//! *residual*. The cluster moves hold the residuals and carry the modes along. The surrogate is the
//! true log-likelihood expanded about a *probe*: the modes that have those residuals under each
//! actor's usual δ². It thus depends on nothing that the moves change, yet knows where every other
//! actor is, and errs only in the second order.

use super::basis::{Basis, Reading};
use super::curvature::Means;
use super::path_modes::PathModes;
use crate::clusters::mixture::Clusters;
use crate::likelihood::Evaluator;
use crate::model::state::State;
use crate::model::unconstrained::Gradient;
use crate::numeric::line::{Line, vectorised};
use crate::space::paths::Paths;
use serde::{Deserialize, Serialize};

/// Variance ratios that are multiplied before a logarithm is taken, so that each may reach 1e30.
const FACTORS_PER_LOG: usize = 10;

/// What the warm-up fixes of the surrogate.
#[derive(Clone, Serialize, Deserialize)]
pub struct Usual {
    /// The b that defines the residuals.
    linear: Paths,
    step_variances: Vec<Line>,
}

impl Usual {
    pub fn new(modes: &PathModes, Means { positions, slopes, step_variances }: Means) -> Self {
        let mut basis = modes.basis();
        let at = basis.analyse(Reading::Positions, &positions);
        Self { linear: linear_term(modes, &mut basis, &at, &slopes), step_variances }
    }
}

/// The b of an expansion about the modes `at`, where the log-likelihood has these `slopes` in the positions.
fn linear_term(modes: &PathModes, basis: &mut Basis, at: &Paths, slopes: &Paths) -> Paths {
    let mut linear = basis.analyse(Reading::Gradient, slopes);
    linear.add_product(&modes.information, at);
    linear
}

pub struct Surrogate<'a> {
    modes: &'a PathModes,
    basis: Basis<'a>,
    usual: &'a Usual,
    /// The b of the expansion about the probe.
    expanded: Paths,
    residuals: Paths,
    /// Each actor's mean position.
    homes: Paths,
    /// The state's modes.
    pub current: Paths,
}

/// A block of actors in one cluster.
#[derive(Clone, Copy)]
pub struct Evidence {
    /// The log density of their residuals, up to what no cluster changes.
    pub density: Line,
    /// Its derivative in log δ², and the information on that, both leaving the first position aside.
    pub slope: Line,
    pub information: Line,
}

impl<'a> Surrogate<'a> {
    pub fn new(
        modes: &'a PathModes,
        usual: &'a Usual,
        evaluator: &mut Evaluator,
        gradient: &mut Gradient,
        state: &State,
    ) -> Self {
        let (mut basis, d) = (modes.basis(), state.positions.dimensions);
        let current = basis.analyse(Reading::Positions, &state.positions);
        let (mut residuals, own) = (current.clone(), state.clusters.own(&state.clusters.step_variances));
        vectorised(
            #[inline(always)]
            || {
                let parts = usual.linear.blocks().zip(modes.information.blocks());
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
        let mut all = Self { modes, basis, usual, expanded: Paths::default(), residuals, homes, current };
        let mut probe = state.clone();
        let at = all.carry(&usual.step_variances, &mut probe.positions);
        evaluator.rough_gradient(&probe, gradient);
        all.expanded = linear_term(modes, &mut all.basis, &at, &gradient.positions);
        all
    }

    /// Every block of actors in cluster `g`, if that had this δ².
    pub fn column(&self, clusters: &Clusters, g: usize, step_variance: f64) -> Vec<Evidence> {
        let (d, size) = (self.homes.dimensions, self.residuals.times * self.residuals.dimensions);
        let (prior, variance) = (1.0 / step_variance, clusters.variances[g]);
        let (mut fits, mut carried) = (Vec::with_capacity(self.homes.blocks().len()), vec![Line::ZERO.0; size]);
        let volume = d as f64 * variance.ln();
        vectorised(
            #[inline(always)]
            || {
                for (b, home) in self.homes.blocks().enumerate() {
                    let [linear, information, expanded, residuals] =
                        [&self.usual.linear, &self.modes.information, &self.expanded, &self.residuals]
                            .map(|paths| paths.block(b));
                    let (mut density, mut slope, mut seen) = (Line::splat(-volume), Line::ZERO, Line::ZERO);
                    for first in (d..size).step_by(FACTORS_PER_LOG) {
                        let mut shrinkage = Line::splat(1.0);
                        for k in first..size.min(first + FACTORS_PER_LOG) {
                            let precision = information[k] + prior;
                            let sd = precision.recip_sqrt();
                            let (centre, own) = (linear[k] * sd * sd, information[k] * sd * sd);
                            let mode = centre + residuals[k] * sd;
                            let pull = expanded[k] - precision * mode;
                            carried[k] = mode.0;
                            density += (pull + expanded[k]) * mode;
                            shrinkage *= precision * step_variance;
                            slope += (pull * (mode + centre) * sd * sd + mode * mode) * prior - own;
                            seen += own * own;
                        }
                        density -= shrinkage.ln();
                    }
                    for ((home, mean), leverage) in home.iter().zip(clusters.mean(g)).zip(&self.modes.leverage) {
                        let mut offset = *home - *mean;
                        for (leverage, mode) in leverage.block(b).iter().zip(&carried) {
                            offset += *leverage * Line(*mode);
                        }
                        density -= offset * offset * (1.0 / variance);
                    }
                    fits.push(Evidence { density: density * 0.5, slope: slope * 0.5, information: seen * 0.5 });
                }
            },
        );
        fits
    }

    /// The modes that have the residuals under each actor's δ². A copy of the state's `positions` is given them.
    pub fn carry(&mut self, step_variances: &[Line], positions: &mut Paths) -> Paths {
        let (d, mut carried) = (self.homes.dimensions, self.residuals.clone());
        let mut change = vec![Line::ZERO; carried.block(0).len()];
        vectorised(
            #[inline(always)]
            || {
                for (b, (block, path)) in carried.blocks_mut().zip(positions.blocks_mut()).enumerate() {
                    let (linear, information) = (self.usual.linear.block(b), self.modes.information.block(b));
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

    /// What it expects each actor's part of the log-likelihood to gain from these modes.
    pub fn gains(&self, modes: &Paths) -> Vec<Line> {
        let mut gains = Vec::with_capacity(modes.blocks().len());
        vectorised(
            #[inline(always)]
            || {
                let parts = self.expanded.blocks().zip(self.modes.information.blocks());
                for ((linear, information), (new, old)) in parts.zip(modes.blocks().zip(self.current.blocks())) {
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
