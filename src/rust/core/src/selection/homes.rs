//! How much better a wide model's clusters explain the ties than one cluster would.
//!
//! Only the law of what the clusters see differs between the two. So the ratio of their likelihoods is the
//! posterior mean of the ratio of those laws, which is taken actor by actor.

use crate::clusters::mixture::{Clusters, PathStatistics};
use crate::clusters::switching::Switching;
use crate::clusters::traveller::Traveller;
use crate::model::design::Design;
use crate::model::state::State;
use crate::numeric::normalise_logs;

/// Makes each actor's `densities` with one label throughout into those with labels that may change. The labels that
/// it has stand for all others that change, and its δ² is fitted to either. The odds of its changes count for
/// at most n: beyond that they rest on moves too small for the ties to see, and differ from run to run.
fn allow_changes(design: &Design, state: &State, law: &Switching, densities: &mut [f64]) {
    let (clusters, settled, staying) = (&state.clusters, state.statistics(design), vec![0; design.times()]);
    let density = clusters.path_density(&settled);
    for (actor, total) in densities.iter_mut().enumerate() {
        let labels = clusters.history(actor);
        *total += law.log_chance(&staying);
        if labels.iter().any(|label| *label != labels[0]) {
            let mut traveller = Traveller::new(&state.positions, actor, state.path_law(design, actor), &design.time);
            let mut moves = |labels| traveller.offset(clusters, labels).best_moves(clusters.step_variance(actor));
            let odds = law.log_chance(&labels) + moves(&labels) - law.log_chance(&staying) - moves(&staying);
            let own = density(actor, labels[0]) - (clusters.count() as f64).ln() + law.log_chance(&staying);
            *total = normalise_logs(&mut [*total, own + odds.min((design.actors as f64).ln())]);
        }
    }
}

/// The log-likelihood of the draws' clusters, less that of the one cluster that best fits each draw.
pub fn gain_over_one_cluster(design: &Design, draws: &[&State]) -> f64 {
    let ratios = |state: &&State| {
        let switching = state.switching(design);
        let statistics = match design.speeds().filter(|_| switching.is_some()) {
            Some(block) => PathStatistics::of_homes(&state.positions, Some(state.numbers(block))),
            None => state.statistics(design),
        };
        let one = Clusters::fitted_to(&statistics, &state.positions).log_densities(&statistics);
        let mut own = state.clusters.log_densities(&statistics);
        switching.inspect(|law| allow_changes(design, state, law, &mut own));
        one.into_iter().zip(own).map(|(one, own)| one - own).collect::<Vec<_>>()
    };
    let ratios: Vec<_> = draws.iter().map(ratios).collect();
    let log_mean = |actor: usize| {
        normalise_logs(&mut ratios.iter().map(|own| own[actor]).collect::<Vec<_>>()) - (draws.len() as f64).ln()
    };
    -(0..design.actors).map(log_mean).sum::<f64>()
}
