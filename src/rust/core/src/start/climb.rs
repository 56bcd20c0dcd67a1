//! The nearest optimum of the likelihood under weak priors that do not depend on the clusters.

use crate::likelihood::Evaluator;
use crate::model::chart::{Chart, Gradient};
use crate::model::clusters::Clusters;
use crate::model::memberships::Memberships;
use crate::model::paths::Paths;
use crate::model::prior::{InverseGamma, Prior};
use crate::model::state::State;
use crate::model::{Model, Units};
use crate::monitor::{Monitor, Result};
use crate::numeric::line::{LANES, add_scaled};
use crate::numeric::optimise::{Scale, maximise};
use crate::numeric::{mean, square};

/// The standard deviation of the pull towards the centre, which keeps isolates and disconnected
/// parts from drifting off. Its unit is the distance over which a usual eta falls by its own spread.
const PULL: f64 = 5.0;
/// The scales are refreshed this often, since they follow the radii.
const LEG: usize = 60;

#[derive(Clone)]
pub struct Optimum {
    pub state: State,
    pub value: f64,
}

/// How hard to climb.
#[derive(Clone, Copy)]
pub struct Effort {
    pub legs: usize,
    /// In units of log density.
    pub tolerance: f64,
    /// Whether single precision will do.
    pub rough: bool,
}

pub struct Climber<'a> {
    evaluator: Evaluator<'a>,
    prior: Prior,
    units: Units,
    monitor: &'a Monitor,
    /// The variance of a step, in the units of `PULL`.
    pub step_variance: f64,
    /// Whether the steepnesses, the random effects and the family's parameters stay as they are.
    pub holds_shrunken: bool,
}

impl<'a> Climber<'a> {
    pub fn new(model: &Model, evaluator: Evaluator<'a>, monitor: &'a Monitor) -> Self {
        let units = model.units();
        let mut prior = Prior { beta_variance: square(10.0 * units.level), ..Prior::scaled_to(model, 1.0) };
        if !model.design.family.is_discrete() {
            // Few ties can be fitted exactly, and no chain soon leaves a start with σ² near zero.
            prior.dispersion = InverseGamma { shape: 1.0, scale: 0.25 * square(units.spread) };
        }
        Self { evaluator, prior, units, monitor, step_variance: 1.0, holds_shrunken: false }
    }

    /// The optimum comes back in the units of `PULL`.
    pub fn climb(&mut self, mut state: State, effort: Effort) -> Result<Optimum> {
        let design = &self.evaluator.likelihood().design;
        let (n, monitor, split) = (design.actors, self.monitor, state.positions.lines.len() * LANES);
        let pull = Memberships::of(&Clusters::alike(1, &state.positions, square(PULL), self.step_variance));
        let (mut gradient, mut pulled) = (Gradient::zeros(design), Paths::zeros_like(&state.positions));
        let place = |point: &[f64], state: &mut State| {
            state.positions.lines.iter_mut().zip(point.as_chunks().0).for_each(|(line, values)| line.0 = *values);
            Chart::write(design, &point[split..], state);
        };
        let evaluate = if effort.rough { Evaluator::rough_value_and_gradient } else { Evaluator::value_and_gradient };
        let mut value = f64::NEG_INFINITY;
        for _ in 0..effort.legs {
            state.set_steepness(self.units.spread);
            let mut point = flatten(&state.positions, &Chart::read(design, &state)).collect::<Vec<_>>();
            let scales = self.scales(&state);
            let summit = maximise(&mut point, &scales, LEG, effort.tolerance, monitor, |point, slope| {
                place(point, &mut state);
                let likelihood = evaluate(&mut self.evaluator, &state, &mut gradient);
                // The pull acts on positions in units of the mean slope, so that scale stays free. A
                // geometric mean would let a few radii grow without end to loosen it.
                let slopes: Vec<f64> =
                    state.radii.iter().map(|radius| (state.beta_in + state.beta_out) / radius).collect();
                let usual = mean(slopes.iter().copied());
                let strength = square(usual / self.units.spread);
                pulled.lines.fill(Default::default());
                let penalty = strength * pull.log_density(&state.positions, &design.time, Some(&mut pulled));
                gradient.positions.add_scaled(strength, &pulled);
                add_scaled(&mut gradient.coordinates, 2.0 * penalty / (n as f64 * usual), &slopes);
                Chart::add_prior_gradient(design, &self.prior, &state, 0.0, &mut gradient.coordinates);
                slope
                    .iter_mut()
                    .zip(flatten(&gradient.positions, &gradient.coordinates))
                    .for_each(|(to, from)| *to = from);
                likelihood + penalty + Chart::log_prior(design, &self.prior, &state)
            })?;
            place(&point, &mut state);
            value = summit.value;
            if summit.settled {
                break;
            }
        }
        state.set_steepness(self.units.spread);
        Ok(Optimum { state, value })
    }

    /// Rough standard deviations, as if every tie were as informative as an average one.
    fn scales(&self, state: &State) -> Vec<Scale> {
        let likelihood = self.evaluator.likelihood();
        let (design, ties, chart) = (&likelihood.design, &likelihood.ties, Chart::of(&likelihood.design));
        let (n, law, top) = (design.actors as f64, design.law(&state.family), state.beta_in + state.beta_out);
        let usual = if design.family.has_hurdle() { ties.nonzero } else { ties.all };
        let eta = law.link(usual.mean);
        let total = (usual.count * law.information(eta) / law.clears_hurdle(eta).max(0.01))
            .max(square(1.0 / self.units.spread));
        let own = 2.0 * total / n;
        let steepness: Vec<f64> = state.radii.iter().map(|radius| top / radius).collect();
        let (first, second) = (mean(steepness.iter().copied()), mean(steepness.iter().map(|s| s * s)));
        let distance = (2.0 * design.dimensions as f64 * state.positions.spread()).min(square(PULL));

        let walk = if design.times() > 1 { 1.0 / self.step_variance } else { 1.0 / square(PULL) };
        let positions = Paths::from_fn(design.actors, design.times(), design.dimensions, |[i, _, _]| {
            let slope = 0.25 * (square(steepness[i]) + 2.0 * steepness[i] * first + second);
            (own * slope / (design.times() * design.dimensions) as f64 + walk).sqrt().recip()
        });
        let scale = state.scale();
        let mut precisions: Vec<f64> = (steepness.iter().zip(&state.radii))
            .map(|(s, radius)| 0.1 * own * s * s * distance + 1.0 + n * radius / scale)
            .collect();
        precisions.resize(chart.top, own + square(2.0 / self.units.spread));
        precisions.push(total * top * top + 1.0);
        precisions.resize(chart.coefficients, 0.01 * total * second * distance + 1.0);
        precisions.resize(chart.levels, total);
        precisions.resize(chart.family, total / design.times() as f64);
        precisions.resize(chart.size, usual.count + 1.0);
        if self.holds_shrunken {
            precisions[..chart.top].fill(f64::INFINITY);
            precisions[chart.family..].fill(f64::INFINITY);
        }
        let is_logarithm = |k: usize| k < design.actors || (chart.top..chart.coefficients).contains(&k);
        let own = precisions.iter().enumerate().map(
            |(k, precision)| if is_logarithm(k) { Scale::logarithmic } else { Scale::plain }(precision.sqrt().recip()),
        );
        flatten(&positions, &[]).map(Scale::plain).chain(own).collect()
    }
}

fn flatten<'a>(positions: &'a Paths, coordinates: &'a [f64]) -> impl Iterator<Item = f64> {
    positions.lines.iter().flat_map(|line| &line.0).chain(coordinates).copied()
}
