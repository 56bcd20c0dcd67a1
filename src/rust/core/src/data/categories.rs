//! The values that ordered ties can take.

use super::ties::Ties;
use crate::numeric::logit;

pub const MOST_CATEGORIES: usize = 11;

/// There are none outside the ordinal family.
#[derive(Clone, Copy, Debug, Default)]
pub struct Categories {
    count: usize,
    values: [f64; MOST_CATEGORIES],
    /// The share of the ties below each and then of all, with half a tie more in each. Only starts use them.
    below: [f64; MOST_CATEGORIES + 1],
}

impl Categories {
    /// `values` are whole numbers, in order.
    pub fn new(values: &[f64], ties: &Ties) -> Self {
        let (mut all, total) = (Self { count: values.len(), ..Self::default() }, ties.all.count);
        for (k, value) in values.iter().enumerate() {
            all.values[k] = *value;
            all.below[k + 1] = all.below[k] + (ties.count_of(*value) + 0.5) / (total + 0.5 * values.len() as f64);
        }
        all
    }

    #[inline]
    pub fn values(&self) -> &[f64] {
        &self.values[..self.count]
    }

    /// The cut below a category that would give it its share if eta were the same for all ties.
    pub fn rough_cut(&self, category: usize) -> f64 {
        logit(self.below[category]) - logit(self.below[1])
    }

    /// That eta; zero with no categories.
    pub fn centre(&self) -> f64 {
        if self.count == 0 { 0.0 } else { -logit(self.below[1]) }
    }

    /// A value's mid-rank as a share, whose logit is roughly eta less the `centre`. Any other number stays as it is.
    #[inline]
    pub fn rank(&self, y: f64) -> f64 {
        self.values().iter().position(|own| *own == y).map_or(y, |k| 0.5 * (self.below[k] + self.below[k + 1]))
    }
}
