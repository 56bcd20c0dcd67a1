//! The leapfrog integrator, and the Metropolis test at the end of its trajectory.

use super::curvature::coarse_vector;
use super::metric::Metric;
use super::path_flow::PathFlow;
use super::step_scaling::Jolts;
use super::target::Target;
use crate::model::design::Design;
use crate::model::unconstrained;
use crate::monitor::Result;
use crate::numeric::line::{LANES, Line, add_scaled, dot, vectorised};
use crate::numeric::random::{Random, Variates};
use crate::sampler::ledger::acceptance;
use crate::sampler::sweeper::Sweeper;
use crate::space::paths::Paths;

/// Standard normal numbers for the coarse coordinates and for the path modes.
struct Momentum {
    coarse: Vec<f64>,
    fine: Paths,
}

impl Momentum {
    fn draw(design: &Design, random: &mut Random) -> Self {
        let (n, d) = (design.actors, design.dimensions);
        let mut fine = Paths::zeros(n, design.times(), d);
        for (b, block) in fine.blocks_mut().enumerate() {
            for line in &mut block[d..] {
                line.0[..LANES.min(n - b * LANES)].fill_with(|| random.normal());
            }
        }
        Self { coarse: (0..n * d + design.layout.coordinates).map(|_| random.normal()).collect(), fine }
    }

    fn energy(&self) -> f64 {
        vectorised(
            #[inline(always)]
            || {
                let mut total = Line::ZERO;
                for line in &self.fine.lines {
                    total += *line * *line;
                }
                0.5 * (total.sum() + dot(&self.coarse, &self.coarse))
            },
        )
    }
}

pub struct Trajectory<'a> {
    pub metric: &'a Metric,
    pub step_scales: &'a [f64],
    pub step: f64,
    pub steps: usize,
}

/// Returns the acceptance probability that the error in energy alone would give. The gauge's
/// volume counts too, but it exerts no force, and a shorter step would not mend its refusals.
///
/// The leapfrog begins and ends with half a drift, so that it needs no gradient at either end.
pub fn travel(sweeper: &mut Sweeper, trajectory: Trajectory, mut jolts: Option<&mut Jolts>) -> Result<f64> {
    let (design, Trajectory { metric, step_scales, step, steps }) = (sweeper.design, trajectory);
    let (n, d) = (design.actors, design.dimensions);
    let target = Target::new(design, sweeper.posterior.prior, sweeper.state);
    let mut momentum = Momentum::draw(design, sweeper.random);
    let before = *sweeper.log_likelihood + target.log_prior(sweeper.state) - momentum.energy();

    let kick = super::step_size::kick(step);
    let (mut state, mut coordinates) = (sweeper.state.clone(), unconstrained::read(design, sweeper.state));
    let (mut coarse, mut fine) =
        (metric.coarse.flow(step_scales), PathFlow::new(metric, &target.memberships, step_scales));
    for leg in 0..=steps {
        let (mut force, gradient) = (Vec::new(), &mut sweeper.gradient);
        if leg > 0 {
            sweeper.posterior.monitor.check()?;
            sweeper.evaluator.rough_gradient(&state, gradient);
            target.add_prior_gradient(&state, gradient);
            fine.add_following(gradient);
            force = coarse.force(&coarse_vector(&gradient.positions, &gradient.coordinates, design.times() as f64));
            add_scaled(&mut momentum.coarse, kick, &force);
            if !momentum.coarse[0].is_finite() {
                sweeper.tally.ends_trajectory(f64::NAN, 0.0, sweeper.random);
                return Ok(0.0);
            }
        }
        let drift = if leg == 0 || leg == steps { 0.5 * step } else { step };
        let velocity = coarse.velocity(&momentum.coarse);
        add_scaled(&mut coordinates, drift, &velocity[n * d..]);
        unconstrained::write(design, &coordinates, &mut state);
        let push = (leg > 0).then_some((kick, &gradient.positions));
        fine.advance(&mut momentum.fine, &mut state.positions, push, drift, &velocity);
        if let Some(jolts) = jolts.as_mut().filter(|_| leg > 0) {
            jolts.observe((leg > 1).then_some(step), design.runs(), force, fine.forces.clone());
        }
    }

    let log_likelihood = sweeper.evaluator.value(&state);
    let gain = log_likelihood + target.log_prior(&state) - momentum.energy() - before;
    let gain = if gain.is_finite() { gain } else { f64::NAN };
    let turning = metric.gauge.log_volume(&state) - metric.gauge.log_volume(sweeper.state);
    if sweeper.tally.ends_trajectory(gain, turning, sweeper.random) {
        (*sweeper.state, *sweeper.log_likelihood) = (state, log_likelihood);
    }
    Ok(acceptance(gain))
}
