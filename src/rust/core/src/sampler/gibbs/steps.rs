//! The nine steps of the paper's sweep, and random walks for the terms that the paper lacks.

use super::cells::{Cells, Fit, Row};
use super::{Gibbs, Proposal};
use crate::family::Kind;
use crate::family::series::{Series, with_series};
use crate::model::Design;
use crate::model::clusters::Tracks;
use crate::model::state::State;
use crate::monitor::Result;
use crate::numeric::line::add_scaled;
use crate::numeric::random::{Draw, Random};
use crate::numeric::square;
use crate::sampler::{Posterior, Walker};
use rand::seq::SliceRandom;
use statrs::function::gamma::ln_gamma;

pub struct Sweeper<'a> {
    posterior: Posterior<'a>,
    design: &'a Design,
    pub state: &'a mut State,
    random: &'a mut Random,
    pub log_likelihood: f64,
    cells: Cells<'a>,
    spare: Fit,
}

impl<'a> Sweeper<'a> {
    pub fn new(posterior: Posterior<'a>, Walker { state, random, .. }: &'a mut Walker) -> Self {
        let (design, cells) = (&posterior.model.design, Cells::new(posterior.model, state));
        let mut sweeper = Self { posterior, design, state, random, log_likelihood: 0.0, cells, spare: Fit::default() };
        sweeper.log_likelihood = sweeper.refit();
        sweeper
    }

    pub fn sweep(&mut self, proposals: &mut Gibbs) -> Result<()> {
        let (design, prior) = (self.design, self.posterior.prior);
        let conjugate = design.family == Kind::Gaussian && !design.serial;
        if conjugate {
            self.draw_betas_and_variance();
        }
        let family = proposals.globals.len() - self.state.family.len();
        for (index, proposal) in proposals.globals.iter_mut().enumerate() {
            if !conjugate || (design.ways()..family).contains(&index) {
                self.posterior.monitor.check()?;
                self.walk_global(index, proposal);
            }
        }
        self.move_radii(&mut proposals.radii[0]);

        let tracks = Tracks::of(&self.state.positions, &design.time);
        self.state.clusters.draw_parameters(&tracks, prior, 1.0, self.random);
        self.state.clusters.draw_labels(&tracks, self.random);
        prior.draw_term_variances(design, self.state, self.random);
        let family = self.state.family.clone();
        with_series!(design, &family, series => {
            self.walk_effects(&series, &mut proposals.effects);
            self.walk_positions(&series, &mut proposals.positions)?;
        });

        let mut names: Vec<usize> = (0..self.state.clusters.count()).collect();
        names.shuffle(self.random);
        self.state.clusters.rename(&names);
        self.posterior.monitor.advance(1)
    }

    fn refit(&mut self) -> f64 {
        with_series!(self.design, &self.state.family, series => self.cells.refit(&series, self.state))
    }

    /// Accepts the parameters that are now in `self.state`, or goes back to `old`.
    fn decide(&mut self, old: State, log_ratio_but_likelihood: f64, proposal: &mut Proposal) {
        std::mem::swap(&mut self.cells.fit, &mut self.spare);
        let proposed = if log_ratio_but_likelihood.is_finite() { self.refit() } else { f64::NAN };
        if self.random.accepts(proposed - self.log_likelihood + log_ratio_but_likelihood) {
            (self.log_likelihood, proposal.accepted) = (proposed, proposal.accepted.wrapping_add(1));
        } else {
            std::mem::swap(&mut self.cells.fit, &mut self.spare);
            *self.state = old;
        }
    }

    /// Steps 1 to 3 for Gaussian ties.
    fn draw_betas_and_variance(&mut self) {
        let [[aa, ab, ay], [_, bb, by], [_, _, yy]] = self.cells.regression(self.state);
        let (prior, variance, state) = (self.posterior.prior, self.state.family[0], &mut *self.state);
        let mut draw = |squares: f64, product: f64| {
            let precision = squares / variance + 1.0 / prior.beta_variance;
            self.random.positive_normal(product / variance / precision, precision.sqrt().recip())
        };
        if self.design.directed {
            state.beta_in = draw(aa, ay - state.beta_out * ab);
            state.beta_out = draw(bb, by - state.beta_in * ab);
        } else {
            state.beta_in = draw(aa + 2.0 * ab + bb, ay + by);
            state.beta_out = state.beta_in;
        }
        let (a, b) = (state.beta_in, state.beta_out);
        let squares = yy - 2.0 * (a * ay + b * by) + a * a * aa + 2.0 * a * b * ab + b * b * bb;
        state.family[0] =
            prior.dispersion.given(self.posterior.model.ties.all.count, squares.max(0.0)).draw(self.random);
        self.log_likelihood = self.refit();
    }

    /// A random-walk step in one of `Gibbs::globals`.
    fn walk_global(&mut self, index: usize, proposal: &mut Proposal) {
        let (design, prior, old) = (self.design, self.posterior.prior, self.state.clone());
        let (state, step) = (&mut *self.state, proposal.sd * self.random.normal());
        let levels = design.ways() + state.coefficients.len();
        let family = levels + state.levels.len().saturating_sub(1);
        let mut log_ratio = 0.0;
        if index < design.ways() {
            state.beta_in += if index == 0 { step } else { 0.0 };
            state.beta_out += if index + 1 == design.ways() { step } else { 0.0 };
            log_ratio = if state.beta_in.min(state.beta_out) > 0.0 { 0.0 } else { f64::NEG_INFINITY };
        } else if index < levels {
            state.coefficients[index - design.ways()] += step / design.covariate_spreads[index - design.ways()];
        } else if index < family {
            add_scaled(&mut state.levels, step, design.time.mode(index - levels + 1));
        } else {
            let (kind, before) = (design.parameters()[index - family], old.family[index - family]);
            state.family[index - family] = kind.bound(kind.free(before) + step);
            log_ratio = kind.log_jacobian(state.family[index - family]).0 - kind.log_jacobian(before).0;
        }
        log_ratio += prior.predictor_terms(design, state) - prior.predictor_terms(design, &old);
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

    fn walk_effects<T: Series>(&mut self, series: &T, proposals: &mut [Proposal]) {
        let mut rows: Vec<Row> = (0..self.cells.slots::<T>()).map(|_| Row::default()).collect();
        for (index, proposal) in proposals.iter_mut().enumerate() {
            let (effect, actor) = (index / self.design.actors, index % self.design.actors);
            let old = self.state.effects[effect][actor];
            let new = old + proposal.sd * self.random.normal();
            self.state.effects[effect][actor] = new;
            let role = self.state.role(self.design, actor);
            let mut change = 0.0;
            for (time, row) in rows.iter_mut().enumerate() {
                self.cells.recall(time, actor, row);
                change += self.cells.weigh(series, time, actor, &role, row);
            }
            if self.random.accepts(change - 0.5 * (new * new - old * old) / self.state.effect_variances[effect]) {
                rows.iter().enumerate().for_each(|(time, row)| self.cells.commit::<T>(time, actor, row));
                self.cells.fit.roles[actor] = role;
                (self.log_likelihood, proposal.accepted) =
                    (self.log_likelihood + change, proposal.accepted.wrapping_add(1));
            } else {
                self.state.effects[effect][actor] = old;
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
            let (clusters, role) = (&self.state.clusters, self.cells.fit.roles[actor]);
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
                let change = self.cells.weigh(series, time, actor, &role, &mut row);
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
