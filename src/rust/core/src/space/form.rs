//! In what ways a model's latent space departs from the paper's.

use super::geometry::Geometry;

#[derive(Clone, Copy, Debug, Default)]
pub struct Form {
    /// A product needs an intercept, and paths that revert.
    pub geometry: Geometry,
    /// Paths revert to a home, and the priors of lengths are in units of eta.
    pub reverts: bool,
    /// Clusters are places alone, and share one mean speed.
    pub communities: bool,
    /// Those communities have a label for each actor at each time.
    pub changing: bool,
    /// Eta does not depend on distance. The samplers carry one idle dimension, which follows its prior.
    pub spaceless: bool,
}

impl Form {
    /// Whether a cluster is a place for the actors' mean positions, and each actor has a δ² of its own: its
    /// cluster's times χ²_m / m.
    pub fn has_homes(self) -> bool {
        self.reverts || self.communities
    }

    /// Multiplies every slope in distance.
    #[inline]
    pub fn weight(self) -> f64 {
        f64::from(!self.spaceless)
    }
}
