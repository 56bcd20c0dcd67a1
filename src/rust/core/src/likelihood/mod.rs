//! The log-likelihood and its gradient: by vector instructions in three kernels, and by a plain loop in `pairs`.
//!
//! Two kernels take one actor against registers of partners, with both directions of a tie from one
//! square root. `fused` does it all in one loop, which is fastest for the paper's model in the plane.
//! `staged` serves every model. `scattered` takes the pairs of a case-control sample. Whatever runs on
//! vectors is inlined into a dispatch, or it would be compiled without the chosen instructions.

mod conditional;
mod evaluator;
mod fused;
mod kept;
mod layers;
mod packed;
pub mod pairs;
mod pass;
mod predictor;
mod scattered;
mod scorer;
mod staged;
mod tracks;

pub use evaluator::Evaluator;
pub use layers::Likelihood;
