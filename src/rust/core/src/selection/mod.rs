//! Choosing the number of clusters: the paper's IBIC, its marginal form, and DIC.

mod evidence;
mod homes;
mod laplace;
mod mixture;

use crate::likelihood::pairs::Predictions;
use crate::model::assembly::Model;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};
use crate::numeric::line::dot;
use crate::parameters::distribution::Distribution;
use nalgebra::DVector;

/// On the scale of a deviance: smaller is better.
#[derive(Debug)]
pub struct Criteria {
    /// IBIC's part for the ties, and its part for the positions in the two forms.
    pub ties: f64,
    pub positions_marginal: f64,
    pub positions_plugin: f64,
    pub dic: f64,
}

/// `mean` holds the posterior means, and `mean_log_likelihood` is the mean over draws. Only a wide model needs `draws`.
pub fn criteria(
    model: &Model,
    mean: &State,
    draws: &[&State],
    mean_log_likelihood: f64,
    monitor: &Monitor,
) -> Result<Criteria> {
    let (design, predictions, statistics) =
        (&model.design, Predictions::new(model, mean), mean.statistics(&model.design));
    let speeds = if design.times() > 1 { mean.clusters.step_variances.len() } else { 0 };
    let cluster_parameters = mean.clusters.count() * (design.dimensions + 1) + speeds;
    // Communities are a mixture of the homes alone.
    let observations = design.actors * if design.form.communities { 1 } else { design.times() * design.dimensions };
    let penalty = cluster_parameters as f64 * (observations as f64).ln();
    let fixed = design.free_parameters() as f64 * model.ties.all.count.ln();
    let (log_likelihood, effects) = effects_cost(&predictions, monitor)?;
    let dic = 2.0 * log_likelihood - 4.0 * mean_log_likelihood;
    let (ties, positions) = if design.is_wide() {
        (dic, homes::gain_over_one_cluster(design, draws))
    } else {
        let approximations = laplace::approximate(&predictions, monitor)?;
        (effects - 2.0 * log_likelihood, mixture::best_fit(&approximations, mean, &statistics, monitor)?)
    };
    Ok(Criteria {
        ties: ties + fixed,
        positions_marginal: -2.0 * positions + penalty,
        positions_plugin: -2.0 * mean.clusters.responsibilities(&statistics).log_density + penalty,
        dic,
    })
}

/// The log-likelihood, and what it costs a deviance to integrate out the random effects and the levels, by
/// Laplace's method in each coordinate.
fn effects_cost(predictions: &Predictions, monitor: &Monitor) -> Result<(f64, f64)> {
    let (design, state) = (&predictions.model.design, predictions.state);
    let mut information = vec![[0.0; 2]; design.actors];
    let log_likelihood = predictions.each_pair(monitor, |pair| {
        for (way, tie) in pair.ties.iter().enumerate() {
            (0..2).for_each(|side| {
                information[pair.actors[side]][usize::from(side != way)] += tie.information.iter().sum::<f64>()
            });
        }
    })?;
    // Memory changes the information on a time mode by this factor.
    let coupling = predictions.coupling();
    let factor = |k: usize| {
        let mode = DVector::from_column_slice(design.time.mode(k));
        coupling.as_ref().map_or(1.0, |coupling| mode.dot(&(coupling * &mode)))
    };
    let cost =
        |value: f64, variance: f64, information: f64| value * value / variance + (variance * information).ln_1p();
    let (mut total, constant) = (0.0, factor(0));
    for (block, acts) in design.effects() {
        let own = state.numbers(block).iter().zip(&information);
        total +=
            own.map(|(value, both)| cost(*value, state.variance_of(block), constant * dot(both, &acts))).sum::<f64>();
    }
    let by_time = information.iter().map(|both| both[0]).sum::<f64>() / design.times() as f64;
    for block in design.blocks().iter().filter(|block| block.prior == Distribution::Walk) {
        let variance = |k: usize| state.variance_of(block) / design.time.stiffness[k];
        total += (1..design.times())
            .map(|k| cost(dot(design.time.mode(k), state.numbers(block)), variance(k), factor(k) * by_time))
            .sum::<f64>();
    }
    Ok((log_likelihood, total))
}
