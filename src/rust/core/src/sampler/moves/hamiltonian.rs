//! One Hamiltonian move of all positions, radii, coefficients and family parameters, under a computed metric.

use crate::monitor::Result;
use crate::sampler::hmc::adaptation::Adaptation;
use crate::sampler::hmc::integrator::{Trajectory, travel};
use crate::sampler::hmc::step_size::StepSize;
use crate::sampler::sweeper::{Effort, Move, Sweeper, Window};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// In standard deviations: a little over a quarter of a normal target's period, after which a draw has
/// forgotten its start. A trajectory crosses a hard run's slow directions in proportion to its length.
const LENGTH: f64 = 2.0;
const HARD_LENGTH: f64 = 5.0;
/// No trajectory takes more leapfrog steps.
const MOST_STEPS: f64 = 64.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Hamiltonian {
    step_size: StepSize,
    length: f64,
    /// For each actor, the factor by which its step is shortened.
    step_scales: Vec<f64>,
    adaptation: Option<Adaptation>,
}

impl Move for Hamiltonian {
    const NAME: &str = "hamiltonian";

    fn new(sweeper: &mut Sweeper, effort: Effort) -> Result<Option<Self>> {
        if sweeper.design.is_wide() {
            return Ok(None);
        }
        sweeper.learnt.metric = Some(Arc::new(Adaptation::first_metric(sweeper)?));
        Ok(Some(Self {
            step_size: StepSize::default(),
            length: if effort == Effort::Usual { LENGTH } else { HARD_LENGTH },
            step_scales: vec![1.0; sweeper.design.actors],
            adaptation: None,
        }))
    }

    fn step(&mut self, sweeper: &mut Sweeper) -> Result<()> {
        let metric = &sweeper.learnt.metric.clone().expect("`new` made one");
        metric.gauge.restore(sweeper.design, sweeper.state);
        if let Some(window) = sweeper.window.filter(|window| !window.is_last) {
            self.adaptation.get_or_insert_with(|| Adaptation::new(sweeper.design)).observe(sweeper, window)?;
        }
        let (step, steps) = self.step_size.draw(self.length, MOST_STEPS, sweeper.random);
        let jolts = self.adaptation.as_mut().map(|adaptation| &mut adaptation.jolts);
        let acceptance = travel(sweeper, Trajectory { metric, step_scales: &self.step_scales, step, steps }, jolts)?;
        if sweeper.window.is_some() {
            self.step_size.observe(acceptance);
        }
        Ok(())
    }

    fn adapt(&mut self, sweeper: &mut Sweeper, _window: Window) -> Result<()> {
        self.step_size.settle();
        if let Some((adaptation, old)) = self.adaptation.take().zip(sweeper.learnt.metric.clone()) {
            if sweeper.posterior.uses("step_scaling") {
                adaptation.jolts.adjust(&mut self.step_scales);
            }
            old.gauge.restore(sweeper.design, sweeper.state);
            sweeper.learnt.metric = Some(Arc::new(adaptation.into_metric(sweeper, self.step_size.step)?));
        }
        Ok(())
    }
}
