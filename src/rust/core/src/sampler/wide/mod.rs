//! The parts of the Hamiltonian move for wide models, in which the paths' variances move too.

pub mod flat_metric;
pub mod information;
pub mod modes;
pub mod target;
