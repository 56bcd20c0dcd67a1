//! The clusters that best explain the approximations, with labels summed out.

use super::evidence::Block;
use super::laplace::Laplace;
use crate::clusters::mixture::{Clusters, PathStatistics};
use crate::clusters::responsibilities::Responsibilities;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};
use crate::numeric::line::LANES;
use crate::numeric::optimise::{Scale, maximise};
use crate::numeric::random::{Purpose, Variates, stream};
use crate::start::scattered_means;
use rayon::prelude::*;

/// Starts per cluster beyond the first, besides the posterior means.
const STARTS: usize = 4;

/// The maximum over μ, τ² and δ² of Σ_i log mean_g p(actor i's ties | cluster g).
pub fn best_fit(
    approximations: &[Laplace],
    mean: &State,
    statistics: &PathStatistics,
    monitor: &Monitor,
) -> Result<f64> {
    let (count, spread) = (mean.clusters.count(), mean.positions.spread());
    let blocks: Vec<_> = approximations.chunks(LANES).map(Block::new).collect();
    let summits = (0..=STARTS * (count - 1)).into_par_iter().map(|index| {
        let (mut start, mut random) = (mean.clusters.clone(), stream(0, Purpose::Selection, index));
        if index > 0 {
            start.means = scattered_means(statistics, count, &mut random);
            start.variances.fill(spread / count as f64);
            start.step_variances.fill_with(|| mean.clusters.step_variances[random.index(count)]);
        }
        climb(&blocks, &start, monitor)
    });
    Ok(summits.collect::<Result<Vec<_>>>()?.into_iter().fold(f64::NEG_INFINITY, f64::max))
}

fn climb(blocks: &[Block], start: &Clusters, monitor: &Monitor) -> Result<f64> {
    let (count, d) = (start.count(), start.mean(0).len());
    // Far beyond any variance that could explain an actor, the evidence would be lost to rounding.
    let widest = (1e4 * start.variances.iter().chain(&start.step_variances).copied().fold(0.0, f64::max)).ln();
    let rough = (count as f64 / start.actors as f64).sqrt();
    let (mut point, mut scales) = (Vec::new(), Vec::new());
    for g in 0..count {
        point.extend(start.mean(g).iter().chain(&[start.variances[g].ln(), start.step_variances[g].ln()]));
        scales.extend([Scale::plain(rough * start.variances[g].sqrt())].repeat(d));
        scales.extend([rough, 0.5 * rough].map(Scale::logarithmic));
    }
    let summit = maximise(&mut point, &scales, 200, 1e-4, monitor, |point, gradient| {
        gradient.fill(0.0);
        if point.chunks_exact(d + 2).any(|own| own[d].max(own[d + 1]) > widest) {
            return f64::NAN;
        }
        let evidences = blocks.iter().flat_map(|block| {
            point.chunks_exact(d + 2).map(|own| block.evidence(&own[..d], own[d].exp(), own[d + 1].exp()))
        });
        let Some(evidences) = evidences.collect::<Option<Vec<_>>>() else { return f64::NAN };
        let chances = Responsibilities::new(start.actors, count, |block, g| evidences[block * count + g].value);
        for (k, evidence) in evidences.iter().enumerate() {
            let (chance, own) = (chances.block(k / count, k % count), &mut gradient[k % count * (d + 2)..]);
            own.iter_mut().zip(&evidence.slopes).for_each(|(sum, slope)| *sum += (chance * *slope).sum());
        }
        chances.log_density
    })?;
    Ok(summit.value)
}
