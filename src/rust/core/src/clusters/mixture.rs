//! Position clusters: the law of the paths given them, and their conjugate updates.

use super::prior::{ClusterPrior, Parameters};
use super::responsibilities::Responsibilities;
use crate::data::time::Time;
use crate::dynamics::walk;
use crate::numeric::line::{LANES, Line, gather, vectorised};
use crate::numeric::random::{Random, Variates};
use crate::numeric::{log_normal, mean, normalise_logs, square};
use crate::parameters::distribution::InverseGamma;
use crate::space::form::Form;
use crate::space::paths::Paths;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clusters {
    pub actors: usize,
    /// C: each actor's cluster. Where that changes, one time follows another, and an actor's τ² is that of its first.
    pub labels: Vec<usize>,
    /// μ, one cluster after another.
    pub means: Vec<f64>,
    /// τ²: the variance of first positions.
    pub variances: Vec<f64>,
    /// δ²: the variance of steps. Communities share one. With one time it has no meaning.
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
            actors: paths.actors,
            labels: vec![0; paths.actors],
            means: vec![0.0; count * paths.dimensions],
            variances: vec![variance; count],
            step_variances: vec![step_variance; count],
        }
    }

    /// The same clusters as a model of this `form` keeps them, with each actor's first label at so many `times`.
    pub fn in_form(mut self, form: Form, times: usize) -> Self {
        self.labels = self.labels[..self.actors].repeat(times);
        self.step_variances.truncate(if form.communities { 1 } else { self.count() });
        self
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
        (0..self.actors).map(mixed).collect()
    }

    pub fn count(&self) -> usize {
        self.variances.len()
    }

    pub fn parameters(&self) -> Parameters<'_> {
        [&self.means, &self.variances, &self.step_variances]
    }

    /// An actor's δ².
    pub fn step_variance(&self, actor: usize) -> f64 {
        self.step_variances[self.speed_of(self.labels[actor])]
    }

    /// The index of a cluster's δ².
    #[inline]
    pub fn speed_of(&self, cluster: usize) -> usize {
        cluster.min(self.step_variances.len() - 1)
    }

    /// Draws every path from its cluster.
    pub fn draw_paths(&self, time: &Time, random: &mut Random) -> Paths {
        let mut paths = Paths::zeros(self.actors, time.count(), self.mean(0).len());
        for [actor, t, axis] in paths.indices() {
            let g = self.labels[actor];
            paths[[actor, t, axis]] = match t.checked_sub(1) {
                None => self.mean(g)[axis] + self.variances[g].sqrt() * random.normal(),
                Some(t) => walk::draw_step(paths[[actor, t, axis]], self.step_variance(actor), time.gaps[t], random),
            };
        }
        paths
    }

    pub fn mean(&self, cluster: usize) -> &[f64] {
        let d = self.means.len() / self.count();
        &self.means[cluster * d..][..d]
    }

    /// For each actor, its cluster's entry of `values`, or the only one; one past the last actor.
    pub fn own(&self, values: &[f64]) -> Vec<Line> {
        gather(self.actors, 1.0, |actor| values[self.labels[actor].min(values.len() - 1)])
    }

    /// The function (actor, cluster) ↦ log p(the actor's path | that cluster).
    pub fn path_density<'a>(&'a self, statistics: &'a PathStatistics) -> impl Fn(usize, usize) -> f64 + 'a {
        let d = statistics.dimensions;
        let terms: Vec<[f64; 3]> = (self.variances.iter().zip(self.step_variances.iter().cycle()))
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
        let paths: f64 = (0..self.actors).map(|actor| density(actor, self.labels[actor])).sum();
        paths - self.actors as f64 * (self.count() as f64).ln()
    }

    /// The labels' chances given the paths, and log p(X | μ, τ², δ²).
    pub fn responsibilities(&self, statistics: &PathStatistics) -> Responsibilities {
        let (n, density) = (self.actors, self.path_density(statistics));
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
        let (d, mut sums, mut sizes) = (statistics.dimensions, vec![0.0; self.means.len()], vec![0.0; self.count()]);
        for (actor, &g) in self.labels[..self.actors].iter().enumerate() {
            sizes[g] += 1.0;
            sums[g * d..].iter_mut().zip(statistics.first(actor)).for_each(|(sum, x)| *sum += x);
        }
        for (k, mean) in self.means.iter_mut().enumerate() {
            let variance = self.variances[k / d];
            let precision = sizes[k / d] / variance + 1.0 / (prior.mean_variance * square(scale));
            *mean = sums[k] / variance / precision + random.normal() / precision.sqrt();
        }
        self.draw_variances(statistics, prior, scale, random);
    }

    /// Steps 6 and 7.
    pub fn draw_variances(
        &mut self,
        statistics: &PathStatistics,
        prior: &ClusterPrior,
        scale: f64,
        random: &mut Random,
    ) {
        // The count of numbers, and their sum of squares.
        let [mut places, mut steps] = [0; 2].map(|_| vec![(0.0, 0.0); self.count()]);
        for (actor, &g) in self.labels[..self.actors].iter().enumerate() {
            let (place, step) = (&mut places[g], &mut steps[self.speed_of(g)]);
            *place = (place.0 + statistics.dimensions as f64, place.1 + statistics.squared_offset(actor, self.mean(g)));
            *step = (step.0 + statistics.step_count, step.1 + statistics.steps[actor]);
        }
        let mut draw =
            |law: InverseGamma, (count, squares)| law.in_units(square(scale)).given(count, squares).draw(random);
        for g in 0..self.count() {
            self.variances[g] = draw(prior.variance, places[g]);
            if let Some((law, variance)) = prior.step_variance.zip(self.step_variances.get_mut(g)) {
                *variance = draw(law, steps[g]);
            }
        }
    }

    /// Step 8 of the paper's sweep.
    pub fn draw_labels(&mut self, statistics: &PathStatistics, random: &mut Random) {
        if self.count() == 1 {
            return;
        }
        let responsibilities = self.responsibilities(statistics);
        (0..self.actors).for_each(|actor| self.labels[actor] = responsibilities.draw(actor, random));
    }

    /// Gives cluster g the label `names[g]`.
    pub fn rename(&mut self, names: &[usize]) {
        let old = self.clone();
        let d = self.means.len() / self.count();
        self.labels.iter_mut().for_each(|label| *label = names[*label]);
        for (g, &name) in names.iter().enumerate() {
            self.means[name * d..][..d].copy_from_slice(old.mean(g));
            self.variances[name] = old.variances[g];
            self.step_variances[old.speed_of(name)] = old.step_variances[old.speed_of(g)];
        }
    }
}
