//! The interface of a move, and what every move works with.

use super::hmc::metric::Metric;
use super::ledger::Tally;
use super::walker::Posterior;
use crate::likelihood::Evaluator;
use crate::model::design::Design;
use crate::model::state::State;
use crate::model::unconstrained::Gradient;
use crate::monitor::Result;
use crate::numeric::random::Random;
use crate::space::paths::Paths;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A step that leaves the posterior as it is, with whatever tuning it has learnt.
pub trait Move {
    const NAME: &str;

    /// The untuned move, if it applies to this model.
    fn new(sweeper: &mut Sweeper, effort: Effort) -> Result<Option<Self>>
    where
        Self: Sized;

    /// It may learn while `sweeper.window` is set.
    fn step(&mut self, sweeper: &mut Sweeper) -> Result<()>;

    /// Acts on what it has learnt in a window of the warm-up.
    fn adapt(&mut self, _sweeper: &mut Sweeper, _window: Window) -> Result<()> {
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    Usual,
    /// The run is thinned, and so has slow directions or rival modes.
    Hard,
}

/// The shares of a warm-up in the windows that learn the posterior's shape. The rest tunes the step alone.
const WINDOWS: [f64; 3] = [0.1, 0.2, 0.45];

/// A sweep's place in the warm-up.
#[derive(Clone, Copy)]
pub struct Window {
    /// The window's sweeps, and those of them that follow this one.
    pub length: usize,
    pub to_go: usize,
    pub is_last: bool,
    /// Whether it ends in the first half of the warm-up.
    pub is_early: bool,
}

impl Window {
    pub fn at(sweep: usize, total: usize) -> Self {
        let mut start = 0;
        for length in WINDOWS.map(|share| (share * total as f64) as usize) {
            start += length;
            if sweep < start {
                return Self { length, to_go: start - sweep - 1, is_last: false, is_early: 2 * start < total };
            }
        }
        Self { length: total - start, to_go: total - sweep - 1, is_last: true, is_early: false }
    }
}

/// What one of the two Hamiltonian moves has learnt, and shares with the moves after it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Learnt {
    pub metric: Option<Arc<Metric>>,
    /// The ties' information on each time mode of a wide model.
    pub information: Option<Arc<Paths>>,
}

/// A walker at work, with its buffers.
pub struct Sweeper<'a> {
    pub posterior: Posterior<'a>,
    pub design: &'a Design,
    pub state: &'a mut State,
    pub random: &'a mut Random,
    pub log_likelihood: &'a mut f64,
    pub evaluator: Evaluator<'a>,
    pub gradient: Gradient,
    pub learnt: &'a mut Learnt,
    pub window: Option<Window>,
    /// Of the step in hand.
    pub tally: Tally,
}

impl Sweeper<'_> {
    pub fn accepts(&mut self, log_ratio: f64) -> bool {
        self.tally.accepts(log_ratio, self.random)
    }

    /// Whether the warm-up is in a window that learns the posterior's shape.
    pub fn is_learning(&self) -> bool {
        self.window.is_some_and(|window| !window.is_last)
    }
}
