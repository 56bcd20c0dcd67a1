//! Tuning: the geometry is rebuilt at the end of each window, and the step follows the acceptance.

use super::brakes::Jolts;
use super::curvature::{Curvature, coarse_vector};
use super::funnels::Funnels;
use super::gauge::Gauge;
use super::jumps::{Jumps, Outcomes};
use super::metric::Metric;
use super::stand_in::Usual;
use super::sweep::Sweeper;
use super::wiggles::Wiggles;
use super::{Geometry, Hmc, lean};
use crate::model::chart::Chart;
use crate::monitor::Result;
use crate::numeric::mean;
use crate::sampler::{Posterior, Walker};

/// The shares of the warm-up in windows that rebuild the geometry. The rest tunes the step alone.
const WINDOWS: [f64; 3] = [0.1, 0.2, 0.45];
/// Sweeps between evaluations of the curvature, each of which costs 5 to 20; and the most per window.
const CURVATURE_INTERVAL: usize = 10;
const MOST_CURVATURES: usize = 60;
/// An actor's curvature is a sum over its partners, so it varies less in a large network. There the
/// interval is a sweep for this many actors, but a window keeps a few evaluations.
const ACTORS_PER_SWEEP: usize = 10;
const FEWEST_CURVATURES: usize = 3;
/// The most states of a window from which slow directions are learnt.
const MOST_VISITS: usize = 1000;
const TARGET_ACCEPTANCE: f64 = 0.8;
const FIRST_STEP: f64 = 0.1;
const LONGEST_STEP: f64 = 1.0;
/// A little over a quarter of a normal target's period, after which a draw has forgotten its start.
const LENGTH: f64 = 2.0;
/// A run that is thinned this much has slow directions or rival modes. Its trajectories are longer,
/// since they cross a slow direction in proportion to their length, and it tries more jumps.
const HARD_FROM_INTERVAL: usize = 4;
const HARD_LENGTH: f64 = 5.0;
/// The most effort that a sweep spends on jumps, in rows per actor; a gradient costs about a tenth.
const JUMP_EFFORT: f64 = 0.1;
const HARD_JUMP_EFFORT: f64 = 1.0;

/// What the moves note in a window.
pub struct Notes {
    pub jolts: Jolts,
    pub jumps: Outcomes,
    pub funnels: Outcomes,
}

impl Hmc {
    /// `interval` is the number of sweeps between the draws that will be kept.
    pub fn warm_up(posterior: Posterior, walker: &mut Walker, sweeps: usize, interval: usize) -> Result<Self> {
        walker.state.set_steepness(posterior.model.units().spread);
        let (design, mut sweeper) = (&posterior.model.design, Sweeper::new(posterior, walker));
        let (length, effort) =
            if interval < HARD_FROM_INTERVAL { (LENGTH, JUMP_EFFORT) } else { (HARD_LENGTH, HARD_JUMP_EFFORT) };
        let effort = effort * design.actors as f64;
        *sweeper.log_likelihood = sweeper.evaluator.value(sweeper.state);
        let mut curvature = Curvature::new(design);
        curvature.add(posterior, &mut sweeper.evaluator, sweeper.state)?;
        let (geometry, jumps) = (sweeper.geometry(curvature)?, Jumps::new(design, sweeper.state, effort));
        let mut sampler = Self {
            geometry,
            step: FIRST_STEP,
            length,
            brakes: vec![1.0; design.actors],
            jumps,
            funnels: Funnels::new(design),
        };

        let mut left = sweeps;
        for window in WINDOWS.map(|share| (share * sweeps as f64) as usize).into_iter().filter(|window| *window > 0) {
            let (mut curvature, mut visits) = (Curvature::new(design), Vec::new());
            let spacing = (design.actors / ACTORS_PER_SWEEP)
                .min(window / FEWEST_CURVATURES)
                .max(CURVATURE_INTERVAL)
                .max(window / MOST_CURVATURES);
            sweeper.notes =
                Some(Notes { jolts: Jolts::new(design.actors), jumps: Outcomes::new(), funnels: Outcomes::new() });
            sampler.tune_step(&mut sweeper, window, |sweeper, to_go| {
                if to_go.is_multiple_of(window.div_ceil(MOST_VISITS)) {
                    visits.push(coarse_vector(&sweeper.state.positions, &Chart::read(design, sweeper.state), 1.0));
                }
                let due = to_go.is_multiple_of(spacing);
                if due { curvature.add(posterior, &mut sweeper.evaluator, sweeper.state) } else { Ok(()) }
            })?;
            let notes = sweeper.notes.take().expect("set above");
            notes.jolts.adjust(&mut sampler.brakes);
            sampler.funnels.learn(&notes.funnels);
            sampler.jumps.learn(&notes.jumps, effort);
            sampler.geometry = sweeper.geometry(curvature)?;
            sampler.geometry.metric.hurry(visits, design.dimensions, sampler.step, posterior.monitor)?;
            left -= window;
            if 2 * left > sweeps && sweeper.state.clusters.count() > 1 {
                sweeper.reconsider_clusters(&sampler.geometry);
            }
        }
        sampler.tune_step(&mut sweeper, left, |_, _| Ok(()))?;
        Ok(sampler)
    }

    /// Robbins-Monro on the log step, which ends at its mean over the second half. `observe` gets the sweeps to go.
    fn tune_step(
        &mut self,
        sweeper: &mut Sweeper,
        sweeps: usize,
        mut observe: impl FnMut(&mut Sweeper, usize) -> Result<()>,
    ) -> Result<()> {
        let mut log_steps = vec![self.step.ln()];
        for sweep in 1..=sweeps {
            let change = (sweeper.sweep(self)? - TARGET_ACCEPTANCE) * (sweep as f64 + 1.0).powf(-0.6);
            self.step = (self.step * change.exp()).min(LONGEST_STEP);
            log_steps.push(self.step.ln());
            observe(sweeper, sweeps - sweep)?;
        }
        self.step = mean(log_steps[sweeps / 2..].iter().copied()).exp();
        Ok(())
    }
}

impl Sweeper<'_> {
    /// Builds the geometry and puts the state into its gauge.
    fn geometry(&mut self, mut curvature: Curvature) -> Result<Geometry> {
        let (n, d) = (self.design.actors, self.design.dimensions);
        let diagonal = |run: usize, actor: usize| curvature.entry(run * n + actor, run * n + actor).abs();
        let position_weights: Vec<f64> = (0..n).map(|actor| (0..d).map(|axis| diagonal(axis, actor)).sum()).collect();
        let steepness_weights: Vec<f64> = (0..n).map(|actor| diagonal(d, actor)).collect();
        let window = curvature.window();
        let gauge = Gauge::new(&window.positions, &position_weights, &steepness_weights, self.state);
        gauge.restore(self.state);
        let wiggles = Wiggles::new(self.design, &curvature, self.posterior.monitor)?;
        let tilts = lean::tilts(&mut curvature, &wiggles, &window.step_variances);
        let metric = Metric::new(&curvature, n, gauge.normals(curvature.size), self.posterior.monitor)?;
        Ok(Geometry { gauge, metric, usual: Usual::new(&wiggles, window), wiggles, tilts })
    }
}
