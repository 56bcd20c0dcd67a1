//! Non-centred updates of a wide model's labels and clusters' δ². The paths and the actors' own δ² are
//! carried along, by holding the coordinates that they have in the Hamiltonian move.

use crate::clusters::mixture::Clusters;
use crate::model::state::State;
use crate::monitor::Result;
use crate::numeric::line::{LANES, Line};
use crate::numeric::random::Variates;
use crate::sampler::sweeper::{Effort, Move, Sweeper};
use crate::sampler::wide::modes::Modes;
use crate::space::paths::Paths;
use serde::{Deserialize, Serialize};

/// Steps in some cluster's log δ² per sweep. Their widths lie between these, evenly in the logarithm.
const STEPS: usize = 4;
const WIDTHS: [f64; 2] = [0.15, 2.0];

#[derive(Clone, Serialize, Deserialize)]
pub struct WideNonCentred;

/// The state under other `clusters`, and by how much that raises each actor's log prior: of its place, and of all.
fn carry(sweeper: &Sweeper, information: &Paths, clusters: Clusters) -> (State, Vec<[Line; 2]>) {
    let (design, old) = (sweeper.design, &*sweeper.state);
    let mut state = State { clusters, ..old.clone() };
    if let Some(block) = design.speeds() {
        for actor in 0..design.actors {
            state.numbers_mut(block)[actor] *= state.clusters.step_variance(actor) / old.clusters.step_variance(actor);
        }
    }
    let (mut before, mut after) = (Modes::new(design, information, old), Modes::new(design, information, &state));
    let point = before.read(old);
    after.write(&point, &mut state);
    state.drifts.clone_from(&old.drifts);
    let gains = after.log_densities(&point).into_iter().zip(before.log_densities(&point));
    (state, gains.map(|(new, old)| [new[0] - old[0], new[1] - old[1]]).collect())
}

impl Move for WideNonCentred {
    const NAME: &str = "wide_noncentred";

    fn new(sweeper: &mut Sweeper, _effort: Effort) -> Result<Option<Self>> {
        let applies = sweeper.learnt.information.is_some() && sweeper.design.times() > 1;
        Ok((applies && sweeper.state.clusters.count() > 1).then_some(Self))
    }

    /// It follows the Hamiltonian move, which leaves the state in the units of its information.
    fn step(&mut self, sweeper: &mut Sweeper) -> Result<()> {
        let information = sweeper.learnt.information.clone().expect("`new` found it");
        (0..STEPS).for_each(|_| move_step_variance(sweeper, &information));
        move_labels(sweeper, &information)
    }
}

fn move_step_variance(sweeper: &mut Sweeper, information: &Paths) {
    let (prior, mut clusters) = (sweeper.posterior.prior, sweeper.state.clusters.clone());
    let width = WIDTHS[0] * (WIDTHS[1] / WIDTHS[0]).powf(sweeper.random.uniform());
    let (g, change) = (sweeper.random.index(clusters.count()), width * sweeper.random.normal());
    clusters.step_variances[g] *= change.exp();
    let (state, gains) = carry(sweeper, information, clusters);
    let priors = prior.cluster_terms(&state) - prior.cluster_terms(sweeper.state) + change;
    let (log_likelihood, paths) =
        (sweeper.evaluator.value(&state), gains.iter().map(|gain| gain[1].sum()).sum::<f64>());
    if sweeper.accepts(log_likelihood - *sweeper.log_likelihood + paths + priors) {
        (*sweeper.state, *sweeper.log_likelihood) = (state, log_likelihood);
    }
}

/// Offers each actor another label. Its place decides first, which spares the hopeless a pass over their ties.
fn move_labels(sweeper: &mut Sweeper, information: &Paths) -> Result<()> {
    let (mut clusters, count) = (sweeper.state.clusters.clone(), sweeper.state.clusters.count());
    clusters.labels.iter_mut().for_each(|label| *label = sweeper.random.other_index(count, *label));
    let (mut carried, gains) = carry(sweeper, information, clusters);
    sweeper.evaluator.hold(sweeper.state);
    for actor in 0..sweeper.design.actors {
        let [place, all] = gains[actor / LANES].map(|gain| gain[actor]);
        if !sweeper.random.accepts(place) {
            continue;
        }
        sweeper.posterior.monitor.check()?;
        let before = sweeper.evaluator.actor_value(sweeper.state, actor);
        sweeper.state.positions.swap_path(&mut carried.positions, actor);
        let change = sweeper.evaluator.actor_value(sweeper.state, actor) - before;
        if sweeper.accepts(change + all - place) {
            sweeper.state.clusters.labels[actor] = carried.clusters.labels[actor];
            sweeper
                .design
                .speeds()
                .inspect(|block| sweeper.state.numbers_mut(block)[actor] = carried.numbers(block)[actor]);
            *sweeper.log_likelihood += change;
        } else {
            sweeper.state.positions.swap_path(&mut carried.positions, actor);
            sweeper.evaluator.hold_actor(sweeper.state, actor);
        }
    }
    Ok(())
}
