//! The kernel's speed, for the benchmarks.

use super::pairs::Predictions;
use super::{Evaluator, Likelihood};
use crate::model::Model;
use crate::model::chart::Gradient;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};
use crate::numeric::line::instruction_sets;
use std::time::Instant;

/// Cells per timed batch, and batches, of which the fastest counts.
const BATCH_CELLS: usize = 20_000_000;
const BATCHES: usize = 5;

/// Seconds for one trajectory gradient under each instruction set, and for the plain loop's scores.
pub fn gradient_seconds(
    model: &Model,
    likelihood: &Likelihood,
    state: &State,
    monitor: &Monitor,
) -> Result<Vec<(&'static str, f64)>> {
    let repeats = BATCH_CELLS.div_ceil(model.design.cells());
    let fastest = |pass: &mut dyn FnMut() -> Result<()>| {
        (0..BATCHES).try_fold(f64::INFINITY, |best, _| {
            let clock = Instant::now();
            (0..repeats).try_for_each(|_| pass())?;
            Ok(best.min(clock.elapsed().as_secs_f64() / repeats as f64))
        })
    };
    let (mut gradient, mut seconds) = (Gradient::zeros(&model.design), Vec::new());
    for (name, level) in instruction_sets() {
        let mut evaluator = Evaluator::new(likelihood).with_level(level);
        let mut pass = || {
            evaluator.rough_gradient(state, &mut gradient);
            monitor.check()
        };
        seconds.push((name, fastest(&mut pass)?));
    }
    let predictions = Predictions::new(model, state);
    seconds.push(("plain", fastest(&mut || predictions.each_pair(monitor, |_| ()).map(drop))?));
    Ok(seconds)
}
