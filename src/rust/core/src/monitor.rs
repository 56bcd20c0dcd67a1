//! Progress reports and cancellation, shared between a job and whoever waits for it.

use std::fmt;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Why a job ended without a result.
#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    Cancelled,
    Failed(String),
}

pub type Result<T> = std::result::Result<T, Error>;

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cancelled => out.write_str("The job was stopped."),
            Self::Failed(reason) => out.write_str(reason),
        }
    }
}

#[derive(Debug, Default)]
pub struct Monitor {
    cancelled: AtomicBool,
    phase: Mutex<&'static str>,
    done: AtomicU64,
    planned: AtomicU64,
}

impl Monitor {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Long loops call this often enough to stop within a fraction of a second.
    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Announces `steps` more steps. A new phase restarts the count.
    pub fn plan(&self, phase: &'static str, steps: usize) {
        let mut current = self.phase.lock().expect("no holder panics");
        if *current != phase {
            *current = phase;
            self.done.store(0, Relaxed);
            self.planned.store(0, Relaxed);
        }
        self.planned.fetch_add(steps as u64, Relaxed);
    }

    pub fn advance(&self, steps: usize) -> Result<()> {
        self.done.fetch_add(steps as u64, Relaxed);
        self.check()
    }

    /// The phase, the steps done in it and the steps planned.
    pub fn progress(&self) -> (&'static str, u64, u64) {
        let phase = *self.phase.lock().expect("no holder panics");
        (phase, self.done.load(Relaxed), self.planned.load(Relaxed))
    }
}

/// Runs `job` on a pool of its own, whose threads end with it. Rayon's global pool would hang in a forked process.
pub fn with_threads<T: Send>(threads: usize, job: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads.max(1))
        .build_scoped(|thread| thread.run(), |pool| pool.install(job))
        .map_err(|error| Error::Failed(format!("Threads could not be started: {error}")))?
}
