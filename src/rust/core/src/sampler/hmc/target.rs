//! The log posterior in the coordinates of the Hamiltonian move, with the clusters held fixed.

use crate::likelihood::Evaluator;
use crate::model::Design;
use crate::model::chart::{Chart, Gradient};
use crate::model::memberships::Memberships;
use crate::model::prior::Prior;
use crate::model::state::State;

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
        self.memberships.log_density(&state.positions, &self.design.time, None)
            + self.prior.cluster_terms(self.design, &state.clusters, state.scale())
            + Chart::log_prior(self.design, self.prior, state)
    }

    pub fn add_prior_gradient(&self, state: &State, gradient: &mut Gradient) {
        self.memberships.log_density(&state.positions, &self.design.time, Some(&mut gradient.positions));
        let by_scale = self.prior.cluster_slope(self.design, &state.clusters, state.scale());
        Chart::add_prior_gradient(self.design, self.prior, state, by_scale, &mut gradient.coordinates);
    }

    /// The gradient of the log posterior, in double precision.
    pub fn gradient(&self, evaluator: &mut Evaluator, state: &State) -> Gradient {
        let mut gradient = Gradient::zeros(self.design);
        evaluator.value_and_gradient(state, &mut gradient);
        self.add_prior_gradient(state, &mut gradient);
        gradient
    }
}
