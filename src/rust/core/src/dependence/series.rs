//! One ordered pair's ties over time: independent given eta, or filtered forwards and differentiated backwards.

use crate::data::ties::Ties;
use crate::family::law::{Cell, Family, Support, Total};
use crate::numeric::real::Real;

/// An unobserved tie is NaN, and adds nothing. A `weight` is a tie's trials, or the ties that it stands for.
pub trait Series: Copy + Sync {
    /// Whether `forward` must run over all times, and then `turn`, before `backward` runs over them in reverse.
    const SERIAL: bool = true;
    /// Whether it is of binary ties or plain counts, which a case-control sample can stand for.
    const SPARSE: bool = false;
    /// How many of a cell's sums are in use.
    const SUMS: usize;
    /// What one time hands to the next, in either direction.
    type Carry<V: Real>: Copy;
    /// What the forward pass leaves at one time for the backward pass.
    type Note<V: Real>: Copy;

    fn start<V: Real>(zero: V) -> Self::Carry<V>;
    fn forward<V: Real>(
        &self,
        time: usize,
        y: V,
        weight: Option<V>,
        eta: V,
        carry: &mut Self::Carry<V>,
    ) -> Self::Note<V>;
    /// Readies `carry` for the way back, and returns the terms that belong to the series as a whole.
    fn turn<V: Real>(&self, carry: &mut Self::Carry<V>) -> Cell<V>;
    fn backward<V: Real>(&self, time: usize, note: &Self::Note<V>, carry: &mut Self::Carry<V>) -> Cell<V>;
    /// Adds the terms free of eta, and turns the sums into derivatives in the unconstrained parameters.
    fn finish(&self, total: &mut Total, ties: &Ties);

    /// A tie's cell, if the series is not serial.
    #[inline(always)]
    fn alone<V: Real>(&self, y: V, weight: Option<V>, eta: V) -> Cell<V> {
        let mut carry = Self::start(y.constant(0.0));
        self.backward(0, &self.forward(0, y, weight, eta, &mut carry), &mut carry)
    }

    /// The plain loop over one pair's series: hands each time's score to `visit`, and returns the terms in eta.
    #[inline(always)]
    fn scores<V: Real>(&self, y: &[V], weight: impl Fn(usize) -> V, eta: &[V], mut visit: impl FnMut(usize, V)) -> V {
        let (mut carry, mut notes) = (Self::start(y[0].constant(0.0)), Vec::new());
        if Self::SERIAL {
            notes.extend(
                (0..y.len()).map(|time| self.forward(time, y[time], Some(weight(time)), eta[time], &mut carry)),
            );
        }
        let mut value = self.turn(&mut carry).value;
        for time in (0..y.len()).rev() {
            let cell = match notes.get(time) {
                Some(note) => self.backward(time, note, &mut carry),
                None => self.alone(y[time], Some(weight(time)), eta[time]),
            };
            value = value + cell.value;
            visit(time, cell.score);
        }
        value
    }
}

impl<F: Family> Series for F {
    const SERIAL: bool = false;
    const SPARSE: bool = matches!(F::SUPPORT, Support::Binary | Support::Count) && !F::HURDLE;
    const SUMS: usize = F::PARAMETERS;
    type Carry<V: Real> = V;
    type Note<V: Real> = Cell<V>;

    #[inline(always)]
    fn start<V: Real>(zero: V) -> V {
        zero
    }

    #[inline(always)]
    fn forward<V: Real>(&self, _time: usize, y: V, weight: Option<V>, eta: V, _carry: &mut V) -> Cell<V> {
        let cell = self.cell(y, eta).if_observed(y);
        if let Some(weight) = weight { cell.weighted(weight) } else { cell }
    }

    #[inline(always)]
    fn turn<V: Real>(&self, zero: &mut V) -> Cell<V> {
        Cell::new(*zero, *zero)
    }

    #[inline(always)]
    fn backward<V: Real>(&self, _time: usize, cell: &Cell<V>, _carry: &mut V) -> Cell<V> {
        *cell
    }

    fn finish(&self, total: &mut Total, ties: &Ties) {
        self.complete(total, ties);
    }
}

/// What a persistent state keeps of itself from one time to the next.
#[derive(Clone, Copy)]
pub struct Decay {
    /// ρ to the power of the gap.
    pub kept: f64,
    /// Its derivative in logit ρ.
    pub slope: f64,
}

impl Decay {
    /// Over each of `gaps`, and then over one usual gap.
    pub fn over(gaps: &[f64], rho: f64) -> Vec<Self> {
        let over = |gap: &f64| {
            let kept = rho.powf(*gap);
            Self { kept, slope: gap * kept * (1.0 - rho) }
        };
        gaps.iter().chain(&[1.0]).map(over).collect()
    }
}
