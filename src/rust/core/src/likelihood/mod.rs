//! The log-likelihood and its gradient: by vector instructions in `kernel`, and by a plain loop in `pairs`.

mod evaluator;
mod kernel;
mod layers;
mod packed;
pub mod pairs;
mod predictor;

pub use evaluator::Evaluator;
pub use layers::Likelihood;
