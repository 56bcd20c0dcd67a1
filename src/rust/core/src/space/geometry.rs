//! How two positions enter eta: by their distance, or by an inner product.
//!
//! In a product each position counts over its actor's radius, so that lengths stay free of units.

use super::distance::{Reach, distance};
use super::motion::Motion;
use nalgebra::DMatrix;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Geometry {
    #[default]
    Euclidean,
    /// The last axes count negatively: along those, actors on opposite sides are tied.
    Signed { negative: usize },
    /// For directed ties. The first half of the axes is where an actor sends from, and the second where it receives.
    Paired,
}

impl Geometry {
    #[inline(always)]
    pub fn is_bilinear(self) -> bool {
        self != Self::Euclidean
    }

    /// Of `d` axes, how many come before the signs change or the receiving ones begin.
    #[inline(always)]
    pub fn split(self, d: usize) -> usize {
        match self {
            Self::Euclidean => d,
            Self::Signed { negative } => d - negative,
            Self::Paired => d / 2,
        }
    }

    /// The axis of a partner's position that multiplies this one of `d`, and with what sign.
    #[inline(always)]
    pub fn image(self, axis: usize, d: usize) -> (usize, f64) {
        match self {
            Self::Paired => (if axis < d / 2 { axis + d / 2 } else { axis - d / 2 }, 1.0),
            _ => (axis, if axis < self.split(d) { 1.0 } else { -1.0 }),
        }
    }

    /// Eta before drifts, covariates and levels, from a sender at `x` to a receiver at `y`.
    #[inline]
    pub fn eta(self, [sender, receiver]: [&Reach; 2], x: &[f64], y: &[f64]) -> f64 {
        let (split, dot) =
            (self.split(x.len()), |x: &[f64], y: &[f64]| x.iter().zip(y).map(|(x, y)| x * y).sum::<f64>());
        let product = match self {
            Self::Euclidean => return sender.eta_to(receiver, distance(x.len(), 0.0, |axis| x[axis] - y[axis])),
            Self::Signed { .. } => dot(&x[..split], y) - dot(&x[split..], &y[split..]),
            Self::Paired => dot(x, &y[split..]),
        };
        sender.eta_to(receiver, 0.0) + product * sender.steepness() * receiver.steepness()
    }

    /// Of the turns about the origin that change no eta, the nearest to a square matrix.
    pub fn nearest_turn(self, matrix: DMatrix<f64>) -> Motion {
        let (d, split) = (matrix.nrows(), self.split(matrix.nrows()));
        let blocks = [(0, split), (split, d - split)];
        let mut parts = blocks.map(|(first, size)| matrix.view((first, first), (size, size)).into_owned());
        if self == Self::Paired {
            parts = [0; 2].map(|_| &parts[0] + &parts[1]);
        }
        let mut motion = Motion::identity(d);
        for ((first, size), part) in blocks.into_iter().zip(parts).filter(|((_, size), _)| *size > 0) {
            motion.turn.view_mut((first, first), (size, size)).copy_from(&Motion::nearest(part).turn);
        }
        motion
    }
}
