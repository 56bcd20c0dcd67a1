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

pub fn knob(name: &str, default: f64) -> f64 {
    use std::sync::LazyLock;
    static K: LazyLock<Vec<(String, f64)>> = LazyLock::new(|| {
        std::env::vars()
            .filter(|(k, _)| k.starts_with("K_"))
            .map(|(k, v)| (k[2..].to_string(), v.parse().unwrap()))
            .collect()
    });
    K.iter().find(|(k, _)| k == name).map_or(default, |(_, v)| *v)
}
