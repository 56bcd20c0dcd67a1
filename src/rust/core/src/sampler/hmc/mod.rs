//! The parts of the Hamiltonian move: its metric, computed from the curvature, its integrator and its adaptation.

pub mod adaptation;
mod basis;
mod coarse_metric;
mod cross_curvature;
mod curvature;
pub mod factors;
pub mod gauge;
pub mod integrator;
pub mod metric;
mod pair_block;
mod path_flow;
mod path_modes;
pub mod step_scaling;
pub mod step_size;
pub mod surrogate;
mod target;
