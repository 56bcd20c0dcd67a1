//! Memory outside the Gaussian family: a pair's last observed tie predicts its next.

use crate::data::network::Network;

#[derive(Clone, Copy)]
pub struct Lag {
    /// The index of the covariate that holds the previous tie.
    pub covariate: usize,
    /// Whether ties are counts.
    pub logarithmic: bool,
}

impl Lag {
    /// The covariate's values. Each pair's first observed tie is conditioned on, and so hidden in `ties`.
    pub fn split_off(self, ties: &mut Network) -> Network {
        let mut previous = Network::unobserved(ties.dyads, ties.times());
        for (i, j) in ties.pairs(true) {
            let mut last = f64::NAN;
            for (value, y) in previous.series_mut(i, j).iter_mut().zip(ties.series_mut(i, j)) {
                *value = self.predictor(last);
                if !y.is_nan() && std::mem::replace(&mut last, *y).is_nan() {
                    *y = f64::NAN;
                }
            }
        }
        previous
    }

    /// The covariate that a tie gives rise to: itself, or log1p of a count.
    pub fn predictor(self, tie: f64) -> f64 {
        if self.logarithmic { tie.ln_1p() } else { tie }
    }
}
