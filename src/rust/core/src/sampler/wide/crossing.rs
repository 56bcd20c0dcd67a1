//! An annealed jump to another chain's clusters and dynamics (Neal 2001; Nilmeier et al. 2011).
//!
//! Those *laws* are dragged to the rival's in small steps, with a trajectory of the rest after each. The
//! exponential of the steps' total gain in log density has the ratio of the two modes' masses as its mean, so a gain
//! of x shows the rival to be heavier, but for a chance of exp(-x). Lagging behind the laws only lowers the gain.

use super::tuning::Tuning;
use crate::clusters::mixture::Clusters;
use crate::model::design::Design;
use crate::model::prior::Prior;
use crate::model::state::State;
use crate::model::unconstrained;
use crate::parameters::block::Role;
use crate::sampler::sweeper::Sweeper;

/// The means arrive this much faster than the variances, so that no cluster is moved once it is tight.
const MEANS_HASTE: f64 = 2.0;

/// On the way, each pair of an old and a new label is a cluster. The clusters that are aimed at come before those,
/// with no members, and so follow every stretch and turn of the state.
pub struct Crossing {
    count: usize,
    /// The new label of each pair.
    aims: Vec<usize>,
    /// The rival's unconstrained coordinates.
    coordinates: Vec<f64>,
    gain: f64,
}

/// The unconstrained coordinates among the laws.
pub fn dynamics(design: &Design) -> impl Iterator<Item = usize> {
    design.blocks().iter().filter(|block| block.role == Role::Dynamics).flat_map(|block| block.coordinates.clone())
}

/// The log prior density of the clusters, with their variances as logarithms.
fn cluster_prior(prior: &Prior, state: &State) -> f64 {
    let [_, places, steps] = state.clusters.parameters();
    prior.cluster_terms(state) + places.iter().chain(steps).map(|variance| variance.ln()).sum::<f64>()
}

/// What the way leaves out at either end: the clusters' prior, and the other labels that the paths allow.
fn end_terms(Sweeper { posterior, design, state, .. }: &Sweeper) -> f64 {
    let statistics = state.statistics(design);
    cluster_prior(posterior.prior, &(**state).clone().normalised(design))
        + state.clusters.responsibilities(&statistics).log_density
        - state.clusters.log_density(&statistics)
}

/// Appends a copy of cluster `g` of the `source`.
fn push(clusters: &mut Clusters, source: &Clusters, g: usize) {
    clusters.means.extend(source.mean(g));
    clusters.variances.push(source.variances[g]);
    clusters.step_variances.push(source.step_variances[source.speed_of(g)]);
}

impl Crossing {
    /// Whether a model's laws can be crossed between. The sparse route's trajectories are too rough to bound a mass.
    pub fn suits(design: &Design) -> bool {
        design.speeds().is_some() && design.switching().is_none() && !design.is_sparse()
    }

    /// Gives the sweeper's state the clusters of the way. The `rival` needs no paths.
    pub fn begin(sweeper: &mut Sweeper, rival: &State) -> Self {
        let (design, mut rival) = (sweeper.design, rival.clone());
        rival.standardise(design);
        sweeper.state.standardise(design);
        let (gain, old, homes) = (-end_terms(sweeper), sweeper.state.clusters.clone(), sweeper.state.positions.homes());
        let (mut way, count) = (Clusters { actors: old.actors, ..Clusters::default() }, old.count());
        (0..count).for_each(|g| push(&mut way, &rival.clusters, g));
        // The rival's means belong to another layout.
        for (k, mean) in way.means.iter_mut().enumerate() {
            let members = (0..old.actors).filter(|actor| rival.clusters.labels[*actor] == k / design.dimensions);
            let size = members.clone().count().max(1) as f64;
            *mean = members.map(|actor| homes[[actor, 0, k % design.dimensions]]).sum::<f64>() / size;
        }
        let mut pairs = Vec::new();
        for pair in old.labels.iter().zip(&rival.clusters.labels) {
            if !pairs.contains(&pair) {
                pairs.push(pair);
                push(&mut way, &old, *pair.0);
            }
            way.labels.extend(pairs.iter().position(|own| *own == pair).map(|place| count + place));
        }
        sweeper.state.clusters = way;
        let aims = pairs.into_iter().map(|(_, new)| *new).collect();
        Self { count, aims, coordinates: unconstrained::read(design, &rival), gain }
    }

    /// Takes one of so many steps that are `left`. Paths follow their variances as the chart has it.
    pub fn step(&mut self, sweeper: &mut Sweeper, tuning: &Tuning, left: usize) {
        let (design, prior, share) = (sweeper.design, sweeper.posterior.prior, 1.0 / left as f64);
        let (d, statistics, clusters) =
            (design.dimensions, sweeper.state.statistics(design), &mut sweeper.state.clusters);
        self.gain -= clusters.log_density(&statistics);
        self.approach(&mut clusters.means, d, (MEANS_HASTE * share).min(1.0));
        self.gain += clusters.log_density(&statistics);

        let (mut target, mut point) = tuning.target(sweeper);
        target.write(&point);
        self.gain -= *sweeper.log_likelihood + target.log_prior(&point) - cluster_prior(prior, &target.state);
        for variances in [target.flat.places.clone(), target.flat.steps.clone()] {
            self.approach(&mut point.flat[variances], 1, share);
        }
        dynamics(design).for_each(|k| point.flat[k] += share * (self.coordinates[k] - point.flat[k]));
        target.write(&point);
        *sweeper.log_likelihood = sweeper.evaluator.value(&target.state);
        self.gain += *sweeper.log_likelihood + target.log_prior(&point) - cluster_prior(prior, &target.state);
        *sweeper.state = target.state;
    }

    /// Moves each pair's numbers by this `share` of the way to those of its aim.
    fn approach(&self, values: &mut [f64], size: usize, share: f64) {
        let (aimed, own) = values.split_at_mut(self.count * size);
        for (own, aim) in own.chunks_exact_mut(size).zip(&self.aims) {
            own.iter_mut().zip(&aimed[aim * size..]).for_each(|(own, aimed)| *own += share * (aimed - *own));
        }
    }

    /// Leaves the state with the rival's clusters, and returns the gain.
    pub fn end(self, sweeper: &mut Sweeper) -> f64 {
        let (design, clusters) = (sweeper.design, &mut sweeper.state.clusters);
        clusters.labels.iter_mut().for_each(|label| *label = self.aims[*label - self.count]);
        clusters.means.truncate(self.count * design.dimensions);
        clusters.variances.truncate(self.count);
        *clusters = std::mem::take(clusters).in_form(design.form, 1);
        self.gain + end_terms(sweeper)
    }
}
