//! One Hamiltonian move of a wide model: of the paths and effects together with their priors' parameters, and of
//! everything else in eta.

use crate::model::design::Design;
use crate::model::state::State;
use crate::monitor::Result;
use crate::numeric::logistic;
use crate::numeric::random::Variates;
use crate::sampler::hmc::step_size::StepSize;
use crate::sampler::ledger::acceptance;
use crate::sampler::sweeper::{Effort, Move, Sweeper, Window};
use crate::sampler::wide::crossing::Crossing;
use crate::sampler::wide::metric::Metric;
use crate::sampler::wide::tuning::{Lesson, Tuning};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A trajectory's length lies between these, in conditional standard deviations. The metric leaves ridges several
/// times as long as one. Over this range a coordinate that it fits exactly is as likely to end on either side.
const LENGTHS: [f64; 2] = [2.0, 8.3];
/// No trajectory takes more gradients, and few are spent while the metric is still poor, or on the sparse route.
const MOST_EARLY_STEPS: f64 = 24.0;
const MOST_LEARNING_STEPS: f64 = 60.0;
const MOST_STEPS: f64 = 256.0;
/// The three-stage integrator of Blanes, Casas and Sanz-Serna (2014): a drift, then each kick with the drift after it.
/// Its steps are a third longer than the leapfrog's at the same acceptance.
const EDGE: f64 = 0.11888010966548;
const KICK: f64 = 0.29619504261126;
const STAGES: [[f64; 2]; 3] = [[KICK, 0.5 - EDGE], [1.0 - 2.0 * KICK, 0.5 - EDGE], [KICK, 2.0 * EDGE]];
/// A trajectory whose energy errs by more than this says nothing of the posterior's curvature.
const TRUSTED_ERROR: f64 = 50.0;

/// The sparse route holds each coordinate to the error that an exact chain of so many would have.
const EXACT_COORDINATES: f64 = 5000.0;

/// The unit of a trajectory's error in energy. That error grows as the root of the coordinates, so an exact chain's
/// steps must shrink without end. The sparse route's stay as long, and leave a small bias in every variance.
fn tolerance(design: &Design) -> f64 {
    let coordinates = design.actors * design.times() * (design.dimensions + design.drifts().count());
    if design.is_sparse() { (coordinates as f64 / EXACT_COORDINATES).sqrt().max(1.0) } else { 1.0 }
}

/// Once the chain has settled, this has the acceptance's mean and half its spread.
fn settled_acceptance(gain: f64) -> f64 {
    if gain.is_nan() { 0.0 } else { 2.0 * logistic(-gain.abs()) }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct WideHamiltonian {
    step_size: StepSize,
    tuning: Tuning,
}

impl Move for WideHamiltonian {
    const NAME: &str = "wide_hamiltonian";

    fn new(sweeper: &mut Sweeper, _effort: Effort) -> Result<Option<Self>> {
        if !sweeper.design.is_wide() {
            return Ok(None);
        }
        let tuning = Tuning::new(sweeper)?;
        sweeper.learnt.information = Some(Arc::new(tuning.information.series.clone()));
        Ok(Some(Self { step_size: StepSize::default(), tuning }))
    }

    fn step(&mut self, sweeper: &mut Sweeper) -> Result<()> {
        if sweeper.window.is_some_and(|window| self.tuning.is_due_to_measure(sweeper.design, window)) {
            self.tuning.measure_ridges(sweeper)?;
        }
        let early = sweeper.window.is_some_and(|window| window.is_early);
        let most = match sweeper.is_learning() {
            _ if early || sweeper.design.is_sparse() => MOST_EARLY_STEPS,
            true => MOST_LEARNING_STEPS,
            false => MOST_STEPS,
        };
        let length = LENGTHS[0] + (LENGTHS[1] - LENGTHS[0]) * sweeper.random.uniform();
        let (step, steps) = self.step_size.draw(length, most, sweeper.random);
        let mut lesson = sweeper.is_learning().then(|| self.tuning.blank());
        let gain = self.travel(sweeper, (step, steps), false, lesson.as_mut())?;
        if let Some(lesson) = lesson.filter(|_| gain > -TRUSTED_ERROR) {
            self.tuning.learn(sweeper, &lesson);
            sweeper.learnt.information = Some(Arc::new(self.tuning.information.series.clone()));
        }
        if sweeper.window.is_some() {
            self.step_size.observe(if early { acceptance(gain) } else { settled_acceptance(gain) });
        }
        Ok(())
    }

    fn adapt(&mut self, sweeper: &mut Sweeper, window: Window) -> Result<()> {
        self.step_size.settle();
        if window.is_early {
            self.tuning.follow(sweeper.design, sweeper.state);
            // A step shrinks fast and grows slowly, and the metric that made it shrink has been mended since.
            if self.step_size.step < StepSize::default().step {
                self.step_size = StepSize::default();
            }
        }
        Ok(())
    }
}

impl WideHamiltonian {
    /// Takes the state to the laws of a `rival` in so many `steps`, and returns the gain of that `Crossing`.
    pub fn cross(mut self, sweeper: &mut Sweeper, rival: &State, steps: usize) -> Result<f64> {
        let mut crossing = Crossing::begin(sweeper, rival);
        for left in (1..=steps).rev() {
            crossing.step(sweeper, &self.tuning, left);
            let (stride, mut lesson) =
                (self.step_size.draw(LENGTHS[0], MOST_LEARNING_STEPS, sweeper.random), self.tuning.blank());
            let gain = self.travel(sweeper, stride, true, Some(&mut lesson))?;
            if gain > -TRUSTED_ERROR {
                self.tuning.learn(sweeper, &lesson);
            }
            self.step_size.observe(settled_acceptance(gain));
            sweeper.posterior.monitor.advance(1)?;
        }
        Ok(crossing.end(sweeper))
    }

    /// Goes through the stages for about so many `steps` of this size. Returns the fall in energy.
    fn travel(
        &self,
        sweeper: &mut Sweeper,
        (step, steps): (f64, usize),
        holds_laws: bool,
        mut lesson: Option<&mut Lesson>,
    ) -> Result<f64> {
        let (time, rounds) = (step * STAGES.len() as f64, ((steps + 1) / STAGES.len()).max(1));
        let (mut target, mut point) = self.tuning.target(sweeper);
        let (metric, mut force) = (Metric::new(sweeper.design, &target, &self.tuning), point.clone());
        let metric = if holds_laws { metric.holding_laws(sweeper.design, &target) } else { metric };
        let mut momentum = metric.draw(&point, sweeper.random);
        target.write(&point);
        let before = *sweeper.log_likelihood + target.log_prior(&point) - momentum.energy();
        metric.drift(&momentum, time * EDGE, &mut point);
        for (left, [kick, drift]) in (0..rounds * STAGES.len()).rev().zip(STAGES.into_iter().cycle()) {
            sweeper.posterior.monitor.check()?;
            self.tuning.force(sweeper, &mut target, (&point, &mut force), lesson.as_deref_mut());
            if !force.flat[0].is_finite() {
                sweeper.tally.ends_trajectory(f64::NAN, 0.0, sweeper.random);
                return Ok(f64::NAN);
            }
            metric.kick(&force, time * kick, &mut momentum);
            metric.drift(&momentum, time * if left > 0 { drift } else { EDGE }, &mut point);
        }
        target.write(&point);
        let log_likelihood = sweeper.evaluator.value(&target.state);
        let gain = log_likelihood + target.log_prior(&point) - momentum.energy() - before;
        let gain = if gain.is_finite() { gain / tolerance(sweeper.design) } else { f64::NAN };
        if sweeper.tally.ends_trajectory(gain, 0.0, sweeper.random) {
            (*sweeper.state, *sweeper.log_likelihood) = (target.state, log_likelihood);
        }
        Ok(gain)
    }
}
