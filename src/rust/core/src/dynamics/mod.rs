//! The law of a series over time, for positions and for terms alike.

pub mod reverting;
pub mod walk;
