//! The latent space: eta from two positions, and the motions that change no eta.

pub mod distance;
pub mod form;
pub mod geometry;
pub mod motion;
pub mod paths;
pub mod radii;
