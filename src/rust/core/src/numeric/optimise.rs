//! Maximisation by L-BFGS with a backtracking line search.

use super::line::dot;
use crate::monitor::{Monitor, Result};
use lbfgs::{Lbfgs, UpdateStatus};

/// Curvature pairs kept. More cost more than the iterations that they save.
const HISTORY: usize = 6;
/// The climb ends when this many iterations together gain less than the tolerance.
const PATIENCE: usize = 5;
const BACKTRACKS: usize = 30;

#[derive(Clone, Copy)]
pub struct Scale {
    /// A rough standard deviation; zero holds the coordinate fixed.
    usual: f64,
    /// The longest step.
    longest: f64,
}

impl Scale {
    pub fn plain(usual: f64) -> Self {
        Self { usual, longest: f64::INFINITY }
    }

    /// For a logarithm. One long step, paid for by gains elsewhere, could strand it where the objective is flat.
    pub fn logarithmic(usual: f64) -> Self {
        Self { usual, longest: 1.0 }
    }
}

pub struct Summit {
    pub value: f64,
    /// False when the iterations ran out first.
    pub settled: bool,
}

/// Climbs from `point`. `objective` writes its gradient.
pub fn maximise(
    point: &mut [f64],
    scales: &[Scale],
    iterations: usize,
    tolerance: f64,
    monitor: &Monitor,
    mut objective: impl FnMut(&[f64], &mut [f64]) -> f64,
) -> Result<Summit> {
    let size = point.len();
    let origin = point.to_vec();
    let place = |offset: &[f64], point: &mut [f64]| {
        for k in 0..size {
            point[k] = origin[k] + scales[k].usual * offset[k];
        }
    };
    // L-BFGS minimises, and works on offsets from the origin in units of `scales`.
    let mut cost = |offset: &[f64], slope: &mut [f64], point: &mut [f64]| {
        place(offset, point);
        let value = objective(point, slope);
        slope.iter_mut().zip(scales).for_each(|(g, scale)| *g *= -scale.usual);
        if (value + dot(slope, slope)).is_finite() { -value } else { f64::INFINITY }
    };
    let [mut offset, mut slope, mut trial, mut trial_slope] = std::array::from_fn(|_| vec![0.0; size]);
    let mut history = Lbfgs::<f64>::new(size, HISTORY);
    let mut costs = vec![cost(&offset, &mut slope, point)];
    let mut settled = !costs[0].is_finite();
    while !settled && costs.len() <= iterations {
        monitor.check()?;
        if history.update_hessian(&slope, &offset) == UpdateStatus::Rejection {
            history.reset();
            history.update_hessian(&slope, &offset);
        }
        let mut direction = slope.clone();
        history.apply_hessian(&mut direction);
        let (current, promise) = (costs[costs.len() - 1], dot(&direction, &slope));
        let mut length = 1.0
            / direction
                .iter()
                .zip(scales)
                .map(|(step, scale)| step.abs() * scale.usual / scale.longest)
                .fold(1.0, f64::max);
        let reached = (0..BACKTRACKS).find_map(|_| {
            for k in 0..size {
                trial[k] = offset[k] - length * direction[k];
            }
            let value = cost(&trial, &mut trial_slope, point);
            let enough = value < current - 1e-4 * length * promise;
            length *= 0.3;
            enough.then_some(value)
        });
        if let Some(value) = reached {
            std::mem::swap(&mut offset, &mut trial);
            std::mem::swap(&mut slope, &mut trial_slope);
            costs.push(value);
        }
        let last = costs.len() - 1;
        settled = reached.is_none() || (last >= PATIENCE && costs[last - PATIENCE] - costs[last] < tolerance);
    }
    place(&offset, point);
    Ok(Summit { value: -costs[costs.len() - 1], settled })
}
