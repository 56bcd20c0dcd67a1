//! Position clusters: their parameters, the law of the paths given them, and their labels.

pub mod memberships;
pub mod mixture;
pub mod prior;
pub mod relabel;
pub mod responsibilities;
pub mod switching;
pub mod traveller;
