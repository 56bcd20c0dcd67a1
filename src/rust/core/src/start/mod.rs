//! Where the chains begin. The posterior has many modes and no local sampler leaves one, so the best is sought first.

pub mod climb;
mod guess;
mod labels;
mod scaling;
mod search;
mod sketch;
mod spectrum;

pub use guess::signed_patterns;
pub use labels::{best_clustering, chain_start, clusterings, scattered_means};
pub use search::{Modes, search};
