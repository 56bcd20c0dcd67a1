//! The default sampler: a Hamiltonian move under a computed metric, and moves that mix the clusters
//! and pass between modes. `sweep` runs them in turn and `warm_up` tunes them.

mod brakes;
mod curvature;
mod gauge;
mod jumps;
mod metric;
mod pair_block;
mod regroup;
mod relocate;
mod rigid;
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
    /// The window's mean wiggles.
    reference: Paths,
    /// What each actor's path tells of its log δ².
    speed_information: Vec<f64>,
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
}

impl Hmc {
    pub fn run(&self, posterior: Posterior, walker: &mut Walker, sweeps: usize, observe: Observer) -> Result<()> {
        let mut sweeper = Sweeper::new(posterior, walker);
        for _ in 0..sweeps {
            sweeper.sweep(self)?;
            observe(sweeper.state, *sweeper.log_likelihood);
        }
        if crate::knob("TALLY", 0.0) > 0.0 {
            let t = sweeper.tally;
            let s = t[6];
            eprintln!(
                "  step {:.3} steps {:.1} acc {:.2} delta {:.2} labels {:.1}/{:.2} reloc {:.1}/{:.2} groups {:.1}/{:.3} brake {:.2} soft {:.1?} ll {:.0}",
                self.step,
                t[5] / s,
                t[4] / s,
                t[1] / t[0],
                t[2] / s,
                t[3] / t[2],
                t[7] / s,
                t[8] / t[7],
                t[9] / s,
                t[10] / t[9],
                self.brakes.iter().copied().fold(1.0, f64::min),
                self.geometry.metric.hurried.gains.iter().take(8).collect::<Vec<_>>(),
                *sweeper.log_likelihood
            );
        }
        Ok(())
    }
}
