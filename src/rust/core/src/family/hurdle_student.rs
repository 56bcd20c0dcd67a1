//! Zero, or else eta + σ t.

use super::hurdle::{Hurdle, hurdle_blocks};
use super::law::{Cell, Family, Support, Total};
use super::student::Student;
use crate::data::ties::{Ties, Units};
use crate::numeric::real::Real;
use crate::parameters::block::Block;

pub type HurdleStudent = Hurdle<Student>;

impl Family for HurdleStudent {
    const SUPPORT: Support = Support::Real;
    const PARAMETERS: usize = 4;
    const HURDLE: bool = true;
    const FOR_MEANS: Option<&'static str> = Some("hurdle_gaussian");

    fn blocks(units: &Units) -> Vec<Block> {
        [Student::blocks(units), hurdle_blocks(units)].concat()
    }

    fn new(parameters: &[f64]) -> Self {
        Self::over(Student::new(parameters), &parameters[2..])
    }

    #[inline(always)]
    fn cell<V: Real>(&self, y: V, eta: V) -> Cell<V> {
        self.join(y, eta, self.nonzero.cell(y, eta), 2)
    }

    fn complete(&self, total: &mut Total, ties: &Ties) {
        self.nonzero.complete_for(total, ties.nonzero.count);
    }
}
