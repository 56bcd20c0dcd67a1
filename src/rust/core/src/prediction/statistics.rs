//! Statistics of a panel, by which simulated ties are compared with the observed ones.
//!
//! Unobserved ties are left out of every statistic. A tie is *present* if it exceeds a threshold.

use crate::data::network::Network;
use crate::monitor::{Monitor, Result};
use crate::numeric::graph::Graph;
use crate::numeric::{Moments, quantile};
use nalgebra::DMatrix;

/// Statistics that cost n³ are taken from this many evenly spread actors.
const SOURCES: usize = 100;
/// The probabilities at which distributions of values are read.
pub const PROBABILITIES: [f64; 11] = [0.01, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.99];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Statistic {
    /// By time: the mean tie.
    Density,
    /// By time: the share of ties that are zero.
    Zeros,
    /// By time: the correlation of a tie with its reverse.
    Reciprocity,
    /// By time: the mean product of the standardised ties i → j, j → k and i → k.
    Transitivity,
    /// By time after the first: the correlation of a tie with its previous value.
    Persistence,
    /// Quantiles of the ties that are not zero.
    Values,
    /// Quantiles, over actors and times, of the mean tie sent or received.
    OutStrength,
    InStrength,
    /// For 0 to n - 1 present ties, how many actors have so many, averaged over time.
    OutDegree,
    InDegree,
    /// For 1 to n - 1 steps and then for no path, the share of pairs so far apart.
    Geodesics,
}

impl Statistic {
    pub fn of(self, ties: &Network, threshold: f64, monitor: &Monitor) -> Result<Vec<f64>> {
        let (n, times) = (ties.actors(), ties.times());
        let at = |time: usize| ties.pairs(true).map(move |(i, j)| ties.at(i, j, time));
        let by_time = |first: usize, value: &dyn Fn(usize) -> f64| {
            (first..times).map(|t| monitor.check().map(|()| value(t))).collect()
        };
        let outward = matches!(self, Self::OutStrength | Self::OutDegree);
        let own = |k: usize| {
            ties.dyads
                .all_partners(k % n)
                .map(move |other| if outward { ties.at(k % n, other, k / n) } else { ties.at(other, k % n, k / n) })
        };
        match self {
            Self::Density => by_time(0, &|t| Moments::of(at(t)).mean),
            Self::Zeros => {
                by_time(0, &|t| Moments::of(at(t).map(|y| if y.is_nan() { y } else { f64::from(y == 0.0) })).mean)
            }
            Self::Reciprocity => {
                by_time(0, &|t| correlation(ties.pairs(true).map(|(i, j)| (ties.at(i, j, t), ties.at(j, i, t)))))
            }
            Self::Persistence => by_time(1, &|t| correlation(at(t - 1).zip(at(t)))),
            Self::Transitivity => by_time(0, &|t| transitivity(ties, t, Moments::of(at(t)))),
            Self::Values => Ok(quantiles((0..times).flat_map(at).filter(|y| *y != 0.0))),
            Self::OutStrength | Self::InStrength => Ok(quantiles((0..n * times).map(|k| Moments::of(own(k)).mean))),
            Self::OutDegree | Self::InDegree => {
                let mut counts = vec![0.0; n];
                for k in (0..n * times).filter(|k| own(*k).any(|y| !y.is_nan())) {
                    counts[own(k).filter(|y| *y > threshold).count()] += 1.0 / times as f64;
                }
                Ok(counts)
            }
            Self::Geodesics => geodesics(ties, threshold, monitor),
        }
    }
}

fn sources(actors: usize) -> impl Iterator<Item = usize> {
    (0..actors).step_by(actors.div_ceil(SOURCES))
}

fn quantiles(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.filter(|value| !value.is_nan()).collect();
    let Some(last) = values.len().checked_sub(1) else { return vec![f64::NAN; PROBABILITIES.len()] };
    let places = PROBABILITIES.iter().map(|p| p * last as f64);
    let mut ranks: Vec<usize> = places.flat_map(|place| [place.floor() as usize, place.ceil() as usize]).collect();
    ranks.sort_unstable();
    ranks.dedup();
    settle(&mut values, 0, &ranks);
    PROBABILITIES.iter().map(|p| quantile(&values, *p)).collect()
}

/// Puts the values of these increasing ranks where sorting would. `values` begins at the rank `first`.
fn settle(values: &mut [f64], first: usize, ranks: &[usize]) {
    if let (lower, [rank, higher @ ..]) = ranks.split_at(ranks.len() / 2) {
        let (below, _, above) = values.select_nth_unstable_by(rank - first, f64::total_cmp);
        settle(below, first, lower);
        settle(above, rank + 1, higher);
    }
}

/// Pearson's correlation over the pairs of values in which neither is NaN.
fn correlation(values: impl Iterator<Item = (f64, f64)>) -> f64 {
    let mut pooled = Correlation::default();
    values.for_each(|(a, b)| pooled.add(a, b));
    pooled.value()
}

/// Running sums for a correlation, taken about the first values so that a large mean costs no precision.
#[derive(Default)]
pub struct Correlation {
    origin: Option<(f64, f64)>,
    pub count: f64,
    sums: [f64; 5],
}

impl Correlation {
    #[inline]
    pub fn add(&mut self, a: f64, b: f64) {
        if !(a + b).is_nan() {
            let origin = *self.origin.get_or_insert((a, b));
            let (a, b) = (a - origin.0, b - origin.1);
            self.sums.iter_mut().zip([a, b, a * a, b * b, a * b]).for_each(|(sum, part)| *sum += part);
            self.count += 1.0;
        }
    }

    pub fn value(&self) -> f64 {
        let ([a, b, aa, bb, ab], count) = (self.sums, self.count);
        (ab - a * b / count) / ((aa - a * a / count) * (bb - b * b / count)).sqrt()
    }
}

fn transitivity(ties: &Network, time: usize, moments: Moments) -> f64 {
    let n = ties.actors();
    // A column for each sender.
    let matrix = DMatrix::from_fn(n, n, |receiver, sender| ties.at(sender, receiver, time));
    let triangles = |matrix: DMatrix<f64>| {
        let own = matrix.select_columns(&sources(n).collect::<Vec<_>>());
        (matrix * &own).dot(&own)
    };
    let sd = moments.sd();
    let standardised = matrix.map(|y| if y.is_nan() { 0.0 } else { (y - moments.mean) / sd });
    triangles(standardised) / triangles(matrix.map(|y| f64::from(!y.is_nan())))
}

fn geodesics(ties: &Network, threshold: f64, monitor: &Monitor) -> Result<Vec<f64>> {
    let (n, mut counts) = (ties.actors(), vec![0.0; ties.actors()]);
    for time in 0..ties.times() {
        monitor.check()?;
        // A path between two modes runs either way.
        let tie = |i: usize, j: usize| {
            if ties.dyads.has_two_modes() { ties.at(i.min(j), i.max(j), time) } else { ties.at(i, j, time) }
        };
        let graph = Graph::new(n, |i, j| tie(i, j) > threshold);
        for source in sources(n) {
            let steps = graph.steps_from(source).into_iter().enumerate().filter(|(j, _)| !tie(source, *j).is_nan());
            steps.for_each(|(_, steps)| counts[steps.map_or(n, |steps| steps as usize) - 1] += 1.0);
        }
    }
    let total: f64 = counts.iter().sum();
    Ok(counts.iter().map(|count| count / total).collect())
}
