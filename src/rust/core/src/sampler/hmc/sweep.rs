//! One sweep: every move in turn.

use super::resplit::resplit;
use super::warm_up::Notes;
use super::{Hmc, rigid};
use crate::likelihood::Evaluator;
use crate::model::Design;
use crate::model::chart::Gradient;
use crate::model::clusters::Tracks;
use crate::model::state::State;
use crate::monitor::Result;
use crate::numeric::random::{Draw, Random};
use crate::sampler::{Posterior, Walker};

/// No trajectory takes more leapfrog steps.
const MOST_STEPS: f64 = 64.0;

/// A walker at work, with its buffers.
pub struct Sweeper<'a> {
    pub posterior: Posterior<'a>,
    pub design: &'a Design,
    pub state: &'a mut State,
    pub random: &'a mut Random,
    pub log_likelihood: &'a mut f64,
    pub evaluator: Evaluator<'a>,
    pub gradient: Gradient,
    /// What the moves note for the warm-up, while it lasts.
    pub notes: Option<Notes>,
}

impl<'a> Sweeper<'a> {
    pub fn new(posterior: Posterior<'a>, Walker { state, random, log_likelihood }: &'a mut Walker) -> Self {
        let design = &posterior.model.design;
        let evaluator = Evaluator::new(posterior.likelihood).threaded(posterior.threaded);
        Self {
            posterior,
            design,
            state,
            random,
            log_likelihood,
            evaluator,
            gradient: Gradient::zeros(design),
            notes: None,
        }
    }

    /// Returns the acceptance probability of the Hamiltonian move.
    pub(super) fn sweep(&mut self, sampler: &Hmc) -> Result<f64> {
        let (design, prior, geometry) = (self.design, self.posterior.prior, &sampler.geometry);
        let step = sampler.step * (0.8 + 0.4 * self.random.uniform());
        let length = sampler.length * (0.75 + 0.5 * self.random.uniform());
        let steps = (length / step + self.random.uniform()).clamp(1.0, MOST_STEPS) as usize;
        let acceptance = self.hamiltonian_move(sampler, step, steps)?;
        if design.times() > 1 {
            self.regroup(geometry);
            rigid::rejoin_times(design, self.state, self.random);
        }
        self.relocate(&sampler.jumps)?;
        self.pass_funnels(&sampler.funnels);
        let (tracks, scale) = (Tracks::of(&self.state.positions, &design.time), self.state.scale());
        resplit(design, prior, scale, &tracks, &mut self.state.clusters, self.random);
        self.state.clusters.draw_labels(&tracks, self.random);
        self.state.clusters.draw_parameters(&tracks, prior, scale, self.random);
        prior.draw_term_variances(design, self.state, self.random);
        rigid::shift_everything(prior, self.state, self.random);
        geometry.gauge.restore(self.state);
        self.posterior.monitor.advance(1)?;
        Ok(acceptance)
    }
}
