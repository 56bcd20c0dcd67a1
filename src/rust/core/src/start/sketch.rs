//! Starts for a sparse network, at a cost that grows with its ties: effects from the degrees, and positions from the
//! leading eigenvectors of its regularised adjacency (Qin and Rohe 2013). An optimum of those would cost as much as a warm-up,
//! and overfit the many actors who have few ties.

use crate::fit::Problem;
use crate::likelihood::Evaluator;
use crate::model::assembly::Model;
use crate::model::design::Design;
use crate::model::prior::Prior;
use crate::model::state::State;
use crate::model::unconstrained::{self, Gradient};
use crate::monitor::{Monitor, Result};
use crate::numeric::krylov::ritz_pairs;
use crate::numeric::line::dot;
use crate::numeric::optimise::{Scale, maximise};
use crate::numeric::random::{Purpose, Random, Variates, stream};
use crate::numeric::{Moments, mean, square};
use crate::parameters::block::Role;
use crate::space::paths::Paths;

const LANCZOS_STEPS: usize = 60;
const CLIMBING_STEPS: usize = 30;
/// The standard deviations of a coordinate's pattern and of its noise, in units of eta.
const PATTERN: f64 = 1.0;
const NOISE: f64 = 0.7;
/// Added to a degree before its logarithm is taken.
const LEAST_DEGREE: f64 = 0.25;

/// What all starts share: a state without its noise.
pub struct Sketch<'a> {
    design: &'a Design,
    state: State,
}

impl<'a> Sketch<'a> {
    pub fn new(problem: &'a Problem, monitor: &Monitor) -> Result<Self> {
        let model = &problem.model;
        let (design, patterns) = (&model.design, patterns(model, monitor)?);
        let (n, times, degrees) = (design.actors, design.times(), model.network.degrees());
        let mut state = State { radii: vec![1.0; n], ..State::blank(design, 1) };
        state.positions = Paths::from_fn(n, times, design.dimensions, |[actor, _, axis]| {
            patterns.get(axis).map_or(0.0, |pattern| PATTERN * pattern[actor])
        });
        let activity = |actor: usize, t: usize, acts: [f64; 2]| {
            (LEAST_DEGREE + dot(&degrees[actor * times + t], &acts) / (acts[0] + acts[1])).ln()
        };
        let usual = |actor: usize, acts: [f64; 2]| mean((0..times).map(|t| activity(actor, t, acts)));
        for (block, acts) in design.effects() {
            let own: Vec<f64> = (0..n).map(|actor| usual(actor, acts)).collect();
            let moments = Moments::of(own.iter().copied());
            state.numbers_mut(block).iter_mut().zip(own).for_each(|(effect, own)| *effect = own - moments.mean);
            state.values[block.values.end] += square(moments.sd());
        }
        state.drifts = Paths::zeros(n, times, design.drifts().count());
        for (axis, (block, acts)) in design.drifts().enumerate() {
            let (law, mut squares) = (state.drift_law(block), 0.0);
            for actor in 0..n {
                let home = usual(actor, acts);
                let series: Vec<f64> = (0..times).map(|t| activity(actor, t, acts) - home).collect();
                squares += law.product(&design.time, &series, &series);
                series.into_iter().enumerate().for_each(|(t, x)| state.drifts[[actor, t, axis]] = x);
            }
            state.values[block.values.end] += squares / (n * (times - 1)) as f64;
        }
        let mut sketch = Self { design, state };
        sketch.fit_globals(problem, monitor)?;
        Ok(sketch)
    }

    pub fn start(&self, random: &mut Random) -> State {
        let (design, mut state) = (self.design, self.state.clone());
        for (actor, axis) in (0..design.actors).flat_map(|actor| (0..design.dimensions).map(move |axis| (actor, axis)))
        {
            let shift = NOISE * random.normal();
            (0..design.times()).for_each(|t| state.positions[[actor, t, axis]] += shift);
        }
        state
    }

    /// The levels, the coefficients and the family's parameters, given all else in one start. So many ties pull on
    /// those that a chain would throw them far past their places. A memory is left, since it would bend to the start's misfit.
    fn fit_globals(&mut self, Problem { model, likelihood }: &Problem, monitor: &Monitor) -> Result<()> {
        let (design, mut state) = (self.design, self.start(&mut stream(0, Purpose::Search, 0)));
        let intercept = design.blocks().iter().filter(|block| block.is_intercept());
        intercept.for_each(|block| state.numbers_mut(block).fill(model.ties.all.mean.ln()));
        let blocks =
            design.blocks().iter().filter(|own| matches!(own.role, Role::Level | Role::Coefficient(_) | Role::Family));
        let blocks = blocks.filter(|own| !own.name.starts_with("memory."));
        let free: Vec<usize> = blocks.flat_map(|block| block.coordinates.clone()).collect();
        let (mut evaluator, mut gradient) = (Evaluator::new(likelihood), Gradient::zeros(design));
        let (prior, mut all) = (Prior::new(design, 1.0, |_| None), unconstrained::read(design, &state));
        let mut place = |point: &[f64], state: &mut State| {
            free.iter().zip(point).for_each(|(k, x)| all[*k] = *x);
            unconstrained::write(design, &all, state);
        };
        let mut point: Vec<f64> = unconstrained::read(design, &state);
        point = free.iter().map(|k| point[*k]).collect();
        let scales = vec![Scale::logarithmic(model.ties.nonzero.count.max(1.0).sqrt().recip()); free.len()];
        if !free.is_empty() {
            maximise(&mut point, &scales, CLIMBING_STEPS, 1.0, monitor, |point, slope| {
                place(point, &mut state);
                let value = evaluator.rough_value_and_gradient(&state, &mut gradient);
                unconstrained::add_prior_gradient(design, &prior, &state, 0.0, &mut gradient.coordinates);
                slope.iter_mut().zip(&free).for_each(|(to, k)| *to = gradient.coordinates[*k]);
                value + unconstrained::log_prior(design, &prior, &state)
            })?;
        }
        place(&point, &mut state);
        self.state.values = state.values;
        Ok(())
    }
}

/// After the first, which follows the degrees. Each is standardised, and then bounded, since a few actors at the
/// network's edge can hold most of an eigenvector.
fn patterns(model: &Model, monitor: &Monitor) -> Result<Vec<Vec<f64>>> {
    let partners = model.network.partners();
    let usual = mean(partners.iter().map(|own| own.len() as f64)).max(1.0);
    let scales: Vec<f64> = partners.iter().map(|own| (own.len() as f64 + usual).sqrt().recip()).collect();
    let pairs = ritz_pairs(partners.len(), LANCZOS_STEPS, &[], monitor, |vector| {
        let sum = |own: &[u32]| own.iter().map(|k| scales[*k as usize] * vector[*k as usize]).sum::<f64>();
        partners.iter().zip(&scales).map(|(own, scale)| scale * sum(own)).collect()
    })?;
    let patterns = pairs.iter().skip(1).take(model.design.dimensions).map(|pair| {
        let values: Vec<f64> = pair.vector.iter().zip(&scales).map(|(x, scale)| x * scale).collect();
        let moments = Moments::of(values.iter().copied());
        values.iter().map(|x| ((x - moments.mean) / moments.sd().max(f64::MIN_POSITIVE)).asinh()).collect()
    });
    Ok(patterns.collect())
}
