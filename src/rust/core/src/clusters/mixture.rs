//! Position clusters: the law of the paths given them, and their conjugate updates.

use super::prior::{ClusterPrior, Parameters};
use super::responsibilities::Responsibilities;
use crate::data::time::Time;
use crate::dynamics::walk;
use crate::numeric::line::{LANES, Line, gather, vectorised};
use crate::numeric::random::{Random, Variates};
use crate::numeric::{log_normal, mean, normalise_logs, square};
use crate::space::paths::Paths;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clusters {
    /// C: each actor's cluster.
    pub labels: Vec<usize>,
    /// μ, one cluster after another.
    pub means: Vec<f64>,
    /// τ²: the variance of first positions.
    pub variances: Vec<f64>,
    /// δ²: the variance of steps. With one time it has no meaning.
    pub step_variances: Vec<f64>,
}

/// m: an actor's own δ² is its cluster's times χ²_m / m. Nine in ten then have 0.2 to 1.7 times its speed.
pub const SPEED_FREEDOM: f64 = 2.0;

/// The sufficient statistics: all that the clusters see of the paths.
pub struct PathStatistics {
    pub dimensions: usize,
    /// First positions or homes, one actor after another.
    firsts: Vec<f64>,
    /// Each actor's sum of squared steps, each over its gap.
    pub steps: Vec<f64>,
    /// How many numbers are in that sum.
    step_count: f64,
    /// What uneven gaps take from each path's log density.
    gap_term: f64,
}

impl PathStatistics {
    pub fn of(paths: &Paths, time: &Time) -> Self {
        let d = paths.dimensions;
        let mut steps = Vec::with_capacity(paths.actors + LANES);
        vectorised(
            #[inline(always)]
            || {
                for block in paths.blocks() {
                    let mut total = Line::ZERO;
                    for axis in 0..d {
                        total += walk::squared_steps(&time.gaps, 0..time.gaps.len(), |t| block[t * d + axis]);
                    }
                    steps.extend(total.0);
                }
            },
        );
        steps.truncate(paths.actors);
        let mut firsts = Vec::with_capacity(paths.actors * d);
        (0..paths.actors).for_each(|actor| firsts.extend(paths.path(actor).take(d)));
        let gap_term = 0.5 * d as f64 * time.gaps.iter().map(|gap| gap.ln()).sum::<f64>();
        Self { dimensions: d, firsts, steps, step_count: (d * time.gaps.len()) as f64, gap_term }
    }

    /// Of paths that revert to a home. An actor's own δ² says as much of its cluster's as m steps would.
    pub fn of_homes(paths: &Paths, speeds: Option<&[f64]>) -> Self {
        let (n, homes) = (paths.actors, paths.homes());
        Self {
            dimensions: paths.dimensions,
            firsts: (0..n).flat_map(|actor| homes.path(actor)).collect(),
            steps: (0..n).map(|actor| speeds.map_or(0.0, |speeds| SPEED_FREEDOM * speeds[actor])).collect(),
            step_count: speeds.map_or(0.0, |_| SPEED_FREEDOM),
            gap_term: 0.0,
        }
    }

    pub fn first(&self, actor: usize) -> &[f64] {
        &self.firsts[actor * self.dimensions..][..self.dimensions]
    }

    fn squared_offset(&self, actor: usize, mean: &[f64]) -> f64 {
        self.first(actor).iter().zip(mean).map(|(x, mu)| square(x - mu)).sum()
    }
}

impl Clusters {
    /// Clusters that are all alike, centred at the origin, with every actor in the first.
    pub fn alike(count: usize, paths: &Paths, variance: f64, step_variance: f64) -> Self {
        Self {
            labels: vec![0; paths.actors],
            means: vec![0.0; count * paths.dimensions],
            variances: vec![variance; count],
            step_variances: vec![step_variance; count],
        }
    }

    /// The one cluster that best fits the `statistics` of these paths.
    pub fn fitted_to(statistics: &PathStatistics, paths: &Paths) -> Self {
        let (actors, d) = (0..paths.actors, paths.dimensions);
        let means: Vec<f64> =
            (0..d).map(|axis| mean(actors.clone().map(|actor| statistics.first(actor)[axis]))).collect();
        let variance = mean(actors.map(|actor| statistics.squared_offset(actor, &means))) / d as f64;
        let step_variance = if statistics.step_count > 0.0 {
            mean(statistics.steps.iter().copied()) / statistics.step_count
        } else {
            1.0
        };
        Self { means, ..Self::alike(1, paths, variance, step_variance) }
    }

    /// Each actor's, with its label summed out.
    pub fn log_densities(&self, statistics: &PathStatistics) -> Vec<f64> {
        let (density, count) = (self.path_density(statistics), self.count());
        let mixed = |actor| {
            normalise_logs(&mut (0..count).map(|g| density(actor, g)).collect::<Vec<_>>()) - (count as f64).ln()
        };
        (0..self.labels.len()).map(mixed).collect()
    }

    pub fn count(&self) -> usize {
        self.variances.len()
    }

    pub fn parameters(&self) -> Parameters<'_> {
        [&self.means, &self.variances, &self.step_variances]
    }

    /// An actor's δ².
    pub fn step_variance(&self, actor: usize) -> f64 {
        self.step_variances[self.labels[actor]]
    }

    /// Draws every path from its cluster.
    pub fn draw_paths(&self, time: &Time, random: &mut Random) -> Paths {
        let mut paths = Paths::zeros(self.labels.len(), time.count(), self.mean(0).len());
        for [actor, t, axis] in paths.indices() {
            let g = self.labels[actor];
            paths[[actor, t, axis]] = match t.checked_sub(1) {
                None => self.mean(g)[axis] + self.variances[g].sqrt() * random.normal(),
                Some(t) => walk::draw_step(paths[[actor, t, axis]], self.step_variances[g], time.gaps[t], random),
            };
        }
        paths
    }

    pub fn mean(&self, cluster: usize) -> &[f64] {
        let d = self.means.len() / self.count();
        &self.means[cluster * d..][..d]
    }

    /// For each actor, its cluster's entry of `values`; one past the last actor.
    pub fn own(&self, values: &[f64]) -> Vec<Line> {
        gather(self.labels.len(), 1.0, |actor| values[self.labels[actor]])
    }

    /// The function (actor, cluster) ↦ log p(the actor's path | that cluster).
    fn path_density<'a>(&'a self, statistics: &'a PathStatistics) -> impl Fn(usize, usize) -> f64 + 'a {
        let d = statistics.dimensions;
        let terms: Vec<[f64; 3]> = (self.variances.iter().zip(&self.step_variances))
            .map(|(place, step)| {
                let constant = log_normal(0.0, d as f64, *place) + log_normal(0.0, statistics.step_count, *step);
                [constant - statistics.gap_term, 0.5 / place, 0.5 / step]
            })
            .collect();
        move |actor, cluster| {
            let [constant, place, step] = terms[cluster];
            constant
                - place * statistics.squared_offset(actor, &self.means[cluster * d..][..d])
                - step * statistics.steps[actor]
        }
    }

    /// log p(X, C | μ, τ², δ²).
    pub fn log_density(&self, statistics: &PathStatistics) -> f64 {
        let density = self.path_density(statistics);
        let paths: f64 = self.labels.iter().enumerate().map(|(actor, label)| density(actor, *label)).sum();
        paths - self.labels.len() as f64 * (self.count() as f64).ln()
    }

    /// The labels' chances given the paths, and log p(X | μ, τ², δ²).
    pub fn responsibilities(&self, statistics: &PathStatistics) -> Responsibilities {
        let (n, density) = (self.labels.len(), self.path_density(statistics));
        Responsibilities::new(n, self.count(), |block, g| Line::from_fn(block, n, 0.0, |actor| density(actor, g)))
    }

    /// Steps 5 to 7 of the paper's sweep. `scale` is the sum of the radii.
    pub fn draw_parameters(
        &mut self,
        statistics: &PathStatistics,
        prior: &ClusterPrior,
        scale: f64,
        random: &mut Random,
    ) {
        let (d, unit) = (statistics.dimensions, scale * scale);
        let mut sums = vec![0.0; self.means.len()];
        let [mut sizes, mut offsets, mut steps] = std::array::from_fn(|_| vec![0.0; self.count()]);
        for (actor, &g) in self.labels.iter().enumerate() {
            sizes[g] += 1.0;
            steps[g] += statistics.steps[actor];
            sums[g * d..].iter_mut().zip(statistics.first(actor)).for_each(|(sum, x)| *sum += x);
        }
        for (k, mean) in self.means.iter_mut().enumerate() {
            let variance = self.variances[k / d];
            let precision = sizes[k / d] / variance + 1.0 / (prior.mean_variance * unit);
            *mean = sums[k] / variance / precision + random.normal() / precision.sqrt();
        }
        for (actor, &g) in self.labels.iter().enumerate() {
            offsets[g] += statistics.squared_offset(actor, &self.means[g * d..][..d]);
        }
        for g in 0..self.count() {
            self.variances[g] = prior.variance.in_units(unit).given(sizes[g] * d as f64, offsets[g]).draw(random);
            if let Some(prior) = prior.step_variance {
                let law = prior.in_units(unit).given(sizes[g] * statistics.step_count, steps[g]);
                self.step_variances[g] = law.draw(random);
            }
        }
    }

    /// Step 8 of the paper's sweep.
    pub fn draw_labels(&mut self, statistics: &PathStatistics, random: &mut Random) {
        if self.count() == 1 {
            return;
        }
        let responsibilities = self.responsibilities(statistics);
        self.labels.iter_mut().enumerate().for_each(|(actor, label)| *label = responsibilities.draw(actor, random));
    }

    /// Gives cluster g the label `names[g]`.
    pub fn rename(&mut self, names: &[usize]) {
        let old = self.clone();
        let d = self.means.len() / self.count();
        self.labels.iter_mut().for_each(|label| *label = names[*label]);
        for (g, &name) in names.iter().enumerate() {
            self.means[name * d..][..d].copy_from_slice(old.mean(g));
            self.variances[name] = old.variances[g];
            self.step_variances[name] = old.step_variances[g];
        }
    }
}
