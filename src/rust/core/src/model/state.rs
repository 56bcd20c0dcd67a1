//! One value of every parameter.

use super::Design;
use super::clusters::Clusters;
use super::motion::Motion;
use super::paths::Paths;
use serde::{Deserialize, Serialize};

/// Eta is unchanged when positions and radii are scaled together, so the radii need not sum to one
/// here. `normalised` gives the paper's units.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// X.
    pub positions: Paths,
    /// r.
    pub radii: Vec<f64>,
    pub beta_in: f64,
    pub beta_out: f64,
    /// γ, in the covariates' own units.
    pub coefficients: Vec<f64>,
    /// The family's parameters, in the order of `Design::parameters`.
    pub family: Vec<f64>,
    /// A value per actor for each of `Design::effects`.
    pub effects: Vec<Vec<f64>>,
    pub effect_variances: Vec<f64>,
    /// A level per time, summing to zero; empty without periods.
    pub levels: Vec<f64>,
    pub level_step_variance: f64,
    pub clusters: Clusters,
}

impl State {
    /// Zeros in the design's shapes, with no positions and no clusters.
    pub fn blank(design: &Design) -> Self {
        Self {
            radii: vec![0.0; design.actors],
            coefficients: vec![0.0; design.covariate_spreads.len()],
            family: vec![0.0; design.parameters().len()],
            effects: vec![vec![0.0; design.actors]; design.effects.len()],
            effect_variances: vec![0.0; design.effects.len()],
            levels: vec![0.0; if design.periods { design.times() } else { 0 }],
            ..Self::default()
        }
    }

    /// S: the length that is one in the paper's units.
    pub fn scale(&self) -> f64 {
        self.radii.iter().sum()
    }

    /// Multiplies every length by `factor`.
    pub fn stretch(&mut self, factor: f64) {
        self.positions.scale(factor);
        let Clusters { means, variances, step_variances, .. } = &mut self.clusters;
        self.radii.iter_mut().chain(means).for_each(|length| *length *= factor);
        variances.iter_mut().chain(step_variances).for_each(|variance| *variance *= factor * factor);
    }

    pub fn normalised(mut self) -> Self {
        self.stretch(1.0 / self.scale());
        self
    }

    /// Chooses the units in which the geometric mean of (β_in + β_out) / r is `steepness`.
    pub fn set_steepness(&mut self, steepness: f64) {
        let radius = (super::chart::sum_of_logs(&self.radii) / self.radii.len() as f64).exp();
        self.stretch((self.beta_in + self.beta_out) / (steepness * radius));
    }

    /// Every continuous parameter but the positions.
    pub fn numbers_mut(&mut self) -> impl Iterator<Item = &mut f64> {
        let Clusters { means, variances, step_variances, .. } = &mut self.clusters;
        let lists =
            [&mut self.radii, &mut self.coefficients, &mut self.family, &mut self.effect_variances, &mut self.levels];
        (lists.into_iter().chain(&mut self.effects).chain([means, variances, step_variances]).flatten()).chain([
            &mut self.beta_in,
            &mut self.beta_out,
            &mut self.level_step_variance,
        ])
    }

    pub fn apply(&mut self, motion: &Motion) {
        motion.move_paths(&mut self.positions);
        self.clusters.means.chunks_exact_mut(motion.shift.len()).for_each(|mean| motion.move_point(mean));
    }

    /// What an actor adds to eta as a sender and as a receiver.
    #[inline]
    pub fn role(&self, design: &Design, actor: usize) -> Role {
        let (inverse, beta_out, beta_in) = (1.0 / self.radii[actor], self.beta_out, self.beta_in);
        let mut role =
            Role { slope_out: beta_out * inverse, slope_in: beta_in * inverse, base_out: beta_out, base_in: beta_in };
        for (effect, values) in design.effects.iter().zip(&self.effects) {
            role.base_out += f64::from(effect.on_sent()) * values[actor];
            role.base_in += f64::from(effect.on_received()) * values[actor];
        }
        role
    }

    pub fn roles(&self, design: &Design) -> Vec<Role> {
        (0..design.actors).map(|actor| self.role(design, actor)).collect()
    }
}

/// Before covariates and levels, eta = base_out + base_in - distance × (slope_out + slope_in),
/// with the first of each from the sender and the second from the receiver.
#[derive(Clone, Copy, Debug, Default)]
pub struct Role<T = f64> {
    pub slope_out: T,
    pub slope_in: T,
    pub base_out: T,
    pub base_in: T,
}

impl Role {
    /// The rate at which eta falls with distance, for a tie from `self` to `receiver`.
    #[inline(always)]
    pub fn slope_to(&self, receiver: &Self) -> f64 {
        self.slope_out + receiver.slope_in
    }

    #[inline(always)]
    pub fn eta_to(&self, receiver: &Self, distance: f64) -> f64 {
        self.base_out + receiver.base_in - distance * self.slope_to(receiver)
    }
}
