//! Keeps the orientation near a reference, so that a metric may tell one axis from another.
//!
//! The homes' cross-product with the reference, plus noise, is an auxiliary variable that a trajectory holds. The
//! state is turned by that variable's nearest rotation. The noise is too large to hinder any change of shape.

use crate::model::design::Design;
use crate::model::state::State;
use crate::numeric::krylov::symmetric_eigen;
use crate::numeric::line::{LANES, Line, vectorised};
use crate::numeric::random::{Random, Variates};
use crate::numeric::square;
use crate::space::motion::{Motion, Reference};
use crate::space::paths::Paths;
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

/// The noise's standard deviation, as a share of the cross-product's usual singular value.
const NOISE: f64 = 0.1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Tether {
    reference: Reference,
    sd: f64,
}

impl Tether {
    pub fn new(design: &Design, state: &State) -> Self {
        let homes = state.positions.homes();
        let mut reference = Reference::new(&homes, |_| 1.0);
        // With orthonormal columns, the short axes are held as well as the long.
        let parts = symmetric_eigen(reference.cross_product(&homes));
        let sizes = parts.eigenvalues.map(|size| size.max(1e-4 * parts.eigenvalues.max()).max(1e-12).sqrt());
        let turn =
            &parts.eigenvectors * DMatrix::from_diagonal(&sizes.map(f64::recip)) * parts.eigenvectors.transpose();
        Motion { turn, ..Motion::identity(design.dimensions) }.move_paths(&mut reference.weighted);
        Self { reference, sd: NOISE * sizes.mean() }
    }

    /// Draws the auxiliary variable, and turns it and the state.
    pub fn draw(&self, design: &Design, state: &mut State, random: &mut Random) -> DMatrix<f64> {
        let held = self.reference.cross_product(&state.positions.homes()).map(|x| x + self.sd * random.normal());
        let motion = design.form.geometry.nearest_turn(held.clone());
        state.apply(&motion);
        held * motion.turn.transpose()
    }

    fn noise(&self, held: &DMatrix<f64>, positions: &Paths) -> DMatrix<f64> {
        held - self.reference.cross_product(&positions.homes())
    }

    pub fn log_density(&self, held: &DMatrix<f64>, positions: &Paths) -> f64 {
        -0.5 * self.noise(held, positions).norm_squared() / square(self.sd)
    }

    /// Adds the derivative of `log_density`.
    pub fn add_gradient(&self, held: &DMatrix<f64>, positions: &Paths, gradient: &mut Paths) {
        let (d, pulls) =
            (positions.dimensions, self.noise(held, positions) / (square(self.sd) * positions.times as f64));
        vectorised(
            #[inline(always)]
            || {
                for b in 0..positions.actors.div_ceil(LANES) {
                    for axis in 0..d {
                        let mut pull = Line::ZERO;
                        for (row, line) in self.reference.weighted.block(b).iter().enumerate() {
                            pull += *line * pulls[(row, axis)];
                        }
                        (0..positions.times).for_each(|t| gradient.lines[(b * positions.times + t) * d + axis] += pull);
                    }
                }
            },
        );
    }
}
