//! Split and merge: merges two like clusters and splits a third, with the labels summed out.
//!
//! With more clusters than the data need, two of them share one true cluster. Which one is shared
//! makes modes that no change of single labels passes between.

use crate::clusters::mixture::Clusters;
use crate::monitor::Result;
use crate::numeric::line::dot;
use crate::numeric::random::Variates;
use crate::sampler::sweeper::{Effort, Move, Sweeper};
use serde::{Deserialize, Serialize};

/// Clusters whose `Contrast` is larger than this are distinct, and not worth trying to merge.
const LARGEST_CONTRAST: f64 = 1.5;
/// Tries per sweep grow with the pairs of clusters, up to this many.
const MOST_TRIES: usize = 12;

/// A cluster's μ, log τ² and log δ².
struct Shape(Vec<f64>, f64, f64);

/// Half the difference of two clusters: in their means over their spread, in log τ² and in log δ².
struct Contrast(Vec<f64>, f64, f64);

impl Contrast {
    /// By how much the log variance of the two together exceeds their own.
    fn widening(&self) -> f64 {
        (dot(&self.0, &self.0) / self.0.len() as f64).ln_1p()
    }
}

fn shape(clusters: &Clusters, g: usize) -> Shape {
    Shape(clusters.mean(g).to_vec(), clusters.variances[g].ln(), clusters.step_variances[clusters.speed_of(g)].ln())
}

fn set(clusters: &mut Clusters, g: usize, Shape(mean, variance, step_variance): Shape) {
    clusters.means[g * mean.len()..][..mean.len()].copy_from_slice(&mean);
    let speed = clusters.speed_of(g);
    (clusters.variances[g], clusters.step_variances[speed]) = (variance.exp(), step_variance.exp());
}

fn merge(first: &Shape, second: &Shape) -> (Shape, Contrast) {
    let (variance, means) = (0.5 * (first.1 + second.1), || first.0.iter().zip(&second.0));
    let sd = (0.5 * variance).exp();
    let contrast =
        Contrast(means().map(|(a, b)| 0.5 * (a - b) / sd).collect(), first.1 - variance, 0.5 * (first.2 - second.2));
    (
        Shape(means().map(|(a, b)| 0.5 * (a + b)).collect(), variance + contrast.widening(), first.2 - contrast.2),
        contrast,
    )
}

/// The inverse of `merge`.
fn split(whole: &Shape, contrast: &Contrast) -> [Shape; 2] {
    let variance = whole.1 - contrast.widening();
    [1.0, -1.0].map(|sign| {
        let mean = whole.0.iter().zip(&contrast.0).map(|(mean, apart)| mean + sign * (0.5 * variance).exp() * apart);
        Shape(mean.collect(), variance + sign * contrast.1, whole.2 + sign * contrast.2)
    })
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SplitMerge;

impl Move for SplitMerge {
    const NAME: &str = "split_merge";

    fn new(sweeper: &mut Sweeper, _effort: Effort) -> Result<Option<Self>> {
        Ok((sweeper.state.clusters.count() > 2 && sweeper.design.switching().is_none()).then_some(Self))
    }

    /// Leaves the labels stale, for the conjugate move to draw.
    fn step(&mut self, Sweeper { posterior, design, state, random, tally, .. }: &mut Sweeper) -> Result<()> {
        let (statistics, scale) = (&state.statistics(design), state.scale());
        let clusters = &mut state.clusters;
        let count = clusters.count();
        let log_density = |clusters: &Clusters| {
            let variances = [&clusters.variances, &clusters.step_variances].into_iter().take(design.times()).flatten();
            clusters.responsibilities(statistics).log_density
                + posterior.prior.clusters.log_density(clusters.parameters(), scale)
                + variances.map(|x| x.ln()).sum::<f64>()
        };
        let mut current = None;
        for _ in 0..(count * count.saturating_sub(2) / 2).min(MOST_TRIES) {
            let first = random.index(count);
            let second = random.other_index(count, first);
            let third = (0..count)
                .filter(|g| *g != first && *g != second)
                .nth(random.index(count - 2))
                .expect("there is a third");
            let (merged, mut contrast) = merge(&shape(clusters, first), &shape(clusters, second));
            let length = dot(&contrast.0, &contrast.0).sqrt();
            if length.max(contrast.1.abs()).max(contrast.2.abs()) > LARGEST_CONTRAST {
                continue;
            }
            // The third is split by the same contrast, in a direction of its own.
            contrast.0.fill_with(|| random.normal());
            let rescale = length / dot(&contrast.0, &contrast.0).sqrt();
            contrast.0.iter_mut().for_each(|x| *x *= rescale);
            let (whole, mut proposed) = (shape(clusters, third), clusters.clone());
            let jacobian = 0.5 * design.dimensions as f64 * (whole.1 - merged.1);
            let [one, other] = split(&whole, &contrast);
            [(first, one), (third, other), (second, merged)]
                .into_iter()
                .for_each(|(g, shape)| set(&mut proposed, g, shape));
            let (before, after) = (*current.get_or_insert_with(|| log_density(clusters)), log_density(&proposed));
            if tally.accepts(after - before + jacobian, random) {
                (*clusters, current) = (proposed, Some(after));
            }
        }
        Ok(())
    }
}
