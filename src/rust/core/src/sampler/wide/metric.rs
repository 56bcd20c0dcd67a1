//! The wide Hamiltonian move's momenta, and how they move its coordinates.
//!
//! Shapes and locations have a small matrix for each actor. Every other flat coordinate of an actor or a cluster has
//! a scale. Besides, *collective* directions have momenta of their own, in dense blocks: one for the `ridges`,
//! and one that shifts the `aggregates` along each axis.

use super::anisotropy::Anisotropy;
use super::flat::Scaling;
use super::ridges::{Directions, collect};
use super::target::{Point, Target};
use super::tuning::Tuning;
use crate::numeric::line::dot;
use crate::numeric::random::{Random, Variates};
use crate::sampler::sweeper::Sweeper;
use crate::space::paths::Paths;
use nalgebra::{DMatrix, DVector};

/// The curvature that its prior is taken to give the log variance of a cluster.
const VARIANCE_PRIOR: f64 = 4.0;

/// Standard normal numbers.
pub struct Momentum {
    shapes: Paths,
    locations: Paths,
    flat: Vec<f64>,
    blocks: Vec<DVector<f64>>,
}

impl Momentum {
    pub fn energy(&self) -> f64 {
        let lines = self.shapes.lines.iter().chain(&self.locations.lines).map(|line| &line.0[..]);
        0.5 * lines
            .chain([&self.flat[..]])
            .chain(self.blocks.iter().map(DVector::as_slice))
            .map(|p| dot(p, p))
            .sum::<f64>()
    }
}

pub struct Metric<'a> {
    anisotropy: &'a [Anisotropy; 2],
    scaling: Scaling,
    scales: Vec<f64>,
    /// Each with the Cholesky factor of its curvature.
    blocks: Vec<(Directions, DMatrix<f64>)>,
}

impl<'a> Metric<'a> {
    /// It depends on the state only through what a trajectory holds: the labels, and the variance of the levels.
    pub fn new(sweeper: &Sweeper, target: &Target, tuning: &'a Tuning) -> Self {
        let (Tuning { information, ridges, aggregates, anisotropy, .. }, design) = (tuning, sweeper.design);
        let (flat, d, mut masses) = (&target.flat, design.dimensions, information.flat().to_vec());
        masses.resize(flat.variances.end, f64::INFINITY);
        masses.resize(flat.steps.end, VARIANCE_PRIOR);
        masses.resize(flat.size, 1.0);
        for run in flat.locations.iter().cloned().chain([design.layout.globals..design.layout.coordinates]) {
            masses[run].fill(f64::INFINITY);
        }
        for (actor, g) in target.state.clusters.labels.iter().enumerate() {
            let [step, place, mean] = information.on_cluster(actor);
            flat.steps.clone().nth(*g).inspect(|k| masses[*k] += step);
            masses[flat.places.start + g] += place;
            masses[flat.means.start + g * d..][..d].iter_mut().for_each(|mass| *mass += mean);
        }
        let shifts = flat.locations[..d].iter().filter(|_| sweeper.posterior.uses("aggregates")).map(|run| {
            let directions = aggregates.members.iter().map(|set| set.iter().map(|actor| run.start + actor).collect());
            (directions.collect(), aggregates.curvature.clone())
        });
        let blocks = [(ridges.directions.clone(), ridges.curvature(design, &target.state))].into_iter().chain(shifts);
        Self {
            anisotropy,
            scaling: target.scaling.clone(),
            scales: masses.iter().map(|mass| mass.sqrt().recip()).collect(),
            blocks: blocks
                .filter_map(|(directions, curvature)| Some((directions, curvature.cholesky()?.unpack())))
                .collect(),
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
            blocks: self.blocks.iter().map(|(own, _)| DVector::from_fn(own.len(), |_, _| random.normal())).collect(),
        }
    }

    /// Moves a point for this `time`.
    pub fn drift(&self, momentum: &Momentum, time: f64, Point { shapes, flat }: &mut Point) {
        let mut change = Paths::zeros_like(&momentum.locations);
        self.anisotropy[0].apply::<false>(&momentum.shapes, time, shapes);
        self.anisotropy[1].apply::<false>(&momentum.locations, time, &mut change);
        self.scaling.add(&change, flat);
        flat.iter_mut().zip(&self.scales).zip(&momentum.flat).for_each(|((x, scale), own)| *x += time * scale * own);
        for ((directions, factor), own) in self.blocks.iter().zip(&momentum.blocks) {
            for (direction, velocity) in directions.iter().zip(&factor.tr_solve_lower_triangular_unchecked(own)) {
                direction.iter().for_each(|k| flat[*k] += time * velocity);
            }
        }
    }

    /// Lets a `force` act for this `time`: the transpose of `drift`.
    pub fn kick(&self, Point { shapes, flat }: &Point, time: f64, momentum: &mut Momentum) {
        self.anisotropy[0].apply::<true>(shapes, time, &mut momentum.shapes);
        self.anisotropy[1].apply::<true>(&self.scaling.pull_back(flat), time, &mut momentum.locations);
        momentum
            .flat
            .iter_mut()
            .zip(&self.scales)
            .zip(flat)
            .for_each(|((own, scale), force)| *own += time * scale * force);
        for ((directions, factor), own) in self.blocks.iter().zip(&mut momentum.blocks) {
            own.axpy(time, &factor.solve_lower_triangular_unchecked(&collect(directions, flat)), 1.0);
        }
    }
}
