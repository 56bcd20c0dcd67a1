//! One Hamiltonian move of a wide model: of the paths and drifts together with their variances, and of
//! everything else in eta. Its metric treats all axes alike, so it needs no fixed orientation.

use crate::monitor::Result;
use crate::numeric::line::dot;
use crate::numeric::random::Variates;
use crate::sampler::hmc::step_size::{StepSize, kick};
use crate::sampler::ledger::acceptance;
use crate::sampler::sweeper::{Effort, Move, Sweeper, Window};
use crate::sampler::wide::flat_metric::FlatMetric;
use crate::sampler::wide::information::Information;
use crate::sampler::wide::modes::Point;
use crate::sampler::wide::target::Target;
use crate::space::paths::Paths;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// In conditional standard deviations. The metric leaves ridges several times as long as that; on trade data a
/// length of 12 gave three times the effective draws of 6.
const LENGTH: f64 = 10.0;
/// No trajectory takes more leapfrog steps, and few are spent while the metric is still poor.
const MOST_EARLY_STEPS: f64 = 32.0;
const MOST_STEPS: f64 = 256.0;
/// A trajectory whose energy errs by more than this says nothing of the posterior's curvature.
const TRUSTED_ERROR: f64 = 50.0;
/// Evaluations of the collective directions' curvature in a window.
const CURVATURES: usize = 8;

#[derive(Clone, Serialize, Deserialize)]
pub struct WideHamiltonian {
    step_size: StepSize,
    information: Information,
    flat: FlatMetric,
    /// The clusters' size in the units of the metric. A trajectory holds it, so it can fix the unit of length.
    size: f64,
}

fn kinetic_energy(momentum: &Point) -> f64 {
    0.5 * (momentum.modes.lines.iter().map(|line| dot(&line.0, &line.0)).sum::<f64>()
        + dot(&momentum.flat, &momentum.flat))
}

impl Move for WideHamiltonian {
    const NAME: &str = "wide_hamiltonian";

    fn new(sweeper: &mut Sweeper, _effort: Effort) -> Result<Option<Self>> {
        if !sweeper.design.is_wide() {
            return Ok(None);
        }
        let (information, mut flat) =
            (Information::new(sweeper.posterior, sweeper.state)?, FlatMetric::new(sweeper.design));
        let (mut target, point) = Target::new(sweeper, &information);
        flat.observe(sweeper, &mut target, &point)?;
        sweeper.learnt.information = Some(Arc::new(information.modes.clone()));
        Ok(Some(Self { step_size: StepSize::default(), information, flat, size: sweeper.state.clusters.size() }))
    }

    fn step(&mut self, sweeper: &mut Sweeper) -> Result<()> {
        sweeper.state.stretch(sweeper.design, self.size / sweeper.state.clusters.size());
        if sweeper.window.is_some_and(|own| !own.is_last && own.to_go.is_multiple_of(own.length.div_ceil(CURVATURES))) {
            let (mut target, point) = Target::new(sweeper, &self.information);
            self.flat.observe(sweeper, &mut target, &point)?;
        }
        let early = sweeper.window.is_some_and(|window| window.is_early);
        let (step, steps) =
            self.step_size.draw(LENGTH, if early { MOST_EARLY_STEPS } else { MOST_STEPS }, sweeper.random);
        let mut sums = sweeper.is_learning().then(|| self.information.blank());
        let gain = self.travel(sweeper, step, steps, sums.as_mut())?;
        if let Some(sums) = sums.filter(|_| gain > -TRUSTED_ERROR) {
            self.information.observe(&sums, steps);
            sweeper.learnt.information = Some(Arc::new(self.information.modes.clone()));
        }
        if sweeper.window.is_some() {
            self.step_size.observe(acceptance(gain));
        }
        Ok(())
    }

    fn adapt(&mut self, _sweeper: &mut Sweeper, _window: Window) -> Result<()> {
        self.step_size.settle();
        Ok(())
    }
}

impl WideHamiltonian {
    /// Returns the fall in energy. `sums` gather what `Information` learns from.
    fn travel(&self, sweeper: &mut Sweeper, step: f64, steps: usize, mut sums: Option<&mut Point>) -> Result<f64> {
        let (mut target, mut point) = Target::new(sweeper, &self.information);
        let (scales, mut force, random) =
            (self.flat.scales(&self.information.flat), point.clone(), &mut *sweeper.random);
        let (&Paths { actors, times, dimensions, .. }, d) = (&point.modes, sweeper.design.dimensions);
        let mut momentum = Point {
            modes: Paths::from_fn(
                actors,
                times,
                dimensions,
                |[_, k, axis]| if k > 0 || axis < d { random.normal() } else { 0.0 },
            ),
            flat: (0..scales.len() + self.flat.directions()).map(|_| random.normal()).collect(),
        };
        let before = *sweeper.log_likelihood + target.log_prior(&point) - kinetic_energy(&momentum);
        for leg in 0..=steps {
            if leg > 0 {
                sweeper.posterior.monitor.check()?;
                target.force(sweeper, &point, &mut force, sums.as_mut().map(|sums| &mut sums.modes));
                if !force.flat[0].is_finite() {
                    sweeper.tally.ends_trajectory(f64::NAN, 0.0, sweeper.random);
                    return Ok(f64::NAN);
                }
                momentum.modes.add_scaled(kick(step), &force.modes);
                self.flat.kick(&scales, &force.flat, kick(step), &mut momentum.flat);
                let sums = sums.iter_mut().flat_map(|sums| &mut sums.flat);
                sums.zip(&force.flat).for_each(|(sum, force)| *sum += force * force);
            }
            let drift = if leg == 0 || leg == steps { 0.5 * step } else { step };
            point.modes.add_scaled(drift, &momentum.modes);
            self.flat.drift(&scales, &momentum.flat, drift, &mut point.flat);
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
