//! A point mass at zero, with logit P(y ≠ 0) = a + b eta, and some other law for the rest.

use super::bernoulli::Bernoulli;
use super::law::{Cell, Family, Law};
use crate::data::ties::Units;
use crate::numeric::random::Random;
use crate::numeric::real::Real;
use crate::numeric::{logit, square};
use crate::parameters::block::{Block, Role};
use crate::parameters::distribution::Distribution;

#[derive(Clone, Copy)]
pub struct Hurdle<L> {
    intercept: f64,
    slope: f64,
    pub(super) nonzero: L,
}

/// The intercept and the slope.
pub(super) fn hurdle_blocks(units: &Units) -> Vec<Block> {
    let intercept = Distribution::normal(square(10.0 * units.level / units.spread));
    vec![
        Block::new("hurdle.intercept", Role::Family, intercept)
            .starting_at(logit(units.nonzero) - units.mean / units.spread),
        Block::new("hurdle.slope", Role::Family, Distribution::normal(25.0 / units.variance()))
            .starting_at(1.0 / units.spread),
    ]
}

impl<L> Hurdle<L> {
    /// `parameters` are the intercept and the slope.
    pub(super) fn over(nonzero: L, parameters: &[f64]) -> Self {
        Self { intercept: parameters[0], slope: parameters[1], nonzero }
    }

    /// Joins the hurdle's terms to those of a value that cleared it. `first` is the intercept's place.
    #[inline(always)]
    pub(super) fn join<V: Real>(&self, y: V, eta: V, nonzero: Cell<V>, first: usize) -> Cell<V> {
        let (zero, slope, size) = (y.constant(0.0), y.constant(self.slope), y.abs());
        let gate =
            Bernoulli.cell(size.if_positive(y.constant(1.0), zero), eta.times_plus(slope, y.constant(self.intercept)));
        let mut cell = Cell::new(
            gate.value + size.if_positive(nonzero.value, zero),
            gate.score.times_plus(slope, size.if_positive(nonzero.score, zero)),
        );
        for k in 0..first {
            cell.sums[k] = size.if_positive(nonzero.sums[k], zero);
        }
        cell.sums[first] = gate.score;
        cell.sums[first + 1] = gate.score * eta;
        cell
    }
}

impl<L: Law> Law for Hurdle<L> {
    fn mean(&self, eta: f64) -> f64 {
        self.clears_hurdle(eta) * self.nonzero.mean(eta)
    }

    fn information(&self, eta: f64) -> f64 {
        let chance = self.clears_hurdle(eta);
        chance * ((1.0 - chance) * self.slope * self.slope + self.nonzero.information(eta))
    }

    fn draw(&self, eta: f64, random: &mut Random) -> f64 {
        let cleared = Bernoulli.draw(self.intercept + self.slope * eta, random) > 0.0;
        if cleared { self.nonzero.draw(eta, random) } else { 0.0 }
    }

    fn link(&self, y: f64) -> f64 {
        self.nonzero.link(y)
    }

    fn clears_hurdle(&self, eta: f64) -> f64 {
        Bernoulli.mean(self.intercept + self.slope * eta)
    }
}
