//! Starts for a sparse network, at a cost that grows with its ties: effects from the degrees, and positions from the
//! leading eigenvectors of its regularised adjacency (Qin and Rohe 2013). An optimum would cost as much as a warm-up,
//! and overfit the many actors who have few ties.

use crate::data::case_control::{knob, partners};
use crate::likelihood::pairs::Predictions;
use crate::model::assembly::Model;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};
use crate::numeric::krylov::ritz_pairs;
use crate::numeric::line::dot;
use crate::numeric::random::{Random, Variates};
use crate::numeric::{Moments, mean, square};
use crate::space::paths::Paths;

const LANCZOS_STEPS: usize = 60;
/// The standard deviations of a coordinate's pattern and of its noise, in units of eta.
const PATTERN: f64 = 1.0;
const NOISE: f64 = 0.7;
/// Added to a degree before its logarithm is taken.
const LEAST_DEGREE: f64 = 0.25;

/// What all starts share: a state without its noise or its level.
pub struct Sketch<'a> {
    model: &'a Model,
    state: State,
}

impl<'a> Sketch<'a> {
    pub fn new(model: &'a Model, monitor: &Monitor) -> Result<Self> {
        let (design, patterns) = (&model.design, patterns(model, monitor)?);
        let (n, times, degrees) = (design.actors, design.times(), model.network.degrees());
        let mut state = State { radii: vec![1.0; n], ..State::blank(design, 1) };
        let size = knob("PAT", PATTERN);
        state.positions = Paths::from_fn(n, times, design.dimensions, |[actor, _, axis]| {
            patterns.get(axis).map_or(0.0, |pattern| size * pattern[actor])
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
        Ok(Self { model, state })
    }

    pub fn start(&self, random: &mut Random, monitor: &Monitor) -> Result<State> {
        let (design, mut state) = (&self.model.design, self.state.clone());
        let noise = knob("NOI", NOISE);
        for (actor, axis) in (0..design.actors).flat_map(|actor| (0..design.dimensions).map(move |axis| (actor, axis)))
        {
            let shift = noise * random.normal();
            (0..design.times()).for_each(|t| state.positions[[actor, t, axis]] += shift);
        }
        if let Some(intercept) = design.blocks().iter().find(|block| block.is_intercept()) {
            let shortfall = (self.model.ties.all.count * self.model.ties.all.mean / self.total(&state, monitor)?).ln();
            state.numbers_mut(intercept)[0] += shortfall;
        }
        Ok(state)
    }

    /// An estimate of the sum of exp(eta) over the observed ties.
    fn total(&self, state: &State, monitor: &Monitor) -> Result<f64> {
        let (model, sample, predictions) = (self.model, self.model.case_control(), Predictions::new(self.model, state));
        let (mut total, mut etas) = (0.0, vec![0.0; model.design.times()]);
        for (index, ([first, second], chance)) in sample.ends().zip(&sample.chances).enumerate() {
            monitor.check()?;
            for (i, j) in [(first, second), (second, first)].into_iter().take(model.design.ways()) {
                predictions.eta(i, j, &mut etas);
                let ties = model.network.series(i, j);
                let own: f64 =
                    etas.iter().zip(ties.iter()).filter(|(_, y)| !y.is_nan()).map(|(eta, _)| eta.exp()).sum();
                total += own / if index < sample.cases { 1.0 } else { *chance };
            }
        }
        Ok(total)
    }
}

/// After the first, which follows the degrees. Each is standardised, and then bounded, since a few actors at the
/// network's edge can hold most of an eigenvector.
fn patterns(model: &Model, monitor: &Monitor) -> Result<Vec<Vec<f64>>> {
    let partners = partners(&model.network);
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
