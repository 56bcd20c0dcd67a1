//! A square root of the covariance of an actor's series, under its prior and a normal stand-in for its ties.
//!
//! The ties give the series a tridiagonal precision H, with row sums h. Its *location* ℓ = h'x / Σh is what they
//! see of it, and its *anchor* p'x is what the prior of homes sees: its mean, or a walk's first value.
//!
//! With M = H + αI + βL = CC', standard normal z give y = C⁻ᵀz. Its shape y - ℓ(y) has the right law in all but
//! one direction, the *bulge*, in which the anchor parts from the location. That is rescaled. The location has a
//! coordinate of its own, which leaves a *spare* number in y that is standard normal and means nothing.
//! All this takes time in proportion to T.

use crate::numeric::line::{Line, vectorised};

/// The precisions in the prior of a block's series: α on its distance from its mean, β on its steps, and 1 / τ² on its anchor.
#[derive(Clone, Copy)]
pub struct Precisions {
    pub pull: Line,
    pub step: Line,
    pub anchor: Line,
}

/// What the ties say of a block's series.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    /// H's row sums, and the sizes of its entries between each time and the next.
    pub sums: &'a [Line],
    pub links: &'a [Line],
    /// The information on the location.
    pub location: Line,
}

impl<'a> Known<'a> {
    /// From the three in a row.
    #[inline(always)]
    pub fn of(lines: &'a [Line], times: usize) -> Self {
        Self { sums: &lines[..times], links: &lines[times..2 * times - 1], location: lines[2 * times - 1] }
    }
}

/// The factor's numbers, or derivatives in them.
#[derive(Clone)]
pub struct Factor {
    /// By time. Backwards in time, y = `scale` z + `carry` (the next y).
    pub times: Vec<Entry>,
    /// The series is pushed along its bulge by `shrink` (anchor - location of y) - `give` (location - its prior's mean).
    pub shrink: Line,
    pub give: Line,
    /// The location's standard deviation.
    pub spread: Line,
    /// The spare number's weights on the location and the anchor of y.
    pub spare: [Line; 2],
    /// The Jacobian is this times `spread` and every `scale`.
    pub volume: Line,
}

#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub scale: Line,
    pub carry: Line,
    pub bulge: Line,
}

impl Factor {
    pub fn zeros(times: usize) -> Self {
        let zero = Line::ZERO;
        Self {
            times: vec![Entry::default(); times],
            shrink: zero,
            give: zero,
            spread: zero,
            spare: [zero; 2],
            volume: zero,
        }
    }

    /// `anchors` is p. It is even, unless α is zero.
    #[inline(never)]
    pub fn set(&mut self, known: Known, prior: Precisions, gaps: &[f64], anchors: &[f64]) {
        vectorised(
            #[inline(always)]
            || {
                let (one, [mut rest, mut solved, mut total]) = (Line::splat(1.0), [Line::ZERO; 3]);
                for (t, entry) in self.times.iter_mut().enumerate() {
                    let link = if t < gaps.len() { known.links[t] + prior.step * gaps[t].recip() } else { Line::ZERO };
                    rest += known.sums[t] + prior.pull;
                    solved += Line::splat(anchors[t]);
                    total += known.sums[t];
                    let scale = (rest + link).recip_sqrt();
                    *entry = Entry { scale, carry: link * scale * scale, bulge: solved * scale * scale };
                    rest *= entry.carry;
                    solved *= entry.carry;
                }
                let [mut later, mut location, mut variance] = [Line::ZERO; 3];
                for (entry, sum) in self.times.iter_mut().zip(known.sums).rev() {
                    entry.bulge += entry.carry * later;
                    later = entry.bulge;
                    location += later * *sum;
                }
                let (pull, inverse) = (prior.pull * anchors.len() as f64, total.recip());
                for (entry, anchor) in self.times.iter_mut().zip(anchors) {
                    entry.bulge = (entry.bulge - location * inverse) * (one + pull * inverse);
                    variance += entry.bulge * *anchor;
                }
                let (root, lacking) = ((total + pull).map(f64::sqrt), prior.anchor - pull * total / (total + pull));
                let kept = (one + lacking * variance).recip_sqrt();
                self.shrink = lacking * kept * kept / (one + kept) * -1.0;
                self.give = kept * kept * prior.anchor;
                self.spread = (known.location + prior.anchor * (one - self.give * variance)).recip_sqrt();
                (self.spare, self.volume) = ([total / root, pull / root], kept * root);
            },
        );
    }

    /// The change from `self` to `other` in a function that has these `slopes`.
    #[inline(never)]
    pub fn change(&self, other: &Self, slopes: &Self) -> Line {
        vectorised(
            #[inline(always)]
            || {
                let mut change = (other.shrink - self.shrink) * slopes.shrink
                    + (other.give - self.give) * slopes.give
                    + (other.spread - self.spread) * slopes.spread
                    + (other.spare[0] - self.spare[0]) * slopes.spare[0]
                    + (other.spare[1] - self.spare[1]) * slopes.spare[1]
                    + (other.volume - self.volume) * slopes.volume;
                for ((old, new), slope) in self.times.iter().zip(&other.times).zip(&slopes.times) {
                    change += (new.scale - old.scale) * slope.scale
                        + (new.carry - old.carry) * slope.carry
                        + (new.bulge - old.bulge) * slope.bulge;
                }
                change
            },
        )
    }

    /// Becomes the derivatives of `count` times the log Jacobian of `factor`.
    #[inline(always)]
    pub fn set_jacobian_slopes(&mut self, factor: &Self, count: f64) {
        let count = Line::splat(count);
        for (slope, entry) in self.times.iter_mut().zip(&factor.times) {
            *slope = Entry { scale: count / entry.scale, ..Entry::default() };
        }
        (self.spread, self.volume) = (count / factor.spread, count / factor.volume);
        (self.shrink, self.give, self.spare) = (Line::ZERO, Line::ZERO, [Line::ZERO; 2]);
    }

    pub fn log_jacobian(&self) -> Line {
        self.times.iter().fold((self.volume * self.spread).ln(), |sum, entry| sum + entry.scale.ln())
    }
}
