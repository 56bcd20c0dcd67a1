//! Which relocations to try, and how often: any actor or tight group, in several ways, as they succeed.

use crate::model::design::Design;
use crate::model::state::State;
use crate::numeric::mean;
use crate::numeric::random::{Random, Variates};
use serde::{Deserialize, Serialize};

/// Jumps that succeed less often than this add next to nothing. It is also the first guess for each.
const RARE: f64 = 0.003;
/// Tries that the first guess counts for.
const GUESSED_TRIES: f64 = 0.5;
/// The effort is spent in full once jumps succeed this often on average.
const WORTHWHILE: f64 = 0.03;
/// What a try costs beyond its ties, in rows of a small network.
const OVERHEAD: f64 = 1.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Way {
    /// A random shift, with a common change in the radii and in the group's size.
    Shift,
    /// A mirror through the group's centre and an outside actor.
    Flip,
    /// A mirror through two outside actors.
    Fold,
    /// A mirror midway between two outside actors.
    Swap,
}

#[derive(Clone, Serialize, Deserialize)]
struct Jump {
    group: usize,
    way: Way,
    /// In single actors' rows.
    cost: f64,
    tries: f64,
    successes: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Jumps {
    /// Every actor alone, then the groups of an average-linkage tree, each in order.
    groups: Vec<Vec<usize>>,
    jumps: Vec<Jump>,
    /// Running sums of the expected tries per sweep.
    rates: Vec<f64>,
}

/// The tries of one window: a jump's index and its acceptance probability.
pub type Outcomes = Vec<(usize, f64)>;

impl Jumps {
    /// Actors are grouped by how much their distance lowers eta in `state`. `effort` is in rows per sweep.
    pub fn new(design: &Design, state: &State, effort: f64) -> Self {
        let n = design.actors;
        let fall = |i: usize, j: usize| {
            let distance = mean((0..design.times()).map(|time| state.positions.distance(i, j, time)));
            (distance * (1.0 / state.radii[i] + 1.0 / state.radii[j])).min(f64::MAX.sqrt())
        };
        let mut falls: Vec<f64> = (0..n).flat_map(|i| (i + 1..n).map(move |j| fall(i, j))).collect();
        let mut groups: Vec<Vec<usize>> = (0..n).map(|actor| vec![actor]).collect();
        for step in kodama::linkage(&mut falls, n, kodama::Method::Average).steps() {
            let mut joined = [&groups[step.cluster1][..], &groups[step.cluster2]].concat();
            joined.sort_unstable();
            groups.push(joined);
        }
        groups.retain(|group| 2 * group.len() <= n && group.len() + 2 <= n);
        let mut jumps = Vec::new();
        for (group, members) in groups.iter().enumerate() {
            let cost = (members.len() as f64).min(0.25 * n as f64) + OVERHEAD;
            let ways = [Way::Shift, Way::Fold, Way::Swap, Way::Flip].into_iter().take(2 + members.len().min(2));
            jumps.extend(ways.map(|way| Jump {
                group,
                way,
                cost,
                tries: GUESSED_TRIES,
                successes: GUESSED_TRIES * RARE,
            }));
        }
        let mut all = Self { groups, jumps, rates: Vec::new() };
        all.share_out(effort);
        all
    }

    /// Learns from a window. A jump's share of the effort is the root of its success per cost, so that the
    /// rare ones, which pass between modes, are still tried.
    pub fn learn(&mut self, outcomes: &Outcomes, effort: f64) {
        for (index, success) in outcomes {
            self.jumps[*index].tries += 1.0;
            self.jumps[*index].successes += success;
        }
        let usual = mean(outcomes.iter().map(|(_, success)| *success));
        self.share_out(effort * (usual / WORTHWHILE).min(1.0));
    }

    fn share_out(&mut self, effort: f64) {
        let weight = |jump: &Jump| {
            ((jump.successes / jump.tries).min(WORTHWHILE) * self.groups[jump.group].len() as f64 / jump.cost).sqrt()
        };
        let scale = effort / self.jumps.iter().map(|jump| weight(jump) * jump.cost).sum::<f64>();
        let mut total = 0.0;
        let running = self.jumps.iter().map(|jump| {
            total += scale * weight(jump);
            total
        });
        self.rates = running.collect();
    }

    /// One sweep's tries: each one's index, group and way.
    pub fn draw(&self, random: &mut Random) -> Vec<(usize, &[usize], Way)> {
        let total = self.rates.last().copied().unwrap_or(0.0);
        let one = |random: &mut Random| {
            let place = total * random.uniform();
            let index = self.rates.partition_point(|rate| *rate < place);
            (index, &self.groups[self.jumps[index].group][..], self.jumps[index].way)
        };
        (0..(total + random.uniform()) as usize).map(|_| one(random)).collect()
    }
}
