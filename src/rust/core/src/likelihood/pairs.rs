//! The model one pair at a time, in plain double precision: for everything outside the hot loop.

use super::conditional::kept_chance;
use crate::dependence::lag::Lag;
use crate::dependence::latent::Memory;
use crate::dependence::series::Series;
use crate::dependence::with_series;
use crate::family::law::{Density, Total};
use crate::model::assembly::Model;
use crate::model::design::Design;
use crate::model::state::State;
use crate::monitor::{Monitor, Result};
use crate::numeric::abreast::Abreast;
use crate::numeric::line::add_scaled;
use crate::space::distance::Reach;
use crate::space::distance::{TOUCH, distance};
use crate::space::paths::Paths;
use nalgebra::DMatrix;
use std::borrow::Cow;

/// Eta under one state.
pub struct Predictions<'a> {
    pub model: &'a Model,
    pub state: &'a State,
    pub law: Box<dyn Density>,
    pub reaches: Vec<Reach>,
    pub levels: Vec<f64>,
    pub coefficients: Vec<f64>,
    /// The paths, one actor after another.
    paths: Vec<f64>,
    /// By actor and time, what the drifts add to the ties sent and received; empty if there are none.
    drifts: Vec<[f64; 2]>,
    /// The latent one, if there is one.
    pub memory: Option<Memory>,
}

impl<'a> Predictions<'a> {
    pub fn new(model: &'a Model, state: &'a State) -> Self {
        Self::with_future(model, state, &[])
    }

    /// With a memory that goes on over these `gaps` after the last time.
    pub fn with_future(model: &'a Model, state: &'a State, gaps: &[f64]) -> Self {
        let design = &model.design;
        let paths = (0..design.actors).flat_map(|actor| state.positions.path(actor)).collect();
        let own = &state.family(design)[..design.layout.family.len() - usize::from(design.mutual)];
        let memory = design.serial.then(|| Memory::new(design.family, own, &[&design.time.gaps, gaps].concat()));
        let drifts = drift_sums(design, &state.drifts);
        let (levels, coefficients) = (state.levels(design), state.coefficients(design));
        Self {
            model,
            state,
            law: design.law(&state.values),
            reaches: state.reaches(design),
            levels,
            coefficients,
            paths,
            drifts,
            memory,
        }
    }

    #[inline]
    fn path(&self, actor: usize) -> &[f64] {
        let size = self.state.positions.times * self.state.positions.dimensions;
        &self.paths[actor * size..][..size]
    }

    /// Writes a pair's distance at every time.
    #[inline]
    pub fn distances(&self, first: usize, second: usize, out: &mut [f64]) {
        let d = self.state.positions.dimensions;
        let frames = self.path(first).chunks_exact(d).zip(self.path(second).chunks_exact(d));
        let floor = TOUCH * self.state.radii[first].powi(2);
        out.iter_mut().zip(frames).for_each(|(out, (x, y))| *out = distance(d, floor, |axis| x[axis] - y[axis]));
    }

    /// Turns a pair's distances, of which a bilinear space takes no notice, into its eta.
    #[inline]
    fn finish(&self, sender: usize, receiver: usize, series: &mut [f64]) {
        let (design, reaches) = (&self.model.design, [&self.reaches[sender], &self.reaches[receiver]]);
        if design.form.geometry.is_bilinear() {
            let [from, to] = [sender, receiver].map(|actor| self.path(actor).chunks_exact(design.dimensions));
            series
                .iter_mut()
                .zip(from.zip(to))
                .for_each(|(eta, (x, y))| *eta = design.form.geometry.eta(reaches, x, y));
        } else {
            series.iter_mut().for_each(|value| *value = reaches[0].eta_to(reaches[1], *value));
        }
        if !self.drifts.is_empty() {
            let drifts = self.drifts[sender * series.len()..].iter().zip(&self.drifts[receiver * series.len()..]);
            series.iter_mut().zip(drifts).for_each(|(eta, (from, to))| *eta += from[0] + to[1]);
        }
        add_terms(self.model, &self.levels, &self.coefficients, sender, receiver, series);
    }

    /// Writes a tie's eta at every time.
    #[inline]
    pub fn eta(&self, sender: usize, receiver: usize, out: &mut [f64]) {
        if !self.model.design.form.geometry.is_bilinear() {
            self.distances(sender, receiver, out);
        }
        self.finish(sender, receiver, out);
    }

    /// The same, less the term of the previous tie, which a `Course` supplies.
    pub fn eta_without_lag(&self, sender: usize, receiver: usize, out: &mut [f64]) {
        self.eta(sender, receiver, out);
        if let Some(Lag { covariate, .. }) = self.model.lag {
            let (size, values) = (self.coefficients[covariate], &self.model.covariates[covariate]);
            out.iter_mut().enumerate().for_each(|(t, eta)| *eta -= size * values.at(sender, receiver, t));
        }
    }

    /// Visits every unordered pair that is kept, and returns the log-likelihood.
    pub fn each_pair(&self, monitor: &Monitor, mut visit: impl FnMut(&Pair)) -> Result<f64> {
        with_series!(self.model.design, self.state.family(&self.model.design), series => self.walk(series, monitor, &mut visit))
    }

    fn walk(&self, series: impl Series, monitor: &Monitor, visit: &mut dyn FnMut(&Pair)) -> Result<f64> {
        let design = &self.model.design;
        let (times, d) = (design.times(), design.dimensions);
        let tie = Tie { slope: 0.0, score: vec![0.0; times], information: vec![0.0; times] };
        let mut pair = Pair {
            actors: [0; 2],
            distances: vec![0.0; times],
            directions: vec![0.0; times * d],
            ties: vec![tie; design.ways()],
        };
        let (mut total, mut etas) = (Total::default(), vec![vec![0.0; times]; design.ways()]);
        for ([first, second], chance) in self.model.kept_pairs() {
            monitor.check()?;
            pair.actors = [first, second];
            self.distances(first, second, &mut pair.distances);
            let frames = self.path(first).chunks_exact(d).zip(self.path(second).chunks_exact(d));
            for ((direction, distance), (x, y)) in pair.directions.chunks_exact_mut(d).zip(&pair.distances).zip(frames)
            {
                let inverse = 1.0 / distance;
                (0..d).for_each(|a| direction[a] = (x[a] - y[a]) * inverse);
            }
            let ways = [(first, second), (second, first)];
            let ties = ways.map(|(i, j)| self.model.network.series(i, j));
            for (((tie, eta), y), (sender, receiver)) in pair.ties.iter_mut().zip(&mut etas).zip(&ties).zip(ways) {
                eta.copy_from_slice(&pair.distances);
                self.finish(sender, receiver, eta);
                tie.slope = self.reaches[sender].slope_to(&self.reaches[receiver]);
                let trials = |t| self.model.trials_at(sender, receiver, t);
                for (t, information) in tie.information.iter_mut().enumerate() {
                    *information = if y[t].is_nan() { 0.0 } else { trials(t) * self.law.information(eta[t]) };
                }
            }
            if design.is_sparse() {
                let blank = ties.each_ref().map(|own| own.iter().map(|y| 0.0 * y).collect());
                let kept = kept_chance(self.score(series, &blank, &etas, &mut pair), chance);
                let information = pair.ties.iter_mut().flat_map(|tie| &mut tie.information);
                information.for_each(|own| *own *= chance / (kept * kept));
                total.value -= kept.ln();
            }
            total.value += self.score(series, &ties, &etas, &mut pair);
            visit(&pair);
        }
        total.value += if design.is_sparse() { self.model.case_control().log_chance() } else { 0.0 };
        series.finish(&mut total, &self.model.ties);
        Ok(total.value)
    }

    /// Writes the `pair`'s scores if it has these `ties` each way, and returns their terms in eta.
    fn score(&self, series: impl Series, ties: &[Cow<[f64]>; 2], etas: &[Vec<f64>], pair: &mut Pair) -> f64 {
        if self.model.design.mutual {
            let abreast = |there: &[f64], back: &[f64]| -> Vec<_> {
                there.iter().zip(back).map(|(a, b)| Abreast([*a, *b])).collect()
            };
            let note = |t: usize, scores: Abreast<f64, 2>| [pair.ties[0].score[t], pair.ties[1].score[t]] = scores.0;
            let (y, eta) = (abreast(&ties[0], &ties[1]), abreast(&etas[0], &etas[1]));
            return series.scores(&y, |_| Abreast([1.0; 2]), &eta, note).0.iter().sum();
        }
        let ways = pair.ties.iter_mut().enumerate().map(|(way, tie)| {
            let trials = |t| self.model.trials_at(pair.actors[way], pair.actors[1 - way], t);
            series.scores(&ties[way], trials, &etas[way], |t, score| tie.score[t] = score)
        });
        ways.sum()
    }

    /// By what factor memory changes the information on a fully observed pair's eta, for every two times.
    pub fn coupling(&self) -> Option<DMatrix<f64>> {
        let (memory, times) = (self.memory.as_ref()?.kalman()?, self.model.design.times());
        let (mut coupling, rest) = (DMatrix::identity(times, times), vec![0.0; times]);
        for mut column in coupling.column_iter_mut() {
            let unit = column.clone_owned();
            memory.scores(unit.as_slice(), |_| 1.0, &rest, |t, score| column[t] = score);
        }
        Some(coupling / self.law.information(0.0))
    }
}

/// The eta of a few ties, each a (sender, receiver, time).
pub fn eta_at(model: &Model, state: &State, ties: &[[usize; 3]]) -> Vec<f64> {
    let design = &model.design;
    let (reaches, levels, coefficients) = (state.reaches(design), state.levels(design), state.coefficients(design));
    let acts: Vec<_> = design.drifts().map(|(_, acts)| acts).collect();
    let eta = |&[i, j, t]: &[usize; 3]| {
        let drifts = acts
            .iter()
            .enumerate()
            .map(|(k, acts)| acts[0] * state.drifts[[i, t, k]] + acts[1] * state.drifts[[j, t, k]]);
        let covariates =
            model.covariates.iter().zip(&coefficients).map(|(covariate, size)| size * covariate.at(i, j, t));
        let [x, y] = [i, j].map(|actor| state.positions.place(actor, t).collect::<Vec<_>>());
        design.form.geometry.eta([&reaches[i], &reaches[j]], &x, &y)
            + drifts.chain(covariates).chain(levels.get(t).copied()).sum::<f64>()
    };
    ties.iter().map(eta).collect()
}

/// By actor and time, what `drifts` add to the ties sent and received.
pub fn drift_sums(design: &Design, drifts: &Paths) -> Vec<[f64; 2]> {
    let mut sums = Vec::new();
    for (k, (_, acts)) in design.drifts().enumerate() {
        sums.resize(drifts.actors * drifts.times, [0.0; 2]);
        for (place, sums) in sums.iter_mut().enumerate() {
            add_scaled(sums, drifts[[place / drifts.times, place % drifts.times, k]], &acts);
        }
    }
    sums
}

/// Adds the levels and the covariates to a tie's eta at every time.
#[inline]
pub fn add_terms(model: &Model, levels: &[f64], coefficients: &[f64], sender: usize, receiver: usize, eta: &mut [f64]) {
    eta.iter_mut().zip(levels).for_each(|(eta, level)| *eta += level);
    for (covariate, coefficient) in model.covariates.iter().zip(coefficients) {
        eta.iter_mut().enumerate().for_each(|(t, eta)| *eta += coefficient * covariate.at(sender, receiver, t));
    }
}

/// Two actors over time.
pub struct Pair {
    pub actors: [usize; 2],
    pub distances: Vec<f64>,
    /// Unit vectors from the second to the first, one time after another.
    pub directions: Vec<f64>,
    /// From the first to the second and, if the network is directed, back.
    pub ties: Vec<Tie>,
}

#[derive(Clone)]
pub struct Tie {
    /// The rate at which eta falls with distance.
    pub slope: f64,
    /// The derivative in eta of its series' log density.
    pub score: Vec<f64>,
    /// The Fisher information on eta, leaving memory aside; zero where unobserved.
    pub information: Vec<f64>,
}
