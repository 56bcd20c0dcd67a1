//! The scalar sampler's caches: every distance, and every pair's share of the log-likelihood.

use crate::data::dyads::Dyads;
use crate::dependence::series::Series;
use crate::family::law::Total;
use crate::likelihood::pairs::add_terms;
use crate::model::assembly::Model;
use crate::model::state::State;
use crate::numeric::square;
use crate::space::distance::Reach;

/// What a change in one actor would do to its row of the caches.
#[derive(Default)]
pub struct Row {
    distances: Vec<f64>,
    terms: Vec<f64>,
}

/// Tables indexed by time, actor and partner, so that one position's ties lie side by side.
pub struct Cells<'a> {
    model: &'a Model,
    actors: usize,
    /// Of every tie.
    trials: f64,
    /// The tie sent and the tie received.
    ties: Vec<[f64; 2]>,
    distances: Vec<f64>,
    pub cache: Cache,
    series: [Vec<f64>; 2],
}

/// The part of the caches that depends on the parameters other than positions.
#[derive(Default)]
pub struct Cache {
    pub reaches: Vec<Reach>,
    /// Levels and covariates; empty if there are none.
    offsets: Vec<[f64; 2]>,
    /// Both directions' log-likelihood. With memory, time 0 holds the whole series'.
    terms: Vec<f64>,
}

impl<'a> Cells<'a> {
    pub fn new(model: &'a Model, state: &State) -> Self {
        let (n, times) = (model.design.actors, model.design.times());
        let indices = (0..times * n * n).map(|k| (k / n % n, k % n, k / (n * n)));
        Self {
            model,
            actors: n,
            trials: model.trials_at(1, 0, 0),
            ties: indices
                .clone()
                .map(|(i, j, t)| [model.network.series(i, j)[t], model.network.series(j, i)[t]])
                .collect(),
            distances: indices.map(|(i, j, t)| state.positions.distance(i, j, t)).collect(),
            cache: Cache::default(),
            series: [vec![0.0; times], vec![0.0; times]],
        }
    }

    #[inline(always)]
    fn at(&self, time: usize, actor: usize, partner: usize) -> usize {
        (time * self.actors + actor) * self.actors + partner
    }

    /// The times that have terms of their own.
    pub fn slots<T: Series>(&self) -> usize {
        if T::SERIAL { 1 } else { self.model.design.times() }
    }

    #[inline(always)]
    fn eta(&self, k: usize, own: &Reach, partner: usize, distance: f64) -> [f64; 2] {
        let (other, [sent, received]) =
            (&self.cache.reaches[partner], self.cache.offsets.get(k).copied().unwrap_or_default());
        [own.eta_to(other, distance) + sent, other.eta_to(own, distance) + received]
    }

    /// A pair's term, if the actor had this reach and, at this time, this distance.
    #[inline(always)]
    fn term<T: Series>(&mut self, series: &T, [time, actor, partner]: [usize; 3], own: &Reach, distance: f64) -> f64 {
        let ways = self.model.design.ways();
        if !T::SERIAL {
            let k = self.at(time, actor, partner);
            let eta = self.eta(k, own, partner, distance);
            let value = |way: usize| series.alone(self.ties[k][way], None, eta[way]).value;
            return self.trials * (value(0) + if ways == 2 { value(1) } else { 0.0 });
        }
        for t in 0..self.model.design.times() {
            let k = self.at(t, actor, partner);
            [self.series[0][t], self.series[1][t]] =
                self.eta(k, own, partner, if t == time { distance } else { self.distances[k] });
        }
        let mut total = 0.0;
        for (eta, (from, to)) in self.series.iter().zip([(actor, partner), (partner, actor)]).take(ways) {
            total += series.scores(&self.model.network.series(from, to), |_| 1.0, eta, |_, _| ());
        }
        total
    }

    /// Rebuilds `cache` for new parameters, and returns the log-likelihood.
    pub fn refit<T: Series>(&mut self, series: &T, state: &State) -> f64 {
        self.cache.reaches = state.reaches(&self.model.design);
        self.cache.terms.resize(self.slots::<T>() * self.actors * self.actors, 0.0);
        if !self.model.covariates.is_empty() || self.model.design.has_levels() {
            self.reset_offsets(state);
        }
        let mut total = Total::default();
        for time in 0..self.slots::<T>() {
            for actor in 0..self.actors {
                let own = self.cache.reaches[actor];
                for partner in 0..actor {
                    let (k, mirror) = (self.at(time, actor, partner), self.at(time, partner, actor));
                    let term = self.term(series, [time, actor, partner], &own, self.distances[k]);
                    (self.cache.terms[k], self.cache.terms[mirror]) = (term, term);
                    total.value += term;
                }
            }
        }
        series.finish(&mut total, &self.model.ties);
        total.value
    }

    fn reset_offsets(&mut self, state: &State) {
        self.cache.offsets.resize(self.ties.len(), [0.0; 2]);
        let (design, mut offsets) = (&self.model.design, vec![0.0; self.model.design.times()]);
        let (levels, coefficients) = (state.levels(design), state.coefficients(design));
        for (sender, receiver) in Dyads::from(self.actors).pairs(true) {
            offsets.fill(0.0);
            add_terms(self.model, &levels, &coefficients, sender, receiver, &mut offsets);
            for (time, offset) in offsets.iter().enumerate() {
                let (sent, received) = (self.at(time, sender, receiver), self.at(time, receiver, sender));
                (self.cache.offsets[sent][0], self.cache.offsets[received][1]) = (*offset, *offset);
            }
        }
    }

    /// Fills `row` with the distances from `point` to the positions in `frame`, one axis after another.
    pub fn measure(&self, point: &[f64], frame: &[f64], row: &mut Row) {
        row.distances.clear();
        row.distances.resize(self.actors, 0.0);
        for (x, axis) in point.iter().zip(frame.chunks_exact(self.actors)) {
            row.distances.iter_mut().zip(axis).for_each(|(sum, y)| *sum += square(x - y));
        }
        row.distances.iter_mut().for_each(|distance| *distance = distance.sqrt());
    }

    /// Fills `row` with the actor's present distances.
    pub fn recall(&self, time: usize, actor: usize, row: &mut Row) {
        row.distances.clear();
        row.distances.extend(&self.distances[self.at(time, actor, 0)..][..self.actors]);
    }

    /// The change in the log-likelihood if, at this time, the actor had this reach and `row`'s distances.
    pub fn weigh<T: Series>(&mut self, series: &T, time: usize, actor: usize, own: &Reach, row: &mut Row) -> f64 {
        row.terms.resize(self.actors, 0.0);
        let old = self.at(if T::SERIAL { 0 } else { time }, actor, 0);
        let mut change = 0.0;
        for partner in (0..self.actors).filter(|partner| *partner != actor) {
            row.terms[partner] = self.term(series, [time, actor, partner], own, row.distances[partner]);
            change += row.terms[partner] - self.cache.terms[old + partner];
        }
        change
    }

    pub fn commit<T: Series>(&mut self, time: usize, actor: usize, row: &Row) {
        let slot = if T::SERIAL { 0 } else { time };
        for partner in (0..self.actors).filter(|partner| *partner != actor) {
            for (i, j) in [(actor, partner), (partner, actor)] {
                let (distance, term) = (self.at(time, i, j), self.at(slot, i, j));
                (self.distances[distance], self.cache.terms[term]) = (row.distances[partner], row.terms[partner]);
            }
        }
    }

    /// Cross-products for the regression of Gaussian ties on 1 - D / r of the receiver and of the sender.
    pub fn regression(&self, state: &State) -> [[f64; 3]; 3] {
        let inverses: Vec<f64> = state.radii.iter().map(|radius| 1.0 / radius).collect();
        let (reaches, mut sums) = (state.reaches(&self.model.design), [0.0; 6]);
        let top = state.beta_sum();
        for time in 0..self.model.design.times() {
            for (actor, partner) in (0..self.actors).flat_map(|actor| (0..actor).map(move |partner| (actor, partner))) {
                let k = self.at(time, actor, partner);
                let offsets = self.cache.offsets.get(k).copied().unwrap_or_default();
                for (way, (from, to)) in
                    [(actor, partner), (partner, actor)].into_iter().enumerate().take(self.model.design.ways())
                {
                    let y = self.ties[k][way] - offsets[way] - (reaches[from].base_out + reaches[to].base_in - top);
                    if !y.is_nan() {
                        let (a, b) = (1.0 - self.distances[k] * inverses[to], 1.0 - self.distances[k] * inverses[from]);
                        sums.iter_mut()
                            .zip([a * a, a * b, a * y, b * b, b * y, y * y])
                            .for_each(|(sum, part)| *sum += part);
                    }
                }
            }
        }
        let [aa, ab, ay, bb, by, yy] = sums;
        [[aa, ab, ay], [ab, bb, by], [ay, by, yy]]
    }
}
