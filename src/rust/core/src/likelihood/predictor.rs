//! The kernel's inputs and outputs at one float width, and their translation from and to a state.

use crate::family::Total;
use crate::model::Design;
use crate::model::chart::{Chart, Gradient};
use crate::model::state::{Role, State};
use crate::numeric::line::{LANES, Line, dot, vectorised};
use crate::numeric::real::Float;

/// Everything that eta is made of, by block of actors.
#[derive(Default)]
pub struct Predictor<F> {
    pub positions: Vec<Line<F>>,
    pub roles: Vec<Role<Line<F>>>,
    pub levels: Vec<F>,
    pub coefficients: Vec<F>,
}

impl<F: Float> Predictor<F> {
    pub fn load(&mut self, design: &Design, state: &State) {
        self.positions.resize(state.positions.lines.len(), Line::default());
        self.roles.resize(design.actors.div_ceil(LANES), Role::default());
        vectorised(
            #[inline(always)]
            || {
                for (line, source) in self.positions.iter_mut().zip(&state.positions.lines) {
                    *line = source.narrow();
                }
            },
        );
        (0..design.actors).for_each(|actor| self.load_role(design, state, actor));
        self.levels = state.levels.iter().map(|level| F::of(*level)).collect();
        self.coefficients = state.coefficients.iter().map(|coefficient| F::of(*coefficient)).collect();
    }

    /// Takes over one actor's path, radius and effects.
    pub fn load_actor(&mut self, design: &Design, state: &State, actor: usize) {
        let lines = &mut self.positions[actor / LANES * design.times() * design.dimensions..];
        lines.iter_mut().zip(state.positions.path(actor)).for_each(|(line, x)| line[actor] = F::of(x));
        self.load_role(design, state, actor);
    }

    #[inline]
    fn load_role(&mut self, design: &Design, state: &State, actor: usize) {
        let (role, lines) = (state.role(design, actor), &mut self.roles[actor / LANES]);
        lines.slope_out[actor] = F::of(role.slope_out);
        lines.slope_in[actor] = F::of(role.slope_in);
        lines.base_out[actor] = F::of(role.base_out);
        lines.base_in[actor] = F::of(role.base_in);
    }
}

/// The log-likelihood and its derivative in each part of a `Predictor`.
#[derive(Default)]
pub struct Sums<F> {
    pub total: Total,
    pub positions: Vec<Line<F>>,
    pub roles: Vec<Role<Line<F>>>,
    pub levels: Vec<f64>,
    pub coefficients: Vec<f64>,
}

fn zeroed<T: Clone + Default>(values: &mut Vec<T>, length: usize) {
    values.clear();
    values.resize(length, T::default());
}

impl<F: Float> Sums<F> {
    pub fn clear_derivatives(&mut self, predictor: &Predictor<F>) {
        zeroed(&mut self.positions, predictor.positions.len());
        zeroed(&mut self.roles, predictor.roles.len());
        zeroed(&mut self.levels, predictor.levels.len());
        zeroed(&mut self.coefficients, predictor.coefficients.len());
    }

    /// Adds the derivatives to `gradient` by the chain rule, save those in the family's parameters.
    pub fn add_to(&self, design: &Design, state: &State, gradient: &mut Gradient) {
        vectorised(
            #[inline(always)]
            || {
                for (line, source) in gradient.positions.lines.iter_mut().zip(&self.positions) {
                    *line += source.widen();
                }
            },
        );
        let (chart, n, slopes) = (Chart::of(design), design.actors, &mut gradient.coordinates);
        let (mut by_top, mut by_odds) = (0.0, 0.0);
        for actor in 0..n {
            let (lines, inverse) = (&self.roles[actor / LANES], 1.0 / state.radii[actor]);
            let (by_out, by_in): (f64, f64) = (lines.slope_out[actor].into(), lines.slope_in[actor].into());
            let (sent, received): (f64, f64) = (lines.base_out[actor].into(), lines.base_in[actor].into());
            slopes[actor] += (state.beta_out * by_out + state.beta_in * by_in) * inverse;
            by_top += sent;
            by_odds += (by_in - by_out) * inverse;
            for (k, effect) in design.effects.iter().enumerate() {
                slopes[(k + 1) * n + actor] +=
                    f64::from(effect.on_sent()) * sent + f64::from(effect.on_received()) * received;
            }
        }
        let top = state.beta_in + state.beta_out;
        slopes[chart.top] += top * by_top;
        if design.directed {
            slopes[chart.top + 1] += by_odds * state.beta_in * state.beta_out / top;
        }
        for (k, slope) in self.coefficients.iter().enumerate() {
            slopes[chart.coefficients + k] += slope / design.covariate_spreads[k];
        }
        for k in 1..self.levels.len() {
            slopes[chart.levels + k - 1] += dot(design.time.mode(k), &self.levels);
        }
    }
}
