//! One Hamiltonian move of a wide model: of the paths and effects together with their priors' parameters, and of
//! everything else in eta. Its metric treats all axes alike, so it needs no fixed orientation.

use crate::monitor::Result;
use crate::numeric::line::dot;
use crate::numeric::random::Variates;
use crate::sampler::hmc::step_size::StepSize;
use crate::sampler::ledger::acceptance;
use crate::sampler::sweeper::{Effort, Move, Sweeper, Window};
use crate::sampler::wide::aggregates::Aggregates;
use crate::sampler::wide::information::{Evidence, Information};
use crate::sampler::wide::metric::{Metric, Ridges};
use crate::sampler::wide::target::{Point, Target};
use crate::space::paths::Paths;
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A trajectory's length lies between these, in conditional standard deviations. The metric leaves ridges several
/// times as long as one. Over this range a coordinate that it fits exactly is as likely to end on either side.
const LENGTHS: [f64; 2] = [2.0, 8.3];
/// No trajectory takes more gradients, and few are spent while the metric is still poor.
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
/// A window evaluates the curvature of the ridges up to so many times, as far as so many gradients allow.
const CURVATURES: usize = 8;
const CURVATURE_GRADIENTS: usize = 400;

#[derive(Clone, Serialize, Deserialize)]
pub struct WideHamiltonian {
    step_size: StepSize,
    information: Information,
    ridges: Ridges,
    aggregates: Aggregates,
}

fn kinetic_energy(momentum: &Point) -> f64 {
    0.5 * (momentum.shapes.lines.iter().map(|line| dot(&line.0, &line.0)).sum::<f64>()
        + dot(&momentum.flat, &momentum.flat))
}

impl Move for WideHamiltonian {
    const NAME: &str = "wide_hamiltonian";

    fn new(sweeper: &mut Sweeper, _effort: Effort) -> Result<Option<Self>> {
        if !sweeper.design.is_wide() {
            return Ok(None);
        }
        let information = Information::new(sweeper.posterior, sweeper.state)?;
        let (mut target, point) = Target::new(sweeper, &information);
        let (mut ridges, aggregates) =
            (Ridges::new(sweeper.design, &target.flat), Aggregates::new(sweeper.design, sweeper.state, &information));
        ridges.observe(sweeper, &mut target, &point)?;
        sweeper.learnt.information = Some(Arc::new(information.series.clone()));
        Ok(Some(Self { step_size: StepSize::default(), information, ridges, aggregates }))
    }

    fn step(&mut self, sweeper: &mut Sweeper) -> Result<()> {
        let curvatures = CURVATURE_GRADIENTS.div_ceil(self.ridges.size()).min(CURVATURES);
        if sweeper.window.is_some_and(|own| !own.is_last && own.to_go.is_multiple_of(own.length.div_ceil(curvatures))) {
            let (mut target, point) = Target::new(sweeper, &self.information);
            self.ridges.observe(sweeper, &mut target, &point)?;
        }
        let early = sweeper.window.is_some_and(|window| window.is_early);
        let most = match sweeper.is_learning() {
            _ if early => MOST_EARLY_STEPS,
            true => MOST_LEARNING_STEPS,
            false => MOST_STEPS,
        };
        let length = LENGTHS[0] + (LENGTHS[1] - LENGTHS[0]) * sweeper.random.uniform();
        let (step, steps) = self.step_size.draw(length, most, sweeper.random);
        let steps = STAGES.len() * ((steps + 1) / STAGES.len()).max(1);
        let mut sums = sweeper.is_learning().then(|| (self.information.blank(), self.aggregates.blank()));
        let gain = self.travel(sweeper, step, steps, sums.as_mut())?;
        if let Some((own, shared)) = sums.filter(|_| gain > -TRUSTED_ERROR) {
            self.information.observe(sweeper.design, &own, steps);
            self.aggregates.observe(&shared, steps);
            sweeper.learnt.information = Some(Arc::new(self.information.series.clone()));
        }
        if sweeper.window.is_some() {
            // Once the chain has settled, this has the acceptance's mean and half its spread.
            let settled = 2.0 * crate::numeric::logistic(-gain.abs());
            self.step_size.observe(if early || gain.is_nan() { acceptance(gain) } else { settled });
        }
        Ok(())
    }

    fn adapt(&mut self, sweeper: &mut Sweeper, window: Window) -> Result<()> {
        self.step_size.settle();
        if std::env::var("DEBUG").is_ok() { eprint!("{:.3} ", self.step_size.step); } // LAB
        if window.is_early {
            self.aggregates = Aggregates::new(sweeper.design, sweeper.state, &self.information);
        }
        Ok(())
    }
}

impl WideHamiltonian {
    /// Returns the fall in energy. `sums` gather what the information and the aggregates learn from.
    fn travel(
        &self,
        sweeper: &mut Sweeper,
        step: f64,
        steps: usize,
        mut sums: Option<&mut (Evidence, DMatrix<f64>)>,
    ) -> Result<f64> {
        let (mut target, mut point) = Target::new(sweeper, &self.information);
        let aggregates = sweeper.posterior.uses("aggregates").then_some(&self.aggregates);
        let metric = Metric::new(sweeper.design, sweeper.state, &self.information, &self.ridges, aggregates);
        let (&Paths { actors, times, dimensions, .. }, mut force) = (&point.shapes, point.clone());
        let mut momentum = Point {
            shapes: Paths::from_fn(actors, times, dimensions, |_| sweeper.random.normal()),
            flat: (0..metric.momenta()).map(|_| sweeper.random.normal()).collect(),
        };
        target.write(&point);
        let before = *sweeper.log_likelihood + target.log_prior(&point) - kinetic_energy(&momentum);
        let whole = step * STAGES.len() as f64;
        let drift = |point: &mut Point, momentum: &Point, share: f64| {
            point.shapes.add_scaled(whole * share, &momentum.shapes);
            metric.drift(&momentum.flat, whole * share, &mut point.flat);
        };
        drift(&mut point, &momentum, EDGE);
        for (left, [kick, share]) in (0..steps).rev().zip(STAGES.into_iter().cycle()) {
            sweeper.posterior.monitor.check()?;
            target.force(sweeper, &point, &mut force, sums.as_mut().map(|sums| &mut sums.0));
            if !force.flat[0].is_finite() {
                sweeper.tally.ends_trajectory(f64::NAN, 0.0, sweeper.random);
                return Ok(f64::NAN);
            }
            if let Some((_, sums)) = &mut sums {
                self.aggregates.add_forces(&target.flat.locations[..sweeper.design.dimensions], &force.flat, sums);
            }
            momentum.shapes.add_scaled(whole * kick, &force.shapes);
            metric.kick(&force.flat, whole * kick, &mut momentum.flat);
            drift(&mut point, &momentum, if left > 0 { share } else { EDGE });
        }
        target.write(&point);
        let log_likelihood = sweeper.evaluator.value(&target.state);
        let gain = log_likelihood + target.log_prior(&point) - kinetic_energy(&momentum) - before;
        let gain = if gain.is_finite() { gain } else { f64::NAN };
        if sweeper.tally.ends_trajectory(gain, 0.0, sweeper.random) {
            (*sweeper.state, *sweeper.log_likelihood) = (target.state, log_likelihood);
        }
        Ok(gain)
    }
}
