//! A Gaussian stand-in for the likelihood of the wiggles, under which they integrate out.
//!
//! Its curvature is frozen in warm-up. Its slope is the true score at the present mean positions
//! and parameters, with frozen reference wiggles. It thus depends on nothing that the cluster moves
//! change, yet follows the chain wherever the rest of the state goes.

use super::wiggles::{Reading, Wiggles};
use crate::likelihood::Evaluator;
use crate::model::chart::Gradient;
use crate::model::clusters::{Clusters, Memberships};
use crate::model::paths::Paths;
use crate::model::state::State;
use crate::numeric::line::{LANES, Line, vectorised};

/// Variance ratios that are multiplied before a logarithm is taken; few enough not to overflow.
const FACTORS_PER_LOG: usize = 24;

pub struct StandIn<'a> {
    wiggles: &'a Wiggles,
    /// b, in the log density b w - h w² / 2 of a wiggle w.
    linear: Paths,
    /// Each actor's mean position.
    homes: Paths,
    /// The state's wiggles.
    pub current: Paths,
}

/// Each actor's path under the stand-in and its cluster, with the wiggles integrated out. For each
/// block: the log evidence for the cluster's δ², and the log density of the first position with its
/// axes taken as independent.
pub struct Marginal(Vec<[[f64; LANES]; 2]>);

impl Marginal {
    #[inline]
    pub fn log_density(&self, actor: usize) -> f64 {
        self.0[actor / LANES].iter().map(|part| part[actor % LANES]).sum()
    }
}

impl<'a> StandIn<'a> {
    pub fn new(
        wiggles: &'a Wiggles,
        reference: &Paths,
        evaluator: &mut Evaluator,
        gradient: &mut Gradient,
        state: &State,
    ) -> Self {
        let time = &evaluator.likelihood().design.time;
        let (mut current, mut linear, mut probe) = (Paths::zeros_like(reference), reference.clone(), state.clone());
        wiggles.analyse(time, Reading::Positions, &state.positions, &mut current);
        linear.add_scaled(-1.0, &current);
        wiggles.displace(time, &mut probe.positions, &linear);
        evaluator.rough_gradient(&probe, gradient);
        wiggles.analyse(time, Reading::Gradient, &gradient.positions, &mut linear);
        linear.add_product(1.0, &wiggles.information, reference);
        Self { wiggles, linear, homes: state.positions.homes(), current }
    }

    pub fn marginal(&self, own: &Memberships) -> Marginal {
        let (d, size) = (self.homes.dimensions, self.linear.times * self.linear.dimensions);
        let (mut marginal, mut variances) = (Vec::with_capacity(own.variances.len()), vec![[0.0; LANES]; size]);
        vectorised(
            #[inline(always)]
            || {
                for (b, (linear, information)) in
                    self.linear.blocks().zip(self.wiggles.information.blocks()).enumerate()
                {
                    let (prior, mut speed) = (own.step_variances[b], Line::ZERO);
                    for first in (d..size).step_by(FACTORS_PER_LOG) {
                        let mut shrinkage = Line::splat(1.0);
                        for k in first..size.min(first + FACTORS_PER_LOG) {
                            let ratio = information[k] * prior + 1.0;
                            let variance = prior / ratio;
                            variances[k] = variance.0;
                            speed += linear[k] * linear[k] * variance;
                            shrinkage = shrinkage * ratio;
                        }
                        speed -= shrinkage.ln();
                    }
                    let (mut squares, mut volume) = (Line::ZERO, Line::splat(1.0));
                    for (a, leverage) in self.wiggles.leverage.iter().enumerate() {
                        let (mut offset, mut spread) =
                            (self.homes.lines[b * d + a] - own.means.lines[b * d + a], own.variances[b]);
                        for ((leverage, variance), linear) in
                            leverage.lines[b * size..].iter().zip(&variances).zip(linear)
                        {
                            let weight = *leverage * Line(*variance);
                            offset += weight * *linear;
                            spread += weight * *leverage;
                        }
                        squares += offset * offset / spread;
                        volume = volume * spread;
                    }
                    marginal.push([(speed * 0.5).0, ((squares + volume.ln()) * -0.5).0]);
                }
            },
        );
        Marginal(marginal)
    }

    /// Every actor's marginal in each cluster.
    pub fn table(&self, clusters: &Clusters) -> Vec<Marginal> {
        (0..clusters.count()).map(|g| self.marginal(&Memberships::labelled(clusters, |_| g))).collect()
    }

    /// The wiggles that stand, under the clusters `to`, where the current ones stand under `from`.
    pub fn carry(&self, from: &Memberships, to: &Memberships) -> Paths {
        let (d, mut carried) = (self.homes.dimensions, self.current.clone());
        vectorised(
            #[inline(always)]
            || {
                let parts = self.linear.blocks().zip(self.wiggles.information.blocks());
                for (b, (wiggles, (linear, information))) in carried.blocks_mut().zip(parts).enumerate() {
                    let (from, to) = (from.step_variances[b].recip(), to.step_variances[b].recip());
                    for k in d..wiggles.len() {
                        let (old, new) = (information[k] + from, (information[k] + to).recip());
                        wiggles[k] = linear[k] * new + (wiggles[k] - linear[k] / old) * (new * old).map(f64::sqrt);
                    }
                }
            },
        );
        carried
    }

    /// What the stand-in and its marginal have already counted of each actor's log posterior, less
    /// what they left out: a move is accepted on the change in the log-likelihood less that in this.
    pub fn counted(&self, wiggles: &Paths, positions: &Paths, own: &Memberships) -> Vec<Line> {
        let (d, mut totals) =
            (self.homes.dimensions, self.marginal(own).0.iter().map(|[_, place]| Line(*place)).collect::<Vec<_>>());
        vectorised(
            #[inline(always)]
            || {
                let parts = self.linear.blocks().zip(self.wiggles.information.blocks()).zip(wiggles.blocks());
                let places = positions.blocks().zip(own.means.blocks());
                for (b, (((linear, information), wiggles), (path, mean))) in parts.zip(places).enumerate() {
                    let mut total = totals[b] + own.variances[b].ln() * (0.5 * d as f64);
                    for k in d..wiggles.len() {
                        total += (linear[k] - information[k] * wiggles[k] * 0.5) * wiggles[k];
                    }
                    for (first, mean) in path.iter().zip(mean) {
                        total += (*first - *mean) * (*first - *mean) / own.variances[b] * 0.5;
                    }
                    totals[b] = total;
                }
            },
        );
        totals
    }
}
