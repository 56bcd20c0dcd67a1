//! Draws from exact conditionals: the labels, the clusters' parameters, the terms' variances, and a
//! shift of all positions and cluster means together. Labels that change, and their means, are left to `switch`.

use crate::monitor::Result;
use crate::numeric::random::Variates;
use crate::sampler::sweeper::{Effort, Move, Sweeper, Window};
use crate::space::motion::Motion;
use crate::start::{best_clustering, clusterings};
use serde::{Deserialize, Serialize};

/// Beside a wide model's long trajectory, many scans of the clusters cost next to nothing.
const WIDE_SCANS: usize = 30;

#[derive(Clone, Serialize, Deserialize)]
pub struct Conjugate;

impl Move for Conjugate {
    const NAME: &str = "conjugate";

    fn new(_sweeper: &mut Sweeper, _effort: Effort) -> Result<Option<Self>> {
        Ok(Some(Self))
    }

    fn step(&mut self, Sweeper { posterior, design, state, random, .. }: &mut Sweeper) -> Result<()> {
        let (prior, statistics, scale) = (posterior.prior, state.statistics(design), state.scale());
        if design.switching().is_some() {
            state.clusters.draw_variances(&statistics, &prior.clusters, scale, random);
        } else {
            for _ in 0..if design.is_wide() && state.clusters.count() > 1 { WIDE_SCANS } else { 1 } {
                state.clusters.draw_labels(&statistics, random);
                state.clusters.draw_parameters(&statistics, &prior.clusters, scale, random);
            }
        }
        prior.draw_term_variances(design, state, random);
        if design.form.geometry.is_bilinear() {
            return Ok(());
        }

        let (d, count) = (design.dimensions, state.clusters.count() as f64);
        let (sd, mut motion) = (scale * (prior.clusters.mean_variance / count).sqrt(), Motion::identity(d));
        for (axis, shift) in motion.shift.iter_mut().enumerate() {
            *shift = sd * random.normal() - state.clusters.means[axis..].iter().step_by(d).sum::<f64>() / count;
        }
        state.apply(&motion);
        Ok(())
    }

    /// Early in a wide model's warm-up, the clusters are fitted afresh to the paths as they now are.
    fn adapt(&mut self, Sweeper { posterior, design, state, random, .. }: &mut Sweeper, window: Window) -> Result<()> {
        if window.is_early && design.is_wide() && posterior.uses("refit") {
            let (statistics, count) = (state.statistics(design), state.clusters.count());
            let tries =
                clusterings(design, state, &statistics, posterior.prior, state.positions.spread(), count, random);
            state.clusters = best_clustering(tries.into_iter().chain([state.clusters.clone()]), &statistics);
        }
        Ok(())
    }
}
