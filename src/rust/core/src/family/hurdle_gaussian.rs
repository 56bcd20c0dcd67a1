//! Zero, or else N(eta, σ²).

use super::gaussian::Gaussian;
use super::hurdle::Hurdle;
use super::ties::Ties;
use super::{Cell, Family, Parameter, Total};
use crate::numeric::real::Real;

pub type HurdleGaussian = Hurdle<Gaussian>;

impl Family for HurdleGaussian {
    const PARAMETERS: &[Parameter] = &[Parameter::Dispersion, Parameter::HurdleIntercept, Parameter::HurdleSlope];
    const DISCRETE: bool = false;

    fn new(parameters: &[f64], trials: f64) -> Self {
        Self::over(Gaussian::new(parameters, trials), &parameters[1..])
    }

    #[inline(always)]
    fn cell<V: Real>(&self, y: V, eta: V) -> Cell<V> {
        self.join(y, eta, self.nonzero.cell(y, eta), 1)
    }

    fn complete(&self, total: &mut Total, ties: &Ties) {
        self.nonzero.complete_for(total, ties.nonzero.count, ties);
    }
}
