//! Tuning: the geometry is rebuilt at the end of each window, and the step follows the acceptance.

use super::curvature::Curvature;
use super::gauge::Gauge;
use super::metric::Metric;
use super::wiggles::Wiggles;
use super::{Geometry, Hmc, Sweeper};
use crate::model::paths::Paths;
use crate::monitor::Result;
use crate::numeric::square;
use crate::sampler::{Posterior, Walker};

/// Where the windows end, as shares of the warm-up. What is left tunes the step alone.
const WINDOWS: [f64; 3] = [0.1, 0.3, 0.75];
/// Sweeps between evaluations of the curvature, each of which costs about five.
const CURVATURE_INTERVAL: usize = 10;
const TARGET_ACCEPTANCE: f64 = 0.8;
const FIRST_STEP: f64 = 0.1;
const LONGEST_STEP: f64 = 1.0;

impl Hmc {
    pub fn warm_up(posterior: Posterior, walker: &mut Walker, sweeps: usize) -> Result<Self> {
        walker.state.set_steepness(posterior.model.units().spread);
        let mut sweeper = Sweeper::new(posterior, walker);
        *sweeper.log_likelihood = sweeper.evaluator.value(sweeper.state);
        let mut curvature = Curvature::new(sweeper.design);
        curvature.add(posterior, &mut sweeper.evaluator, sweeper.state)?;
        let mut sampler =
            Self { geometry: sweeper.geometry(curvature)?, step: FIRST_STEP, length: crate::knob("LEN", 2.0) };
        let mut done = 0;
        for share in WINDOWS {
            let end = (share * sweeps as f64) as usize;
            if end > done {
                let mut curvature = Curvature::new(sweeper.design);
                sweeper.tune_step(&mut sampler, end - done, Some(&mut curvature))?;
                sampler.geometry = sweeper.geometry(curvature)?;
                done = end;
            }
        }
        sweeper.tune_step(&mut sampler, sweeps - done, None)?;
        Ok(sampler)
    }
}

impl Sweeper<'_> {
    /// Robbins-Monro on the log step, which ends at its average over the window's second half.
    fn tune_step(&mut self, sampler: &mut Hmc, sweeps: usize, mut curvature: Option<&mut Curvature>) -> Result<()> {
        let mut log_steps = Vec::new();
        for sweep in 0..sweeps {
            let acceptance = self.sweep(sampler)?;
            let gain = (sweep as f64 + 2.0).powf(-0.6);
            sampler.step =
                (sampler.step * (gain * (acceptance - crate::knob("ACC", TARGET_ACCEPTANCE))).exp()).min(LONGEST_STEP);
            log_steps.push(sampler.step.ln());
            let left = sweeps - 1 - sweep;
            if let Some(curvature) = curvature.as_mut().filter(|_| left % CURVATURE_INTERVAL.max(sweeps / 100) == 0) {
                curvature.add(self.posterior, &mut self.evaluator, self.state)?;
            }
        }
        if sweeps > 0 {
            sampler.step = crate::numeric::mean(log_steps[sweeps / 2..].iter().copied()).exp();
        }
        Ok(())
    }

    /// Builds the geometry and puts the state into its gauge.
    fn geometry(&mut self, curvature: Curvature) -> Result<Geometry> {
        let (n, d, time) = (self.design.actors, self.design.dimensions, &self.design.time);
        let diagonal = |run: usize, actor: usize| curvature.entry(run * n + actor, run * n + actor).abs();
        let position_weights: Vec<f64> = (0..n).map(|actor| (0..d).map(|axis| diagonal(axis, actor)).sum()).collect();
        let steepness_weights: Vec<f64> = (0..n).map(|actor| diagonal(d, actor)).collect();
        let positions = curvature.mean_positions();
        let gauge = Gauge::new(&positions, &position_weights, &steepness_weights, self.state);
        gauge.restore(self.state);
        let metric = Metric::new(&curvature, n, gauge.normals(curvature.size), self.posterior.monitor)?;
        let wiggles = Wiggles::new(&curvature, n, time.count(), d);
        let mut reference = Paths::zeros_like(&positions);
        wiggles.analyse(time, &positions, &mut reference);

        let clusters = &self.state.clusters;
        let speed_information = (0..n).map(|actor| {
            let variance = clusters.step_variances[clusters.labels[actor]];
            let seen = wiggles
                .information
                .path(actor)
                .enumerate()
                .skip(d)
                .map(|(k, own)| own / (own + time.stiffness[k / d] / variance));
            0.5 * seen.map(square).sum::<f64>()
        });
        Ok(Geometry { gauge, metric, reference, speed_information: speed_information.collect(), wiggles })
    }
}
