//! What a window of the warm-up gathers for the next metric.

use super::curvature::{Curvature, coarse_vector};
use super::metric::Metric;
use super::step_scaling::Jolts;
use crate::model::design::Design;
use crate::model::unconstrained;
use crate::monitor::Result;
use crate::sampler::sweeper::{Sweeper, Window};
use serde::{Deserialize, Serialize};

/// Sweeps between evaluations of the curvature, each of which costs 5 to 20; and the most per window.
const CURVATURE_INTERVAL: usize = 10;
const MOST_CURVATURES: usize = 60;
/// An actor's curvature is a sum over its partners, so it varies less in a large network. There the
/// interval is a sweep for this many actors, but a window keeps a few evaluations.
const ACTORS_PER_SWEEP: usize = 10;
const FEWEST_CURVATURES: usize = 3;
/// The most states of a window from which slow directions are learnt.
const MOST_VISITS: usize = 1000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Adaptation {
    curvature: Curvature,
    /// The coarse coordinates of some states.
    visits: Vec<Vec<f64>>,
    pub jolts: Jolts,
}

impl Adaptation {
    pub fn new(design: &Design) -> Self {
        Self { curvature: Curvature::new(design), visits: Vec::new(), jolts: Jolts::new(design.actors) }
    }

    /// A metric from the present state alone.
    pub fn first_metric(sweeper: &mut Sweeper) -> Result<Metric> {
        let mut curvature = Curvature::new(sweeper.design);
        curvature.add(sweeper.posterior, &mut sweeper.evaluator, sweeper.state)?;
        Metric::new(sweeper.posterior, curvature, sweeper.state)
    }

    /// The state must be in the gauge.
    pub fn observe(&mut self, sweeper: &mut Sweeper, Window { length, to_go, .. }: Window) -> Result<()> {
        if to_go.is_multiple_of(length.div_ceil(MOST_VISITS)) {
            let coordinates = unconstrained::read(sweeper.design, sweeper.state);
            self.visits.push(coarse_vector(&sweeper.state.positions, &coordinates, 1.0));
        }
        let spacing = (sweeper.design.actors / ACTORS_PER_SWEEP)
            .min(length / FEWEST_CURVATURES)
            .max(CURVATURE_INTERVAL)
            .max(length / MOST_CURVATURES);
        if to_go.is_multiple_of(spacing) {
            self.curvature.add(sweeper.posterior, &mut sweeper.evaluator, sweeper.state)?;
        }
        Ok(())
    }

    /// `step` is the leapfrog's.
    pub fn into_metric(self, sweeper: &mut Sweeper, step: f64) -> Result<Metric> {
        let mut metric = Metric::new(sweeper.posterior, self.curvature, sweeper.state)?;
        if sweeper.posterior.uses("low_rank") {
            metric.coarse.adapt_low_rank(self.visits, sweeper.design.dimensions, step, sweeper.posterior.monitor)?;
        }
        Ok(metric)
    }
}
