//! How long the chains run: in rounds, between which the diagnostics are read and a fit can be saved.
//!
//! Rounds come in stages. A stage warms up and then fills each chain's store. If that is not enough but the
//! chains mix, or the model is wide, it drops every other draw and goes on at twice the interval. Otherwise all
//! of it counts as warm-up for a longer stage, which is tuned afresh and thins more.

use super::method::Method;
use crate::model::design::Design;
use serde::{Deserialize, Serialize};

/// The draws per chain at which a stage reads the diagnostics.
const LOOKS: [usize; 5] = [500, 750, 1000, 1500, 2000];
/// Where draws are dear and nearly independent it looks more often. A wide model's are so from the first.
const CLOSE_LOOKS: [usize; 10] = [250, 325, 400, 500, 625, 800, 1000, 1250, 1600, FULL];
const WIDE_WARM_UP: usize = 200;
/// How many sweeps of the paper's model one of those counts for in a round.
const WIDE_COST: usize = 8;
const FULL: usize = LOOKS[LOOKS.len() - 1];
/// How much more each stage thins, and how much longer it warms up, than the one before.
const GROWTH: usize = 4;
/// The default cap on a Hamiltonian chain's sweeps times `sweep_work`. A wide model has twice as much.
const WORK: usize = 2_000_000_000;
/// The sparse route is for first results in minutes, and so may stop long before its chains could converge.
const SPARSE_WORK: usize = 2_500_000_000;
const LEAST_SPARSE_SWEEPS: usize = 90;
/// A round's sweeps times `sweep_work` stay below this, so that a checkpoint is never long overdue.
const ROUND_WORK: usize = 1_000_000_000;

/// After a crossing that moved no chain, the next waits until it can be so many times as slow.
pub const CROSSING_GROWTH: usize = 3;

/// A stage that has this share of the effective draws would have them all sooner than the next stage.
const PROMISING_SHARE: f64 = 0.125;
/// An ESS estimated from chains that have hardly mixed is too rough to give up on a nearer miss.
const HOPELESS_SHARE: f64 = 0.4;
/// Within a stage the ESS often grows faster than the draws, so those still to come count this many times.
const EARLY_MARGIN: f64 = 3.0;

/// n² T, plus what even the smallest sweep costs in those units.
fn sweep_work(design: &Design) -> usize {
    design.cells() + if design.is_wide() { 50_000 } else { 10_000 }
}

/// The user's choices. What is unset follows from the method and the size of the data.
#[derive(Clone, Debug)]
pub struct Plan {
    pub method: Method,
    pub chains: usize,
    /// Draws per chain; if unset, the chains run until they have converged.
    pub sample_size: Option<usize>,
    pub burnin: Option<usize>,
    pub interval: Option<usize>,
    /// The cap on a chain's sweeps when `sample_size` is unset.
    pub most_sweeps: Option<usize>,
    /// Bytes for all chains' stored positions.
    pub position_budget: usize,
    /// The moves and adaptations that a benchmark has switched off.
    pub off: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Round {
    /// The `sweeps` that follow the first `done` of a warm-up that has `total`.
    WarmUp { done: usize, sweeps: usize, total: usize, interval: usize, discard_draws: bool },
    Sample {
        draws: usize,
        interval: usize,
        diagnose: bool,
        /// Whether every other draw so far is first dropped.
        halve: bool,
    },
    /// Each chain tries to cross to its rivals' modes. That is done on a copy, and counts as no sweep.
    Crossing { steps: usize, interval: usize },
}

impl Round {
    pub fn phase(self) -> &'static str {
        if matches!(self, Self::Sample { .. }) { "sampling" } else { "warm.up" }
    }

    pub fn interval(self) -> usize {
        let (Self::WarmUp { interval, .. } | Self::Sample { interval, .. } | Self::Crossing { interval, .. }) = self;
        interval
    }

    pub fn sweeps(self) -> usize {
        match self {
            Self::WarmUp { sweeps, .. } => sweeps,
            Self::Sample { draws, interval, .. } => draws * interval,
            Self::Crossing { .. } => 0,
        }
    }
}

pub fn total_sweeps(rounds: &[Round]) -> usize {
    rounds.iter().map(|round| round.sweeps()).sum()
}

impl Plan {
    pub fn sweep_cap(&self, design: &Design) -> usize {
        let default = match self.method {
            Method::Hmc if design.is_sparse() => (SPARSE_WORK / sweep_work(design)).max(LEAST_SPARSE_SWEEPS),
            Method::Hmc => ((1 + usize::from(design.is_wide())) * WORK / sweep_work(design)).clamp(2_400, 200_000),
            Method::Gibbs => (5 * WORK / sweep_work(design)).clamp(70_000, 1_100_000),
        };
        self.most_sweeps.unwrap_or(default)
    }

    /// Whether a run of automatic length, which has this `share` of the effective draws that it needs after
    /// the rounds `done`, would at that rate end far short. A stage that is not the last is judged
    /// only at its end, and the first not at all: the next is tuned afresh.
    pub fn gives_up(&self, done: &[Round], left: &[Round], share: f64) -> bool {
        let warms_up = |round: &Round| matches!(round, Round::WarmUp { .. });
        let sweeps = |rounds: &[Round]| total_sweeps(rounds) as f64;
        let stage = done.iter().rposition(warms_up).unwrap_or(0);
        let is_first = done[..stage].iter().all(warms_up);
        let sampled = sweeps(&done[stage + 1..]);
        let at_most = match left.iter().position(warms_up) {
            None => sampled + EARLY_MARGIN * sweeps(left),
            Some(0) if !is_first => sweeps(&left[left.iter().take_while(|round| warms_up(round)).count()..]),
            Some(_) => return false,
        };
        self.sample_size.or(self.most_sweeps).is_none() && share * at_most / sampled < HOPELESS_SHARE
    }

    /// The crossing that chains which disagree may try after the rounds `done`, if they have time to start afresh.
    /// The longer they have disagreed, the more slowly they go, and so the smaller a difference they can show.
    pub fn crossing(&self, design: &Design, done: &[Round]) -> Option<Round> {
        let (steps, interval) = (total_sweeps(done), done.last()?.interval());
        let stage = done.iter().rev().take_while(|round| !matches!(round, Round::WarmUp { .. }));
        let earlier = stage.map(|round| if let Round::Crossing { steps, .. } = round { *steps } else { 0 });
        let is_due = steps >= CROSSING_GROWTH * earlier.max().unwrap_or(0) && 2 * steps <= self.sweep_cap(design);
        (is_due && self.sample_size.is_none()).then_some(Round::Crossing { steps, interval })
    }

    /// The rounds of a fresh stage after those `done`, whose warm-up ends by discarding their draws.
    pub fn afresh(&self, design: &Design, done: &[Round], interval: Option<usize>) -> Vec<Round> {
        let most_sweeps = Some(self.sweep_cap(design) - total_sweeps(done));
        let mut rounds = Self { burnin: None, interval, most_sweeps, ..self.clone() }.rounds(design);
        for round in &mut rounds {
            if let Round::WarmUp { done, sweeps, total, discard_draws, .. } = round {
                *discard_draws = *done + *sweeps == *total;
            }
        }
        rounds
    }

    /// Keeps the draws of a stage that has ended with this `share` of the effective draws that it needs, if that
    /// shows its tuning to be good: it is given as long again before another stage follows.
    pub fn prolong(&self, design: &Design, rounds: &mut Vec<Round>, done: usize, share: f64) {
        if share >= PROMISING_SHARE && matches!(rounds.get(done), Some(Round::WarmUp { .. })) {
            rounds.truncate(done);
            let (interval, left) = (rounds[done - 1].interval(), self.sweep_cap(design) - total_sweeps(rounds));
            let has_time = left > GROWTH * GROWTH * FULL * interval;
            rounds.extend(thinning(design, FULL, interval, if has_time { FULL * interval } else { left }));
            if has_time {
                rounds.extend(self.afresh(design, rounds, Some(GROWTH * interval)));
            }
        }
    }

    /// Every round that may be run, in order. The first warms up, and keeps any draws that the
    /// chains have if the interval is as given.
    pub fn rounds(&self, design: &Design) -> Vec<Round> {
        let (usual_warm_up, usual_interval) = match self.method {
            Method::Hmc => (if design.is_wide() { WIDE_WARM_UP } else { 300 }, 1),
            Method::Gibbs => (20_000, 100),
        };
        let mut interval = self.interval.unwrap_or(usual_interval);
        let mut warm_up = self.burnin.unwrap_or(usual_warm_up * (interval / usual_interval).max(1));
        if let Some(draws) = self.sample_size {
            return warming(design, warm_up, interval, false).chain(sampling(design, draws, interval, false)).collect();
        }
        let (mut left, mut rounds) = (self.sweep_cap(design), Vec::new());
        if self.burnin.is_none() {
            warm_up = warm_up.min(if design.is_sparse() { 2 * left / 3 } else { left / 2 });
        }
        if design.is_wide() {
            let rest = thinning(design, 0, interval, left.saturating_sub(warm_up).max(interval));
            return warming(design, warm_up, interval, Some(interval) != self.interval).chain(rest).collect();
        }
        loop {
            left = left.saturating_sub(warm_up).max(interval);
            let next_warm_up = GROWTH * warm_up.max(usual_warm_up);
            // A stage that the next could not outdo twice over is the last, and thins as much as the cap allows.
            let is_last = left < 3 * FULL * interval + next_warm_up;
            if is_last {
                interval = interval.max(left / FULL);
            }
            rounds.extend(warming(design, warm_up, interval, !rounds.is_empty() || Some(interval) != self.interval));
            let mut stored = 0;
            for look in LOOKS {
                let draws = (look - stored).min(left / interval);
                rounds.extend(sampling(design, draws, interval, false));
                (stored, left) = (stored + draws, left - draws * interval);
            }
            if is_last {
                return rounds;
            }
            (warm_up, interval) = (next_warm_up, GROWTH * interval);
        }
    }
}

/// The most sweeps in a round.
fn longest(design: &Design) -> usize {
    (ROUND_WORK / sweep_work(design) / if design.is_wide() { WIDE_COST } else { 1 }).max(1)
}

fn warming(design: &Design, total: usize, interval: usize, discards: bool) -> impl Iterator<Item = Round> {
    (0..total.max(1)).step_by(longest(design)).map(move |done| {
        let sweeps = longest(design).min(total - done);
        Round::WarmUp { done, sweeps, total, interval, discard_draws: discards && done + sweeps == total }
    })
}

/// Up to the next diagnosis.
fn sampling(design: &Design, total: usize, interval: usize, halve: bool) -> impl Iterator<Item = Round> {
    let most = (longest(design) / interval).max(1);
    (0..total).step_by(most).map(move |done| {
        let draws = most.min(total - done);
        Round::Sample { draws, interval, diagnose: done + draws == total, halve: halve && done == 0 }
    })
}

/// Spends the sweeps that are `left` in one stage, which halves its `stored` draws whenever they fill the store.
fn thinning(design: &Design, mut stored: usize, mut interval: usize, mut left: usize) -> Vec<Round> {
    let mut rounds = Vec::new();
    loop {
        let halve = stored == FULL;
        if halve {
            (stored, interval) = (FULL / 2, 2 * interval);
        }
        if left < interval {
            return rounds;
        }
        let look = CLOSE_LOOKS.into_iter().find(|look| *look > stored).expect("a full store is halved");
        let draws = (look - stored).min(left / interval);
        rounds.extend(sampling(design, draws, interval, halve));
        (stored, left) = (stored + draws, left - draws * interval);
    }
}
