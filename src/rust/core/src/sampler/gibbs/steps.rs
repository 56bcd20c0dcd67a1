//! The nine steps of the paper's sweep, and random walks for the terms that the paper lacks.

use super::cells::{Cache, Cells, Row};
use super::proposals::{Proposal, Proposals};
use crate::clusters::mixture::PathStatistics;
use crate::dependence::series::Series;
use crate::dependence::with_series;
use crate::family::Kind;
use crate::model::design::Design;
use crate::model::state::State;
use crate::monitor::Result;
use crate::numeric::random::{Random, Variates};
use crate::numeric::square;
use crate::parameters::block::{Block, Role};
use crate::parameters::distribution::Distribution;
use crate::sampler::walker::{Posterior, Walker};
use rand::seq::SliceRandom;
use statrs::function::gamma::ln_gamma;

pub struct Sweeper<'a> {
    posterior: Posterior<'a>,
    design: &'a Design,
    pub state: &'a mut State,
    random: &'a mut Random,
    pub log_likelihood: f64,
    cells: Cells<'a>,
    spare: Cache,
}

impl<'a> Sweeper<'a> {
    pub fn new(posterior: Posterior<'a>, Walker { state, random, .. }: &'a mut Walker) -> Self {
        let (design, cells) = (&posterior.model.design, Cells::new(posterior.model, state));
        let mut sweeper =
            Self { posterior, design, state, random, log_likelihood: 0.0, cells, spare: Cache::default() };
        sweeper.log_likelihood = sweeper.refit();
        sweeper
    }

    pub fn sweep(&mut self, proposals: &mut Proposals) -> Result<()> {
        let (design, prior) = (self.design, self.posterior.prior);
        let conjugate = design.family == Kind::Gaussian && !design.serial;
        if conjugate {
            self.draw_betas_and_variance();
        } else {
            proposals.betas.iter_mut().enumerate().for_each(|(index, proposal)| self.walk_beta(index, proposal));
        }
        let walks = |block: &&Block| {
            block.coordinates.start >= design.layout.globals && !(conjugate && block.role == Role::Family)
        };
        for block in design.blocks().iter().filter(walks) {
            for (index, proposal) in proposals.coordinates[block.coordinates.clone()].iter_mut().enumerate() {
                self.posterior.monitor.check()?;
                self.walk_coordinate(block, index, proposal);
            }
        }
        self.move_radii(&mut proposals.radii[0]);

        let statistics = PathStatistics::of(&self.state.positions, &design.time);
        self.state.clusters.draw_parameters(&statistics, &prior.clusters, 1.0, self.random);
        self.state.clusters.draw_labels(&statistics, self.random);
        prior.draw_term_variances(design, self.state, self.random);
        let family = self.state.family(design).to_vec();
        with_series!(design, &family, series => {
            for (block, _) in design.effects() {
                self.walk_effect(&series, block, &mut proposals.coordinates[block.coordinates.clone()]);
            }
            self.walk_positions(&series, &mut proposals.positions)?;
        });

        let mut names: Vec<usize> = (0..self.state.clusters.count()).collect();
        names.shuffle(self.random);
        self.state.clusters.rename(&names);
        self.posterior.monitor.advance(1)
    }

    fn refit(&mut self) -> f64 {
        with_series!(self.design, self.state.family(self.design), series => self.cells.refit(&series, self.state))
    }

    /// Accepts the parameters that are now in `self.state`, or goes back to `old`.
    fn decide(&mut self, old: State, log_ratio_but_likelihood: f64, proposal: &mut Proposal) {
        std::mem::swap(&mut self.cells.cache, &mut self.spare);
        let proposed = if log_ratio_but_likelihood.is_finite() { self.refit() } else { f64::NAN };
        if self.random.accepts(proposed - self.log_likelihood + log_ratio_but_likelihood) {
            (self.log_likelihood, proposal.accepted) = (proposed, proposal.accepted.wrapping_add(1));
        } else {
            std::mem::swap(&mut self.cells.cache, &mut self.spare);
            *self.state = old;
        }
    }

    /// Steps 1 to 3 for Gaussian ties.
    fn draw_betas_and_variance(&mut self) {
        let [[aa, ab, ay], [_, bb, by], [_, _, yy]] = self.cells.regression(self.state);
        let (prior, variance, state) = (self.posterior.prior, self.state.family(self.design)[0], &mut *self.state);
        let mut draw = |squares: f64, product: f64| {
            let precision = squares / variance + 1.0 / prior.beta_variance;
            self.random.positive_normal(product / variance / precision, precision.sqrt().recip())
        };
        if self.design.directed {
            state.beta[0] = draw(aa, ay - state.beta[1] * ab);
            state.beta[1] = draw(bb, by - state.beta[0] * ab);
        } else {
            state.beta[0] = draw(aa + 2.0 * ab + bb, ay + by);
            state.beta[1] = state.beta[0];
        }
        let (a, b) = (state.beta[0], state.beta[1]);
        let squares = yy - 2.0 * (a * ay + b * by) + a * a * aa + 2.0 * a * b * ab + b * b * bb;
        for (block, distribution) in prior.of(self.design) {
            if let (Role::Family, Distribution::InverseGamma(law)) = (block.role, distribution) {
                state.numbers_mut(block)[0] =
                    law.given(self.posterior.model.ties.all.count, squares.max(0.0)).draw(self.random);
            }
        }
        self.log_likelihood = self.refit();
    }

    /// A random-walk step in β_in or β_out, or in both if they are one.
    fn walk_beta(&mut self, index: usize, proposal: &mut Proposal) {
        let (old, new) = (self.state.clone(), self.state.beta[index] + proposal.sd * self.random.normal());
        self.state.beta[index..index + 3 - self.design.ways()].fill(new);
        self.decide_with_prior(old, if new > 0.0 { 0.0 } else { f64::NEG_INFINITY }, proposal);
    }

    /// A random-walk step in one of a block's coordinates.
    fn walk_coordinate(&mut self, block: &Block, index: usize, proposal: &mut Proposal) {
        let (old, time, transform) = (self.state.clone(), &self.design.time, block.transform);
        let mut coordinates = vec![0.0; block.coordinates.len()];
        transform.unconstrain(time, old.numbers(block), &mut coordinates);
        coordinates[index] += proposal.sd * self.random.normal();
        transform.constrain(time, &coordinates, self.state.numbers_mut(block));
        let jacobian = |state: &State| transform.log_jacobian(state.numbers(block)[0]).0;
        let log_ratio = jacobian(self.state) - jacobian(&old);
        self.decide_with_prior(old, log_ratio, proposal);
    }

    fn decide_with_prior(&mut self, old: State, log_ratio: f64, proposal: &mut Proposal) {
        let log_prior = |state: &State| self.posterior.prior.predictor_terms(self.design, state);
        let log_ratio = log_ratio + log_prior(self.state) - log_prior(&old);
        self.decide(old, log_ratio, proposal);
    }

    /// Step 4: all radii at once, from a Dirichlet centred on the present ones.
    fn move_radii(&mut self, proposal: &mut Proposal) {
        let (old, kappa) = (self.state.clone(), proposal.sd.powi(-2));
        let draws: Vec<f64> = old.radii.iter().map(|radius| self.random.gamma(kappa * radius)).collect();
        let total: f64 = draws.iter().sum();
        self.state.radii = draws.iter().map(|draw| draw / total).collect();
        let concentration = self.posterior.prior.concentration;
        let weight = |from: f64, to: f64| concentration * from.ln() + kappa * from * to.ln() - ln_gamma(kappa * from);
        let log_ratio =
            old.radii.iter().zip(&self.state.radii).map(|(old, new)| weight(*new, *old) - weight(*old, *new)).sum();
        self.decide(old, log_ratio, proposal);
    }

    fn walk_effect<T: Series>(&mut self, series: &T, block: &Block, proposals: &mut [Proposal]) {
        let mut rows: Vec<Row> = (0..self.cells.slots::<T>()).map(|_| Row::default()).collect();
        for (actor, proposal) in proposals.iter_mut().enumerate() {
            let old = self.state.numbers(block)[actor];
            let new = old + proposal.sd * self.random.normal();
            self.state.numbers_mut(block)[actor] = new;
            let reach = self.state.reach(self.design, self.state.constant(self.design), actor);
            let mut change = 0.0;
            for (time, row) in rows.iter_mut().enumerate() {
                self.cells.recall(time, actor, row);
                change += self.cells.weigh(series, time, actor, &reach, row);
            }
            if self.random.accepts(change - 0.5 * (new * new - old * old) / self.state.variance_of(block)) {
                rows.iter().enumerate().for_each(|(time, row)| self.cells.commit::<T>(time, actor, row));
                self.cells.cache.reaches[actor] = reach;
                (self.log_likelihood, proposal.accepted) =
                    (self.log_likelihood + change, proposal.accepted.wrapping_add(1));
            } else {
                self.state.numbers_mut(block)[actor] = old;
            }
        }
    }

    /// Step 9: each position in turn, by a normal random walk.
    fn walk_positions<T: Series>(&mut self, series: &T, proposals: &mut [Proposal]) -> Result<()> {
        let (n, d, times) = (self.design.actors, self.design.dimensions, self.design.times());
        let (mut point, mut row) = (vec![0.0; d], Row::default());
        let mut frames: Vec<f64> = self.state.positions.values().collect();
        for (actor, proposals) in proposals.chunks_exact_mut(times).enumerate() {
            self.posterior.monitor.check()?;
            let (clusters, reach) = (&self.state.clusters, self.cells.cache.reaches[actor]);
            let g = clusters.labels[actor];
            for (time, proposal) in proposals.iter_mut().enumerate() {
                let mut log_ratio = 0.0;
                for (axis, new) in point.iter_mut().enumerate() {
                    let at = |time: usize| frames[(time * d + axis) * n + actor];
                    *new = at(time) + proposal.sd * self.random.normal();
                    let mut tether = |anchor: f64, variance: f64| {
                        log_ratio -= 0.5 * (square(*new - anchor) - square(at(time) - anchor)) / variance;
                    };
                    match time.checked_sub(1) {
                        Some(before) => tether(at(before), clusters.step_variances[g] * self.design.time.gaps[before]),
                        None => tether(clusters.means[g * d + axis], clusters.variances[g]),
                    }
                    if let Some(gap) = self.design.time.gaps.get(time) {
                        tether(at(time + 1), clusters.step_variances[g] * gap);
                    }
                }
                self.cells.measure(&point, &frames[time * d * n..], &mut row);
                let change = self.cells.weigh(series, time, actor, &reach, &mut row);
                if self.random.accepts(change + log_ratio) {
                    self.cells.commit::<T>(time, actor, &row);
                    for (axis, x) in point.iter().enumerate() {
                        (frames[(time * d + axis) * n + actor], self.state.positions[[actor, time, axis]]) = (*x, *x);
                    }
                    (self.log_likelihood, proposal.accepted) =
                        (self.log_likelihood + change, proposal.accepted.wrapping_add(1));
                }
            }
        }
        Ok(())
    }
}
