//! From chains to inferences: relabelling, diagnostics and estimates.

pub mod convergence;
pub mod diagnostics;
pub mod relabel;
pub mod sample;
