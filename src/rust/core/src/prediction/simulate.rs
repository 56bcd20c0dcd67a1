//! Draws from the model: of actors given their clusters, and of ties given a state.

use super::course::Course;
use crate::likelihood::pairs::Predictions;
use crate::model::clusters::Clusters;
use crate::model::network::Network;
use crate::model::paths::Paths;
use crate::model::state::State;
use crate::model::{Design, Model};
use crate::monitor::{Monitor, Result};
use crate::numeric::line::add_scaled;
use crate::numeric::random::{Draw, Purpose, Random, stream};

/// Draws radii from a symmetric Dirichlet.
pub fn draw_radii(actors: usize, concentration: f64, random: &mut Random) -> Vec<f64> {
    let draws: Vec<f64> = (0..actors).map(|_| random.gamma(concentration).max(f64::MIN_POSITIVE.sqrt())).collect();
    let total: f64 = draws.iter().sum();
    draws.iter().map(|draw| draw / total).collect()
}

/// Draws every actor's cluster uniformly.
pub fn draw_labels(clusters: &mut Clusters, random: &mut Random) {
    let count = clusters.count();
    clusters.labels.fill_with(|| random.index(count));
}

/// Draws the clusters' means, which have this `variance` about the origin.
pub fn draw_means(clusters: &mut Clusters, variance: f64, random: &mut Random) {
    clusters.means.fill_with(|| variance.sqrt() * random.normal());
}

/// Draws the paths given the state's clusters, and its effects and levels given their variances.
pub fn draw_actors(design: &Design, state: &mut State, random: &mut Random) {
    let (clusters, mut paths) = (&state.clusters, Paths::zeros(design.actors, design.times(), design.dimensions));
    for [actor, time, axis] in paths.indices() {
        let g = clusters.labels[actor];
        let (centre, variance) = match time.checked_sub(1) {
            None => (clusters.mean(g)[axis], clusters.variances[g]),
            Some(before) => (paths[[actor, before, axis]], clusters.step_variances[g] * design.time.gaps[before]),
        };
        paths[[actor, time, axis]] = centre + variance.sqrt() * random.normal();
    }
    state.positions = paths;
    for (values, variance) in state.effects.iter_mut().zip(&state.effect_variances) {
        values.fill_with(|| variance.sqrt() * random.normal());
    }
    state.levels.fill(0.0);
    for mode in 1..state.levels.len() {
        let size = (state.level_step_variance / design.time.stiffness[mode]).sqrt() * random.normal();
        add_scaled(&mut state.levels, size, design.time.mode(mode));
    }
}

/// The `index`th replicate of the model's ties. What was unobserved stays so, and what was conditioned on is kept.
pub fn replicate(model: &Model, state: &State, seed: u32, index: usize, monitor: &Monitor) -> Result<Network> {
    let (design, draw) = (&model.design, &Predictions::new(model, state));
    let given = model.given_ties();
    let row = |sender: usize| {
        let mut random = stream(seed, Purpose::Simulation, 1 + index * design.actors + sender);
        move |receiver: usize, [ties]: [&mut [f64]; 1]| {
            draw.eta(sender, receiver, ties);
            let (mut course, mut seen) = (Course::new(draw), f64::NAN);
            for ((tie, modelled), y) in
                ties.iter_mut().zip(model.network.series(sender, receiver)).zip(given.series(sender, receiver))
            {
                // Eta holds the previous tie as it was observed; the course supplies the simulated one.
                let eta = *tie - course.lag_term(seen);
                *tie = if modelled.is_nan() { *y } else { course.mean_and_draw(eta, &mut random).1 };
                course.observe(*tie, eta);
                seen = if y.is_nan() { seen } else { *y };
            }
        }
    };
    let [ties] = Network::build(design.actors, design.times(), design.directed, monitor, row)?;
    Ok(ties)
}
