//! Alignment, relabelling, storage and diagnostics.

use crate::cases::{Case, assert_close, random};
use dlspc_core::clusters::mixture::Clusters;
use dlspc_core::clusters::relabel::relabel;
use dlspc_core::family::Kind;
use dlspc_core::numeric::random::Variates;
use dlspc_core::posterior::diagnostics::Diagnoser;
use dlspc_core::sampler::record::{Record, Recorder};
use dlspc_core::sampler::watch;
use dlspc_core::space::motion::Reference;
use dlspc_core::space::paths::Paths;
use std::collections::HashSet;

#[test]
fn procrustes_undoes_any_rigid_motion() {
    for dimensions in 1..=4 {
        let case = Case { dimensions, actors: 20, ..Case::of(Kind::Gaussian) };
        let ((_, original), (_, other)) = (case.draw(1), case.draw(2));
        let mut state = original.clone();
        state.apply(&Reference::new(&other.positions, |_| 1.0).procrustes(&state.positions, Default::default()));
        assert!((state.positions[[0, 0, 0]] - original.positions[[0, 0, 0]]).abs() > 1e-4);
        state.apply(&Reference::new(&original.positions, |_| 1.0).procrustes(&state.positions, Default::default()));
        let found = state.positions.values().chain(state.clusters.means.clone());
        found
            .zip(original.positions.values().chain(original.clusters.means.clone()))
            .for_each(|(a, b)| assert_close(a, b, 1e-12, dimensions));
    }
}

#[test]
fn relabelling_is_greedy_and_breaks_ties_as_the_paper_does() {
    let relabelled = |labels: &[usize], target: &[usize]| {
        let mut clusters = Clusters::alike(3, &Paths::zeros(labels.len(), 1, 1), 1.0, 1.0);
        (clusters.labels, clusters.variances) = (labels.to_vec(), vec![10.0, 11.0, 12.0]);
        relabel(&mut clusters, target);
        (clusters.labels, clusters.variances)
    };
    assert_eq!(relabelled(&[2, 2, 0, 1], &[0, 0, 1, 2]), (vec![0, 0, 1, 2], vec![12.0, 10.0, 11.0]));
    // The best assignment would match four actors; the greedy one takes the three first.
    assert_eq!(relabelled(&[0, 0, 0, 0, 0, 1, 1], &[0, 0, 0, 1, 1, 0, 0]).0, [0, 0, 0, 0, 0, 1, 1]);
    // Cluster 1 overlaps targets 0 and 2 alike, and takes the smaller.
    assert_eq!(relabelled(&[1, 1], &[2, 0]).0, [0, 0]);
}

#[test]
fn positions_are_thinned_evenly_and_the_mean_uses_them_all() {
    let case = Case::of(Kind::Gaussian);
    let ((model, reference), mut random) = (case.draw(1), random(1));
    let prior = Case::prior(&model.design);
    let (mut thin, mut whole) = (Record::default(), Record::default());
    let bytes = size_of_val(&reference.positions.lines[..]);
    for _ in 0..50 {
        let state = case.draw_truth(&model.design, &mut random);
        Recorder::new(&model, &prior, &reference.positions, 7 * bytes).add(&mut thin, &state, 0.0);
        Recorder::new(&model, &prior, &reference.positions, usize::MAX).add(&mut whole, &state, 0.0);
    }
    let stored: Vec<usize> = (0..50).filter(|k| !thin.draws[*k].state.positions.is_empty()).collect();
    assert_eq!(stored, [0, 8, 16, 24, 32, 40, 48]);
    let mean = whole.draws.iter().map(|draw| draw.state.positions[[2, 1, 1]]).sum::<f64>() / 50.0;
    assert_close(thin.mean_positions[[2, 1, 1]], mean, 1e-14, "mean");
}

#[test]
fn watched_distances_are_distinct() {
    for (actors, times) in [(2, 1), (3, 2), (12, 1), (7, 10), (15, 10), (60, 10)] {
        let triples = watch::distances(&Case { actors, times, ..Case::of(Kind::Gaussian) }.draw(1).0.design);
        assert_eq!(triples.iter().collect::<HashSet<_>>().len(), 200.min(actors * (actors - 1) / 2 * times));
        assert!(triples.iter().all(|[i, j, t]| j < i && *i < actors && *t < times));
    }
}

#[test]
fn diagnostics_match_an_autoregression_and_see_a_stray_chain() {
    let (mut random, diagnoser, mut level) = (random(1), Diagnoser::new(4, 10_000), 0.0);
    let mut values = vec![0.0; 40_000];
    values.fill_with(|| {
        level = 0.6 * level + 0.8 * random.normal();
        level
    });
    let mixing = diagnoser.diagnose(&values);
    assert_close(mixing.ess, 40_000.0 * (1.0 - 0.6) / (1.0 + 0.6), 800.0, "ess");
    assert!(mixing.rhat < 1.002);
    values[..10_000].iter_mut().for_each(|x| *x *= 2.0);
    assert!(diagnoser.diagnose(&values).rhat > 1.04);
    assert!(diagnoser.diagnose(&[1.0; 40_000]).ess.is_nan());
    let parted: Vec<f64> = (0..40_000).map(|k| f64::from(k < 10_000)).collect();
    assert!(diagnoser.diagnose(&parted).rhat.is_infinite());
}
