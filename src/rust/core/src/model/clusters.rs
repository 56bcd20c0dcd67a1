//! Position clusters: the law of the paths given them, and their conjugate updates.

use super::paths::Paths;
use super::prior::Prior;
use super::shares::Shares;
use super::time::Time;
use crate::numeric::line::{LANES, Line, gather, vectorised};
use crate::numeric::random::{Draw, Random};
use crate::numeric::{log_normal, square};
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

/// All that the clusters see of the paths.
pub struct Tracks {
    pub dimensions: usize,
    /// First positions, one actor after another.
    firsts: Vec<f64>,
    /// Each actor's sum of squared steps, each over its gap.
    pub steps: Vec<f64>,
    /// How many numbers are in that sum.
    step_count: f64,
    /// What uneven gaps take from each path's log density.
    gap_term: f64,
}

impl Tracks {
    pub fn of(paths: &Paths, time: &Time) -> Self {
        let d = paths.dimensions;
        let mut steps = Vec::with_capacity(paths.actors + LANES);
        vectorised(
            #[inline(always)]
            || {
                for block in paths.blocks() {
                    let mut total = Line::ZERO;
                    for (t, gap) in time.gaps.iter().enumerate() {
                        for k in t * d..(t + 1) * d {
                            let step = block[k + d] - block[k];
                            total += step * step * (1.0 / gap);
                        }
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

    pub fn count(&self) -> usize {
        self.variances.len()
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
    fn path_density<'a>(&'a self, tracks: &'a Tracks) -> impl Fn(usize, usize) -> f64 + 'a {
        let d = tracks.dimensions;
        let terms: Vec<[f64; 3]> = (self.variances.iter().zip(&self.step_variances))
            .map(|(place, step)| {
                let constant = log_normal(0.0, d as f64, *place) + log_normal(0.0, tracks.step_count, *step);
                [constant - tracks.gap_term, 0.5 / place, 0.5 / step]
            })
            .collect();
        move |actor, cluster| {
            let [constant, place, step] = terms[cluster];
            constant
                - place * tracks.squared_offset(actor, &self.means[cluster * d..][..d])
                - step * tracks.steps[actor]
        }
    }

    /// log p(X, C | μ, τ², δ²).
    pub fn log_density(&self, tracks: &Tracks) -> f64 {
        let density = self.path_density(tracks);
        let paths: f64 = self.labels.iter().enumerate().map(|(actor, label)| density(actor, *label)).sum();
        paths - self.labels.len() as f64 * (self.count() as f64).ln()
    }

    /// The labels' chances given the paths, and log p(X | μ, τ², δ²).
    pub fn shares(&self, tracks: &Tracks) -> Shares {
        let (n, density) = (self.labels.len(), self.path_density(tracks));
        Shares::new(n, self.count(), |block, g| Line::from_fn(block, n, 0.0, |actor| density(actor, g)))
    }

    /// Steps 5 to 7 of the paper's sweep. `scale` is the sum of the radii.
    pub fn draw_parameters(&mut self, tracks: &Tracks, prior: &Prior, scale: f64, random: &mut Random) {
        let (d, unit) = (tracks.dimensions, scale * scale);
        let mut sums = vec![0.0; self.means.len()];
        let [mut sizes, mut offsets, mut steps] = std::array::from_fn(|_| vec![0.0; self.count()]);
        for (actor, &g) in self.labels.iter().enumerate() {
            sizes[g] += 1.0;
            steps[g] += tracks.steps[actor];
            sums[g * d..].iter_mut().zip(tracks.first(actor)).for_each(|(sum, x)| *sum += x);
        }
        for (k, mean) in self.means.iter_mut().enumerate() {
            let variance = self.variances[k / d];
            let precision = sizes[k / d] / variance + 1.0 / (prior.mean_variance * unit);
            *mean = sums[k] / variance / precision + random.normal() / precision.sqrt();
        }
        for (actor, &g) in self.labels.iter().enumerate() {
            offsets[g] += tracks.squared_offset(actor, &self.means[g * d..][..d]);
        }
        for g in 0..self.count() {
            self.variances[g] = prior.variance.in_units(unit).given(sizes[g] * d as f64, offsets[g]).draw(random);
            if tracks.step_count > 0.0 {
                let law = prior.step_variance.in_units(unit).given(sizes[g] * tracks.step_count, steps[g]);
                self.step_variances[g] = law.draw(random);
            }
        }
    }

    /// Step 8 of the paper's sweep.
    pub fn draw_labels(&mut self, tracks: &Tracks, random: &mut Random) {
        if self.count() == 1 {
            return;
        }
        let shares = self.shares(tracks);
        self.labels.iter_mut().enumerate().for_each(|(actor, label)| *label = shares.draw(actor, random));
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
