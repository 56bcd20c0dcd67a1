//! The log posterior in the coordinates of the Hamiltonian move, with the clusters held fixed.

use crate::clusters::memberships::Memberships;
use crate::model::design::Design;
use crate::model::prior::Prior;
use crate::model::state::State;
use crate::model::unconstrained::{self, Gradient};

pub struct Target<'a> {
    design: &'a Design,
    prior: &'a Prior,
    pub memberships: Memberships,
}

impl<'a> Target<'a> {
    pub fn new(design: &'a Design, prior: &'a Prior, state: &State) -> Self {
        Self { design, prior, memberships: Memberships::of(&state.clusters) }
    }

    /// Up to a constant. The scale is free: hyperparameters are multiplied by (Σ r)².
    pub fn log_prior(&self, state: &State) -> f64 {
        self.memberships.log_density(&state.positions, &self.design.time)
            + self.prior.cluster_terms(state)
            + unconstrained::log_prior(self.design, self.prior, state)
    }

    pub fn add_prior_gradient(&self, state: &State, gradient: &mut Gradient) {
        self.memberships.add_gradient(&state.positions, &self.design.time, &mut gradient.positions);
        let by_scale = self.prior.clusters.slope(state.clusters.parameters(), state.scale());
        unconstrained::add_prior_gradient(self.design, self.prior, state, by_scale, &mut gradient.coordinates);
    }
}
