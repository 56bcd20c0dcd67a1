//! A number for each sender, receiver and time.

use super::dyads::Dyads;
use super::list::List;
use crate::monitor::{Monitor, Result};
use rayon::prelude::*;
use std::borrow::Cow;

/// NaN is unobserved, and so is every pair that can have no tie.
#[derive(Clone, Debug)]
pub struct Network {
    pub dyads: Dyads,
    times: usize,
    /// One more series, at the end, stands for the pairs that are in no row and column.
    values: Vec<f64>,
    /// With a list only its pairs have values, and the others are zero between actors who are present.
    list: Option<List>,
}

impl Network {
    pub fn unobserved(dyads: impl Into<Dyads>, times: usize) -> Self {
        let dyads: Dyads = dyads.into();
        let values = vec![f64::NAN; (dyads.shape().iter().product::<usize>() + 1) * times];
        Self { dyads, times, values, list: None }
    }

    /// From each (sender, receiver, time) that is not zero, with its value. `present` goes by actor, then time.
    pub fn from_list(dyads: Dyads, ties: &[([usize; 3], f64)], present: &[bool]) -> Self {
        let list = List::new(dyads.actors, ties.iter().map(|([i, j, _], _)| (*i as u32, *j as u32)).collect(), present);
        let times = present.len() / dyads.actors;
        let mut values = Vec::with_capacity((list.pairs.len() + 1) * times);
        list.pairs.iter().for_each(|(i, j)| values.extend(list.unlisted(*i as usize, *j as usize).iter()));
        values.resize(values.len() + times, f64::NAN);
        ties.iter().for_each(|([i, j, t], y)| values[list.find(*i, *j).expect("it is listed") * times + t] += y);
        Self { dyads, times, values, list: Some(list) }
    }

    /// Takes `value(sender, receiver, time)` for every pair that can have a tie.
    pub fn from_fn(dyads: impl Into<Dyads>, times: usize, mut value: impl FnMut(usize, usize, usize) -> f64) -> Self {
        let mut network = Self::unobserved(dyads, times);
        for (sender, receiver) in network.pairs(true) {
            for (time, cell) in network.series_mut(sender, receiver).iter_mut().enumerate() {
                *cell = value(sender, receiver, time);
            }
        }
        network
    }

    /// Reads an array in which the sender varies fastest and time slowest. Actor i is its `order[i]`th.
    pub fn from_columns(dyads: Dyads, order: &[usize], values: &[f64]) -> Self {
        let [rows, columns] = dyads.shape();
        let mut network = Self::unobserved(dyads, values.len() / (rows * columns));
        for (sender, receiver) in network.by_column() {
            let first = order[sender] + rows * (order[receiver] - dyads.first_receiver());
            let source = values[first..].iter().step_by(rows * columns);
            network.series_mut(sender, receiver).iter_mut().zip(source).for_each(|(cell, value)| *cell = *value);
        }
        network
    }

    pub fn to_columns(&self) -> Vec<f64> {
        let [rows, columns] = self.dyads.shape();
        let mut values = vec![f64::NAN; rows * columns * self.times];
        for (sender, receiver) in self.by_column() {
            let target = values[sender + rows * (receiver - self.dyads.first_receiver())..].iter_mut();
            target
                .step_by(rows * columns)
                .zip(&*self.series(sender, receiver))
                .for_each(|(cell, value)| *cell = *value);
        }
        values
    }

    fn by_column(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let dyads = self.dyads;
        (dyads.first_receiver()..dyads.actors).flat_map(move |j| dyads.all_partners(j).map(move |i| (i, j)))
    }

    /// Builds `LAYERS` networks, one sender to a task. `fill` is made once per sender, and writes a tie's series in each.
    pub fn build<const LAYERS: usize, F: FnMut(usize, [&mut [f64]; LAYERS])>(
        dyads: Dyads,
        times: usize,
        directed: bool,
        monitor: &Monitor,
        fill: impl Fn(usize) -> F + Sync,
    ) -> Result<[Self; LAYERS]> {
        let (mut layers, [rows, columns]) = (std::array::from_fn(|_| Self::unobserved(dyads, times)), dyads.shape());
        let mut each = layers.each_mut().map(|layer| layer.values.chunks_exact_mut(columns * times));
        let rows: Vec<_> = (0..rows).map(|_| each.each_mut().map(|row| row.next().expect("a row each"))).collect();
        rows.into_par_iter().enumerate().try_for_each(|(sender, mut row)| {
            let mut fill = fill(sender);
            dyads.receivers(sender, directed).try_for_each(|receiver| {
                let first = (receiver - dyads.first_receiver()) * times;
                fill(receiver, row.each_mut().map(|row| &mut row[first..][..times]));
                monitor.check()
            })
        })?;
        if !directed && !dyads.has_two_modes() {
            layers.iter_mut().for_each(Self::mirror);
        }
        Ok(layers)
    }

    pub fn actors(&self) -> usize {
        self.dyads.actors
    }

    pub fn times(&self) -> usize {
        self.times
    }

    pub fn pairs(&self, directed: bool) -> impl Iterator<Item = (usize, usize)> + Clone + use<> {
        self.dyads.pairs(directed)
    }

    /// The pairs that have values of their own: all, unless there is a list.
    pub fn listed(&self, directed: bool) -> impl Iterator<Item = (usize, usize)> + Clone {
        let is_wanted = move |(i, j): &(usize, usize)| directed || self.dyads.has_two_modes() || i > j;
        let listed = self.list.iter().flat_map(|list| &list.pairs).map(|(i, j)| (*i as usize, *j as usize));
        self.list.is_none().then(|| self.pairs(directed)).into_iter().flatten().chain(listed.filter(is_wanted))
    }

    /// The observed ties of the other pairs, which are zero.
    pub fn unlisted_zeros(&self, directed: bool) -> usize {
        let ways = if directed || self.dyads.has_two_modes() { 1 } else { 2 };
        self.list.as_ref().map_or(0, |list| list.unlisted_cells(self.dyads) / ways)
    }

    /// The pairs that are ever seen to have a tie, in order.
    pub fn tied(&self, directed: bool) -> impl Iterator<Item = (usize, usize)> {
        self.listed(directed).filter(|(i, j)| self.series(*i, *j).iter().any(|y| y.abs() > 0.0))
    }

    /// For each actor, in order, those with whom it ever has a tie either way.
    pub fn partners(&self) -> Vec<Vec<u32>> {
        let mut partners = vec![Vec::new(); self.actors()];
        for (i, j) in self.tied(true) {
            partners[i].push(j as u32);
            partners[j].push(i as u32);
        }
        for own in &mut partners {
            own.sort_unstable();
            own.dedup();
        }
        partners
    }

    /// By actor, then time: the ties other than zero that it sends, and receives.
    pub fn degrees(&self) -> Vec<[f64; 2]> {
        let mut degrees = vec![[0.0; 2]; self.actors() * self.times];
        for (i, j) in self.listed(true) {
            for (t, _) in self.series(i, j).iter().enumerate().filter(|(_, y)| y.abs() > 0.0) {
                degrees[i * self.times + t][0] += 1.0;
                degrees[j * self.times + t][1] += 1.0;
            }
        }
        degrees
    }

    /// Whether any of an actor's ties is observed at this time.
    pub fn is_seen(&self, actor: usize, time: usize) -> bool {
        let is_observed = |other| !(self.at(actor, other, time).is_nan() && self.at(other, actor, time).is_nan());
        self.list.as_ref().is_none_or(|list| list.blanks(actor)[time] == 0.0)
            && self.dyads.all_partners(actor).any(is_observed)
    }

    /// None if the pair is left out of a list.
    #[inline]
    fn start(&self, sender: usize, receiver: usize) -> Option<usize> {
        let ([rows, columns], column) = (self.dyads.shape(), receiver.wrapping_sub(self.dyads.first_receiver()));
        match &self.list {
            None if sender < rows && column < columns => Some(self.times * (sender * columns + column)),
            Some(list) if sender < rows && column < columns && sender != receiver => {
                Some(self.times * list.find(sender, receiver)?)
            }
            _ => Some(self.values.len() - self.times),
        }
    }

    #[inline]
    pub fn series(&self, sender: usize, receiver: usize) -> Cow<'_, [f64]> {
        match self.start(sender, receiver) {
            Some(start) => Cow::Borrowed(&self.values[start..][..self.times]),
            None => self.list.as_ref().expect("only a list leaves pairs out").unlisted(sender, receiver),
        }
    }

    /// Of a pair that is `listed`.
    #[inline]
    pub fn series_mut(&mut self, sender: usize, receiver: usize) -> &mut [f64] {
        let start = self.start(sender, receiver).expect("the pair is listed");
        &mut self.values[start..][..self.times]
    }

    /// A network with one time holds at every time.
    #[inline]
    pub fn at(&self, sender: usize, receiver: usize, time: usize) -> f64 {
        self.series(sender, receiver)[time.min(self.times - 1)]
    }

    /// A pair's value at each time, with the time.
    #[inline]
    pub fn timed(&self, sender: usize, receiver: usize) -> impl Iterator<Item = (usize, f64)> + Clone {
        let series = self.series(sender, receiver);
        (0..self.times).map(move |time| (time, series[time]))
    }

    /// Every tie's value at every time.
    pub fn values(&self, directed: bool) -> impl Iterator<Item = f64> + Clone {
        self.pairs(directed).flat_map(|(i, j)| self.timed(i, j)).map(|(_, value)| value)
    }

    /// Copies each tie from a later actor to an earlier one into the other direction.
    fn mirror(&mut self) {
        for (later, earlier) in self.pairs(false) {
            let [from, to] = [later * self.actors() + earlier, earlier * self.actors() + later].map(|k| k * self.times);
            self.values.copy_within(from..from + self.times, to);
        }
    }
}
