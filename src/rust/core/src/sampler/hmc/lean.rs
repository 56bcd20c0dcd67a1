//! Lets each actor's path follow its steepness.
//!
//! A path that wanders far makes its actor's distances longer, and so does a small radius: the two
//! stand in for each other. The metric's two levels would hold each while the other moves. So a
//! change in steepness takes the wiggles to their new conditional means, and meets less resistance.

use super::basis::Reading;
use super::curvature::Curvature;
use super::wiggles::Wiggles;
use crate::model::paths::Paths;
use crate::numeric::line::{LANES, Line};

/// The share of its curvature, given the actor's other coarse coordinates, that a steepness may lose.
const MOST_RELIEF: f64 = 0.6;

/// The curvature between each actor's steepness and its wiggles. `curvature` loses what those take up
/// under the actors' usual `step_variances`.
pub fn tilts(curvature: &mut Curvature, wiggles: &Wiggles, step_variances: &[Line]) -> Paths {
    let mut tilts = wiggles.basis().analyse(Reading::Gradient, &curvature.tilts());
    let d = tilts.dimensions;
    for actor in 0..tilts.actors {
        let prior = 1.0 / step_variances[actor / LANES][actor];
        let relief: f64 =
            tilts.path(actor).zip(wiggles.information.path(actor)).map(|(tilt, h)| tilt * tilt / (h + prior)).sum();
        let most = curvature.own_block(actor).cholesky().map_or(0.0, |factor| MOST_RELIEF / factor.inverse()[(d, d)]);
        // The share of the way that the wiggles go. They then take up share × (2 - share) of the relief.
        let share = 1.0 - (1.0 - most / relief).max(0.0).sqrt();
        tilts.path_mut(actor).for_each(|tilt| *tilt *= share);
        curvature.soften(actor, share * (2.0 - share) * relief);
    }
    tilts
}
