//! The default sampler: a Hamiltonian move under a computed metric, and moves that mix the clusters
//! and pass between modes. `sweep` runs them in turn and `warm_up` tunes them.

mod basis;
mod brakes;
mod curvature;
mod factors;
mod fine;
mod funnels;
mod gauge;
mod jumps;
mod lean;
mod metric;
mod pair_block;
mod regroup;
mod relocate;
mod resplit;
mod rigid;
mod speeds;
mod stand_in;
mod sweep;
mod target;
mod trajectory;
mod warm_up;
mod wiggles;

use super::{Observer, Posterior, Walker};
use crate::model::paths::Paths;
use crate::monitor::Result;
use serde::{Deserialize, Serialize};
use sweep::Sweeper;

/// What a warm-up window has learnt of the posterior's shape.
#[derive(Clone, Serialize, Deserialize)]
struct Geometry {
    gauge: gauge::Gauge,
    metric: metric::Metric,
    wiggles: wiggles::Wiggles,
    usual: stand_in::Usual,
    /// The curvature between each actor's steepness and its wiggles.
    tilts: Paths,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Hmc {
    geometry: Geometry,
    /// The leapfrog step and the trajectory's length, in standard deviations.
    step: f64,
    length: f64,
    /// For each actor, the factor by which it is slowed in a trajectory.
    brakes: Vec<f64>,
    jumps: jumps::Jumps,
    funnels: funnels::Funnels,
}

/// The Metropolis probability; zero for a ratio that is not a number.
fn acceptance(log_ratio: f64) -> f64 {
    if log_ratio.is_nan() { 0.0 } else { log_ratio.min(0.0).exp() }
}

impl Hmc {
    pub fn run(&self, posterior: Posterior, walker: &mut Walker, sweeps: usize, observe: Observer) -> Result<()> {
        let mut sweeper = Sweeper::new(posterior, walker);
        for _ in 0..sweeps {
            sweeper.sweep(self)?;
            observe(sweeper.state, *sweeper.log_likelihood);
        }
        Ok(())
    }
}
