//! Rough states for actors at rest, from which the optimiser sets out.

use super::scaling::{paper_positions, paper_radii, scale};
use super::spectrum::{eigenpairs, singular_pairs};
use crate::data::covariate::offset;
use crate::model::assembly::Model;
use crate::model::design::Design;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};
use crate::numeric::krylov::Eigenpair;
use crate::numeric::random::{Purpose, Random, Variates, stream};
use crate::numeric::{Moments, mean, square};
use crate::space::geometry::Geometry;
use crate::space::paths::Paths;
use nalgebra::DMatrix;

/// The standard deviation of a random bilinear position's coordinates, in the units that suit the ties.
const RANDOM_LENGTH: f64 = 0.4;

pub struct Guesses<'a> {
    model: &'a Model,
    design: &'a Design,
    /// How far below the strongest pair's each pair's rough eta lies, by sender and receiver.
    shortfalls: DMatrix<f64>,
    /// A rough eta at no distance.
    top: f64,
}

/// Each pair's over all times, and over both its ways unless positions are paired; and the mean of those.
/// That stands in where nothing is observed.
fn rough_etas(model: &Model) -> (DMatrix<f64>, f64) {
    let (design, network) = (&model.design.for_means(model.design.time.clone(), |_| true), &model.network);
    let (law, categories, first) =
        (design.law(&State::blank(design, 1).values), design.units.categories, design.dyads.first_receiver());
    let ([rows, columns], ways) =
        (design.dyads.shape(), design.ways() - usize::from(design.form.geometry == Geometry::Paired));
    let etas = DMatrix::from_fn(rows, columns, |i, j| {
        let cells = [(i, first + j), (first + j, i)]
            .into_iter()
            .take(ways)
            .flat_map(|(i, j)| (0..design.times()).map(move |t| (i, j, t)));
        let ties = Moments::of(cells.clone().map(|(i, j, t)| categories.rank(network.at(i, j, t))));
        let known = mean(cells.map(|(i, j, t)| offset(&model.covariates, i, j, t)));
        if ties.count > 0.0 { law.link(ties.mean) + categories.centre() - known } else { f64::NAN }
    });
    let usual = Some(Moments::of(etas.iter().copied()).mean).filter(|mean| mean.is_finite()).unwrap_or(0.0);
    (etas.map(|eta| if eta.is_nan() { usual } else { eta }), usual)
}

/// The strengths of the patterns in a one-mode network's rough etas, from the largest to the most negative.
/// Distances make only positive ones.
pub fn signed_patterns(model: &Model, count: usize, monitor: &Monitor) -> Result<Vec<f64>> {
    Ok(eigenpairs(rough_etas(model).0, count, monitor)?.iter().map(|pair| pair.value).collect())
}

impl<'a> Guesses<'a> {
    /// `design` is that of the model at rest.
    pub fn new(model: &'a Model, design: &'a Design) -> Self {
        let ((etas, usual), spread) = (rough_etas(model), design.units.spread);
        let least = if design.has_intercept() { f64::NEG_INFINITY } else { 0.5 * spread };
        let top = if design.form.geometry.is_bilinear() { usual } else { etas.max().max(usual + spread).max(least) };
        let mut shortfalls = etas.map(|eta| top - eta);
        if !design.dyads.has_two_modes() {
            shortfalls.fill_diagonal(0.0);
        }
        Self { model, design, shortfalls, top }
    }

    pub fn paper(&self, monitor: &Monitor) -> Result<State> {
        Ok(self.state(paper_positions(self.model, monitor)?.homes(), paper_radii(self.model)))
    }

    /// Classical scaling of the distances that the tie values suggest, or else their strongest patterns.
    pub fn by_values(&self, monitor: &Monitor) -> Result<State> {
        let (design, radii) = (self.design, self.radii());
        let (n, d, split) = (design.actors, design.dimensions, design.form.geometry.split(design.dimensions));
        let along =
            |pair: Option<&Eigenpair>, k: usize| pair.map_or(0.0, |pair| pair.vector[k] * pair.value.abs().sqrt());
        let positions = match (design.form.geometry, design.dyads.has_two_modes()) {
            (Geometry::Euclidean, false) => {
                let distance = |i: usize, j: usize, fall: f64| square(fall / (1.0 / radii[i] + 1.0 / radii[j]));
                scale(self.shortfalls.map_with_location(distance).as_slice(), d, None, monitor)?
            }
            (Geometry::Signed { .. }, false) => {
                let pairs = eigenpairs(-&self.shortfalls, d, monitor)?;
                let pair =
                    |axis: usize| if axis < split { pairs.get(axis) } else { pairs.iter().nth_back(axis - split) };
                Paths::from_fn(n, 1, d, |[i, _, axis]| along(pair(axis), i))
            }
            (geometry, _) => {
                let products =
                    self.shortfalls.map(|fall| if geometry.is_bilinear() { -fall } else { -0.5 * square(fall) });
                let pairs = singular_pairs(products, d, monitor)?;
                Paths::from_fn(n, 1, d, |[i, _, axis]| along(pairs.get(axis % split), i + axis / split * n))
            }
        };
        // Ties may have no pattern at all, and actors in one spot would give the clusters no size.
        let has_pattern = positions.spread() > 0.0;
        Ok(if has_pattern { self.state(positions, radii) } else { self.at_random(&mut stream(0, Purpose::Search, 0)) })
    }

    pub fn at_random(&self, random: &mut Random) -> State {
        let (design, sd) = (self.design, RANDOM_LENGTH * self.design.usual_steepness());
        self.state(Paths::from_fn(design.actors, 1, design.dimensions, |_| sd * random.normal()), self.radii())
    }

    /// For the distances of one mode, large for an actor whose ties fall little short of the strongest.
    fn radii(&self) -> Vec<f64> {
        if self.design.form.geometry.is_bilinear() || self.design.dyads.has_two_modes() {
            return vec![1.0; self.design.actors];
        }
        let least = 0.05 * self.shortfalls.mean();
        self.shortfalls.row_mean().iter().map(|fall| 1.0 / fall.max(least)).collect()
    }

    /// Distances are stretched until eta has about the data's mean.
    fn state(&self, mut positions: Paths, radii: Vec<f64>) -> State {
        let (design, sum) = (self.design, if self.design.has_intercept() { 1.0 } else { self.top });
        let fall = mean(design.dyads.pairs(true).map(|(i, j)| sum * positions.distance(i, j, 0) / radii[i]));
        if fall > 0.0 && !design.form.geometry.is_bilinear() {
            positions.scale(self.shortfalls.mean() / fall);
        }
        let mut state = State { positions, radii, beta: [0.5 * sum; 2], ..State::blank(design, 1) };
        design
            .blocks()
            .iter()
            .filter(|block| block.is_intercept())
            .for_each(|block| state.numbers_mut(block).fill(self.top));
        state
    }

    /// A state at rest, repeated over the model's times and given the parameters that rest leaves out.
    pub fn set_in_motion(&self, rest: &State) -> State {
        let (design, mut state) = (&self.model.design, State::blank(&self.model.design, 1));
        state.take_from(design, rest, self.design);
        state.positions =
            Paths::from_fn(design.actors, design.times(), design.dimensions, |[i, _, a]| rest.positions[[i, 0, a]]);
        state.drifts = Paths::zeros(design.actors, design.times(), design.drifts().count());
        state
    }
}
