//! The log posterior's curvature, computed at a few states of a warm-up window and averaged.
//!
//! The *coarse* coordinates are a time-constant shift of each actor (axis by axis), then the
//! `unconstrained` ones. Each actor thus has one number in each of several runs of length n, and the
//! coordinates that belong to no actor come last.

use super::pair_block::PairBlock;
use super::target::Target;
use crate::likelihood::Evaluator;
use crate::likelihood::pairs::Predictions;
use crate::model::design::Design;
use crate::model::state::State;
use crate::model::unconstrained::{self, Gradient};
use crate::monitor::Result;
use crate::numeric::line::{LANES, Line, add_scaled, dot, gather, vectorised};
use crate::sampler::walker::Posterior;
use crate::space::paths::Paths;
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

/// The priors' curvature in a place is taken this many times over, since the actor's label may change,
/// and this much is added to that in a steepness, whose prior has an exponential tail.
const PLACE_MARGIN: f64 = 1.5;
const STEEPNESS_MARGIN: f64 = 0.5;
/// The step of the finite differences in the coordinates that belong to no actor.
const NUDGE: f64 = 1e-5;

/// Sums over the states seen so far.
#[derive(Clone, Serialize, Deserialize)]
pub struct Curvature {
    states: f64,
    pub size: usize,
    /// Coordinates per actor.
    pub runs: usize,
    /// H, by rows, such that the coarse curvature is H + H'.
    half: Vec<f32>,
    /// In each actor's path: a d × d block for each time, side by side.
    by_time: Vec<DMatrix<f64>>,
    /// With memory, the Fisher information on each actor's path, which links different times.
    across_time: Vec<DMatrix<f64>>,
    /// Between each actor's steepness and its path.
    cross_curvature: Vec<Vec<f64>>,
    sums: Means,
}

/// Means over a window's states.
#[derive(Clone, Serialize, Deserialize)]
pub struct Means {
    pub positions: Paths,
    /// The log-likelihood's derivative in them.
    pub slopes: Paths,
    /// Each actor's δ²: a geometric mean.
    pub step_variances: Vec<Line>,
}

/// `weight` times each actor's mean over time, followed by the unconstrained `coordinates`.
pub fn coarse_vector(paths: &Paths, coordinates: &[f64], weight: f64) -> Vec<f64> {
    let (d, mut coarse) =
        (paths.dimensions, Vec::with_capacity(paths.actors * paths.dimensions + coordinates.len() + LANES));
    vectorised(
        #[inline(always)]
        || {
            for axis in 0..d {
                for block in 0..paths.blocks().len() {
                    coarse.extend((paths.home(block, axis) * weight).0);
                }
                coarse.truncate((axis + 1) * paths.actors);
            }
        },
    );
    coarse.extend(coordinates);
    coarse
}

impl Curvature {
    pub fn new(design: &Design) -> Self {
        let (n, d) = (design.actors, design.dimensions);
        let (size, zeros) = (n * d + design.layout.coordinates, Paths::zeros(n, design.times(), d));
        Self {
            states: 0.0,
            size,
            runs: design.runs(),
            half: vec![0.0; size * size],
            by_time: vec![DMatrix::zeros(d, d * design.times()); n],
            across_time: if design.serial {
                vec![DMatrix::zeros(d * design.times(), d * design.times()); n]
            } else {
                Vec::new()
            },
            cross_curvature: vec![vec![0.0; d * design.times()]; n],
            sums: Means { positions: zeros.clone(), slopes: zeros, step_variances: gather(n, 0.0, |_| 0.0) },
        }
    }

    pub fn add(&mut self, posterior: Posterior, evaluator: &mut Evaluator, state: &State) -> Result<()> {
        let design = &posterior.model.design;
        let predictions = Predictions::new(posterior.model, state);
        let (coupling, mut block) = (predictions.coupling(), PairBlock::new(design));
        let spread = coupling
            .as_ref()
            .map(|coupling| coupling.kronecker(&DMatrix::repeat(design.dimensions, design.dimensions, 1.0)));
        predictions.each_pair(posterior.monitor, |pair| {
            block.fill(design, &predictions.reaches, pair, coupling.as_ref());
            self.add_pair(&block, pair.actors, spread.as_ref());
        })?;
        self.add_actor_priors(posterior, state);
        let mut gradient = Gradient::zeros(design);
        evaluator.value_and_gradient(state, &mut gradient);
        self.sums.positions.add_scaled(1.0, &state.positions);
        self.sums.slopes.add_scaled(1.0, &gradient.positions);
        let own = state.clusters.own(&state.clusters.step_variances);
        self.sums.step_variances.iter_mut().zip(own).for_each(|(sum, own)| *sum += own.ln());
        self.states += 1.0;
        self.add_globals(posterior, evaluator, state, gradient)
    }

    #[inline]
    fn bump(&mut self, row: usize, column: usize, value: f64) {
        self.half[row * self.size + column] += value as f32;
    }

    fn add_pair(&mut self, block: &PairBlock, [first, second]: [usize; 2], coupling: Option<&DMatrix<f64>>) {
        let (n, runs) = (self.by_time.len(), self.runs);
        for p in 0..runs {
            for q in 0..runs {
                self.bump(p * n + first, q * n + second, block.coarse[(p, runs + q)]);
                self.bump(p * n + first, q * n + first, 0.5 * block.coarse[(p, q)]);
                self.bump(p * n + second, q * n + second, 0.5 * block.coarse[(runs + p, runs + q)]);
            }
        }
        for (actor, cross) in [first, second].into_iter().zip(&block.cross_curvature) {
            add_scaled(&mut self.cross_curvature[actor], 1.0, cross);
            add_scaled(self.by_time[actor].as_mut_slice(), 1.0, block.by_time.as_slice());
            let Some(coupling) = coupling else { continue };
            let (reach, sums) = (&block.reach, self.across_time[actor].as_mut_slice());
            vectorised(
                #[inline(always)]
                || {
                    let columns = sums.chunks_exact_mut(reach.len()).zip(coupling.as_slice().chunks_exact(reach.len()));
                    for ((sums, coupling), own) in columns.zip(reach) {
                        for ((sum, coupling), other) in sums.iter_mut().zip(coupling).zip(reach) {
                            *sum += own * coupling * other;
                        }
                    }
                },
            );
        }
    }

    fn add_actor_priors(&mut self, posterior: Posterior, state: &State) {
        let (n, d, scale) = (state.radii.len(), state.positions.dimensions, state.scale());
        let total = n as f64 * posterior.prior.concentration;
        // Each of a cluster's two variances, near its prior's mode, resists a change in log Σ r by about 4.
        let together = 8.0 * state.clusters.count() as f64 - total;
        for (i, radius) in state.radii.iter().enumerate() {
            let place = PLACE_MARGIN / state.clusters.variances[state.clusters.labels[i]];
            let own = [place].repeat(d).into_iter().chain([total * radius / scale + STEEPNESS_MARGIN]);
            for (run, precision) in
                own.chain(posterior.model.design.effects().map(|(block, _)| 1.0 / state.variance_of(block))).enumerate()
            {
                self.bump(run * n + i, run * n + i, 0.5 * precision);
            }
            for (j, other) in state.radii.iter().enumerate() {
                self.bump(d * n + i, d * n + j, 0.5 * together * radius * other / (scale * scale));
            }
        }
    }

    /// The rows of the coordinates that belong to no actor, by finite differences of the gradient.
    /// `gradient` is the log-likelihood's.
    fn add_globals(
        &mut self,
        posterior: Posterior,
        evaluator: &mut Evaluator,
        state: &State,
        mut gradient: Gradient,
    ) -> Result<()> {
        let design = &posterior.model.design;
        let (target, first) = (Target::new(design, posterior.prior, state), self.runs * design.actors);
        let slopes = |state: &State, gradient: &mut Gradient| {
            target.add_prior_gradient(state, gradient);
            coarse_vector(&gradient.positions, &gradient.coordinates, design.times() as f64)
        };
        let (before, mut nudged) = (slopes(state, &mut gradient), state.clone());
        for row in first..self.size {
            posterior.monitor.check()?;
            let mut coordinates = unconstrained::read(design, state);
            coordinates[row - design.actors * design.dimensions] += NUDGE;
            unconstrained::write(design, &coordinates, &mut nudged);
            evaluator.value_and_gradient(&nudged, &mut gradient);
            let after = slopes(&nudged, &mut gradient);
            for column in 0..self.size {
                self.bump(
                    row,
                    column,
                    (before[column] - after[column]) / NUDGE * if column < first { 1.0 } else { 0.5 },
                );
            }
        }
        Ok(())
    }

    pub fn entry(&self, row: usize, column: usize) -> f64 {
        f64::from(self.half[row * self.size + column] + self.half[column * self.size + row]) / self.states
    }

    /// The mean coarse curvature times a vector.
    pub fn times(&self, vector: &[f64]) -> Vec<f64> {
        let (mut image, mut wide) = (vec![0.0; self.size], vec![0.0; self.size]);
        vectorised(
            #[inline(always)]
            || {
                for (k, row) in self.half.chunks_exact(self.size).enumerate() {
                    wide.iter_mut().zip(row).for_each(|(wide, entry)| *wide = f64::from(*entry));
                    image[k] += dot(&wide, vector) / self.states;
                    add_scaled(&mut image, vector[k] / self.states, &wide);
                }
            },
        );
        image
    }

    /// The mean curvature in an actor's path, times `paths` (by time and axis, one to a column).
    pub fn path_times(&self, actor: usize, paths: &DMatrix<f64>) -> DMatrix<f64> {
        let (blocks, d) = (&self.by_time[actor], self.sums.positions.dimensions);
        let mut image =
            paths.map_with_location(|p, q, _| (0..d).map(|b| blocks[(b, p)] * paths[(p - p % d + b, q)]).sum::<f64>());
        if let Some(across) = self.across_time.get(actor) {
            image += across * paths;
        }
        image / self.states
    }

    /// The mean curvature between each actor's steepness and its path.
    pub fn cross_curvature(&self) -> Paths {
        let Paths { actors, times, dimensions: d, .. } = self.sums.positions;
        Paths::from_fn(actors, times, d, |[actor, t, a]| self.cross_curvature[actor][t * d + a] / self.states)
    }

    /// The mean curvature in an actor's own coarse coordinates.
    pub fn own_block(&self, actor: usize) -> DMatrix<f64> {
        let n = self.by_time.len();
        DMatrix::from_fn(self.runs, self.runs, |r, c| self.entry(r * n + actor, c * n + actor))
    }

    /// Takes `relief` from the mean curvature in an actor's steepness.
    pub fn soften(&mut self, actor: usize, relief: f64) {
        let row = self.sums.positions.dimensions * self.by_time.len() + actor;
        self.bump(row, row, -0.5 * relief * self.states);
    }

    pub fn means(&self) -> Means {
        let mut means = self.sums.clone();
        means.positions.scale(1.0 / self.states);
        means.slopes.scale(1.0 / self.states);
        means.step_variances.iter_mut().for_each(|sum| *sum = (*sum / self.states).exp());
        means
    }
}
