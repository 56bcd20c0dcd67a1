//! The tasks that make up a fit. They share a session, which holds the packed data and the runs.

use crate::draws::{Arrays, Layout};
use crate::input::{Input, malformed};
use crate::job::{Task, task};
use crate::model::{Arrangement, Source};
use crate::output::Output;
use crate::sample::{Saved, write_moves, write_sample};
use crate::session::{Session, Shared};
use crate::settings::{Settings, write_prior};
use dlspc_core::fit::{Problem, Run};
use dlspc_core::model::state::State;
use dlspc_core::monitor::{Monitor, Result};
use dlspc_core::posterior::convergence::LEAST_ESS;
use dlspc_core::posterior::sample::Sample;
use dlspc_core::prediction::held_out::log_scores;
use dlspc_core::sampler::chain::Chain;
use dlspc_core::sampler::schedule::Round;
use extendr_api::ExternalPtr;
use rayon::prelude::*;
use std::sync::{Arc, Mutex};

fn session(input: &Input) -> Result<Session> {
    input.read("session", |value| <&ExternalPtr<Session>>::try_from(value).ok()?.try_addr().ok().cloned())
}

fn in_session(
    input: &Input,
    work: impl FnOnce(&mut Shared, &Monitor) -> Result<Output> + Send + 'static,
) -> Result<Task> {
    let session = session(input)?;
    task(move |monitor| {
        work(
            session.0.lock().ok().as_mut().and_then(|held| held.as_mut()).ok_or_else(|| malformed("session"))?,
            monitor,
        )
    })
}

pub fn open(input: &Input) -> Result<Task> {
    let source = Source::read(input)?;
    task(|monitor| {
        let (model, order) = source.build();
        let shared = Shared { problem: Problem::new(model, monitor)?, order, runs: Vec::new() };
        Ok(Output::Session(Session(Arc::new(Mutex::new(Some(shared))))))
    })
}

/// Frees the session's memory, of which R's collector knows nothing.
pub fn release(input: &Input) -> Result<Task> {
    let session = session(input)?;
    task(move |_| {
        session.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner).take();
        Ok(Output::Null)
    })
}

pub fn search(input: &Input) -> Result<Task> {
    let (seed, concentration) = (input.seed()?, input.optional("concentration", Input::number)?);
    in_session(input, move |Shared { problem, order, .. }, monitor| {
        let modes = dlspc_core::start::search(problem, concentration, seed, monitor)?;
        let layout = Layout::new(&problem.model.design, order);
        Ok(Output::record([
            ("spread", Output::number(modes.spread)),
            ("runs", Output::number(modes.runs as f64)),
            ("found", Output::number(modes.found as f64)),
            ("confirmed", Output::Flag(modes.is_confirmed())),
            (
                "optima",
                Output::List(
                    modes.optima.into_iter().map(|state| Output::Record(layout.write_states([state], false))).collect(),
                ),
            ),
        ]))
    })
}

/// Adds a run, whose chains begin at `optima` or else go on from a `fit`. Returns the prior that it uses.
pub fn begin(input: &Input) -> Result<Task> {
    let settings = Settings::read(input)?;
    let optima = input.lists("optima")?.iter().map(Arrays::of).collect::<Vec<_>>();
    let earlier = input.optional("fit", |input, name| {
        let fit = input.list(name)?;
        Ok((
            Arrays::read(&fit, "last")?,
            fit.has("sample").then(|| Saved::read(&fit)).transpose()?,
            fit.count("sweeps")?,
        ))
    })?;
    in_session(input, move |Shared { problem: Problem { model, .. }, order, runs }, _| {
        let layout = Layout::new(&model.design, order);
        let setup = settings.setup(model, &layout)?;
        let chains = match earlier {
            Some((last, saved, sweeps)) => {
                let records = saved.map(|saved| saved.records(&layout)).transpose()?;
                setup.resumed_chains(layout.read_states(&last)?, records.unwrap_or_default(), sweeps)
            }
            None => {
                let optima = optima
                    .iter()
                    .map(|state| Ok(layout.read_state(state)?.normalised(&model.design)))
                    .collect::<Result<Vec<_>>>()?;
                setup.fresh_chains(model, &optima, settings.spread)
            }
        };
        let prior = write_prior(&model.design, &setup.prior);
        runs.push(Run::new(model, setup, chains));
        Ok(prior)
    })
}

/// Takes every unfinished run through its next round.
pub fn advance(input: &Input) -> Result<Task> {
    in_session(input, |Shared { problem, runs, .. }, monitor| {
        runs.par_iter_mut().try_for_each(|run| run.advance(problem, monitor))?;
        Ok(Output::Null)
    })
}

/// Returns what each run does next: "warm.up", "sampling" or "done".
pub fn close_round(input: &Input) -> Result<Task> {
    in_session(input, |Shared { problem, runs, .. }, monitor| {
        runs.iter_mut().try_for_each(|run| run.close_round(&problem.model, monitor))?;
        Ok(Output::Text(runs.iter().map(|run| run.next_round().map_or("done", Round::phase).to_string()).collect()))
    })
}

/// A run's chains as bytes, each with the round that it is due.
pub fn send_chains(input: &Input) -> Result<Task> {
    let index = input.count("run")? - 1;
    in_session(input, move |Shared { runs, .. }, _| {
        let round = runs[index].next_round().ok_or_else(|| malformed("run"))?;
        Ok(Output::List(runs[index].chains.iter().map(|chain| Output::Bytes(chain.to_bytes(round))).collect()))
    })
}

/// A worker's part: one chain through one round.
pub fn advance_chain(input: &Input) -> Result<Task> {
    let (source, settings) = (Source::read(input)?, Settings::read(input)?);
    let bytes = input.read("chain", |value| value.as_raw_slice().map(<[u8]>::to_vec))?;
    task(move |monitor| {
        let (model, order) = source.build();
        let setup = settings.setup(&model, &Layout::new(&model.design, &order))?;
        let (mut chain, round) = Chain::from_bytes(&bytes)?;
        setup.advance(&Problem::new(model, monitor)?, std::slice::from_mut(&mut chain), round, monitor)?;
        Ok(Output::Bytes(chain.to_bytes(round)))
    })
}

pub fn receive_chains(input: &Input) -> Result<Task> {
    let (index, chains) =
        (input.count("run")? - 1, input.items("chains", |value| value.as_raw_slice().map(<[u8]>::to_vec))?);
    in_session(input, move |Shared { runs, .. }, _| {
        runs[index].chains = chains.iter().map(|bytes| Ok(Chain::from_bytes(bytes)?.0)).collect::<Result<_>>()?;
        Ok(Output::Null)
    })
}

/// A run as it stands. `labels`, if given, set the numbering of the clusters.
pub fn harvest(input: &Input) -> Result<Task> {
    let (index, labels) =
        (input.count("run")? - 1, input.optional("labels", |input, name| input.indices(name, usize::MAX))?);
    in_session(input, move |Shared { problem: Problem { model, .. }, order, runs }, monitor| {
        let in_order = |labels: Vec<usize>| -> Vec<usize> {
            labels.chunks_exact(order.len()).flat_map(|run| order.iter().map(|theirs| run[*theirs])).collect()
        };
        let (run, labels) = (&mut runs[index], labels.map(in_order));
        let harvest = run.harvest(model, labels.as_deref(), monitor)?;
        let mut entries =
            harvest.map_or(Vec::new(), |(sample, diagnosis)| write_sample(&model.design, order, sample, &diagnosis));
        let last = run.chains.iter().map(|chain| chain.walker.state.clone().normalised(&model.design));
        let (sweeps, interval) = run.extent();
        entries.extend([
            ("last", Output::Record(Layout::new(&model.design, order).write_states(last, true))),
            ("moves", write_moves(&run.chains)),
            ("needed.ess", Output::number(LEAST_ESS)),
            ("hopeless", Output::Flag(run.is_hopeless())),
            ("sweeps", Output::number(sweeps as f64)),
            ("interval", Output::number(interval as f64)),
            ("max.sweeps", Output::number(run.setup.plan.sweep_cap(&model.design) as f64)),
        ]);
        Ok(Output::Record(entries))
    })
}

/// Pools the chains of several fits of one model, aligned to the first fit and numbered as it is.
pub fn pool(input: &Input) -> Result<Task> {
    let (source, fits) =
        (Source::read(input)?, input.lists("fits")?.iter().map(Saved::read).collect::<Result<Vec<_>>>()?);
    task(move |monitor| {
        let (model, order) = source.build();
        let layout = Layout::new(&model.design, &order);
        let mut records = fits[0].records(&layout)?;
        let State { positions: reference, clusters, .. } = fits[0].mean(&layout)?;
        for fit in &fits[1..] {
            for mut record in fit.records(&layout)? {
                record.align_to(&reference, model.design.form.geometry);
                records.push(record);
            }
        }
        let sample = Sample::pool(&model.design, records, Some(&clusters.labels));
        let diagnosis = sample.diagnose(&model.design, monitor)?;
        Ok(Output::Record(write_sample(&model.design, &order, sample, &diagnosis)))
    })
}

/// One fold of a cross-validation: short chains that begin at the states `last`, and from up to `scored` of their
/// draws the log scores of the `hidden` ties, in the core's order of actors.
pub fn fold(input: &Input) -> Result<Task> {
    let (source, settings, last) = (Source::read(input)?, Settings::read(input)?, Arrays::read(input, "last")?);
    let (hidden, scored, index) =
        (Arrangement::read(input)?.network(input, "hidden")?, input.count("scored")?, input.count("fold")?);
    task(move |monitor| {
        let (model, order) = source.build();
        let layout = Layout::new(&model.design, &order);
        let setup = settings.setup(&model, &layout)?;
        let chains = setup.resumed_chains(layout.read_states(&last)?, Vec::new(), index);
        let (run, problem) = (Run::new(&model, setup, chains), Problem::new(model, monitor)?);
        let chains = run.complete(&problem, monitor)?;
        let states = chains.iter().flat_map(|chain| &chain.record.draws).map(|draw| &draw.state);
        let states: Vec<&State> = states.filter(|state| !state.positions.is_empty()).collect();
        let states: Vec<&State> = states.iter().copied().step_by(states.len().div_ceil(scored)).collect();
        Ok(Output::network(log_scores(&problem.model, &states, &hidden, monitor)?))
    })
}
