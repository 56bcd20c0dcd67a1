//! Covariates, centred over the observed ties, and the previous tie as one of them.

use super::network::{Network, pairs};
use crate::family::Kind;
use crate::numeric::Moments;

#[derive(Clone)]
pub struct Covariate {
    /// In the user's units, for one time or for all.
    pub values: Network,
    pub centre: f64,
    pub spread: f64,
}

impl Covariate {
    pub fn new(values: Network, ties: &Network) -> Self {
        let source = &values;
        let used = pairs(ties.actors(), true).flat_map(|(i, j)| {
            ties.series(i, j).iter().enumerate().map(move |(t, y)| if y.is_nan() { *y } else { source.at(i, j, t) })
        });
        let moments = Moments::of(used);
        let centre = if moments.count > 0.0 { moments.mean } else { 0.0 };
        Self { centre, spread: if moments.sd() > 0.0 { moments.sd() } else { 1.0 }, values }
    }

    /// The centred value; zero where there is none.
    #[inline]
    pub fn at(&self, sender: usize, receiver: usize, time: usize) -> f64 {
        self.centred(self.values.at(sender, receiver, time))
    }

    #[inline]
    pub fn centred(&self, value: f64) -> f64 {
        if value.is_nan() { 0.0 } else { value - self.centre }
    }
}

/// Memory outside the Gaussian family: a pair's last observed tie predicts its next.
pub struct Lag {
    /// The ties as given. Each pair's first is conditioned on, and so left out of the likelihood.
    pub history: Network,
    logarithmic: bool,
}

impl Lag {
    /// Hides each pair's first observed tie in `network`, and returns the covariate's values too.
    pub fn split_off(network: &mut Network, family: Kind) -> (Self, Network) {
        let lag = Self { history: network.clone(), logarithmic: family.is_discrete() && family != Kind::Bernoulli };
        let mut previous = Network::unobserved(network.actors(), network.times());
        for (i, j) in pairs(network.actors(), true) {
            let mut last = f64::NAN;
            for (time, y) in lag.history.series(i, j).iter().enumerate() {
                previous.series_mut(i, j)[time] = lag.predictor(last);
                if last.is_nan() {
                    network.series_mut(i, j)[time] = f64::NAN;
                }
                last = if y.is_nan() { last } else { *y };
            }
        }
        (lag, previous)
    }

    /// The covariate that a tie gives rise to: itself, or log1p of a count.
    pub fn predictor(&self, tie: f64) -> f64 {
        if self.logarithmic { tie.ln_1p() } else { tie }
    }
}
