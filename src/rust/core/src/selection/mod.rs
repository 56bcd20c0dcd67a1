//! Choosing the number of clusters: the paper's IBIC, its marginal form, and DIC.

mod laplace;
mod mixture;

use crate::clusters::mixture::PathStatistics;
use crate::likelihood::pairs::Predictions;
use crate::model::assembly::Model;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};

/// On the scale of a deviance: smaller is better.
#[derive(Debug)]
pub struct Criteria {
    /// IBIC's part for the ties, and its part for the positions in the two forms.
    pub ties: f64,
    pub positions_marginal: f64,
    pub positions_plugin: f64,
    pub dic: f64,
}

/// `mean` holds the posterior means, and `mean_log_likelihood` is the mean over draws.
pub fn criteria(model: &Model, mean: &State, mean_log_likelihood: f64, monitor: &Monitor) -> Result<Criteria> {
    let design = &model.design;
    let (log_likelihood, approximations) = laplace::approximate(&Predictions::new(model, mean), monitor)?;
    let statistics = PathStatistics::of(&mean.positions, &design.time);
    let cluster_parameters = mean.clusters.count() * (design.dimensions + design.times().min(2));
    let penalty = cluster_parameters as f64 * ((design.actors * design.times() * design.dimensions) as f64).ln();
    Ok(Criteria {
        ties: -2.0 * log_likelihood + design.free_parameters() as f64 * model.ties.all.count.ln(),
        positions_marginal: -2.0 * mixture::best_fit(&approximations, mean, &statistics, monitor)? + penalty,
        positions_plugin: -2.0 * mean.clusters.responsibilities(&statistics).log_density + penalty,
        dic: 2.0 * log_likelihood - 4.0 * mean_log_likelihood,
    })
}
