//! The log posterior's curvature, computed at a few states of a warm-up window and averaged.
//!
//! The *coarse* coordinates are a time-constant shift of each actor (axis by axis), then those of
//! the `Chart`. Each actor thus has one number in each of several runs of length n, and the
//! coordinates that belong to no actor come last.

use super::target::Target;
use crate::likelihood::Evaluator;
use crate::likelihood::pairs::{Pair, Predictions};
use crate::model::Design;
use crate::model::chart::{Chart, Gradient};
use crate::model::paths::Paths;
use crate::model::state::{Role, State};
use crate::monitor::Result;
use crate::numeric::line::vectorised;
use crate::sampler::Posterior;
use nalgebra::DMatrix;

/// The share kept of a pair's negative bending. Keeping all would leave some directions too soft.
const NEGATIVE_BENDING: f64 = 0.7;
/// The step of the finite differences in the coordinates that belong to no actor.
const NUDGE: f64 = 1e-5;

/// Sums over the states seen so far.
pub struct Curvature {
    states: f64,
    pub size: usize,
    /// Coordinates per actor.
    pub runs: usize,
    /// H, by rows, such that the coarse curvature is H + H'.
    half: Vec<f32>,
    /// Each actor's d × d block, summed over time: the Fisher information, and the distances' bending.
    fisher: Vec<DMatrix<f64>>,
    bending: Vec<DMatrix<f64>>,
    mode_weights: Vec<f64>,
    positions: Paths,
}

/// The coarse part of a gradient.
pub fn coarse_part(gradient: &Gradient, coarse: &mut Vec<f64>) {
    let homes = gradient.positions.homes();
    coarse.clear();
    for axis in 0..homes.dimensions {
        homes.blocks().for_each(|block| coarse.extend((block[axis] * gradient.positions.times as f64).0));
        coarse.truncate((axis + 1) * homes.actors);
    }
    coarse.extend(&gradient.coordinates);
}

impl Curvature {
    pub fn new(design: &Design) -> Self {
        let (n, d) = (design.actors, design.dimensions);
        let size = n * d + Chart::of(design).size;
        Self {
            states: 0.0,
            size,
            runs: d + 1 + design.effects.len(),
            half: vec![0.0; size * size],
            fisher: vec![DMatrix::zeros(d, d); n],
            bending: vec![DMatrix::zeros(d, d); n],
            mode_weights: vec![0.0; design.times()],
            positions: Paths::zeros(n, design.times(), d),
        }
    }

    pub fn add(&mut self, posterior: Posterior, evaluator: &mut Evaluator, state: &State) -> Result<()> {
        let design = &posterior.model.design;
        let predictions = Predictions::new(posterior.model, state);
        let weights = predictions.mode_weights();
        let mut block = PairBlock::new(design);
        predictions.each_pair(posterior.monitor, |pair| {
            block.fill(design, &predictions.roles, pair, weights[0]);
            self.add_pair(&block, pair.actors);
        })?;
        self.add_actor_priors(posterior, state);
        self.add_globals(posterior, evaluator, state)?;
        self.mode_weights.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight);
        self.positions.add_scaled(1.0, &state.positions);
        self.states += 1.0;
        Ok(())
    }

    #[inline]
    fn bump(&mut self, row: usize, column: usize, value: f64) {
        self.half[row * self.size + column] += value as f32;
    }

    fn add_pair(&mut self, block: &PairBlock, [first, second]: [usize; 2]) {
        let (n, runs) = (self.fisher.len(), self.runs);
        for p in 0..runs {
            for q in 0..runs {
                self.bump(p * n + first, q * n + second, block.entries[(p, runs + q)]);
                self.bump(p * n + first, q * n + first, 0.5 * block.entries[(p, q)]);
                self.bump(p * n + second, q * n + second, 0.5 * block.entries[(runs + p, runs + q)]);
            }
        }
        for actor in [first, second] {
            self.fisher[actor] += &block.fisher;
            self.bending[actor] += &block.bending;
        }
    }

    fn add_actor_priors(&mut self, posterior: Posterior, state: &State) {
        let (n, d, scale) = (state.radii.len(), state.positions.dimensions, state.scale());
        let total = n as f64 * posterior.prior.concentration;
        // Each of a cluster's two variances, near its prior's mode, resists a change in log Σ r by about 4.
        let together = 8.0 * state.clusters.count() as f64 - total;
        for (i, radius) in state.radii.iter().enumerate() {
            let place = crate::knob("PLACE", 1.5) / state.clusters.variances[state.clusters.labels[i]];
            let own = [place].repeat(d).into_iter().chain([total * radius / scale + crate::knob("UFLOOR", 0.5)]);
            for (run, precision) in own.chain(state.effect_variances.iter().map(|variance| 1.0 / variance)).enumerate()
            {
                self.bump(run * n + i, run * n + i, 0.5 * precision);
            }
            for (j, other) in state.radii.iter().enumerate() {
                self.bump(d * n + i, d * n + j, 0.5 * together * radius * other / (scale * scale));
            }
        }
    }

    /// The rows of the coordinates that belong to no actor, by finite differences of the gradient.
    fn add_globals(&mut self, posterior: Posterior, evaluator: &mut Evaluator, state: &State) -> Result<()> {
        let design = &posterior.model.design;
        let (target, first) = (Target::new(design, posterior.prior, state), self.runs * design.actors);
        let (mut before, mut after, mut nudged) = (Vec::new(), Vec::new(), state.clone());
        coarse_part(&target.gradient(evaluator, state), &mut before);
        for row in first..self.size {
            posterior.monitor.check()?;
            let mut coordinates = Chart::read(design, state);
            coordinates[row - design.actors * design.dimensions] += NUDGE;
            Chart::write(design, &coordinates, &mut nudged);
            coarse_part(&target.gradient(evaluator, &nudged), &mut after);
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
                    image[k] += crate::numeric::line::dot(&wide, vector) / self.states;
                    crate::numeric::line::add_scaled(&mut image, vector[k] / self.states, &wide);
                }
            },
        );
        image
    }

    /// An actor's mean Fisher information and bending, per time.
    pub fn actor_blocks(&self, actor: usize) -> [DMatrix<f64>; 2] {
        [&self.fisher, &self.bending].map(|sums| &sums[actor] / (self.states * self.positions.times as f64))
    }

    pub fn mode_weight(&self, mode: usize) -> f64 {
        self.mode_weights[mode] / self.states
    }

    pub fn mean_positions(&self) -> Paths {
        let mut positions = self.positions.clone();
        positions.scale(1.0 / self.states);
        positions
    }
}

/// One pair's curvature in its two actors' coarse coordinates.
struct PairBlock {
    entries: DMatrix<f64>,
    fisher: DMatrix<f64>,
    bending: DMatrix<f64>,
    /// Every derivative of eta is a multiple of one *feature*: an axis of the direction, the distance,
    /// or one. These are the features by time, their weighted cross-products, and each coordinate's multiple.
    features: DMatrix<f64>,
    moments: DMatrix<f64>,
    multiples: Vec<(usize, f64)>,
    bends: Vec<f64>,
}

impl PairBlock {
    fn new(design: &Design) -> Self {
        let (d, local) = (design.dimensions, 2 * (design.dimensions + 1 + design.effects.len()));
        Self {
            entries: DMatrix::zeros(local, local),
            fisher: DMatrix::zeros(d, d),
            bending: DMatrix::zeros(d, d),
            features: DMatrix::from_element(design.times(), d + 2, 1.0),
            moments: DMatrix::zeros(d + 2, d + 2),
            multiples: Vec::new(),
            bends: vec![0.0; design.times()],
        }
    }

    /// Σ_t weight_t × feature p × feature q.
    #[inline]
    fn moment(&self, weights: &[f64], p: usize, q: usize) -> f64 {
        let column = |k: usize| &self.features.as_slice()[k * weights.len()..][..weights.len()];
        weights.iter().zip(column(p)).zip(column(q)).map(|((w, x), y)| w * x * y).sum()
    }

    fn fill(&mut self, design: &Design, roles: &[Role], pair: &Pair, memory: f64) {
        let (d, runs) = (design.dimensions, self.entries.nrows() / 2);
        for (t, direction) in pair.directions.chunks_exact(d).enumerate() {
            direction
                .iter()
                .chain([&pair.distances[t]])
                .enumerate()
                .for_each(|(k, value)| self.features[(t, k)] = *value);
            self.bends[t] = pair.ties.iter().map(|tie| tie.score[t] * tie.slope).sum::<f64>() / pair.distances[t];
        }
        self.entries.fill(0.0);
        self.fisher.fill(0.0);
        for (way, tie) in pair.ties.iter().enumerate() {
            let used = d + 1 + usize::from(!design.effects.is_empty());
            for (p, q) in (0..used).flat_map(|p| (0..=p).map(move |q| (p, q))) {
                self.moments[(p, q)] = self.moment(&tie.information, p, q);
                self.moments[(q, p)] = self.moments[(p, q)];
            }
            self.multiples.clear();
            for (side, sign) in [(0, -1.0), (1, 1.0)] {
                let (role, sends) = (&roles[pair.actors[side]], side == way);
                self.multiples.extend((0..d).map(|axis| (axis, sign * tie.slope)));
                self.multiples.push((d, -if sends { role.slope_out } else { role.slope_in }));
                let applies =
                    design.effects.iter().map(|effect| if sends { effect.on_sent() } else { effect.on_received() });
                self.multiples.extend(applies.map(|applies| (d + 1, f64::from(applies))));
            }
            for (q, (second, by)) in self.multiples.iter().enumerate() {
                for (p, (first, times)) in self.multiples.iter().enumerate() {
                    self.entries[(p, q)] += memory * times * by * self.moments[(*first, *second)];
                }
            }
            // Eta's second derivatives in a steepness are its first derivatives again.
            for feature in 0..=d {
                let pull = self.moment(&tie.score, feature, d + 1);
                for own in [d, runs + d] {
                    let size = -self.multiples[own].1 * pull;
                    if feature == d {
                        self.entries[(own, own)] += size;
                        continue;
                    }
                    for (axis, signed) in [(feature, size), (runs + feature, -size)] {
                        self.entries[(own, axis)] += signed;
                        self.entries[(axis, own)] += signed;
                    }
                }
            }
            for (a, b) in (0..d).flat_map(|a| (0..d).map(move |b| (a, b))) {
                self.fisher[(a, b)] += tie.slope * tie.slope * self.moments[(a, b)];
            }
        }
        let total: f64 = self.bends.iter().sum();
        let kept = if total < 0.0 { crate::knob("NEG", NEGATIVE_BENDING) } else { 1.0 };
        for (a, b) in (0..d).flat_map(|a| (0..d).map(move |b| (a, b))) {
            let bend = kept * (if a == b { total } else { 0.0 } - self.moment(&self.bends, a, b));
            self.bending[(a, b)] = bend;
            for (p, q, sign) in [(a, b, 1.0), (runs + a, runs + b, 1.0), (a, runs + b, -1.0), (runs + a, b, -1.0)] {
                self.entries[(p, q)] += sign * bend;
            }
        }
    }
}
