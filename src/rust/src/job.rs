//! A task running in the background.

use crate::output::Output;
use dlspc_core::monitor::{Error, Monitor, Result, with_threads};
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread::JoinHandle;
use std::time::Duration;

/// Work that holds no R value.
pub type Task = Box<dyn FnOnce(&Monitor) -> Result<Output> + Send>;

pub fn task(work: impl FnOnce(&Monitor) -> Result<Output> + Send + 'static) -> Result<Task> {
    Ok(Box::new(work))
}

#[derive(Debug)]
pub struct Job {
    pub monitor: Arc<Monitor>,
    worker: Option<JoinHandle<Result<Output>>>,
    /// Its sender is dropped when the worker ends.
    running: Receiver<()>,
}

fn fault(panic: Box<dyn Any + Send>) -> Error {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    Error::Failed(format!("Internal error: {}", text.unwrap_or("unknown cause")))
}

impl Job {
    /// `prepare` runs on R's thread.
    pub fn start(threads: usize, prepare: impl FnOnce() -> Result<Task>) -> Self {
        // A panic reaches R as an error, so it need not be printed too.
        std::panic::set_hook(Box::new(|_| ()));
        let task = catch_unwind(AssertUnwindSafe(prepare)).unwrap_or_else(|panic| Err(fault(panic)));
        let (monitor, (alive, running)) = (Arc::new(Monitor::default()), channel());
        let watched = Arc::clone(&monitor);
        let worker = std::thread::spawn(move || {
            let _alive = alive;
            with_threads(threads, || task?(&watched))
        });
        Self { monitor, worker: Some(worker), running }
    }

    /// Whether the job ended in this time.
    pub fn wait(&self, time: Duration) -> bool {
        self.running.recv_timeout(time) != Err(RecvTimeoutError::Timeout)
    }

    pub fn join(&mut self) -> Result<Output> {
        self.worker.take().ok_or(Error::Cancelled)?.join().unwrap_or_else(|panic| Err(fault(panic)))
    }

    pub fn stop(&mut self) {
        self.monitor.cancel();
        drop(self.join());
    }
}
