//! One posterior draw, carried over a forecast's horizon.

use crate::clusters::mixture::Clusters;
use crate::clusters::switching::Switching;
use crate::dynamics::reverting::Reverting;
use crate::likelihood::pairs::{Predictions, drift_sums};
use crate::numeric::random::Random;
use crate::numeric::{log_normal, mean, square};
use crate::parameters::distribution::Distribution;
use crate::space::distance::Reach;
use crate::space::paths::Paths;

pub struct Future<'a> {
    pub draw: &'a Predictions<'a>,
    pub levels: Vec<f64>,
    /// For the paper's estimator: each actor's log weight.
    pub log_weights: Vec<f64>,
}

/// What a draw's actors go on to do.
pub struct Actors {
    pub positions: Paths,
    /// By actor, then time.
    pub reaches: Vec<Reach>,
}

impl<'a> Future<'a> {
    /// `gaps` lead to each time of the horizon. For the paper's estimator all actors are `held_at` their last
    /// place in these paths, and nothing else moves either.
    pub fn new(
        draw: &'a Predictions<'a>,
        gaps: &[f64],
        held_at: Option<&Paths>,
        random: &mut Random,
    ) -> (Self, Actors) {
        let (design, state) = (&draw.model.design, draw.state);
        let (n, d, last, origin) =
            (design.actors, design.dimensions, design.times() - 1, held_at.unwrap_or(&state.positions));
        // With one time nothing is known of steps, and actors stay where they are.
        let mut go_on = |law: Reverting, past: &[f64]| {
            let (home, mut value) = (mean(past.iter().copied()), past[last]);
            let step = |gap: &f64| {
                if last > 0 && held_at.is_none() {
                    value = law.draw_step(value, home, *gap, random);
                }
                value
            };
            gaps.iter().map(step).collect::<Vec<_>>()
        };
        let mut carry = |paths: &Paths, law: &dyn Fn(usize, usize) -> Reverting| {
            let mut later = Paths::zeros(n, gaps.len(), paths.dimensions);
            for (actor, axis) in (0..n).flat_map(|actor| (0..paths.dimensions).map(move |axis| (actor, axis))) {
                let values = go_on(law(actor, axis), &paths.series(actor, axis));
                values.into_iter().enumerate().for_each(|(t, x)| later[[actor, t, axis]] = x);
            }
            later
        };
        let mut settled = origin.clone();
        state.clusters.add_jumps(-1.0, &mut settled);
        let mut positions = carry(&settled, &|actor, _| state.path_law(design, actor));
        let laws: Vec<_> = design.drifts().map(|(block, _)| state.drift_law(block)).collect();
        let drifts = drift_sums(design, &carry(&state.drifts, &|_, axis| laws[axis]));
        let mut levels = vec![0.0; gaps.len()];
        for block in design.blocks().iter().filter(|block| block.prior == Distribution::Walk) {
            let walk = Reverting { persistence: 1.0, variance: state.variance_of(block) };
            levels.iter_mut().zip(go_on(walk, state.numbers(block))).for_each(|(sum, level)| *sum += level);
        }
        if let Some(block) = design.switching() {
            let persistence = if held_at.is_none() { state.numbers(block)[0] } else { 1.0 };
            later_labels(&state.clusters, persistence, gaps, random, &mut positions);
        }
        let log_weight = |actor: usize| {
            let squares =
                (0..d).map(|axis| square(origin[[actor, last, axis]] - state.positions[[actor, last, axis]])).sum();
            if last > 0 { log_normal(squares, d as f64, state.path_law(design, actor).variance) } else { 0.0 }
        };
        let reach = |place: usize| {
            let (reach, [sent, received]) =
                (draw.reaches[place / gaps.len()], drifts.get(place).copied().unwrap_or_default());
            Reach { base_out: reach.base_out + sent, base_in: reach.base_in + received, ..reach }
        };
        let actors = Actors { positions, reaches: (0..n * gaps.len()).map(reach).collect() };
        (Self { draw, levels, log_weights: (0..n).map(log_weight).collect() }, actors)
    }
}

/// Draws the labels over the horizon, and takes the settled `positions` to their clusters.
fn later_labels(clusters: &Clusters, persistence: f64, gaps: &[f64], random: &mut Random, positions: &mut Paths) {
    let law = Switching::new(persistence, clusters.count(), gaps);
    for actor in 0..clusters.actors {
        let history = clusters.history(actor);
        let mut labels = vec![history[history.len() - 1]; 1 + gaps.len()];
        law.redraw(&mut labels, 1..1 + gaps.len(), random);
        let jumps = labels[1..].iter().flat_map(|own| clusters.mean(*own).iter().zip(clusters.mean(history[0])));
        positions.path_mut(actor).zip(jumps).for_each(|(x, (to, from))| *x += to - from);
    }
}
