//! The metric of the flat coordinates: a scale for each one that belongs to an actor or a cluster, and dense blocks
//! for *collective* directions, which have momenta of their own.
//!
//! One block has the other coordinates, and all steepnesses, variances or values of an effect at once, which
//! form ridges with the intercept. The others shift the `aggregates`, along one axis each.

use super::aggregates::Aggregates;
use super::flat::Flat;
use super::information::Information;
use super::target::{Point, Target};
use crate::model::design::Design;
use crate::model::state::State;
use crate::monitor::Result;
use crate::parameters::distribution::Distribution;
use crate::sampler::hmc::factors::whitener;
use crate::sampler::sweeper::Sweeper;
use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

/// Eigenvalues of the curvature, scaled to a unit diagonal, are kept above this in size.
const SOFTEST: f64 = 1e-4;
/// The finite differences' step: at first, and then in conditional standard deviations.
const FIRST_NUDGE: f64 = 1e-3;
const NUDGE: f64 = 0.1;
/// The curvature that its prior is taken to give the log variance of a cluster.
const VARIANCE_PRIOR: f64 = 4.0;

/// The coordinates that each collective direction moves.
type Directions = Vec<Vec<usize>>;

fn collect(directions: &Directions, flat: &[f64]) -> DVector<f64> {
    DVector::from_iterator(directions.len(), directions.iter().map(|own| own.iter().map(|k| flat[*k]).sum()))
}

/// The first block's curvature.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ridges {
    directions: Directions,
    /// A running mean of so many evaluations, less the prior of the periods' levels; and that made positive definite.
    running: DMatrix<f64>,
    seen: f64,
    positive: DMatrix<f64>,
}

impl Ridges {
    pub fn new(design: &Design, flat: &Flat) -> Self {
        let (n, layout) = (design.actors, &design.layout);
        let singles = (layout.globals..layout.coordinates).chain(flat.variances.clone()).map(|k| k..k + 1);
        let runs = (0..layout.globals).step_by(n).map(|first| first..first + n).chain([flat.places.clone(), flat.steps.clone()]);
        let directions: Directions = singles.chain(runs).filter(|run| !run.is_empty()).map(Vec::from_iter).collect();
        let zeros = DMatrix::zeros(directions.len(), directions.len());
        Self { directions, running: zeros.clone(), seen: 0.0, positive: zeros }
    }

    pub fn size(&self) -> usize {
        self.directions.len()
    }

    /// The variance of the levels can change many times over between trajectories, and their curvature with it.
    fn levels_prior(&self, design: &Design, state: &State) -> DMatrix<f64> {
        let mut prior = DVector::zeros(self.size());
        for block in design.blocks().iter().filter(|block| block.prior == Distribution::Walk) {
            for (k, stiffness) in block.coordinates.clone().zip(&design.time.stiffness[1..]) {
                prior[k - design.layout.globals] = stiffness / state.variance_of(block);
            }
        }
        DMatrix::from_diagonal(&prior)
    }

    /// Takes in the curvature at `point`, by finite differences. Later evaluations weigh more.
    pub fn observe(&mut self, sweeper: &mut Sweeper, target: &mut Target, point: &Point) -> Result<()> {
        let (mut nudged, mut force, prior) = (point.clone(), point.clone(), self.levels_prior(sweeper.design, sweeper.state));
        target.force(sweeper, point, &mut force, None);
        let (before, mut curvature) = (collect(&self.directions, &force.flat), -&prior);
        for (k, direction) in self.directions.iter().enumerate() {
            sweeper.posterior.monitor.check()?;
            let nudge = if self.seen > 0.0 { NUDGE / self.running[(k, k)].abs().max(1.0).sqrt() } else { FIRST_NUDGE };
            nudged.flat.clone_from(&point.flat);
            direction.iter().for_each(|k| nudged.flat[*k] += nudge);
            target.force(sweeper, &nudged, &mut force, None);
            curvature.column_mut(k).axpy(nudge.recip(), &(&before - collect(&self.directions, &force.flat)), 1.0);
        }
        if curvature.iter().all(|x| x.is_finite()) {
            self.seen += 1.0;
            self.running += ((&curvature + curvature.transpose()) * 0.5 - &self.running) * (3.0 / (self.seen + 2.0));
            if let Some(root) = whitener(&self.running, SOFTEST).try_inverse() {
                self.positive = root.tr_mul(&root);
            }
        }
        Ok(())
    }
}

pub struct Metric {
    scales: Vec<f64>,
    /// Each with the Cholesky factor of its curvature.
    blocks: Vec<(Directions, DMatrix<f64>)>,
}

impl Metric {
    /// It depends on the `state` only through what a trajectory holds: the labels, and the variance of the levels.
    pub fn new(design: &Design, state: &State, information: &Information, ridges: &Ridges, aggregates: Option<&Aggregates>) -> Self {
        let (flat, d) = (Flat::new(design, state.clusters.count()), design.dimensions);
        let mut masses = information.flat().to_vec();
        masses[design.layout.globals..design.layout.coordinates].fill(f64::INFINITY);
        masses.resize(flat.variances.end, f64::INFINITY);
        masses.resize(flat.steps.end, VARIANCE_PRIOR);
        masses.resize(flat.size, 1.0);
        for (actor, g) in state.clusters.labels.iter().enumerate() {
            let [step, place] = information.on_variances(actor);
            flat.steps.clone().nth(*g).inspect(|k| masses[*k] += step);
            masses[flat.places.start + g] += place;
            for (axis, run) in flat.locations.iter().enumerate() {
                masses[run.start + actor] = information.location_precision(design, actor, axis);
            }
            (0..d).for_each(|axis| masses[flat.means.start + g * d + axis] += masses[flat.locations[0].start + actor] - 1.0);
        }
        let shifts = flat.locations[..d].iter().zip(aggregates.into_iter().cycle()).map(|(run, aggregates)| {
            let directions = aggregates.members.iter().map(|set| set.iter().map(|actor| run.start + actor).collect());
            (directions.collect(), aggregates.curvature.clone())
        });
        let first = (ridges.directions.clone(), &ridges.positive + ridges.levels_prior(design, state));
        let factorise = |(directions, curvature): (_, DMatrix<f64>)| Some((directions, curvature.cholesky()?.unpack()));
        Self {
            scales: masses.iter().map(|mass| mass.sqrt().recip()).collect(),
            blocks: [first].into_iter().chain(shifts).filter_map(factorise).collect(),
        }
    }

    /// A momentum has a number for each flat coordinate, and then one for each collective direction.
    pub fn momenta(&self) -> usize {
        self.scales.len() + self.blocks.iter().map(|(directions, _)| directions.len()).sum::<usize>()
    }

    /// Moves `flat` for this `time` under a momentum.
    pub fn drift(&self, momentum: &[f64], time: f64, flat: &mut [f64]) {
        flat.iter_mut().zip(&self.scales).zip(momentum).for_each(|((x, scale), momentum)| *x += time * scale * momentum);
        let mut rest = momentum[self.scales.len()..].iter().copied();
        for (directions, factor) in &self.blocks {
            let mut velocity = DVector::from_iterator(directions.len(), rest.by_ref().take(directions.len()));
            factor.tr_solve_lower_triangular_unchecked_mut(&mut velocity);
            for (direction, velocity) in directions.iter().zip(&velocity) {
                direction.iter().for_each(|k| flat[*k] += time * velocity);
            }
        }
    }

    /// Changes a momentum for this `time` under a `force`: the transpose of `drift`.
    pub fn kick(&self, force: &[f64], time: f64, momentum: &mut [f64]) {
        let (own, rest) = momentum.split_at_mut(self.scales.len());
        own.iter_mut().zip(&self.scales).zip(force).for_each(|((momentum, scale), force)| *momentum += time * scale * force);
        let mut rest = rest.iter_mut();
        for (directions, factor) in &self.blocks {
            let mut collected = collect(directions, force);
            factor.solve_lower_triangular_unchecked_mut(&mut collected);
            collected.iter().zip(rest.by_ref()).for_each(|(force, momentum)| *momentum += time * force);
        }
    }
}
