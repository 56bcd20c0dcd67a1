//! All that the wide Hamiltonian move learns of the posterior's shape.

use super::anisotropy::Anisotropy;
use super::flat::Flat;
use super::information::{Evidence, Information};
use super::ridges::Ridges;
use super::target::{Point, Target};
use super::tether::Tether;
use crate::model::design::Design;
use crate::model::state::State;
use crate::monitor::Result;
use crate::sampler::sweeper::{Sweeper, Window};
use crate::space::paths::Paths;
use serde::{Deserialize, Serialize};

/// A window evaluates the curvature of the ridges up to so many times, as far as so many gradients allow. On the sparse
/// route one evaluation is precise.
const CURVATURES: usize = 8;
const CURVATURE_GRADIENTS: usize = 400;

#[derive(Clone, Serialize, Deserialize)]
pub struct Tuning {
    pub information: Information,
    pub(super) tether: Tether,
    pub(super) ridges: Ridges,
    /// Of the shapes, and of the locations.
    pub(super) anisotropy: [Anisotropy; 2],
}

/// Sums over the forces along one trajectory.
pub struct Lesson {
    evidence: Evidence,
    anisotropy: [Paths; 2],
    forces: usize,
}

impl Tuning {
    pub fn new(sweeper: &mut Sweeper) -> Result<Self> {
        let (design, information) = (sweeper.design, Information::new(sweeper.posterior, sweeper.state)?);
        let flat = Flat::new(design, &sweeper.state.clusters);
        let mut tuning = Self {
            tether: Tether::new(design, sweeper.state),
            ridges: Ridges::new(design, &flat),
            anisotropy: [0; 2].map(|_| Anisotropy::new(design.actors, flat.locations.len())),
            information,
        };
        tuning.measure_ridges(sweeper)?;
        Ok(tuning)
    }

    pub fn is_due_to_measure(&self, design: &Design, window: Window) -> bool {
        let count = CURVATURE_GRADIENTS.div_ceil(self.ridges.directions.len()).min(if design.is_sparse() {
            1
        } else {
            CURVATURES
        });
        !window.is_last && window.to_go.is_multiple_of(window.length.div_ceil(count))
    }

    pub fn measure_ridges(&mut self, sweeper: &mut Sweeper) -> Result<()> {
        let (mut target, point) = Target::new(sweeper, &self.information, &self.tether);
        self.ridges.observe(sweeper, &mut target, &point)
    }

    /// The target about the sweeper's state, and that state's coordinates.
    pub fn target<'a, 'b: 'a>(&'a self, sweeper: &mut Sweeper<'b>) -> (Target<'a>, Point) {
        Target::new(sweeper, &self.information, &self.tether)
    }

    /// Takes the layout of this state as the reference.
    pub fn follow(&mut self, design: &Design, state: &State) {
        self.tether = Tether::new(design, state);
    }

    pub fn blank(&self) -> Lesson {
        Lesson {
            evidence: self.information.blank(),
            anisotropy: self.anisotropy.each_ref().map(Anisotropy::blank),
            forces: 0,
        }
    }

    /// Writes the `force` at a point, and adds it to any `lesson`.
    pub fn force(
        &self,
        sweeper: &mut Sweeper,
        target: &mut Target,
        (point, force): (&Point, &mut Point),
        mut lesson: Option<&mut Lesson>,
    ) {
        target.force(sweeper, point, force, lesson.as_mut().map(|lesson| &mut lesson.evidence));
        if let Some(Lesson { anisotropy, forces, .. }) = lesson {
            Anisotropy::add_forces(&force.shapes, &mut anisotropy[0]);
            Anisotropy::add_forces(&target.scaling.pull_back(&force.flat), &mut anisotropy[1]);
            *forces += 1;
        }
    }

    /// The axes are told apart only once the reference is final.
    pub fn learn(&mut self, sweeper: &Sweeper, lesson: &Lesson) {
        self.information.observe(sweeper.design, &lesson.evidence, lesson.forces);
        if sweeper.posterior.uses("anisotropy") && sweeper.window.is_some_and(|window| !window.is_early) {
            self.anisotropy.iter_mut().zip(&lesson.anisotropy).for_each(|(own, sums)| own.observe(sums, lesson.forces));
        }
    }
}
