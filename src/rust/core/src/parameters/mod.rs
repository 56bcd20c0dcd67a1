//! How a component declares its parameters. Coordinates, priors, starts, diagnostics, stored draws
//! and R's arrays all follow from the declarations.

pub mod block;
pub mod distribution;
pub mod transform;
