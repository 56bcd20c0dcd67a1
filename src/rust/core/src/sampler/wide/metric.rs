//! The wide Hamiltonian move's momenta, and how they move its coordinates.
//!
//! Shapes and locations have a small matrix for each actor. Every other flat coordinate of an actor or a cluster has
//! a scale. Besides, the directions of the `ridges` have momenta of their own, under a dense matrix.

use super::crossing::dynamics;
use super::flat::Scaling;
use super::target::{Point, Target};
use super::tuning::Tuning;
use crate::model::design::Design;
use crate::numeric::line::dot;
use crate::numeric::random::{Random, Variates};
use crate::space::paths::Paths;
use nalgebra::{Cholesky, DMatrix, DVector};
use std::ops::Range;

/// The curvature that its prior is taken to give the log variance of a cluster.
const VARIANCE_PRIOR: f64 = 4.0;
/// The curvature of a ridge that is held.
const IMMOVABLE: f64 = 1e30;

/// Standard normal numbers.
pub struct Momentum {
    shapes: Paths,
    locations: Paths,
    flat: Vec<f64>,
    ridges: DVector<f64>,
}

impl Momentum {
    pub fn energy(&self) -> f64 {
        let lines = self.shapes.lines.iter().chain(&self.locations.lines).map(|line| &line.0[..]);
        0.5 * lines.chain([&self.flat[..], self.ridges.as_slice()]).map(|p| dot(p, p)).sum::<f64>()
    }
}

pub struct Metric<'a> {
    tuning: &'a Tuning,
    scaling: Scaling,
    scales: Vec<f64>,
    /// The Cholesky factor of the ridges' curvature.
    factor: DMatrix<f64>,
}

impl<'a> Metric<'a> {
    /// It depends on the state only through what a trajectory holds: the labels, and the variance of the levels.
    pub fn new(design: &Design, target: &Target, tuning: &'a Tuning) -> Self {
        let Tuning { information, ridges, .. } = tuning;
        let (flat, d, mut masses) = (&target.flat, design.dimensions, information.flat().to_vec());
        masses.resize(flat.variances.end, f64::INFINITY);
        masses.resize(flat.steps.end, VARIANCE_PRIOR);
        masses.resize(flat.size, 1.0);
        masses[design.layout.globals..design.layout.coordinates].fill(f64::INFINITY);
        flat.locations.iter().for_each(|run| masses[run.clone()].fill(f64::INFINITY));
        let clusters = &target.state.clusters;
        for (actor, g) in clusters.labels[..design.actors].iter().enumerate() {
            let [step, place, mean] = information.on_cluster(actor);
            flat.steps.clone().nth(clusters.speed_of(*g)).inspect(|k| masses[*k] += step);
            masses[flat.places.start + g] += place;
            masses[flat.means.start + g * d..][..d].iter_mut().for_each(|mass| *mass += mean);
        }
        let curvature = ridges.curvature(design, &target.state);
        Self {
            tuning,
            scaling: target.scaling.clone(),
            scales: masses.iter().map(|mass| mass.sqrt().recip()).collect(),
            factor: Cholesky::new_unchecked(curvature).unpack(),
        }
    }

    pub fn draw(&self, point: &Point, random: &mut Random) -> Momentum {
        let Paths { actors, times, dimensions, .. } = point.shapes;
        let [shapes, locations] =
            [times, 1].map(|times| Paths::from_fn(actors, times, dimensions, |_| random.normal()));
        Momentum {
            shapes,
            locations,
            flat: self.scales.iter().map(|_| random.normal()).collect(),
            ridges: DVector::from_fn(self.factor.nrows(), |_, _| random.normal()),
        }
    }

    /// Holds the laws of a `Crossing` besides, and the steepnesses, which set the units of their lengths.
    pub fn holding_laws(mut self, design: &Design, target: &Target) -> Self {
        let mut curvature = &self.factor * self.factor.transpose();
        for (k, Range { start, .. }) in self.tuning.ridges.directions.iter().enumerate() {
            if *start == 0 || *start >= target.flat.places.start || dynamics(design).any(|own| own == *start) {
                curvature[(k, k)] += IMMOVABLE;
            }
        }
        self.scales[..design.actors].fill(0.0);
        self.scales[target.flat.places.start..].fill(0.0);
        Self { factor: Cholesky::new_unchecked(curvature).unpack(), ..self }
    }

    /// Moves a point for this `time`.
    pub fn drift(&self, momentum: &Momentum, time: f64, Point { shapes, flat }: &mut Point) {
        let mut change = Paths::zeros_like(&momentum.locations);
        self.tuning.anisotropy[0].apply::<false>(&momentum.shapes, time, shapes);
        self.tuning.anisotropy[1].apply::<false>(&momentum.locations, time, &mut change);
        self.scaling.add(&change, flat);
        flat.iter_mut().zip(&self.scales).zip(&momentum.flat).for_each(|((x, scale), own)| *x += time * scale * own);
        let velocities = self.factor.tr_solve_lower_triangular_unchecked(&momentum.ridges);
        for (direction, velocity) in self.tuning.ridges.directions.iter().zip(&velocities) {
            flat[direction.clone()].iter_mut().for_each(|x| *x += time * velocity);
        }
    }

    /// Lets a `force` act for this `time`: the transpose of `drift`.
    pub fn kick(&self, Point { shapes, flat }: &Point, time: f64, momentum: &mut Momentum) {
        self.tuning.anisotropy[0].apply::<true>(shapes, time, &mut momentum.shapes);
        self.tuning.anisotropy[1].apply::<true>(&self.scaling.pull_back(flat), time, &mut momentum.locations);
        momentum
            .flat
            .iter_mut()
            .zip(&self.scales)
            .zip(flat)
            .for_each(|((own, scale), force)| *own += time * scale * force);
        momentum.ridges.axpy(
            time,
            &self.factor.solve_lower_triangular_unchecked(&self.tuning.ridges.collect(flat)),
            1.0,
        );
    }
}
