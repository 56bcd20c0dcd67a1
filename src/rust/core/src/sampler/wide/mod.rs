//! The parts of the Hamiltonian move for wide models, in which the parameters of the priors move too.

mod anisotropy;
pub(super) mod chart;
pub mod crossing;
pub(super) mod factor;
mod flat;
mod information;
pub(super) mod metric;
mod ridges;
pub mod target;
mod tether;
pub mod tuning;
