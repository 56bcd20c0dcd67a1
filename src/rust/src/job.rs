//! A task running in the background.

use crate::memory::{Guard, has_room};
use crate::output::Output;
use dlspc_core::monitor::{Error, Monitor, Result, with_threads};
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread::JoinHandle;
use std::time::Duration;

/// A thread's stack, and as much again for what it needs before it can be cancelled.
const THREAD_BYTES: usize = 4 << 20;
/// How often a wait for the threads' end looks whether one is stranded.
const PATIENCE: Duration = Duration::from_millis(50);

/// Work that holds no R value.
pub type Task = Box<dyn FnOnce(&Monitor) -> Result<Output> + Send>;

pub fn task(work: impl FnOnce(&Monitor) -> Result<Output> + Send + 'static) -> Result<Task> {
    Ok(Box::new(work))
}

/// Why a job has no result.
pub enum Failure {
    Core(Error),
    Memory,
}

#[derive(Debug)]
struct Worker {
    thread: JoinHandle<Result<Output>>,
    /// Its sender is dropped when the thread ends.
    running: Receiver<()>,
    guard: Guard,
}

#[derive(Debug)]
pub struct Job {
    pub monitor: Arc<Monitor>,
    /// None if there was no room to start it, and once it has been joined.
    worker: Option<Worker>,
    /// Whether its threads had to be left behind, with any session that they had locked.
    pub stranded: bool,
}

fn fault(panic: Box<dyn Any + Send>) -> Error {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    Error::Failed(format!("Internal error: {}", text.unwrap_or("unknown cause")))
}

/// Asks `attempt` again after R has collected its garbage, as R does for its own allocations.
fn after_collecting<T>(attempt: impl Fn() -> Option<T>) -> Option<T> {
    attempt().or_else(|| extendr_api::eval_string("base::gc()").ok().and_then(|_| attempt()))
}

/// What R will allocate for a result. An R error in the midst of that would leak the result.
fn result_bytes(output: &Output) -> usize {
    match output {
        Output::Numbers(values, _) => size_of_val(&values[..]),
        Output::Integers(values, _) => size_of_val(&values[..]),
        Output::Bytes(bytes) => bytes.len(),
        Output::List(items) => items.iter().map(result_bytes).sum(),
        Output::Record(entries) => entries.iter().map(|(_, value)| result_bytes(value)).sum(),
        _ => 0,
    }
}

impl Job {
    /// `prepare` runs on R's thread, where no allocation may fail, and needs at most `bytes`.
    pub fn start(threads: usize, bytes: usize, prepare: impl FnOnce() -> Result<Task>) -> Self {
        // A panic reaches R as an error, so it need not be printed too.
        std::panic::set_hook(Box::new(|_| ()));
        let monitor = Arc::new(Monitor::default());
        let worker =
            after_collecting(|| Guard::new(&monitor, bytes + (threads + 1) * THREAD_BYTES)).and_then(|guard| {
                let task = catch_unwind(AssertUnwindSafe(prepare)).unwrap_or_else(|panic| Err(fault(panic)));
                let (watched, (alive, running)) = (Arc::clone(&monitor), channel());
                let thread = std::thread::Builder::new().spawn(move || {
                    let _alive = alive;
                    with_threads(threads, || task?(&watched))
                });
                Some(Worker { thread: thread.ok()?, running, guard })
            });
        Self { monitor, worker, stranded: false }
    }

    /// Whether the job was over in this time.
    pub fn wait(&self, time: Duration) -> bool {
        self.worker.as_ref().is_none_or(|worker| {
            worker.running.recv_timeout(time) != Err(RecvTimeoutError::Timeout) || worker.guard.is_stranded()
        })
    }

    fn join(&mut self) -> std::result::Result<Output, Failure> {
        while !self.wait(PATIENCE) {}
        let Worker { thread, guard, .. } = self.worker.take().ok_or(Failure::Memory)?;
        self.stranded = guard.is_stranded();
        if self.stranded {
            return Err(Failure::Memory);
        }
        let result = thread.join().unwrap_or_else(|panic| Err(fault(panic)));
        result.map_err(|error| if guard.ran_short() { Failure::Memory } else { Failure::Core(error) })
    }

    /// The result, if R has room for it.
    pub fn collect(&mut self) -> std::result::Result<Output, Failure> {
        let output = self.join()?;
        let bytes = result_bytes(&output);
        after_collecting(|| has_room(bytes).then_some(())).map(|()| output).ok_or(Failure::Memory)
    }

    pub fn stop(&mut self) {
        self.monitor.cancel();
        drop(self.join());
    }
}
