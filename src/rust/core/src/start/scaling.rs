//! Positions from dissimilarities: classical scaling, and the paper's start.

use crate::model::assembly::Model;
use crate::monitor::{Monitor, Result};
use crate::numeric::graph::Graph;
use crate::numeric::krylov::ritz_pairs;
use crate::numeric::line::{add_scaled, dot, vectorised};
use crate::numeric::mean;
use crate::space::motion::Reference;
use crate::space::paths::Paths;

/// λ of Sarkar and Moore's generalised scaling: how strongly a time is held to the one before.
const INERTIA: f64 = 10.0;
/// Lanczos steps beyond the number of dimensions; ample for a start.
const EXTRA_STEPS: usize = 20;

fn centre(values: &mut [f64]) {
    let mean = mean(values.iter().copied());
    values.iter_mut().for_each(|value| *value -= mean);
}

/// The top eigenvectors of the doubly centred `squares` (n × n), blended with `previous` positions.
pub fn scale(squares: &[f64], dimensions: usize, previous: Option<&Paths>, monitor: &Monitor) -> Result<Paths> {
    let n = squares.len().isqrt();
    let axes: Vec<Vec<f64>> = previous
        .map_or(Vec::new(), |paths| (0..dimensions).map(|a| (0..n).map(|i| paths[[i, 0, a]]).collect()).collect());
    let own = if previous.is_some() { 1.0 / (1.0 + INERTIA) } else { 1.0 };
    let top = ritz_pairs(n, dimensions + EXTRA_STEPS, &[], monitor, |vector| {
        let (mut centred, mut image) = (vector.to_vec(), vec![0.0; n]);
        centre(&mut centred);
        vectorised(
            #[inline(always)]
            || image.iter_mut().zip(squares.chunks_exact(n)).for_each(|(x, row)| *x = -0.5 * own * dot(row, &centred)),
        );
        centre(&mut image);
        axes.iter().for_each(|axis| add_scaled(&mut image, (1.0 - own) * dot(axis, vector), axis));
        image
    })?;
    let mut positions = Paths::from_fn(n, 1, dimensions, |[i, _, a]| {
        top.get(a).map_or(0.0, |pair| pair.vector[i] * pair.value.abs().sqrt())
    });
    if let Some(previous) = previous {
        Reference::new(previous, |_| 1.0).turn(&positions).move_paths(&mut positions);
    }
    Ok(positions)
}

/// The paper's positions: shortest paths among the ties above the mean, scaled time by time.
pub fn paper_positions(model: &Model, monitor: &Monitor) -> Result<Paths> {
    let (n, d) = (model.design.actors, model.design.dimensions);
    let mut frames: Vec<Paths> = Vec::new();
    for time in 0..model.design.times() {
        let strong = |i, j| model.network.series(i, j)[time] > model.ties.all.mean;
        let graph = Graph::new(n, |i, j| strong(i, j) || strong(j, i));
        let mut steps = Vec::with_capacity(n * n);
        for source in 0..n {
            monitor.check()?;
            steps.extend(graph.steps_from(source));
        }
        let apart = steps.iter().flatten().max().map_or(1, |longest| longest + 1);
        let squares: Vec<f64> =
            steps.iter().map(|steps| (f64::from(steps.unwrap_or(apart)) / n as f64).powi(2)).collect();
        frames.push(scale(&squares, d, frames.last(), monitor)?);
    }
    Ok(Paths::from_fn(n, frames.len(), d, |[i, t, a]| frames[t][[i, 0, a]]))
}

/// The paper's radii: each actor's share of all tie values, once none is negative. Under an intercept, the least is zero.
pub fn paper_radii(model: &Model) -> Vec<f64> {
    let n = model.design.actors;
    let values = || model.network.pairs(true).flat_map(|(i, j)| model.network.timed(i, j).map(move |(_, y)| (i, j, y)));
    let floor = values()
        .fold(if model.design.has_intercept() { f64::INFINITY } else { 0.0 }, |lowest, (_, _, y)| y.min(lowest));
    let mut radii = vec![0.0; n];
    for (i, j, y) in values().filter(|(_, _, y)| !y.is_nan()) {
        radii[i] += y - floor;
        radii[j] += y - floor;
    }
    let least = (0.1 * mean(radii.iter().copied())).max(f64::MIN_POSITIVE.sqrt());
    let total: f64 = radii.iter().map(|radius| radius.max(least)).sum();
    radii.iter().map(|radius| radius.max(least) / total).collect()
}
