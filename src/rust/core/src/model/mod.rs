//! A model put together from its components: its data, its design, a state of it and its prior.

pub mod assembly;
pub mod design;
pub mod prior;
pub mod state;
pub mod unconstrained;
