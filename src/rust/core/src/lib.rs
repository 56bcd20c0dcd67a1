//! Wang's (2025) dynamic latent space model with position clusters.
//!
//! Data flow one way: `model` → `start` → `sampler` → `posterior` → `selection` and `prediction`.
//! `fit` runs the first four.

pub mod family;
pub mod fit;
pub mod likelihood;
pub mod model;
pub mod monitor;
pub mod numeric;
pub mod posterior;
pub mod prediction;
pub mod sampler;
pub mod selection;
pub mod start;
