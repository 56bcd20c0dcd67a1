//! Exact draws, mode by mode, of what all actors' series share and no eta sees: a common shift of the paths, and
//! the common parts of the effects, which the intercept and the periods' levels can take over.

use crate::dynamics::reverting::Reverting;
use crate::model::design::Design;
use crate::model::state::State;
use crate::monitor::Result;
use crate::numeric::line::dot;
use crate::numeric::random::{Random, Variates};
use crate::numeric::{log_normal, mean, square};
use crate::parameters::block::Block;
use crate::parameters::distribution::Distribution;
use crate::sampler::sweeper::{Effort, Move, Sweeper};
use crate::space::paths::Paths;
use serde::{Deserialize, Serialize};

/// Steps in the log variance of the levels. Their widths lie between these, evenly in the logarithm.
const STEPS: usize = 12;
const WIDTHS: [f64; 2] = [0.15, 4.0];

#[derive(Clone, Serialize, Deserialize)]
pub struct Recentre;

/// A normal number about zero.
#[derive(Clone, Copy)]
struct Part {
    value: f64,
    variance: f64,
}

/// The changes that draw some parts afresh, given their sum.
fn redivide(parts: &[Part], random: &mut Random) -> Vec<f64> {
    let changes: Vec<f64> = parts.iter().map(|part| part.variance.sqrt() * random.normal() - part.value).collect();
    let excess = changes.iter().sum::<f64>() / parts.iter().map(|part| part.variance).sum::<f64>();
    changes.iter().zip(parts).map(|(change, part)| change - excess * part.variance).collect()
}

/// Each mode but the constant of the actors' series along one axis, in their mean by precision.
fn common_modes(design: &Design, paths: &Paths, axis: usize, law: impl Fn(usize) -> Reverting) -> Vec<Part> {
    let (time, weights) = (&design.time, (0..design.actors).map(|actor| 1.0 / law(actor).variance).collect::<Vec<_>>());
    let common = Reverting { variance: 1.0 / weights.iter().sum::<f64>(), ..law(0) };
    let at = |t: usize| weights.iter().enumerate().map(|(actor, weight)| paths[[actor, t, axis]] * weight).sum::<f64>();
    let series: Vec<f64> = (0..time.count()).map(|t| at(t) * common.variance).collect();
    (1..time.count())
        .map(|k| Part { value: dot(time.mode(k), &series), variance: common.mode_variance(time, k) })
        .collect()
}

/// Adds to every actor's series the modes after the constant, in these sizes.
fn add_to_all(design: &Design, paths: &mut Paths, axis: usize, sizes: impl Iterator<Item = f64>) {
    let mut series = vec![0.0; design.times()];
    design.time.add_modes(sizes, &mut series);
    for (t, shift) in series.iter().enumerate() {
        (0..paths.actors).for_each(|actor| paths[[actor, t, axis]] += shift);
    }
}

impl Move for Recentre {
    const NAME: &str = "recentre";

    fn new(Sweeper { design, .. }: &mut Sweeper, _effort: Effort) -> Result<Option<Self>> {
        Ok((design.speeds().is_some() || design.drifts().next().is_some()).then_some(Self))
    }

    fn step(&mut self, sweeper: &mut Sweeper) -> Result<()> {
        let (design, Sweeper { state, random, .. }) = (sweeper.design, &mut *sweeper);
        for axis in (0..design.dimensions).filter(|_| design.form.has_homes() && !design.form.geometry.is_bilinear()) {
            let modes = common_modes(design, &state.settled_paths(), axis, |actor| state.path_law(design, actor));
            let sizes = modes.iter().map(|mode| mode.variance.sqrt() * random.normal() - mode.value);
            add_to_all(design, &mut state.positions, axis, sizes);
        }
        for (block, prior) in sweeper.posterior.prior.of(design) {
            match prior {
                Distribution::Normal { mean, variance } if block.is_intercept() => {
                    let own = Part { value: sweeper.state.numbers(block)[0] - mean.unwrap_or(0.0), variance };
                    share_intercept(design, sweeper.state, block, own, sweeper.random);
                }
                Distribution::Walk => share_levels(sweeper, block),
                _ => {}
            }
        }
        Ok(())
    }
}

fn share_intercept(design: &Design, state: &mut State, intercept: &Block, own: Part, random: &mut Random) {
    let effects = design.effects().map(|(effect, [sent, received])| Part {
        value: (sent + received) * mean(state.numbers(effect).iter().copied()),
        variance: square(sent + received) * state.variance_of(effect) / design.actors as f64,
    });
    let changes = redivide(&[own].into_iter().chain(effects).collect::<Vec<_>>(), random);
    state.numbers_mut(intercept)[0] += changes[0];
    for ((effect, [sent, received]), change) in design.effects().zip(&changes[1..]) {
        state.numbers_mut(effect).iter_mut().for_each(|value| *value += change / (sent + received));
    }
}

/// The variance of the levels moves first, given only their sum with the drifts' common parts. Given the levels
/// themselves it could not grow from near zero.
fn share_levels(Sweeper { posterior, design, state, random, .. }: &mut Sweeper, levels: &Block) {
    let time = &design.time;
    let own = |k| vec![Part { value: dot(time.mode(k), state.numbers(levels)), variance: 1.0 / time.stiffness[k] }];
    let mut modes: Vec<Vec<Part>> = (1..time.count()).map(own).collect();
    for (axis, (drift, [sent, received])) in design.drifts().enumerate() {
        for (parts, common) in
            modes.iter_mut().zip(common_modes(design, &state.drifts, axis, |_| state.drift_law(drift)))
        {
            parts.push(Part {
                value: (sent + received) * common.value,
                variance: square(sent + received) * common.variance,
            });
        }
    }
    let (prior, mut variance) = (posterior.prior.variance_law(design, levels), state.variance_of(levels));
    let density = |variance: f64| {
        let mode = |parts: &Vec<Part>| {
            let others: f64 = parts[1..].iter().map(|part| part.variance).sum();
            log_normal(square(parts.iter().map(|part| part.value).sum()), 1.0, variance * parts[0].variance + others)
        };
        prior.log_density_of_log(variance) + modes.iter().map(mode).sum::<f64>()
    };
    let mut present = density(variance);
    for _ in 0..STEPS {
        let width = WIDTHS[0] * (WIDTHS[1] / WIDTHS[0]).powf(random.uniform());
        let proposed = variance * (width * random.normal()).exp();
        let own = density(proposed);
        if random.accepts(own - present) {
            (variance, present) = (proposed, own);
        }
    }
    state.values[levels.values.end] = variance;
    modes.iter_mut().for_each(|parts| parts[0].variance *= variance);
    let changes: Vec<Vec<f64>> = modes.iter().map(|parts| redivide(parts, random)).collect();
    time.add_modes(changes.iter().map(|own| own[0]), state.numbers_mut(levels));
    for (axis, (_, [sent, received])) in design.drifts().enumerate() {
        add_to_all(design, &mut state.drifts, axis, changes.iter().map(|own| own[axis + 1] / (sent + received)));
    }
}
