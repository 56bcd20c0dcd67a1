//! The parts of the Hamiltonian move for wide models, in which the variances of the priors move too.

pub mod aggregates;
pub mod chart;
pub mod factor;
pub mod flat;
pub mod information;
pub mod metric;
pub mod target;
