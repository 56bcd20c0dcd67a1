//! Ordered ties that persist, by the filter of `surprise`. A tie's surprise is half its score, which lies between
//! minus one and one.

use super::series::Series;
use super::surprise::{Level, Note, Surprise};
use crate::data::ties::Ties;
use crate::family::law::{Cell, Family, Total};
use crate::family::ordinal::Ordinal;
use crate::numeric::real::Real;

/// The score's slope can be twice a binary tie's, so with this the filter is as stable as theirs.
pub const SURPRISE_PER_SCORE: f64 = 0.5;

#[derive(Clone, Copy)]
pub struct Ordered<'a>(pub &'a Ordinal, pub Surprise<'a>);

impl Series for Ordered<'_> {
    const SUMS: usize = Ordinal::PARAMETERS + 3;
    /// With the cells' value.
    type Carry<V: Real> = (Level<V>, V);
    /// With the tie and its tails.
    type Note<V: Real> = (Note<V>, V, [V; 2]);

    #[inline(always)]
    fn start<V: Real>(zero: V) -> Self::Carry<V> {
        ([zero; 2], zero)
    }

    #[inline(always)]
    fn forward<V: Real>(
        &self,
        time: usize,
        y: V,
        _weight: Option<V>,
        eta: V,
        (level, total): &mut Self::Carry<V>,
    ) -> Self::Note<V> {
        let (value, [lower, upper]) = self.0.tails(y, eta + level[0] + level[1]);
        *total = *total + y.if_observed(value);
        // The floor's place gives back the derivative in the score.
        let (half, tails) = (y.constant(SURPRISE_PER_SCORE), [y.if_observed(lower), y.if_observed(upper)]);
        (self.1.take_in(time, y, [half * (lower - upper), y.constant(0.0), half], level), y, tails)
    }

    #[inline(always)]
    fn turn<V: Real>(&self, carry: &mut Self::Carry<V>) -> Cell<V> {
        let (value, zero) = (carry.1, carry.1.constant(0.0));
        *carry = Self::start(zero);
        Cell::new(value, zero)
    }

    #[inline(always)]
    fn backward<V: Real>(
        &self,
        time: usize,
        (note, y, [lower, upper]): &Self::Note<V>,
        (level, _): &mut Self::Carry<V>,
    ) -> Cell<V> {
        let mut zero = y.constant(0.0);
        let slopes = self.1.reverse(time, note, &mut zero, level);
        let tails = [*lower - slopes[3] * (*lower - *lower * *lower), *upper + slopes[3] * (*upper - *upper * *upper)];
        let cell = self.0.cell_of(*y, zero, tails);
        *level = [level[0] + cell.score, level[1] + cell.score];
        cell.with_sums(Ordinal::PARAMETERS, slopes)
    }

    fn finish(&self, total: &mut Total, ties: &Ties) {
        self.0.complete(total, ties);
        total.sums.copy_within(Ordinal::PARAMETERS..Self::SUMS, self.0.gaps());
    }
}
