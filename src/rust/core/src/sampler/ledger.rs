//! What each move has proposed, achieved and cost.

use crate::numeric::random::{Random, Variates};
use serde::{Deserialize, Serialize};

/// A trajectory has diverged if its energy has grown by this much, as in Stan.
const DIVERGENCE: f64 = 1000.0;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    pub sweeps: f64,
    /// Metropolis proposals; a draw from a conditional is none.
    pub proposed: f64,
    pub accepted: f64,
    /// Trajectories whose energy ran away.
    pub divergent: f64,
    pub seconds: f64,
}

impl Tally {
    /// The Metropolis test, counted.
    pub fn accepts(&mut self, log_ratio: f64, random: &mut Random) -> bool {
        let accepts = random.accepts(log_ratio);
        self.proposed += 1.0;
        self.accepted += f64::from(accepts);
        accepts
    }

    /// The test of a trajectory whose energy fell by `gain`, and whose log ratio has `other` terms besides.
    pub fn ends_trajectory(&mut self, gain: f64, other: f64, random: &mut Random) -> bool {
        self.divergent += f64::from(gain.is_nan() || gain < -DIVERGENCE);
        self.accepts(gain + other, random)
    }
}

/// The Metropolis probability; zero for a ratio that is not a number.
pub fn acceptance(log_ratio: f64) -> f64 {
    if log_ratio.is_nan() { 0.0 } else { log_ratio.min(0.0).exp() }
}

/// Each move's name and tally.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ledger(pub Vec<(String, Tally)>);

impl Ledger {
    pub fn add(&mut self, name: &str, tally: Tally) {
        let Some((_, sum)) = self.0.iter_mut().find(|(own, _)| own == name) else {
            return self.0.push((name.into(), tally));
        };
        sum.sweeps += tally.sweeps;
        sum.proposed += tally.proposed;
        sum.accepted += tally.accepted;
        sum.divergent += tally.divergent;
        sum.seconds += tally.seconds;
    }
}
