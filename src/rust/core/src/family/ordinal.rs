//! Ordered categories: P(y ≤ the kth) = logistic(c_k - eta). The first cut is zero, and the parameters are the
//! gaps between the cuts.
//!
//! A category between the cuts a and b has the chance logistic(eta - a) logistic(b - eta) (1 - exp(a - b)).

use super::bernoulli::logistic_and_softplus;
use super::law::{Cell, Family, Law, Support, Total, each_sum};
use crate::data::categories::{Categories, MOST_CATEGORIES};
use crate::data::ties::{Ties, Units};
use crate::numeric::random::{Random, Variates};
use crate::numeric::real::Real;
use crate::numeric::{logistic, logit, square};
use crate::parameters::block::{Block, Role};
use crate::parameters::distribution::Distribution;

/// Stands for the cuts at infinity.
const FAR: f64 = 1e6;

#[derive(Clone, Copy)]
pub struct Ordinal {
    categories: Categories,
    /// Below each category, and above the last.
    cuts: [f64; MOST_CATEGORIES + 1],
    /// Halfway from each category's value to the next's.
    borders: [f64; MOST_CATEGORIES - 1],
}

impl Ordinal {
    #[inline(always)]
    pub fn gaps(&self) -> usize {
        self.categories.values().len().saturating_sub(2)
    }

    /// The terms in eta, and the chances of lying below the lower cut and above the upper. Those are the terms'
    /// derivatives in eta less the first, and in the second less eta.
    #[inline(always)]
    pub fn tails<V: Real>(&self, y: V, eta: V) -> (V, [V; 2]) {
        let (mut lower, mut upper) = (y.constant(-FAR), y.constant(0.0));
        for k in 0..=self.gaps().min(Self::PARAMETERS) {
            let above = y - y.constant(self.borders[k]);
            lower = above.if_positive(y.constant(self.cuts[k + 1]), lower);
            upper = above.if_positive(y.constant(self.cuts[k + 2]), upper);
        }
        let (below, above) = (logistic_and_softplus(lower - eta), logistic_and_softplus(eta - upper));
        (-(below.1 + above.1), [below.0, above.0])
    }

    /// The cell of a tie whose terms have these derivatives, as `tails` gives them.
    #[inline(always)]
    pub fn cell_of<V: Real>(&self, y: V, value: V, [lower, upper]: [V; 2]) -> Cell<V> {
        let (mut cell, zero) = (Cell::new(value, lower - upper), y.constant(0.0));
        cell.sums = each_sum!(k => match self.borders.get(k..k + 2).filter(|_| k < self.gaps()) {
            Some(&[below, above]) => {
                (y - y.constant(above)).if_positive(-cell.score, (y - y.constant(below)).if_positive(upper, zero))
            }
            _ => zero,
        });
        cell
    }

    /// Each category's value, chance and score.
    fn each(&self, eta: f64) -> impl Iterator<Item = [f64; 3]> {
        let mut below = 0.0;
        self.categories.values().iter().zip(&self.cuts[1..]).map(move |(value, cut)| {
            let before = std::mem::replace(&mut below, logistic(cut - eta));
            [*value, below - before, before + below - 1.0]
        })
    }
}

impl Family for Ordinal {
    const SUPPORT: Support = Support::Ordered;
    const PARAMETERS: usize = MOST_CATEGORIES - 2;
    const FOR_MEANS: Option<&'static str> = Some("bernoulli");

    /// A gap is named after the category that it holds.
    fn blocks(Units { categories, .. }: &Units) -> Vec<Block> {
        let gap = |k: usize| Block {
            column: Some(categories.values()[k].to_string()),
            ..Block::new("cut.gap", Role::Family, Distribution::Gamma { shape: 1.0, rate: 0.25 })
                .starting_at(categories.rough_cut(k + 1) - categories.rough_cut(k))
        };
        (1..categories.values().len().saturating_sub(1)).map(gap).collect()
    }

    fn new(_parameters: &[f64]) -> Self {
        Self { categories: Categories::default(), cuts: [FAR; _], borders: [0.0; _] }
    }

    fn in_units(parameters: &[f64], units: &Units) -> Self {
        let mut law = Self { categories: units.categories, ..Self::new(parameters) };
        law.cuts[..2].copy_from_slice(&[-FAR, 0.0]);
        (0..law.gaps()).for_each(|k| law.cuts[k + 2] = law.cuts[k + 1] + parameters[k]);
        let halves = units.categories.values().windows(2).map(|two| 0.5 * (two[0] + two[1]));
        law.borders.iter_mut().zip(halves).for_each(|(border, half)| *border = half);
        law
    }

    #[inline(always)]
    fn cell<V: Real>(&self, y: V, eta: V) -> Cell<V> {
        let (value, tails) = self.tails(y, eta);
        self.cell_of(y, value, tails)
    }

    fn complete(&self, total: &mut Total, ties: &Ties) {
        for k in 0..self.gaps() {
            let (gap, count) = (self.cuts[k + 2] - self.cuts[k + 1], ties.count_of(self.categories.values()[k + 1]));
            total.value += count * (-(-gap).exp_m1()).ln();
            total.sums[k] = gap * (total.sums[k] + count / gap.exp_m1());
        }
    }
}

impl Law for Ordinal {
    fn mean(&self, eta: f64) -> f64 {
        self.each(eta).map(|[value, chance, _]| value * chance).sum()
    }

    fn information(&self, eta: f64) -> f64 {
        self.each(eta).map(|[_, chance, score]| chance * square(score)).sum()
    }

    fn draw(&self, eta: f64, random: &mut Random) -> f64 {
        let latent = eta + logit(random.uniform());
        self.categories.values()[self.cuts[1..=self.gaps() + 1].partition_point(|cut| *cut < latent)]
    }

    fn link(&self, _y: f64) -> f64 {
        self.categories.centre()
    }
}
