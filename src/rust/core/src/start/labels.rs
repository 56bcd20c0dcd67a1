//! A chain's first state: an optimum, jittered, with clusters fitted to its paths.

use crate::clusters::mixture::{Clusters, PathStatistics};
use crate::dynamics::reverting::Reverting;
use crate::model::design::Design;
use crate::model::prior::Prior;
use crate::model::state::State;
use crate::numeric::random::{Random, Variates};
use crate::numeric::square;
use crate::space::paths::Paths;

/// Clusterings tried, and Gibbs scans for each. A single try often joins two clusters and splits a third.
const TRIES: usize = 12;
const SCANS: usize = 10;
/// In units of s. It parts the actors that an optimum leaves in one spot.
const JITTER: f64 = 0.01;

/// δ² of a wide model, in units of the configuration's squared size.
const STARTING_SPEED: f64 = 0.003;

/// `optimum` is in the paper's units, and `spread` is s². If it has `count` clusters, its labels are kept.
pub fn chain_start(
    design: &Design,
    prior: &Prior,
    optimum: &State,
    spread: f64,
    count: usize,
    random: &mut Random,
) -> State {
    let mut state = optimum.clone();
    for actor in 0..design.actors {
        let shift: Vec<f64> = (0..design.dimensions).map(|_| JITTER * spread.sqrt() * random.normal()).collect();
        state.positions.path_mut(actor).zip(shift.iter().cycle()).for_each(|(x, shift)| *x += shift);
    }
    if design.is_wide() {
        // The paths are at rest, and so say nothing of speeds. They are set moving as their laws would have it.
        let speed = STARTING_SPEED * state.positions.spread().max(f64::MIN_POSITIVE.sqrt());
        design.speeds().inspect(|block| state.numbers_mut(block).fill(speed));
        let paths = Reverting { variance: speed, ..state.path_law(design, 0) };
        let drifts: Vec<_> = design.drifts().map(|(block, _)| state.drift_law(block)).collect();
        let mut wander = |series: &mut Paths, axis: usize, law: Reverting| {
            for actor in 0..design.actors {
                let own = law.draw(&design.time, 0.0, random).into_iter().enumerate();
                own.for_each(|(t, x)| series[[actor, t, axis]] += x);
            }
        };
        (0..design.dimensions).for_each(|axis| wander(&mut state.positions, axis, paths));
        if state.drifts.values().all(|drift| drift == 0.0) {
            drifts.into_iter().enumerate().for_each(|(axis, law)| wander(&mut state.drifts, axis, law));
        }
    }
    let statistics = state.statistics(design);
    if optimum.clusters.count() == count {
        state.clusters.draw_parameters(&statistics, &prior.clusters, 1.0, random);
    } else {
        state.clusters = best_clustering(
            clusterings(design, &state, &statistics, prior, spread, count, random).into_iter(),
            &statistics,
        );
    }
    // An optimum's paths are smoother than a draw's, and a small δ² is slow to grow.
    state
        .clusters
        .step_variances
        .iter_mut()
        .for_each(|variance| *variance = variance.max(if design.is_wide() { 0.0 } else { 0.002 * spread }));
    state
}

pub fn best_clustering(tries: impl Iterator<Item = Clusters>, statistics: &PathStatistics) -> Clusters {
    let tries = tries.map(|own| (own.responsibilities(statistics).log_density, own));
    tries.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a try").1
}

/// Fits `count` clusters to the paths several times over. `spread` is their mean squared centred coordinate.
pub fn clusterings(
    design: &Design,
    state: &State,
    statistics: &PathStatistics,
    prior: &Prior,
    spread: f64,
    count: usize,
    random: &mut Random,
) -> Vec<Clusters> {
    let one = |_| {
        let mut clusters =
            Clusters::alike(count, &state.positions, spread / count as f64, 0.01 * spread).in_form(design.form, 1);
        clusters.means = scattered_means(statistics, count, random);
        for _ in 0..SCANS {
            clusters.draw_labels(statistics, random);
            clusters.draw_parameters(statistics, &prior.clusters, state.scale(), random);
        }
        clusters.in_form(design.form, design.label_times())
    };
    (0..TRIES).map(one).collect()
}

/// Actors' first positions, by greedy k-means++: each is the best of a few that are drawn in proportion to their
/// squared distances from those before.
pub fn scattered_means(statistics: &PathStatistics, count: usize, random: &mut Random) -> Vec<f64> {
    let mut weights = vec![f64::MAX.sqrt(); statistics.steps.len()];
    let mut means = Vec::new();
    for _ in 0..count {
        let candidates = (0..1 + count / 3).map(|_| {
            let mean = statistics.first(random.category(weights.iter().copied()));
            let squares = |actor| statistics.first(actor).iter().zip(mean).map(|(x, mu)| square(x - mu)).sum();
            (mean, weights.iter().enumerate().map(|(actor, weight)| weight.min(squares(actor))).collect::<Vec<_>>())
        });
        let best =
            candidates.min_by(|a, b| a.1.iter().sum::<f64>().total_cmp(&b.1.iter().sum())).expect("there is one");
        weights = best.1;
        means.extend(best.0);
    }
    means
}
