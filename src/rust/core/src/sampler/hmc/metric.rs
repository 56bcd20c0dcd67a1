//! What a window of the warm-up has learnt of the posterior's shape.

use super::coarse_metric::CoarseMetric;
use super::cross_curvature;
use super::curvature::Curvature;
use super::gauge::Gauge;
use super::path_modes::PathModes;
use super::surrogate::Usual;
use crate::model::state::State;
use crate::monitor::Result;
use crate::sampler::walker::Posterior;
use crate::space::paths::Paths;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Metric {
    pub gauge: Gauge,
    pub coarse: CoarseMetric,
    pub modes: PathModes,
    pub usual: Usual,
    /// Between each actor's steepness and its path modes.
    pub cross_curvature: Paths,
}

impl Metric {
    /// Also puts the state into the new gauge.
    pub fn new(posterior: Posterior, mut curvature: Curvature, state: &mut State) -> Result<Self> {
        let design = &posterior.model.design;
        let (n, d) = (design.actors, design.dimensions);
        let diagonal = |run: usize, actor: usize| curvature.entry(run * n + actor, run * n + actor).abs();
        let position_weights: Vec<f64> = (0..n).map(|actor| (0..d).map(|axis| diagonal(axis, actor)).sum()).collect();
        let steepness_weights: Vec<f64> = (0..n).map(|actor| diagonal(d, actor)).collect();
        let means = curvature.means();
        let gauge = Gauge::new(&means.positions, &position_weights, &steepness_weights, state);
        gauge.restore(design, state);
        let modes = PathModes::new(design, &curvature, posterior.monitor)?;
        // Beside random effects, which stand in for the radii too, it costs a third of the effective draws.
        let cross_curvature = if posterior.uses("cross_curvature") && design.effects().next().is_none() {
            cross_curvature::take_up(&mut curvature, &modes, &means.step_variances)
        } else {
            Paths::zeros_like(&state.positions)
        };
        let coarse = CoarseMetric::new(&curvature, n, gauge.normals(curvature.size), posterior.monitor)?;
        Ok(Self { gauge, coarse, usual: Usual::new(&modes, means), modes, cross_curvature })
    }
}
