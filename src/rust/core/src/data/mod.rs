//! What is known: ties, covariates and the spacing of the times.

pub mod collinearity;
pub mod covariate;
pub mod network;
pub mod ties;
pub mod time;
