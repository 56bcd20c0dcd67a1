//! The default sampler: every move that applies to the model, in turn.

use super::ledger::{Ledger, Tally};
use super::moves::AnyMove;
use super::sweeper::{Effort, Learnt, Sweeper, Window};
use super::walker::{Observer, Posterior, Walker};
use crate::likelihood::Evaluator;
use crate::model::state::State;
use crate::model::unconstrained::Gradient;
use crate::monitor::Result;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::time::Instant;

/// A run that is thinned this much is a hard one.
const HARD_FROM_INTERVAL: usize = 4;

#[derive(Clone, Serialize, Deserialize)]
pub struct Composite {
    moves: Vec<AnyMove>,
    learnt: Learnt,
}

fn at_work<'a>(
    posterior: Posterior<'a>,
    Walker { state, random, log_likelihood, ledger }: &'a mut Walker,
    learnt: &'a mut Learnt,
) -> (Sweeper<'a>, &'a mut Ledger) {
    let design = &posterior.model.design;
    let (evaluator, gradient) =
        (Evaluator::new(posterior.likelihood).threaded(posterior.threaded), Gradient::zeros(design));
    let (window, tally) = (None, Tally::default());
    (Sweeper { posterior, design, state, random, log_likelihood, evaluator, gradient, learnt, window, tally }, ledger)
}

fn sweep(moves: &mut [AnyMove], sweeper: &mut Sweeper, ledger: &mut Ledger) -> Result<()> {
    let mut clock = Instant::now();
    for own in moves {
        own.step(sweeper)?;
        let began = std::mem::replace(&mut clock, Instant::now());
        let seconds = (clock - began).as_secs_f64();
        ledger.add(own.name(), Tally { sweeps: 1.0, seconds, ..std::mem::take(&mut sweeper.tally) });
    }
    sweeper.posterior.monitor.advance(1)
}

impl Composite {
    pub fn new(posterior: Posterior, walker: &mut Walker, interval: usize) -> Result<Self> {
        walker.state.standardise(&posterior.model.design);
        let mut learnt = Learnt::default();
        let (mut sweeper, _) = at_work(posterior, walker, &mut learnt);
        *sweeper.log_likelihood = sweeper.evaluator.value(sweeper.state);
        let moves =
            AnyMove::all(&mut sweeper, if interval < HARD_FROM_INTERVAL { Effort::Usual } else { Effort::Hard })?;
        Ok(Self { moves, learnt })
    }

    pub fn warm_up(
        &mut self,
        posterior: Posterior,
        walker: &mut Walker,
        sweeps: Range<usize>,
        total: usize,
    ) -> Result<()> {
        let (mut sweeper, ledger) = at_work(posterior, walker, &mut self.learnt);
        *ledger = Ledger::default();
        for window in sweeps.map(|sweep| Window::at(sweep, total)) {
            sweeper.window = Some(window);
            sweep(&mut self.moves, &mut sweeper, &mut Ledger::default())?;
            if window.to_go == 0 {
                self.moves.iter_mut().try_for_each(|own| own.adapt(&mut sweeper, window))?;
            }
        }
        Ok(())
    }

    /// Takes the walker to the laws of a `rival`, and returns the gain of that `Crossing`.
    pub fn cross(&self, posterior: Posterior, walker: &mut Walker, rival: &State, steps: usize) -> Result<f64> {
        let Some(AnyMove::WideHamiltonian(hamiltonian)) = self.moves.first() else { return Ok(f64::NEG_INFINITY) };
        let mut learnt = self.learnt.clone();
        hamiltonian.clone().cross(&mut at_work(posterior, walker, &mut learnt).0, rival, steps)
    }

    pub fn run(&mut self, posterior: Posterior, walker: &mut Walker, sweeps: usize, observe: Observer) -> Result<()> {
        let (mut sweeper, ledger) = at_work(posterior, walker, &mut self.learnt);
        for _ in 0..sweeps {
            sweep(&mut self.moves, &mut sweeper, ledger)?;
            observe(sweeper.state, *sweeper.log_likelihood);
        }
        Ok(())
    }
}
