//! From chains to inferences: alignment, relabelling, diagnostics and estimates.

pub mod convergence;
pub mod diagnostics;
pub mod mkl;
pub mod record;
pub mod relabel;
pub mod sample;
