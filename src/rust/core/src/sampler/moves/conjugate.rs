//! Draws from exact conditionals: the labels, the clusters' parameters, the terms' variances, and a
//! shift of all positions and cluster means together.

use crate::clusters::mixture::PathStatistics;
use crate::monitor::Result;
use crate::numeric::random::Variates;
use crate::sampler::sweeper::{Effort, Move, Sweeper};
use crate::space::motion::Motion;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Conjugate;

impl Move for Conjugate {
    const NAME: &str = "conjugate";

    fn new(_sweeper: &mut Sweeper, _effort: Effort) -> Result<Option<Self>> {
        Ok(Some(Self))
    }

    fn step(&mut self, Sweeper { posterior, design, state, random, .. }: &mut Sweeper) -> Result<()> {
        let (prior, statistics, scale) = (posterior.prior, PathStatistics::of(&state.positions, &design.time), state.scale());
        state.clusters.draw_labels(&statistics, random);
        state.clusters.draw_parameters(&statistics, &prior.clusters, scale, random);
        prior.draw_term_variances(design, state, random);

        let (d, count) = (design.dimensions, state.clusters.count() as f64);
        let (sd, mut motion) = (scale * (prior.clusters.mean_variance / count).sqrt(), Motion::identity(d));
        for (axis, shift) in motion.shift.iter_mut().enumerate() {
            *shift = sd * random.normal() - state.clusters.means[axis..].iter().step_by(d).sum::<f64>() / count;
        }
        state.apply(&motion);
        Ok(())
    }
}
