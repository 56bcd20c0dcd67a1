//! One value of every parameter.

use super::design::Design;
use crate::clusters::mixture::{Clusters, PathStatistics};
use crate::clusters::switching::Switching;
use crate::dynamics::reverting::Reverting;
use crate::numeric::line::add_scaled;
use crate::parameters::block::{Block, Role};
use crate::space::distance::Reach;
use crate::space::motion::Motion;
use crate::space::paths::Paths;
use crate::space::radii::sum_of_logs;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// Eta is unchanged when positions and radii are scaled together, so the radii need not sum to one
/// here. `normalised` gives the paper's units.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// X.
    pub positions: Paths,
    /// The effects that drift, with one in the place of each axis. Empty without positions.
    pub drifts: Paths,
    /// r.
    pub radii: Vec<f64>,
    /// β_in and β_out.
    pub beta: [f64; 2],
    pub clusters: Clusters,
    /// The family's and the terms' blocks, where the design has put them.
    pub values: Vec<f64>,
}

/// A block's numbers, through a shared or an exclusive reference.
macro_rules! numbers {
    ($state:ident, $block:ident, $($borrow:tt)*) => {
        match $block.role {
            Role::Radii => $($borrow)* $state.radii[..],
            Role::BetaIn => $($borrow)* $state.beta[..1],
            Role::BetaOut => $($borrow)* $state.beta[1..],
            Role::ClusterMeans => $($borrow)* $state.clusters.means[..],
            Role::PlaceVariances => $($borrow)* $state.clusters.variances[..],
            Role::StepVariances => $($borrow)* $state.clusters.step_variances[..],
            _ => $($borrow)* $state.values[$block.values.clone()],
        }
    };
}

impl State {
    /// The family and the terms at their starts, `clusters` that are all alike, and no positions.
    pub fn blank(design: &Design, clusters: usize) -> Self {
        let mut values = vec![0.0; design.layout.values];
        design.blocks().iter().for_each(|block| values[block.values.clone()].fill(block.start));
        Self {
            positions: Paths::default(),
            drifts: Paths::default(),
            radii: vec![0.0; design.actors],
            beta: [0.5; 2],
            clusters: Clusters::alike(clusters, &Paths::zeros(design.actors, 1, design.dimensions), 1.0, 1.0)
                .in_form(design.form, design.label_times()),
            values,
        }
    }

    /// With the last axis varying fastest.
    #[inline]
    pub fn numbers(&self, block: &Block) -> &[f64] {
        numbers!(self, block, &)
    }

    #[inline]
    pub fn numbers_mut(&mut self, block: &Block) -> &mut [f64] {
        numbers!(self, block, &mut)
    }

    /// Takes from a state of another design its positions and every block that the two share.
    pub fn take_from(&mut self, design: &Design, other: &Self, its_design: &Design) {
        self.positions.clone_from(&other.positions);
        self.drifts.clone_from(&other.drifts);
        for block in design.blocks() {
            if let Some(same) =
                its_design.blocks().iter().find(|its| (its.name, &its.column) == (block.name, &block.column))
            {
                self.numbers_mut(block).copy_from_slice(other.numbers(same));
            }
        }
    }

    /// S: the length that is one in the paper's units.
    pub fn scale(&self) -> f64 {
        self.radii.iter().sum()
    }

    /// B = β_in + β_out.
    pub fn beta_sum(&self) -> f64 {
        self.beta[0] + self.beta[1]
    }

    /// Multiplies every length by `factor`.
    pub fn stretch(&mut self, design: &Design, factor: f64) {
        self.positions.scale(factor);
        for block in design.blocks().iter().filter(|block| block.length_power != 0) {
            let factor = factor.powi(block.length_power);
            self.numbers_mut(block).iter_mut().for_each(|x| *x *= factor);
        }
    }

    pub fn normalised(mut self, design: &Design) -> Self {
        self.stretch(design, 1.0 / self.scale());
        self
    }

    /// Chooses the units in which the geometric mean of B / r is the usual one.
    pub fn standardise(&mut self, design: &Design) {
        let radius = (sum_of_logs(&self.radii) / self.radii.len() as f64).exp();
        self.stretch(design, self.beta_sum() / (design.usual_steepness() * radius));
    }

    pub fn apply(&mut self, motion: &Motion) {
        motion.move_paths(&mut self.positions);
        self.clusters.means.chunks_exact_mut(motion.shift.len()).for_each(|mean| motion.move_point(mean));
    }

    pub fn family(&self, design: &Design) -> &[f64] {
        &self.values[design.layout.family.clone()]
    }

    /// The variance in the prior of a block that has one.
    pub fn variance_of(&self, block: &Block) -> f64 {
        self.values[block.values.end]
    }

    /// The law of a block that drifts.
    pub fn drift_law(&self, block: &Block) -> Reverting {
        Reverting { variance: self.variance_of(block), persistence: self.values[block.values.end + 1] }
    }

    /// The law of an actor's path about its home. The paper's random walk has a persistence of one.
    pub fn path_law(&self, design: &Design, actor: usize) -> Reverting {
        match design.speeds() {
            Some(block) => {
                let persistence = if design.form.reverts { self.values[block.values.end] } else { 1.0 };
                Reverting { variance: self.numbers(block)[actor], persistence }
            }
            None => Reverting { variance: self.clusters.step_variance(actor), persistence: 1.0 },
        }
    }

    /// The law of the labels over time, if they change.
    pub fn switching(&self, design: &Design) -> Option<Switching> {
        let persistence = self.numbers(design.switching()?)[0];
        Some(Switching::new(persistence, self.clusters.count(), &design.time.gaps))
    }

    /// The paths as they would be if every actor had stayed in its first cluster.
    pub fn settled_paths(&self) -> Cow<'_, Paths> {
        let mut paths = Cow::Borrowed(&self.positions);
        if self.clusters.times() > 1 {
            self.clusters.add_jumps(-1.0, paths.to_mut());
        }
        paths
    }

    /// Puts every actor in one spot, and all else of the space as it is in a `blank` state.
    pub fn collapse(&mut self, design: &Design) {
        self.positions.scale(0.0);
        self.radii.fill(1.0 / design.actors as f64);
        State { beta: self.beta, clusters: self.clusters, .. } = Self::blank(design, 1);
    }

    /// All that the clusters see.
    pub fn statistics(&self, design: &Design) -> PathStatistics {
        if design.form.has_homes() {
            PathStatistics::of_homes(&self.settled_paths(), design.speeds().map(|block| self.numbers(block)))
        } else {
            PathStatistics::of(&self.positions, &design.time)
        }
    }

    /// Drops the positions and drifts, which take most of the room.
    pub fn forget_paths(&mut self) {
        (self.positions, self.drifts) = Default::default();
    }

    /// Eta at no distance, before effects, levels and centred covariates.
    pub fn constant(&self, design: &Design) -> f64 {
        let intercept = design.blocks().iter().find(|block| block.is_intercept());
        design.offset + intercept.map_or(self.beta_sum(), |block| self.values[block.values.start])
    }

    /// What each time adds to eta; empty if none does.
    pub fn levels(&self, design: &Design) -> Vec<f64> {
        let mut levels = Vec::new();
        for block in design.blocks().iter().filter(|block| block.role == Role::Level && !block.is_intercept()) {
            levels.resize(design.times(), 0.0);
            add_scaled(&mut levels, 1.0, self.numbers(block));
        }
        levels
    }

    /// One for each of the model's covariates.
    pub fn coefficients(&self, design: &Design) -> Vec<f64> {
        let mut coefficients = design.known_coefficients.clone();
        for block in design.blocks() {
            if let Role::Coefficient(index) = block.role {
                coefficients[index] = self.values[block.values.start];
            }
        }
        coefficients
    }

    /// What an actor adds to eta. As a sender it brings the `constant`.
    #[inline]
    pub fn reach(&self, design: &Design, constant: f64, actor: usize) -> Reach {
        let (inverse, [beta_in, beta_out]) = (design.form.weight() / self.radii[actor], self.beta);
        let mut reach =
            Reach { slope_out: beta_out * inverse, slope_in: beta_in * inverse, base_out: constant, base_in: 0.0 };
        for (block, [sent, received]) in design.effects() {
            reach.base_out += sent * self.values[block.values.start + actor];
            reach.base_in += received * self.values[block.values.start + actor];
        }
        reach
    }

    pub fn reaches(&self, design: &Design) -> Vec<Reach> {
        let constant = self.constant(design);
        (0..design.actors).map(|actor| self.reach(design, constant, actor)).collect()
    }
}
