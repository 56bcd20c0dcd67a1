//! The leapfrog's step, which follows the acceptance during the warm-up.

use crate::numeric::mean;
use crate::numeric::random::{Random, Variates};
use serde::{Deserialize, Serialize};

const TARGET_ACCEPTANCE: f64 = 0.8;
/// In standard deviations.
const FIRST_STEP: f64 = 0.1;
const LONGEST_STEP: f64 = 1.0;

/// The time for which a step's kick acts. Shortening it so makes a leapfrog that begins and ends with half a drift
/// exact for a standard normal target: the energy's error then comes only from what the metric misses.
pub fn kick(step: f64) -> f64 {
    step / (1.0 + 0.25 * step * step)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct StepSize {
    pub step: f64,
    /// Its logarithms in the present window.
    history: Vec<f64>,
}

impl Default for StepSize {
    fn default() -> Self {
        Self { step: FIRST_STEP, history: vec![FIRST_STEP.ln()] }
    }
}

impl StepSize {
    /// A jittered step, and how many of them, up to `most`, make a trajectory of about this `length`.
    pub fn draw(&self, length: f64, most: f64, random: &mut Random) -> (f64, usize) {
        let step = self.step * (0.8 + 0.4 * random.uniform());
        let length = length * (0.75 + 0.5 * random.uniform());
        (step, (length / step + random.uniform()).clamp(1.0, most) as usize)
    }

    /// Robbins-Monro on the logarithm.
    pub fn observe(&mut self, acceptance: f64) {
        let change = (acceptance - TARGET_ACCEPTANCE) * (self.history.len() as f64 + 1.0).powf(-0.6);
        self.step = (self.step * change.exp()).min(LONGEST_STEP);
        self.history.push(self.step.ln());
    }

    /// Ends a window at the mean over its second half.
    pub fn settle(&mut self) {
        self.step = mean(self.history[(self.history.len() - 1) / 2..].iter().copied()).exp();
        self.history = vec![self.step.ln()];
    }
}
