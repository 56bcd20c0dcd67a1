//! Continuous ties behind a hurdle that persist: whether there is a tie follows its surprises, and
//! the amounts have serially correlated errors.

use super::kalman::{self, Kalman};
use super::mutual;
use super::series::Series;
use super::surprise::Filtered;
use crate::data::ties::Ties;
use crate::family::bernoulli::Bernoulli;
use crate::family::law::{Cell, Total};
use crate::numeric::real::Real;

#[derive(Clone, Copy)]
pub struct TwoPart<'a> {
    /// The hurdle's intercept and slope.
    pub hurdle: [f64; 2],
    pub presence: Filtered<'a, Bernoulli>,
    pub amounts: Kalman<'a>,
}

impl<'a> Series for TwoPart<'a> {
    const SUMS: usize = 10;
    type Carry<V: Real> = (<Filtered<'a, Bernoulli> as Series>::Carry<V>, kalman::Carry<V>);
    /// With eta.
    type Note<V: Real> = (<Filtered<'a, Bernoulli> as Series>::Note<V>, kalman::Note<V>, V);

    #[inline(always)]
    fn start<V: Real>(zero: V) -> Self::Carry<V> {
        (Filtered::<Bernoulli>::start(zero), Kalman::start(zero))
    }

    #[inline(always)]
    fn forward<V: Real>(
        &self,
        time: usize,
        y: V,
        _weight: Option<V>,
        eta: V,
        carry: &mut Self::Carry<V>,
    ) -> Self::Note<V> {
        let (present, amount) = (y.abs().if_positive(y.constant(1.0), y), y.abs().if_positive(y, y.constant(f64::NAN)));
        let odds = eta.times_plus(y.constant(self.hurdle[1]), y.constant(self.hurdle[0]));
        (
            self.presence.forward(time, present, None, odds, &mut carry.0),
            self.amounts.forward(time, amount, None, eta, &mut carry.1),
            eta,
        )
    }

    #[inline(always)]
    fn turn<V: Real>(&self, carry: &mut Self::Carry<V>) -> Cell<V> {
        let (gate, cell) = (self.presence.turn(&mut carry.0), self.amounts.turn(&mut carry.1));
        Cell { value: gate.value + cell.value, ..cell }.with_sums(9, [gate.sums[4]])
    }

    #[inline(always)]
    fn backward<V: Real>(
        &self,
        time: usize,
        (presence, amount, eta): &Self::Note<V>,
        carry: &mut Self::Carry<V>,
    ) -> Cell<V> {
        let gate = self.presence.backward(time, presence, &mut carry.0);
        let mut cell = self.amounts.backward(time, amount, &mut carry.1);
        cell.score = gate.score.times_plus(eta.constant(self.hurdle[1]), cell.score);
        cell.with_sums(4, [gate.score, gate.score * *eta, gate.sums[0], gate.sums[1], gate.sums[2]])
    }

    fn finish(&self, total: &mut Total, ties: &Ties) {
        let sums = total.sums;
        total.sums[mutual::PLACE] = sums[9];
        let [variance, rho, share, freedom] = self.amounts.derivatives(&mut total.value, &sums, &ties.lengths);
        let own = [variance, freedom].into_iter().take(1 + usize::from(self.amounts.freedom.is_some()));
        let ordered = own.chain([sums[4], sums[5], rho, share, sums[6], sums[7], sums[8]]);
        total.sums.iter_mut().zip(ordered).for_each(|(sum, slope)| *sum = slope);
    }
}
