//! Offers each actor of a wide model another label, and carries along what its ties leave open: its speed, its
//! path at times when it is not seen and, as far as they are silent, its location.

use crate::clusters::switching::exchange;
use crate::model::state::State;
use crate::monitor::Result;
use crate::numeric::line::{LANES, Line};
use crate::numeric::random::Variates;
use crate::sampler::sweeper::{Effort, Move, Sweeper};
use crate::sampler::wide::chart::Chart;
use crate::sampler::wide::factor::Known;
use crate::space::paths::Paths;
use serde::{Deserialize, Serialize};

/// The prior decides first, by what of its log odds exceeds this. That spares the hopeless a pass over their ties.
const BENEFIT_OF_DOUBT: f64 = 3.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct WideNonCentred;

/// The state with every actor in another cluster, and by how much that raises each one's log prior.
fn carry(Sweeper { design, state: old, random, .. }: &mut Sweeper, information: &Paths) -> (State, Vec<Line>) {
    let (mut state, count) = (old.clone(), old.clusters.count());
    let (mut before, mut after) = (Chart::new(design, information), Chart::new(design, information));
    let mut point = before.read(old, random);
    before.write(&point, &mut state);
    for actor in 0..design.actors {
        let mut labels = state.clusters.history(actor);
        let two = [labels[0], random.other_index(count, labels[0])];
        exchange(&mut labels, two);
        state.clusters.set_history(actor, &labels);
    }
    if let Some(block) = design.speeds() {
        for actor in 0..design.actors {
            state.numbers_mut(block)[actor] *= state.clusters.step_variance(actor) / old.clusters.step_variance(actor);
        }
    }
    after.set_laws(&state);
    for (b, locations) in point.locations.blocks_mut().enumerate() {
        let ((from, old_spread), (to, new_spread)) = (before.location_prior(b), after.location_prior(b));
        let hold = Known::of(information.block(b), design.times()).location * (old_spread * new_spread).map(f64::sqrt);
        locations.iter_mut().zip(from.iter().zip(to)).for_each(|(z, (from, to))| *z += hold * (*from - *to));
    }
    after.write(&point, &mut state);
    (state, after.log_densities().into_iter().zip(before.log_densities()).map(|(new, old)| new - old).collect())
}

impl Move for WideNonCentred {
    const NAME: &str = "wide_noncentred";

    fn new(sweeper: &mut Sweeper, _effort: Effort) -> Result<Option<Self>> {
        Ok((sweeper.learnt.information.is_some() && sweeper.state.clusters.count() > 1).then_some(Self))
    }

    /// It follows the Hamiltonian move, which leaves the state in the units of its information.
    fn step(&mut self, sweeper: &mut Sweeper) -> Result<()> {
        let information = sweeper.learnt.information.clone().expect("`new` found it");
        let (mut carried, gains) = carry(sweeper, &information);
        sweeper.evaluator.hold(sweeper.state);
        for actor in 0..sweeper.design.actors {
            let gain = gains[actor / LANES][actor];
            let doubt = gain.clamp(-BENEFIT_OF_DOUBT, BENEFIT_OF_DOUBT);
            if !sweeper.random.accepts(gain - doubt) {
                continue;
            }
            sweeper.posterior.monitor.check()?;
            let before = sweeper.evaluator.actor_value(sweeper.state, actor);
            sweeper.state.positions.swap_path(&mut carried.positions, actor);
            let change = sweeper.evaluator.actor_value(sweeper.state, actor) - before;
            if sweeper.accepts(change + doubt) {
                sweeper.state.clusters.set_history(actor, &carried.clusters.history(actor));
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
}
