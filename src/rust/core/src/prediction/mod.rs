//! What a fit says of ties: fitted values, residual checks, simulations and forecasts.

mod course;
pub mod fitted;
pub mod forecast;
mod future;
mod imputation;
pub mod misfit;
pub mod mkl;
pub mod residuals;
pub mod scores;
pub mod simulate;
pub mod statistics;
