//! What a fit says of ties: fitted values, residual checks, simulations and forecasts.

mod course;
mod dyad;
pub mod fitted;
pub mod forecast;
mod future;
pub mod held_out;
pub mod imputation;
pub mod misfit;
pub mod mkl;
pub mod movement;
pub mod residuals;
pub mod scores;
pub mod simulate;
pub mod statistics;
mod strongest;
