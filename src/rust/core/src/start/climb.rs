//! The nearest optimum of the likelihood under weak priors that do not depend on the clusters.

use crate::clusters::memberships::Memberships;
use crate::clusters::mixture::Clusters;
use crate::data::ties::Units;
use crate::likelihood::Evaluator;
use crate::model::prior::Prior;
use crate::model::state::State;
use crate::model::unconstrained::{self, Gradient};
use crate::monitor::{Monitor, Result};
use crate::numeric::line::{LANES, add_scaled};
use crate::numeric::optimise::{Scale, maximise};
use crate::numeric::{mean, square};
use crate::parameters::block::Role;
use crate::parameters::transform::Transform;
use crate::space::paths::Paths;
use crate::space::radii::CONCENTRATION;

/// The standard deviation of the pull towards the centre, which keeps isolates and disconnected
/// parts from drifting off. Its unit is the distance over which a usual eta falls by its own spread.
const PULL: f64 = 5.0;
/// The scales are refreshed this often, since they follow the radii.
const LEG: usize = 60;
/// Past this concentration the radii differ by a few hundredths.
const EQUAL_RADII: f64 = 1e3;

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
    pub fn new(evaluator: Evaluator<'a>, monitor: &'a Monitor) -> Self {
        Self::with_radii(evaluator, None, monitor)
    }

    /// With this `concentration` of the radii in place of the default.
    pub fn with_radii(evaluator: Evaluator<'a>, concentration: Option<f64>, monitor: &'a Monitor) -> Self {
        let design = &evaluator.likelihood().design;
        let (units, continuous) = (design.units, !design.family.is_discrete());
        let prior = Prior::new(design, 1.0, |name| match name {
            "beta.var" => Some(square(10.0 * units.level)),
            // Few ties can be fitted exactly, and no chain soon leaves a start with σ² near zero.
            "dispersion.shape" if continuous => Some(1.0),
            "dispersion.scale" if continuous => Some(0.25 * units.variance()),
            CONCENTRATION => concentration,
            _ => None,
        });
        Self { evaluator, prior, units, monitor, step_variance: 1.0, holds_shrunken: false }
    }

    /// Directed ties can have a second mode, in which the two β are swapped and the radii are in the reverse order.
    /// No chain passes between the two, so this climbs to the other too, unless the radii are all but equal.
    pub fn mirrored(&mut self, optimum: &Optimum, effort: Effort) -> Result<Option<Optimum>> {
        let design = &self.evaluator.likelihood().design;
        if !design.directed || design.form.geometry.is_bilinear() || self.prior.concentration > EQUAL_RADII {
            return Ok(None);
        }
        let (mut state, usual) = (optimum.state.clone(), optimum.state.beta_sum() / design.usual_steepness());
        state.beta.reverse();
        state.radii.iter_mut().for_each(|radius| *radius = usual * usual / *radius);
        self.climb(state, effort).map(Some)
    }

    /// The optimum comes back in the units of `PULL`.
    pub fn climb(&mut self, mut state: State, effort: Effort) -> Result<Optimum> {
        let design = &self.evaluator.likelihood().design;
        let (n, monitor, split) = (design.actors, self.monitor, state.positions.lines.len() * LANES);
        let pull = Memberships::of(&Clusters::alike(1, &state.positions, square(PULL), self.step_variance));
        let (mut gradient, mut pulled) = (Gradient::zeros(design), Paths::zeros_like(&state.positions));
        let place = |point: &[f64], state: &mut State| {
            state.positions.lines.iter_mut().zip(point.as_chunks().0).for_each(|(line, values)| line.0 = *values);
            unconstrained::write(design, &point[split..], state);
        };
        let evaluate = if effort.rough { Evaluator::rough_value_and_gradient } else { Evaluator::value_and_gradient };
        let mut value = f64::NEG_INFINITY;
        for _ in 0..effort.legs {
            state.standardise(design);
            let mut point = flatten(&state.positions, &unconstrained::read(design, &state)).collect::<Vec<_>>();
            let scales = self.scales(&state);
            let summit = maximise(&mut point, &scales, LEG, effort.tolerance, monitor, |point, slope| {
                place(point, &mut state);
                let likelihood = evaluate(&mut self.evaluator, &state, &mut gradient);
                // The pull acts on positions in units of the mean slope, so that scale stays free. A
                // geometric mean would let a few radii grow without end to loosen it.
                let slopes: Vec<f64> = state.radii.iter().map(|radius| (state.beta_sum()) / radius).collect();
                let usual = mean(slopes.iter().copied());
                let strength = square(usual / design.usual_steepness());
                pulled.lines.fill(Default::default());
                pull.add_gradient(&state.positions, &design.time, &mut pulled);
                let penalty = strength * pull.log_density(&state.positions, &design.time);
                gradient.positions.add_scaled(strength, &pulled);
                add_scaled(&mut gradient.coordinates, 2.0 * penalty / (n as f64 * usual), &slopes);
                unconstrained::add_prior_gradient(design, &self.prior, &state, 0.0, &mut gradient.coordinates);
                slope
                    .iter_mut()
                    .zip(flatten(&gradient.positions, &gradient.coordinates))
                    .for_each(|(to, from)| *to = from);
                likelihood + penalty + unconstrained::log_prior(design, &self.prior, &state)
            })?;
            place(&point, &mut state);
            value = summit.value;
            if summit.settled {
                break;
            }
        }
        state.standardise(design);
        Ok(Optimum { state, value })
    }

    /// Rough standard deviations, as if every tie were as informative as an average one.
    fn scales(&self, state: &State) -> Vec<Scale> {
        let likelihood = self.evaluator.likelihood();
        let (design, ties, layout) = (&likelihood.design, &likelihood.ties, &likelihood.design.layout);
        let (n, law, top) = (design.actors as f64, design.law(&state.values), state.beta_sum());
        let usual = if design.family.has_hurdle() { ties.nonzero } else { ties.all };
        let eta = law.link(usual.mean);
        let total = (usual.count * ties.trials / ties.all.count * law.information(eta)
            / law.clears_hurdle(eta).max(0.01))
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
        let held = |precision: f64| if self.holds_shrunken { f64::INFINITY } else { precision };
        let logarithmic = |precision: f64| Scale::logarithmic(precision.sqrt().recip());
        let mut scales: Vec<Scale> = (steepness.iter().zip(&state.radii))
            .map(|(s, radius)| logarithmic(held(0.1 * own * s * s * distance + 1.0 + n * radius / scale)))
            .collect();
        scales.resize(layout.coordinates, logarithmic(0.01 * total * second * distance + 1.0));
        layout.beta_sum.inspect(|k| scales[*k] = logarithmic(total * top * top + 1.0));
        for block in design.blocks() {
            let precision = match block.role {
                Role::Effect { .. } => held(own + square(2.0 / self.units.spread)),
                Role::Family | Role::Dynamics => held(usual.count + 1.0),
                _ if block.transform == Transform::TimeModes => total / design.times() as f64,
                _ => total,
            };
            scales[block.coordinates.clone()].fill(Scale::plain(precision.sqrt().recip()));
        }
        flatten(&positions, &[]).map(Scale::plain).chain(scales).collect()
    }
}

fn flatten<'a>(positions: &'a Paths, coordinates: &'a [f64]) -> impl Iterator<Item = f64> {
    positions.lines.iter().flat_map(|line| &line.0).chain(coordinates).copied()
}
