//! Wang's (2025) dynamic latent space model with position clusters.
//!
//! Each module uses only those before it: `numeric`, `data`, `parameters`, the components (`family`,
//! `dependence`, `space`, `dynamics`, `clusters`, `terms`), `model`, `likelihood`, `start`, `sampler`,
//! `posterior`, and then `fit`, `selection` and `prediction`.

pub mod clusters;
pub mod data;
pub mod dependence;
pub mod dynamics;
pub mod family;
pub mod fit;
pub mod likelihood;
pub mod model;
pub mod monitor;
pub mod numeric;
pub mod parameters;
pub mod posterior;
pub mod prediction;
pub mod sampler;
pub mod selection;
pub mod space;
pub mod start;
pub mod terms;
