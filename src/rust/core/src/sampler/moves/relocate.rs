//! Metropolis jumps of the whole paths of an actor or a group, which pass between modes.
//!
//! Each proposal is its own reverse, or as likely as its reverse, and commutes with turning and
//! stretching the whole configuration.

use super::jumps::{Jumps, Outcomes, Way};
use crate::model::state::State;
use crate::model::unconstrained;
use crate::monitor::Result;
use crate::numeric::line::{add_scaled, dot};
use crate::numeric::random::{Random, Variates};
use crate::numeric::square;
use crate::sampler::ledger::acceptance;
use crate::sampler::sweeper::{Effort, Move, Sweeper, Window};
use crate::space::paths::Paths;
use serde::{Deserialize, Serialize};

/// The most effort that a sweep spends on jumps, in rows per actor; a gradient costs about a tenth.
const EFFORT: f64 = 0.1;
const HARD_EFFORT: f64 = 1.0;

/// x ↦ centre + stretch × (x - centre, mirrored along the unit `normal`) + shift.
struct Proposal {
    centre: Vec<f64>,
    normal: Vec<f64>,
    stretch: f64,
    shift: Vec<f64>,
}

fn centre_of(positions: &Paths, actors: &[usize]) -> Vec<f64> {
    let (mut centre, share) = (vec![0.0; positions.dimensions], 1.0 / (actors.len() * positions.times) as f64);
    for actor in actors {
        positions.path(*actor).zip((0..positions.dimensions).cycle()).for_each(|(x, axis)| centre[axis] += share * x);
    }
    centre
}

impl Proposal {
    fn draw(state: &State, group: &[usize], way: Way, random: &mut Random) -> Self {
        let (positions, d) = (&state.positions, state.positions.dimensions);
        let first = random.index(positions.actors - group.len());
        let second = random.other_index(positions.actors - group.len(), first);
        let outsider = |rank| {
            centre_of(positions, &[group.iter().fold(rank, |actor, member| actor + usize::from(*member <= actor))])
        };
        let (mut centre, other) = match way {
            Way::Shift => (centre_of(positions, group), vec![0.0; d]),
            Way::Flip => (centre_of(positions, group), outsider(first)),
            Way::Fold | Way::Swap => (outsider(first), outsider(second)),
        };
        let between: Vec<f64> = other.iter().zip(&centre).map(|(a, b)| a - b).collect();
        let mut normal: Vec<f64> = (0..d).map(|_| random.normal()).collect();
        let (mut shift, mut stretch) = (vec![0.0; d], 1.0);
        match way {
            Way::Shift => {
                let sd = state.clusters.variances[state.clusters.labels[group[0]]].sqrt() * (0.25 + random.uniform());
                add_scaled(&mut shift, sd, &normal);
                normal.fill(0.0);
                stretch = (random.uniform() * random.normal()).exp();
            }
            Way::Flip | Way::Fold if d > 1 => {
                let overlap = dot(&normal, &between) / dot(&between, &between).max(f64::MIN_POSITIVE);
                add_scaled(&mut normal, -overlap, &between);
            }
            Way::Flip | Way::Fold => {}
            Way::Swap => {
                add_scaled(&mut centre, 0.5, &between);
                normal = between;
            }
        }
        let length = dot(&normal, &normal).sqrt().max(f64::MIN_POSITIVE);
        normal.iter_mut().for_each(|x| *x /= length);
        Self { centre, normal, stretch, shift }
    }

    /// Moves one member. Its mean position is stretched about the centre, and its steps keep their lengths.
    fn apply(&self, state: &mut State, actor: usize) {
        let (positions, d) = (&mut state.positions, self.centre.len());
        let home = centre_of(positions, &[actor]);
        for time in 0..positions.times {
            let height: f64 = (0..d).map(|a| self.normal[a] * (positions[[actor, time, a]] - self.centre[a])).sum();
            for a in 0..d {
                positions[[actor, time, a]] +=
                    self.shift[a] + (self.stretch - 1.0) * (home[a] - self.centre[a]) - 2.0 * height * self.normal[a];
            }
        }
        state.radii[actor] *= self.stretch;
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Relocate {
    jumps: Jumps,
    /// In rows per sweep.
    effort: f64,
    outcomes: Outcomes,
}

impl Move for Relocate {
    const NAME: &str = "relocate";

    fn new(sweeper: &mut Sweeper, effort: Effort) -> Result<Option<Self>> {
        if sweeper.design.is_wide() {
            return Ok(None);
        }
        let effort = if effort == Effort::Usual { EFFORT } else { HARD_EFFORT } * sweeper.design.actors as f64;
        Ok(Some(Self { jumps: Jumps::new(sweeper.design, sweeper.state, effort), effort, outcomes: Outcomes::new() }))
    }

    fn adapt(&mut self, _sweeper: &mut Sweeper, window: Window) -> Result<()> {
        if !window.is_last {
            self.jumps.learn(&std::mem::take(&mut self.outcomes), self.effort);
        }
        Ok(())
    }

    fn step(&mut self, sweeper: &mut Sweeper) -> Result<()> {
        let tries = self.jumps.draw(sweeper.random);
        if !tries.is_empty() {
            sweeper.evaluator.hold(sweeper.state);
        }
        for (index, group, way) in tries {
            sweeper.posterior.monitor.check()?;
            let proposal = Proposal::draw(sweeper.state, group, way, sweeper.random);
            let saved: Vec<f64> = group
                .iter()
                .flat_map(|actor| sweeper.state.positions.path(*actor).chain([sweeper.state.radii[*actor]]))
                .collect();
            let (prior, change) = (own_log_prior(sweeper, group), move_group(sweeper, group, &proposal));
            let jacobian = (sweeper.design.dimensions * (group.len() - 1)) as f64 * proposal.stretch.ln();
            let log_ratio = change + own_log_prior(sweeper, group) - prior + jacobian;
            self.outcomes.extend(sweeper.is_learning().then(|| (index, acceptance(log_ratio))));
            if sweeper.accepts(log_ratio) {
                *sweeper.log_likelihood += change;
                continue;
            }
            for (actor, saved) in group.iter().zip(saved.chunks_exact(saved.len() / group.len())) {
                let State { positions, radii, .. } = &mut *sweeper.state;
                positions.path_mut(*actor).chain([&mut radii[*actor]]).zip(saved).for_each(|(x, old)| *x = *old);
                sweeper.evaluator.hold_actor(sweeper.state, *actor);
            }
        }
        Ok(())
    }
}

/// Returns the change in the log-likelihood: member by member, or from one whole pass if that is cheaper.
fn move_group(sweeper: &mut Sweeper, group: &[usize], proposal: &Proposal) -> f64 {
    if 8 * group.len() > sweeper.design.actors {
        group.iter().for_each(|actor| proposal.apply(sweeper.state, *actor));
        return sweeper.evaluator.value(sweeper.state) - *sweeper.log_likelihood;
    }
    let changes = group.iter().map(|actor| {
        let before = sweeper.evaluator.actor_value(sweeper.state, *actor);
        proposal.apply(sweeper.state, *actor);
        sweeper.evaluator.actor_value(sweeper.state, *actor) - before
    });
    changes.sum()
}

/// The terms of the log prior that a relocation changes.
fn own_log_prior(sweeper: &Sweeper, group: &[usize]) -> f64 {
    let (state, clusters, prior) = (&*sweeper.state, &sweeper.state.clusters, sweeper.posterior.prior);
    let place = |actor: &usize| {
        let g = clusters.labels[*actor];
        state.positions.path(*actor).zip(clusters.mean(g)).map(|(x, mean)| square(x - mean)).sum::<f64>()
            / clusters.variances[g]
    };
    unconstrained::log_radii_prior(prior, state) + prior.cluster_terms(state)
        - 0.5 * group.iter().map(place).sum::<f64>()
}
