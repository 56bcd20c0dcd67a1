//! The tasks that say who moved, and who shares a cluster.

use crate::input::Input;
use crate::job::{Task, task};
use crate::output::Output;
use crate::queries::{Query, query};
use dlspc_core::monitor::Result;
use dlspc_core::posterior::together::chances;
use dlspc_core::prediction::movement::{Change, changes};

/// The columns of a table of each pair's change in distance from the first time to the last.
pub fn movement(input: &Input) -> Result<Task> {
    let level = input.number("level")?;
    query(input, move |Query { draws, monitor, .. }| {
        let all = changes(&draws, level, monitor)?;
        let numbers = |read: fn(&Change) -> f64| Output::vector(all.iter().map(read));
        let indices = |read: fn(&Change) -> usize| Output::indices(all.iter().map(read), Vec::new());
        Ok(Output::record([
            ("first", indices(|own| own.actors[0])),
            ("second", indices(|own| own.actors[1])),
            ("before", numbers(|own| own.before)),
            ("change", numbers(|own| own.moments.mean)),
            ("sd", numbers(|own| own.moments.sd())),
            ("lower", numbers(|own| own.interval[0])),
            ("upper", numbers(|own| own.interval[1])),
            ("closer", numbers(|own| own.closer)),
            ("first.part", numbers(|own| own.first_part)),
            ("time", indices(|own| own.time)),
        ]))
    })
}

/// From `labels` that have a run for each of so many `actors`.
pub fn together(input: &Input) -> Result<Task> {
    let actors = input.count("actors")?;
    let labels = input.read("labels", |labels| {
        let labels = labels.as_integer_slice()?;
        Some(
            labels
                .chunks(labels.len() / actors)
                .map(|run| run.iter().map(|own| *own as u16).collect())
                .collect::<Vec<_>>(),
        )
    })?;
    task(move |monitor| Ok(Output::network(chances(&labels, monitor)?)))
}
