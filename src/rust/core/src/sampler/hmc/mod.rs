//! The default sampler: a Hamiltonian move under a computed metric, and moves that mix the clusters.

mod curvature;
mod gauge;
mod metric;
mod regroup;
mod rigid;
mod stand_in;
mod target;
mod trajectory;
mod warm_up;
mod wiggles;

use super::{Observer, Posterior, Walker};
use crate::likelihood::Evaluator;
use crate::model::Design;
use crate::model::chart::Gradient;
use crate::model::clusters::Tracks;
use crate::model::paths::Paths;
use crate::model::state::State;
use crate::monitor::Result;
use crate::numeric::random::{Draw, Random};
use serde::{Deserialize, Serialize};

/// No trajectory takes more leapfrog steps.
const MOST_STEPS: f64 = 96.0;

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
}

/// A walker at work, with its buffers.
struct Sweeper<'a> {
    posterior: Posterior<'a>,
    design: &'a Design,
    state: &'a mut State,
    random: &'a mut Random,
    evaluator: Evaluator<'a>,
    gradient: Gradient,
    log_likelihood: &'a mut f64,
    tally: [f64; 12],
}

impl<'a> Sweeper<'a> {
    fn new(posterior: Posterior<'a>, Walker { state, random, log_likelihood }: &'a mut Walker) -> Self {
        let design = &posterior.model.design;
        let evaluator = Evaluator::new(posterior.likelihood).threaded(posterior.threaded);
        Self {
            posterior,
            design,
            state,
            random,
            evaluator,
            gradient: Gradient::zeros(design),
            log_likelihood,
            tally: [0.0; 12],
        }
    }

    /// Returns the acceptance probability of the Hamiltonian move.
    fn sweep(&mut self, sampler: &Hmc) -> Result<f64> {
        let (design, prior, geometry) = (self.design, self.posterior.prior, &sampler.geometry);
        let step = sampler.step * (0.8 + 0.4 * self.random.uniform());
        let length = sampler.length * (0.75 + 0.5 * self.random.uniform());
        let steps = (length / step + self.random.uniform()).clamp(1.0, MOST_STEPS) as usize;
        let acceptance = self.hamiltonian_move(geometry, step, steps)?;
        self.tally[4] += acceptance;
        self.tally[5] += steps as f64;
        if design.times() > 1 {
            self.regroup(geometry);
            rigid::rejoin_times(design, self.state, self.random);
        }
        let (tracks, scale) = (Tracks::of(&self.state.positions, &design.time), self.state.scale());
        self.state.clusters.draw_labels(&tracks, self.random);
        self.state.clusters.draw_parameters(&tracks, prior, scale, self.random);
        prior.draw_term_variances(design, self.state, self.random);
        rigid::shift_everything(prior, self.state, self.random);
        geometry.gauge.restore(self.state);
        self.posterior.monitor.advance(1)?;
        Ok(acceptance)
    }
}

impl Hmc {
    pub fn run(&self, posterior: Posterior, walker: &mut Walker, sweeps: usize, observe: Observer) -> Result<()> {
        let mut sweeper = Sweeper::new(posterior, walker);
        for _ in 0..sweeps {
            sweeper.sweep(self)?;
            observe(sweeper.state, *sweeper.log_likelihood);
        }
        if crate::knob("TALLY", 0.0) > 0.0 {
            let (t, s) = (sweeper.tally, sweeps as f64);
            eprintln!(
                "  step {:.3} len {:.1} steps {:.1} acc {:.2} delta {:.2} labels {:.1}/{:.2} other {:.3?} ll {:.0}",
                self.step,
                self.length,
                t[5] / s,
                t[4] / s,
                t[1] / t[0],
                t[2] / s,
                t[3] / t[2],
                t[6..].iter().map(|x| x / s).collect::<Vec<_>>(),
                *sweeper.log_likelihood
            );
        }
        Ok(())
    }
}
