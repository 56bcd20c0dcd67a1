//! How much better a wide model's clusters explain the ties than one cluster would.
//!
//! Only the law of what the clusters see differs between the two. So the ratio of their likelihoods is the
//! posterior mean of the ratio of those laws, which is taken actor by actor.

use crate::clusters::mixture::{Clusters, PathStatistics};
use crate::model::design::Design;
use crate::model::state::State;
use crate::numeric::normalise_logs;

/// The log-likelihood of the draws' clusters, less that of the one cluster that best fits each draw.
pub fn gain_over_one_cluster(design: &Design, draws: &[&State]) -> f64 {
    let ratios = |state: &&State| {
        let statistics: PathStatistics = state.statistics(design);
        let one = Clusters::fitted_to(&statistics, &state.positions).log_densities(&statistics);
        one.into_iter().zip(state.clusters.log_densities(&statistics)).map(|(one, own)| one - own).collect::<Vec<_>>()
    };
    let ratios: Vec<_> = draws.iter().map(ratios).collect();
    let log_mean = |actor: usize| {
        normalise_logs(&mut ratios.iter().map(|own| own[actor]).collect::<Vec<_>>()) - (draws.len() as f64).ln()
    };
    -(0..design.actors).map(log_mean).sum::<f64>()
}
