//! From chains to inferences: diagnostics and estimates.

pub mod convergence;
pub mod diagnostics;
pub mod rivals;
pub mod sample;
pub mod together;
