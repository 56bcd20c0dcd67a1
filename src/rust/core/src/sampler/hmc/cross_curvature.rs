//! Lets each actor's path follow its steepness.
//!
//! A path that wanders far makes its actor's distances longer, and so does a small radius: the two
//! stand in for each other. The metric's two levels would hold each while the other moves. So a
//! change in steepness takes the modes to their new conditional means, and meets less resistance.

use super::basis::Reading;
use super::curvature::Curvature;
use super::path_modes::PathModes;
use crate::numeric::line::{LANES, Line};
use crate::space::paths::Paths;

/// The share of its curvature, given the actor's other coarse coordinates, that a steepness may lose.
const MOST_RELIEF: f64 = 0.6;

/// The curvature between each actor's steepness and its modes. `curvature` loses what those take up
/// under the actors' usual `step_variances`.
pub fn take_up(curvature: &mut Curvature, modes: &PathModes, step_variances: &[Line]) -> Paths {
    let mut cross = modes.basis().analyse(Reading::Gradient, &curvature.cross_curvature());
    let d = cross.dimensions;
    for actor in 0..cross.actors {
        let prior = 1.0 / step_variances[actor / LANES][actor];
        let relief: f64 =
            cross.path(actor).zip(modes.information.path(actor)).map(|(entry, h)| entry * entry / (h + prior)).sum();
        let most = curvature.own_block(actor).cholesky().map_or(0.0, |factor| MOST_RELIEF / factor.inverse()[(d, d)]);
        // The share of the way that the modes go. They then take up share × (2 - share) of the relief.
        let share = 1.0 - (1.0 - most / relief).max(0.0).sqrt();
        cross.path_mut(actor).for_each(|entry| *entry *= share);
        curvature.soften(actor, share * (2.0 - share) * relief);
    }
    cross
}
