//! Discrete ties that persist: each pair has a level of its own, which its surprises move.
//!
//! A tie follows its family at eta + f + l. Its surprise is y - p if it is binary, and
//! 2 (y - μ) / (y + μ + c), which is near log(y / μ) but bounded, if it is a count with mean μ. A multiple of that is added to the fleeting
//! part f, which then decays by ρ, and another to the lasting part l. This is an observation-driven
//! model in the sense of Cox (1981): its likelihood is exact, and eta stays what a new pair would have.

use super::mutual;
use super::series::{Decay, Series};
use crate::data::ties::Ties;
use crate::family::law::{Cell, Family, Support, Total};
use crate::numeric::real::Real;
use crate::parameters::block::{Block, Role};
use crate::parameters::distribution::Distribution;

/// The largest gains. The filter is stable up to 8 for a binary tie, and up to 2 for a count.
const BINARY_GAIN: f64 = 6.0;
const COUNT_GAIN: f64 = 2.0;

/// The block of the fleeting part's gain, which follows that of its decay.
pub const GAIN: &str = "memory.gain";
pub const FLOOR: &str = "memory.floor";

/// ρ, the two gains as shares of their largest and, for counts, c.
pub fn blocks(support: Support) -> Vec<Block> {
    let share = |(name, start)| Block::new(name, Role::Family, Distribution::Uniform).starting_at(start);
    let floor = Block::new(FLOOR, Role::Family, Distribution::Gamma { shape: 2.0, rate: 2.0 }).starting_at(1.0);
    let shares = [("memory.decay", 0.5), (GAIN, 0.1), ("memory.lasting", 0.05)].map(share);
    shares.into_iter().chain((support == Support::Count).then_some(floor)).collect()
}

#[derive(Clone, Copy)]
pub struct Surprise<'a> {
    /// Of the fleeting part and of the lasting one, and their derivatives in their logits.
    gains: [f64; 2],
    slopes: [f64; 2],
    /// c, for counts.
    floor: Option<f64>,
    decay: &'a [Decay],
    /// The log odds ratio of the two directions, where they lie abreast.
    mutual: Option<f64>,
}

/// The fleeting part and the lasting one; on the way back, the derivatives in them.
pub type Level<V> = [V; 2];

#[derive(Clone, Copy)]
pub struct Note<V> {
    surprise: V,
    by_eta: V,
    /// In log c.
    by_floor: V,
    /// The fleeting part before it decays.
    fleeting: V,
}

impl<'a> Surprise<'a> {
    /// `parameters` follow `blocks`.
    pub fn new(parameters: &[f64], decay: &'a [Decay], mutual: Option<f64>) -> Self {
        let (floor, shares) = (parameters.get(3).copied(), [parameters[1], parameters[2]]);
        let largest = if floor.is_some() { COUNT_GAIN } else { BINARY_GAIN };
        Self {
            gains: shares.map(|x| largest * x),
            slopes: shares.map(|x| largest * x * (1.0 - x)),
            floor,
            decay,
            mutual,
        }
    }

    /// Takes in a tie at this `eta`, which includes the level. `chance` is its mean, if it is binary.
    #[inline(always)]
    pub fn update<V: Real>(&self, time: usize, y: V, eta: V, chance: Option<V>, level: &mut Level<V>) -> Note<V> {
        let surprise = match chance {
            Some(chance) => [y - chance, chance * chance - chance, y.constant(0.0)],
            None => {
                let (floor, mean) = (y.constant(self.floor.unwrap_or(1.0)), eta.exp());
                let inverse = (y + mean + floor).recip();
                let (surprise, twice) = ((y - mean) * (inverse + inverse), inverse + inverse);
                [surprise, -mean * surprise.times_plus(inverse, twice), -floor * surprise * inverse]
            }
        };
        self.take_in(time, y, surprise, level)
    }

    /// The same, given the surprise with its derivatives in eta and in log c.
    #[inline(always)]
    pub fn take_in<V: Real>(
        &self,
        time: usize,
        y: V,
        [surprise, by_eta, by_floor]: [V; 3],
        level: &mut Level<V>,
    ) -> Note<V> {
        let surprise = y.if_observed(surprise);
        let fleeting = surprise.times_plus(y.constant(self.gains[0]), level[0]);
        *level =
            [fleeting * y.constant(self.decay[time].kept), surprise.times_plus(y.constant(self.gains[1]), level[1])];
        Note { surprise, by_eta: y.if_observed(by_eta), by_floor: y.if_observed(by_floor), fleeting }
    }

    /// Adds to a tie's own `score` what it does to later ties, and returns the derivatives in `blocks`.
    #[inline(always)]
    pub fn reverse<V: Real>(&self, time: usize, note: &Note<V>, score: &mut V, level: &mut Level<V>) -> [V; 4] {
        let ([later, lasting], constant) = (*level, |x: f64| note.surprise.constant(x));
        let fleeting = later * constant(self.decay[time].kept);
        let by_surprise = fleeting.times_plus(constant(self.gains[0]), lasting * constant(self.gains[1]));
        *score = by_surprise.times_plus(note.by_eta, *score);
        *level = [fleeting + *score, lasting + *score];
        [
            note.fleeting * later * constant(self.decay[time].slope),
            note.surprise * fleeting * constant(self.slopes[0]),
            note.surprise * lasting * constant(self.slopes[1]),
            by_surprise * note.by_floor,
        ]
    }
}

/// A discrete family under the filter.
#[derive(Clone, Copy)]
pub struct Filtered<'a, F>(pub F, pub Surprise<'a>);

impl<F: Family> Series for Filtered<'_, F> {
    const SPARSE: bool = <F as Series>::SPARSE;
    const SUMS: usize = F::PARAMETERS + 5;
    /// With the cells' value, their first two sums and that for mutuality. Carried and not noted, they cost nothing where they are ignored.
    type Carry<V: Real> = (Level<V>, [V; 4]);
    /// With the cell's score.
    type Note<V: Real> = (Note<V>, V);

    #[inline(always)]
    fn start<V: Real>(zero: V) -> Self::Carry<V> {
        ([zero; 2], [zero; 4])
    }

    #[inline(always)]
    fn forward<V: Real>(
        &self,
        time: usize,
        y: V,
        weight: Option<V>,
        eta: V,
        (level, totals): &mut Self::Carry<V>,
    ) -> Self::Note<V> {
        let eta = eta + level[0] + level[1];
        let mut cell = self.0.cell(y, eta);
        let chance = if matches!(F::SUPPORT, Support::Binary) { Some(y - cell.score) } else { None };
        cell = cell.if_observed(y);
        if let Some(weight) = weight {
            cell = cell.weighted(weight);
        }
        if let Some(coefficient) = self.1.mutual {
            let zero = self.0.cell(y.constant(0.0), eta);
            let [value, by_zero, by_coefficient] = mutual::presence(y, zero.value, coefficient);
            (cell.value, cell.score) = (cell.value + value, by_zero.times_plus(zero.score, cell.score));
            cell.sums[0] = by_zero.times_plus(zero.sums[0], cell.sums[0]);
            cell.sums[1] = by_zero.times_plus(zero.sums[1], cell.sums[1]);
            totals[3] = totals[3] + by_coefficient;
        }
        *totals = [totals[0] + cell.value, totals[1] + cell.sums[0], totals[2] + cell.sums[1], totals[3]];
        (self.1.update(time, y, eta, chance, level), cell.score)
    }

    #[inline(always)]
    fn turn<V: Real>(&self, carry: &mut Self::Carry<V>) -> Cell<V> {
        let (totals, zero) = (carry.1, carry.1[0].constant(0.0));
        *carry = Self::start(zero);
        Cell::new(totals[0], zero).with_sums(0, [totals[1], totals[2]]).with_sums(Self::SUMS - 1, [totals[3]])
    }

    #[inline(always)]
    fn backward<V: Real>(
        &self,
        time: usize,
        (note, score): &Self::Note<V>,
        (level, _): &mut Self::Carry<V>,
    ) -> Cell<V> {
        let mut cell = Cell::new(score.constant(0.0), *score);
        let slopes = self.1.reverse(time, note, &mut cell.score, level);
        cell.with_sums(F::PARAMETERS, slopes)
    }

    fn finish(&self, total: &mut Total, ties: &Ties) {
        total.sums[mutual::PLACE] = total.sums[Self::SUMS - 1];
        self.0.complete(total, ties);
    }
}
