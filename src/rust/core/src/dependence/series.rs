//! One ordered pair's ties over time: independent given eta, or filtered forwards and smoothed backwards.

use crate::data::ties::Ties;
use crate::family::law::{Cell, Family, Total};
use crate::numeric::real::Real;

/// What one time hands to the next, in either direction. It starts at zero.
pub type Carry<V> = [V; 2];
/// What the forward pass leaves at one time for the backward pass.
pub type Note<V> = [V; 5];

pub trait Series: Copy + Sync {
    /// Whether `forward` must run over all times before `backward` runs over them in reverse.
    const SERIAL: bool;
    /// How many of a cell's sums are in use.
    const SUMS: usize;

    fn forward<V: Real>(&self, time: usize, y: V, eta: V, carry: &mut Carry<V>) -> Note<V>;
    /// An unobserved tie (NaN) adds nothing.
    fn backward<V: Real>(&self, time: usize, y: V, eta: V, note: &Note<V>, carry: &mut Carry<V>) -> Cell<V>;
    fn finish(&self, total: &mut Total, ties: &Ties);

    /// The plain loop over one pair's series: hands each time's cell to `visit`.
    #[inline(always)]
    fn each_cell(&self, y: &[f64], eta: &[f64], notes: &mut Vec<Note<f64>>, mut visit: impl FnMut(usize, Cell<f64>)) {
        notes.resize(y.len(), [0.0; 5]);
        if Self::SERIAL {
            let mut carry = [0.0; 2];
            for time in 0..y.len() {
                notes[time] = self.forward(time, y[time], eta[time], &mut carry);
            }
        }
        let mut carry = [0.0; 2];
        for time in (0..y.len()).rev() {
            visit(time, self.backward(time, y[time], eta[time], &notes[time], &mut carry));
        }
    }
}

impl<F: Family> Series for F {
    const SERIAL: bool = false;
    const SUMS: usize = F::PARAMETERS;

    #[inline(always)]
    fn forward<V: Real>(&self, _time: usize, y: V, _eta: V, _carry: &mut Carry<V>) -> Note<V> {
        [y; 5]
    }

    #[inline(always)]
    fn backward<V: Real>(&self, _time: usize, y: V, eta: V, _note: &Note<V>, _carry: &mut Carry<V>) -> Cell<V> {
        self.cell(y, eta).if_observed(y)
    }

    fn finish(&self, total: &mut Total, ties: &Ties) {
        self.complete(total, ties);
    }
}
