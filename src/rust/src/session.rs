//! What the tasks of one fit share, and R holds a pointer to.

use dlspc_core::fit::{Problem, Run};
use std::sync::{Arc, Mutex};

pub struct Shared {
    pub problem: Problem,
    pub order: Vec<usize>,
    pub runs: Vec<Run>,
}

/// Empty once it has been released.
#[derive(Clone)]
pub struct Session(pub Arc<Mutex<Option<Shared>>>);

impl std::fmt::Debug for Session {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("Session")
    }
}
