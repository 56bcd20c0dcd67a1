//! A fit in progress: chains that advance round by round until they have converged.

use crate::likelihood::Likelihood;
use crate::model::assembly::Model;
use crate::model::prior::Prior;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};
use crate::numeric::random::{Purpose, stream};
use crate::posterior::convergence::{Diagnosis, LEAST_ESS};
use crate::posterior::rivals::rivals;
use crate::posterior::sample::Sample;
use crate::sampler::chain::Chain;
use crate::sampler::record::{Record, Recorder};
use crate::sampler::schedule::{Plan, Round, total_sweeps};
use crate::sampler::walker::{Posterior, Walker};
use crate::sampler::wide::crossing::Crossing;
use crate::space::paths::Paths;
use crate::start::chain_start;
use rayon::prelude::*;

/// A model with its data packed for the kernel. Runs with any number of clusters share one.
pub struct Problem {
    pub model: Model,
    pub likelihood: Likelihood,
}

impl Problem {
    pub fn new(model: Model, monitor: &Monitor) -> Result<Self> {
        Ok(Self { likelihood: Likelihood::new(&model, monitor)?, model })
    }
}

/// All that decides a run's draws, apart from where its chains begin.
#[derive(Clone)]
pub struct Setup {
    pub prior: Prior,
    pub plan: Plan,
    pub clusters: usize,
    pub seed: u32,
    /// Every draw is aligned to these positions.
    pub reference: Paths,
}

impl Setup {
    /// Chains that begin at `optima` in turn. `spread` is s².
    pub fn fresh_chains(&self, model: &Model, optima: &[State], spread: f64) -> Vec<Chain> {
        let chain = |index: usize| {
            let mut random = stream(self.seed, Purpose::Chain, index);
            let state = chain_start(
                &model.design,
                &self.prior,
                &optima[index % optima.len()],
                spread,
                self.clusters,
                &mut random,
            );
            Chain::new(Walker::new(state, random), Record::default())
        };
        (0..self.plan.chains).map(chain).collect()
    }

    /// Chains that go on from these states and records, with random numbers that `sweeps_done` earlier sweeps have not used.
    pub fn resumed_chains(&self, states: Vec<State>, records: Vec<Record>, sweeps_done: usize) -> Vec<Chain> {
        let mut records = records.into_iter();
        let chain = |(index, state)| {
            let random = stream(self.seed, Purpose::Resumption, sweeps_done * self.plan.chains + index);
            Chain::new(Walker::new(state, random), records.next().unwrap_or_default())
        };
        states.into_iter().enumerate().map(chain).collect()
    }

    pub fn advance(&self, problem: &Problem, chains: &mut [Chain], round: Round, monitor: &Monitor) -> Result<()> {
        let Problem { model, likelihood } = problem;
        let threaded = rayon::current_num_threads() > chains.len();
        let posterior = Posterior { model, likelihood, prior: &self.prior, monitor, threaded, off: &self.plan.off };
        let recorder = Recorder::new(model, &self.prior, &self.reference, self.plan.position_budget / self.plan.chains);
        monitor.plan(round.phase(), chains.len() * round.sweeps());
        chains
            .par_iter_mut()
            .with_max_len(1)
            .try_for_each(|chain| chain.advance(self.plan.method, posterior, &recorder, round))
    }
}

pub struct Run {
    pub setup: Setup,
    pub chains: Vec<Chain>,
    rounds: Vec<Round>,
    done: usize,
    /// The sparse route's cap is too near to say what more sweeps would do.
    may_give_up: bool,
    /// Of the present draws, if it is known.
    diagnosis: Option<Diagnosis>,
}

impl Run {
    pub fn new(model: &Model, setup: Setup, chains: Vec<Chain>) -> Self {
        let (rounds, may_give_up) = (setup.plan.rounds(&model.design), !model.design.is_sparse());
        Self { rounds, setup, chains, done: 0, may_give_up, diagnosis: None }
    }

    /// None once the run is over.
    pub fn next_round(&self) -> Option<Round> {
        let is_over = self.diagnosis.as_ref().is_some_and(Diagnosis::is_converged) || self.is_hopeless();
        self.rounds.get(self.done).copied().filter(|_| !is_over)
    }

    /// Whether the chains mix too slowly for more sweeps to be of use.
    pub fn is_hopeless(&self) -> bool {
        let (done, left) = self.rounds.split_at(self.done);
        let share = self.diagnosis.as_ref().map(|diagnosis| diagnosis.least_ess() / LEAST_ESS);
        self.may_give_up && share.is_some_and(|share| self.setup.plan.gives_up(done, left, share))
    }

    pub fn rounds_done(&self) -> &[Round] {
        &self.rounds[..self.done]
    }

    /// The sweeps of each chain's finished rounds, and the interval between its latest draws.
    pub fn extent(&self) -> (usize, usize) {
        let is_midway =
            |round: &&Round| matches!(round, Round::WarmUp { done, sweeps, total, .. } if done + sweeps < *total);
        let latest = self.rounds_done().iter().rfind(|round| !is_midway(round)).unwrap_or(&self.rounds[0]);
        (total_sweeps(self.rounds_done()), latest.interval())
    }

    /// Takes all chains through the next round. `close_round` must follow.
    pub fn advance(&mut self, problem: &Problem, monitor: &Monitor) -> Result<()> {
        self.next_round().map_or(Ok(()), |round| {
            self.diagnosis = None;
            self.setup.advance(problem, &mut self.chains, round, monitor)
        })
    }

    /// Takes all chains through every round of a run of fixed length, with no diagnosis.
    pub fn complete(mut self, problem: &Problem, monitor: &Monitor) -> Result<Vec<Chain>> {
        self.rounds.iter().try_for_each(|round| self.setup.advance(problem, &mut self.chains, *round, monitor))?;
        Ok(self.chains)
    }

    /// Notes that the chains have been through the next round, here or elsewhere.
    pub fn close_round(&mut self, model: &Model, monitor: &Monitor) -> Result<()> {
        let Some(round) = self.next_round() else { return Ok(()) };
        (self.done, self.diagnosis) = (self.done + 1, None);
        let (design, plan) = (&model.design, &self.setup.plan);
        if matches!(round, Round::Sample { diagnose: true, .. }) {
            let draws: Vec<_> = self.chains.iter().map(|chain| &chain.record.draws[..]).collect();
            let diagnosis = Diagnosis::of(design, &draws, monitor)?;
            plan.prolong(design, &mut self.rounds, self.done, diagnosis.least_ess() / LEAST_ESS);
            let crossing = plan.crossing(design, self.rounds_done()).filter(|_| Crossing::suits(design));
            match crossing.and_then(|crossing| Some((crossing, rivals(design, &diagnosis, &draws)?))) {
                Some((crossing, rivals)) => self.plan_crossing(crossing, &rivals),
                None => self.diagnosis = Some(diagnosis),
            }
        } else if matches!(round, Round::Crossing { .. }) && self.chains.iter().any(|chain| chain.has_crossed) {
            self.rounds.truncate(self.done);
            self.rounds.extend(plan.afresh(design, &self.rounds, plan.interval));
        }
        Ok(())
    }

    fn plan_crossing(&mut self, crossing: Round, rivals: &[Vec<usize>]) {
        let mut states: Vec<_> = self.chains.iter().map(|chain| chain.walker.state.clone()).collect();
        states.iter_mut().for_each(State::forget_paths);
        for (chain, rivals) in self.chains.iter_mut().zip(rivals) {
            chain.rivals = rivals.iter().map(|rival| states[*rival].clone()).collect();
        }
        self.rounds.insert(self.done, crossing);
    }

    /// The draws so far with their diagnosis, unless some chain has none. A run that is over gives its draws up.
    pub fn harvest(
        &mut self,
        model: &Model,
        labels: Option<&[usize]>,
        monitor: &Monitor,
    ) -> Result<Option<(Sample, Diagnosis)>> {
        if self.chains.iter().any(|chain| chain.record.draws.is_empty()) {
            return Ok(None);
        }
        let is_over = self.next_round().is_none();
        let records = self
            .chains
            .iter_mut()
            .map(|chain| if is_over { std::mem::take(&mut chain.record) } else { chain.record.clone() });
        let sample = Sample::pool(&model.design, records.collect(), labels);
        let diagnosis = self.diagnosis.clone().map_or_else(|| sample.diagnose(&model.design, monitor), Ok)?;
        Ok(Some((sample, diagnosis)))
    }
}
