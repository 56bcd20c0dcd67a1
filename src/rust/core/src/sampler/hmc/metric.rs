//! What a window of the warm-up has learnt of the posterior's shape.

use super::coarse_metric::CoarseMetric;
use super::curvature::Curvature;
use super::gauge::Gauge;
use super::path_modes::PathModes;
use super::surrogate::Usual;
use crate::model::state::State;
use crate::monitor::Result;
use crate::sampler::walker::Posterior;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Metric {
    pub gauge: Gauge,
    pub coarse: CoarseMetric,
    pub modes: PathModes,
    pub usual: Usual,
}

impl Metric {
    /// Also puts the state into the new gauge.
    pub fn new(posterior: Posterior, curvature: Curvature, state: &mut State) -> Result<Self> {
        let design = &posterior.model.design;
        let (n, d) = (design.actors, design.dimensions);
        let diagonal = |run: usize, actor: usize| curvature.entry(run * n + actor, run * n + actor).abs();
        let position_weights: Vec<f64> = (0..n).map(|actor| (0..d).map(|axis| diagonal(axis, actor)).sum()).collect();
        let steepness_weights: Vec<f64> = (0..n).map(|actor| diagonal(d, actor)).collect();
        let means = curvature.means();
        let gauge = Gauge::new(&means.positions, &position_weights, &steepness_weights, state);
        gauge.restore(design, state);
        let modes = PathModes::new(design, &curvature, posterior.monitor)?;
        let coarse = CoarseMetric::new(&curvature, n, gauge.normals(curvature.size), posterior.monitor)?;
        Ok(Self { gauge, coarse, usual: Usual::new(&modes, means), modes })
    }
}
