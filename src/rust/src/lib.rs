//! The bridge between R and `dlspc-core`: R values in, one core call, R values out.
//!
//! R starts a task, polls it and collects its result, so that R's own loop handles interrupts and
//! no R error crosses Rust. Errors come back as values: extendr would use their text as a format.

mod declarations;
mod draws;
mod fitting;
mod input;
mod job;
mod latent;
mod memory;
mod misfit;
mod model;
mod output;
mod queries;
mod questions;
mod sample;
mod session;
mod settings;

use extendr_api::prelude::*;
use input::Input;
use job::{Failure, Job, Task};
use output::Output;

fn task(name: &str, input: &Input) -> dlspc_core::monitor::Result<Task> {
    match name {
        "open" => fitting::open(input),
        "search" => fitting::search(input),
        "begin" => fitting::begin(input),
        "advance" => fitting::advance(input),
        "close_round" => fitting::close_round(input),
        "send_chains" => fitting::send_chains(input),
        "advance_chain" => fitting::advance_chain(input),
        "receive_chains" => fitting::receive_chains(input),
        "harvest" => fitting::harvest(input),
        "release" => fitting::release(input),
        "pool" => fitting::pool(input),
        "fold" => fitting::fold(input),
        "movement" => latent::movement(input),
        "together" => latent::together(input),
        "examine" => queries::examine(input),
        "fitted" => queries::fitted(input),
        "serial_dependence" => queries::serial(input),
        "signs" => misfit::signs(input),
        "remarks" => misfit::remarks(input),
        "criteria" => queries::criteria(input),
        "log_likelihood" => queries::log_likelihood(input),
        "forecast" => queries::forecast(input),
        "replicate" => queries::replicate(input),
        "statistics" => queries::statistics(input),
        "invent" => queries::invent(input),
        "settle_lag" => queries::settle_lag(input),
        "declare" => questions::declare(input),
        "collinearity" => questions::collinearity(input),
        "patterns" => questions::patterns(input),
        "procrustes" => questions::procrustes(input),
        "auc" => questions::auc(input),
        _ => Err(input::malformed("task")),
    }
}

/// The room that reading a value takes: each number is copied out of R, and then into the core's own layout.
fn reading_bytes(value: &Robj) -> usize {
    match value.as_list() {
        Some(list) => list.values().map(|item| reading_bytes(&item)).sum(),
        None if value.is_raw() => 2 * value.len(),
        None => 2 * size_of::<f64>() * value.len(),
    }
}

// Reads the arguments here, and starts the task on threads of its own.
#[extendr]
fn rust_start(name: &str, arguments: List, threads: i32) -> Robj {
    let bytes = reading_bytes(arguments.as_robj());
    let job = Job::start(threads.max(1) as usize, bytes, || task(name, &Input::new(arguments)));
    ExternalPtr::new(job).into()
}

// Waits for up to `seconds`, and reports on the job.
#[extendr]
fn rust_poll(job: ExternalPtr<Job>, seconds: f64) -> Robj {
    let finished = job.wait(std::time::Duration::from_secs_f64(seconds));
    let (phase, done, planned) = job.monitor.progress();
    list!(finished = finished, phase = phase, done = done as f64, planned = planned as f64).into()
}

// A list with the job's `value`, its `error`, or whether it was `stranded` when memory ran out.
#[extendr]
fn rust_collect(mut job: ExternalPtr<Job>) -> Robj {
    match job.collect() {
        Ok(value) => Output::record([("value", value)]),
        Err(Failure::Core(error)) => Output::record([("error", Output::Text(vec![error.to_string()]))]),
        Err(Failure::Memory) => Output::record([("stranded", Output::Flag(job.stranded))]),
    }
    .into_r()
}

// Cancels the job, and waits for its threads to end. Returns whether they were stranded instead.
#[extendr]
fn rust_stop(mut job: ExternalPtr<Job>) -> bool {
    job.stop();
    job.stranded
}

extendr_module! {
    mod dlspc;
    fn rust_start;
    fn rust_poll;
    fn rust_collect;
    fn rust_stop;
}
