//! Linear maps of a bilinear space that change no observed tie's eta, of all times at once and then of each. The
//! prior alone decides them, and the ties make them far too stiff for a trajectory.
//!
//! A *side* is the sending coordinates or the receiving ones, if those differ. Where the first is mapped by A, the
//! second is mapped by its inverse transpose.

use super::wide_rigid::{conditional, seen_actors};
use crate::model::design::Design;
use crate::model::state::State;
use crate::monitor::Result;
use crate::numeric::random::{Random, Variates};
use crate::numeric::{log_normal, mean, square};
use crate::sampler::ledger::Tally;
use crate::sampler::sweeper::{Effort, Move, Sweeper};
use crate::space::geometry::Geometry;
use nalgebra::{DMatrix, DVector, Matrix2};
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Serialize, Deserialize)]
pub struct Shear {
    seen: Vec<Vec<usize>>,
}

/// After a map A, the log prior is tr(A `pulls`') - tr(A `squares` A') / 2.
struct Side {
    actors: Range<usize>,
    axes: Range<usize>,
    squares: DMatrix<f64>,
    pulls: DMatrix<f64>,
    /// How many points it moves, and the map so far.
    points: f64,
    map: DMatrix<f64>,
}

fn sides(design: &Design) -> Vec<Side> {
    let (n, d, first) = (design.actors, design.dimensions, design.dyads.first_receiver());
    let parts = match design.form.geometry {
        Geometry::Paired => vec![(0..n, 0..d / 2), (0..n, d / 2..d)],
        _ if first > 0 => vec![(0..first, 0..d), (first..n, 0..d)],
        _ => vec![(0..n, 0..d)],
    };
    let side = |(actors, axes): (Range<usize>, Range<usize>)| {
        let (zeros, map) = (DMatrix::zeros(axes.len(), axes.len()), DMatrix::identity(axes.len(), axes.len()));
        Side { actors, axes, squares: zeros.clone(), pulls: zeros, points: 0.0, map }
    };
    parts.into_iter().map(side).collect()
}

impl Side {
    /// What a `map` of two axes adds to the log density, and the sum of their squares before it and after.
    /// An axis with itself counts once.
    fn weigh(&self, [a, b]: [usize; 2], map: &Matrix2<f64>) -> [f64; 3] {
        let block = |own: &DMatrix<f64>| match a == b {
            true => Matrix2::new(own[(a, a)], 0.0, 0.0, 0.0),
            false => Matrix2::new(own[(a, a)], own[(a, b)], own[(b, a)], own[(b, b)]),
        };
        let (squares, pulls) = (block(&self.squares), block(&self.pulls));
        let (before, after) = (squares.trace(), (map * squares).dot(map));
        [map.dot(&pulls) - pulls.trace() - 0.5 * (after - before) + self.points * map.determinant().ln(), before, after]
    }

    fn take(&mut self, [a, b]: [usize; 2], map: &Matrix2<f64>) {
        let mut whole = DMatrix::identity(self.axes.len(), self.axes.len());
        for (row, column) in [(1, 1), (0, 1), (1, 0), (0, 0)] {
            whole[([a, b][row], [a, b][column])] = map[(row, column)];
        }
        self.squares = &whole * &self.squares * whole.transpose();
        self.pulls *= whole.transpose();
        self.map = whole * &self.map;
    }

    fn place(&self, state: &State, actor: usize, t: usize) -> DVector<f64> {
        DVector::from_fn(self.axes.len(), |k, _| state.positions[[actor, t, self.axes.start + k]])
    }

    fn apply(&self, state: &mut State, actor: usize, t: usize) {
        self.axes
            .clone()
            .zip(&(&self.map * self.place(state, actor, t)))
            .for_each(|(axis, x)| state.positions[[actor, t, axis]] = *x);
    }
}

/// A Metropolis step for each two axes: a turn, a hyperbolic turn or, of an axis with itself, a stretch.
fn wander(design: &Design, sides: &mut [Side], tally: &mut Tally, random: &mut Random) {
    let (d, is_two_sided) = (sides[0].axes.len(), sides.len() == 2);
    let split = design.form.geometry.split(design.dimensions);
    for (a, b) in (0..d).flat_map(|a| (0..d).map(move |b| (a, b))).filter(|(a, b)| is_two_sided || a != b) {
        let turns = if is_two_sided { a < b } else { (a < split) == (b < split) };
        let map = |x: f64, side: usize| match x * [1.0, -1.0][side] {
            x if a == b => Matrix2::new(x.exp(), 0.0, 0.0, 1.0),
            _ if turns => Matrix2::new(x.cos(), -x.sin(), x.sin(), x.cos()),
            x => Matrix2::new(x.cosh(), x.sinh(), x.sinh(), x.cosh()),
        };
        let weigh = |x: f64| {
            let each = sides.iter().enumerate().map(|(k, side)| side.weigh([a, b], &map(x, k)));
            each.fold([0.0; 3], |sums, own| std::array::from_fn(|k| sums[k] + own[k]))
        };
        let variance = |squares: f64| square(2.0) / (1.0 + squares);
        let x = variance(weigh(0.0)[1]).sqrt() * random.normal();
        let [gain, before, after] = weigh(x);
        let odds = log_normal(x * x, 1.0, variance(after)) - log_normal(x * x, 1.0, variance(before));
        if tally.accepts(gain + odds, random) {
            sides.iter_mut().enumerate().for_each(|(k, side)| side.take([a, b], &map(x, k)));
        }
    }
}

/// Whether a map of all times takes the clusters' means along. Two modes share theirs.
fn maps_means(design: &Design) -> bool {
    !design.dyads.has_two_modes()
}

fn add_path(design: &Design, state: &State, actor: usize, side: &mut Side) {
    let (clusters, law, labels) = (&state.clusters, state.path_law(design, actor), state.clusters.history(actor));
    let product = |first: &[f64], second: &[f64]| {
        law.product(&design.time, first, second) / law.variance
            + mean(first.iter().copied()) * mean(second.iter().copied()) / clusters.variances[labels[0]]
    };
    let centres = |axis: usize| labels.iter().cycle().take(design.times()).map(move |g| clusters.mean(*g)[axis]);
    let moved = |axis: usize| {
        let series = state.positions.series(actor, axis).into_iter().zip(centres(axis));
        series.map(|(x, centre)| if maps_means(design) { x - centre } else { x }).collect::<Vec<_>>()
    };
    let series: Vec<_> = side.axes.clone().map(moved).collect();
    for (a, axis) in side.axes.clone().enumerate() {
        let held = (!maps_means(design)).then(|| centres(axis).collect::<Vec<_>>());
        for (b, other) in series.iter().enumerate() {
            side.squares[(a, b)] += product(&series[a], other);
            side.pulls[(a, b)] += held.as_ref().map_or(0.0, |held| product(held, other));
        }
    }
    side.points += design.times() as f64;
}

impl Move for Shear {
    const NAME: &str = "shear";

    fn new(Sweeper { posterior, design, .. }: &mut Sweeper, _effort: Effort) -> Result<Option<Self>> {
        Ok(design.form.geometry.is_bilinear().then(|| Self { seen: seen_actors(&posterior.model.network) }))
    }

    fn step(&mut self, Sweeper { posterior, design, state, random, tally, .. }: &mut Sweeper) -> Result<()> {
        let (times, mut all) = (design.times(), sides(design));
        all.iter_mut().for_each(|side| side.actors.clone().for_each(|actor| add_path(design, state, actor, side)));
        let means = DMatrix::from_vec(design.dimensions, state.clusters.count(), state.clusters.means.clone());
        let width = posterior.prior.clusters.mean_variance * square(state.scale());
        for side in all.iter_mut().filter(|_| maps_means(design)) {
            let own = means.rows_range(side.axes.clone());
            side.squares += own * own.transpose() / width;
            side.points += own.ncols() as f64;
        }
        wander(design, &mut all, tally, random);
        for side in &all {
            if maps_means(design) {
                let moved = &side.map * means.rows_range(side.axes.clone());
                for (mean, moved) in state.clusters.means.chunks_exact_mut(design.dimensions).zip(moved.column_iter()) {
                    mean[side.axes.clone()].copy_from_slice(moved.as_slice());
                }
            }
            side.actors.clone().for_each(|actor| (0..times).for_each(|t| side.apply(state, actor, t)));
        }

        let (mut settled, share) = (state.settled_paths().into_owned(), 1.0 / times as f64);
        let mut homes = settled.homes();
        for (t, seen) in self.seen.iter().enumerate().filter(|_| times > 1) {
            let (mut all, own) = (sides(design), |side: &Side| {
                let actors = side.actors.clone();
                seen.iter().copied().filter(move |actor| actors.contains(actor))
            });
            let before: Vec<f64> = seen.iter().flat_map(|i| state.positions.place(*i, t)).collect();
            for side in &mut all {
                for actor in own(side) {
                    let place = side.place(state, actor, t);
                    let (mut precision, mut pull) = (0.0, place.clone());
                    for (k, axis) in side.axes.clone().enumerate() {
                        let others = homes[[actor, 0, axis]] - share * settled[[actor, t, axis]];
                        (precision, pull[k]) = conditional(design, state, &settled, [actor, t, axis], others);
                        pull[k] += precision * (place[k] - settled[[actor, t, axis]]);
                    }
                    side.squares.ger(precision, &place, &place, 1.0);
                    side.pulls.ger(1.0, &pull, &place, 1.0);
                    side.points += 1.0;
                }
            }
            wander(design, &mut all, tally, random);
            all.iter().for_each(|side| own(side).for_each(|actor| side.apply(state, actor, t)));
            for ((actor, axis), old) in
                seen.iter().flat_map(|i| (0..design.dimensions).map(move |a| (*i, a))).zip(before)
            {
                let change = state.positions[[actor, t, axis]] - old;
                settled[[actor, t, axis]] += change;
                homes[[actor, 0, axis]] += share * change;
            }
        }
        Ok(())
    }
}
