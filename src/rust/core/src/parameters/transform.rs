//! Maps between a block's values and coordinates on the whole real line.

use crate::data::time::Time;
use crate::numeric::line::{add_scaled, dot};
use crate::numeric::{logistic, logit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transform {
    /// Times this factor. The prior is on the product.
    Scaled(f64),
    Log,
    Logit,
    /// A series that sums to zero, by its time modes other than the constant.
    TimeModes,
}

impl Transform {
    /// The coordinates of this many values.
    pub fn size(self, values: usize) -> usize {
        values - usize::from(self == Self::TimeModes)
    }

    /// The factor that takes a value to the scale of its prior.
    pub fn prior_scale(self) -> f64 {
        if let Self::Scaled(factor) = self { factor } else { 1.0 }
    }

    pub fn unconstrain(self, time: &Time, values: &[f64], coordinates: &mut [f64]) {
        for (k, coordinate) in coordinates.iter_mut().enumerate() {
            *coordinate = match self {
                Self::Scaled(factor) => values[k] * factor,
                Self::Log => values[k].ln(),
                Self::Logit => logit(values[k]),
                Self::TimeModes => dot(time.mode(k + 1), values),
            };
        }
    }

    pub fn constrain(self, time: &Time, coordinates: &[f64], values: &mut [f64]) {
        values.fill(0.0);
        for (k, coordinate) in coordinates.iter().enumerate() {
            match self {
                Self::Scaled(factor) => values[k] = coordinate / factor,
                Self::Log => values[k] = coordinate.exp(),
                Self::Logit => values[k] = logistic(*coordinate),
                Self::TimeModes => add_scaled(values, *coordinate, time.mode(k + 1)),
            }
        }
    }

    /// The chain rule: adds to `gradient`, in the coordinates, a derivative with these `slopes` in the values.
    pub fn pull_back(self, time: &Time, values: &[f64], slopes: &[f64], gradient: &mut [f64]) {
        for (k, sum) in gradient.iter_mut().enumerate() {
            *sum += match self {
                Self::Scaled(factor) => slopes[k] / factor,
                Self::Log => slopes[k] * values[k],
                Self::Logit => slopes[k] * values[k] * (1.0 - values[k]),
                Self::TimeModes => dot(time.mode(k + 1), slopes),
            };
        }
    }

    /// The log Jacobian of `constrain` up to a constant, and its derivative in the value.
    pub fn log_jacobian(self, value: f64) -> (f64, f64) {
        match self {
            Self::Scaled(_) | Self::TimeModes => (0.0, 0.0),
            Self::Log => (value.ln(), 1.0 / value),
            Self::Logit => ((value * (1.0 - value)).ln(), 1.0 / value - 1.0 / (1.0 - value)),
        }
    }
}
