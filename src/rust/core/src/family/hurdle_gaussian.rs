//! Zero, or else N(eta, σ²).

use super::gaussian::Gaussian;
use super::hurdle::{Hurdle, hurdle_blocks};
use super::law::{Cell, Family, Support, Total};
use crate::data::ties::{Ties, Units};
use crate::numeric::real::Real;
use crate::parameters::block::Block;

pub type HurdleGaussian = Hurdle<Gaussian>;

impl Family for HurdleGaussian {
    const SUPPORT: Support = Support::Real;
    const PARAMETERS: usize = 3;
    const HURDLE: bool = true;

    fn blocks(units: &Units) -> Vec<Block> {
        [Gaussian::blocks(units), hurdle_blocks(units)].concat()
    }

    fn new(parameters: &[f64]) -> Self {
        Self::over(Gaussian::new(parameters), &parameters[1..])
    }

    #[inline(always)]
    fn cell<V: Real>(&self, y: V, eta: V) -> Cell<V> {
        self.join(y, eta, self.nonzero.cell(y, eta), 1)
    }

    fn complete(&self, total: &mut Total, ties: &Ties) {
        self.nonzero.complete_for(total, ties.nonzero.count, ties);
    }
}
