//! What is known: ties, covariates and the spacing of the times.

pub mod case_control;
pub mod categories;
pub mod collinearity;
pub mod covariate;
pub mod dyads;
mod list;
pub mod network;
pub mod ties;
pub mod time;
