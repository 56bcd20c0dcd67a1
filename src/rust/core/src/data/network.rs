//! A number for each sender, receiver and time.

use super::dyads::Dyads;
use crate::monitor::{Monitor, Result};
use rayon::prelude::*;

/// NaN is unobserved, and so is every pair that can have no tie.
#[derive(Clone, Debug)]
pub struct Network {
    pub dyads: Dyads,
    times: usize,
    /// One more series, at the end, stands for the pairs that are in no row and column.
    values: Vec<f64>,
}

impl Network {
    pub fn unobserved(dyads: impl Into<Dyads>, times: usize) -> Self {
        let dyads: Dyads = dyads.into();
        Self { dyads, times, values: vec![f64::NAN; (dyads.shape().iter().product::<usize>() + 1) * times] }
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
            target.step_by(rows * columns).zip(self.series(sender, receiver)).for_each(|(cell, value)| *cell = *value);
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

    #[inline]
    fn start(&self, sender: usize, receiver: usize) -> usize {
        let ([rows, columns], column) = (self.dyads.shape(), receiver.wrapping_sub(self.dyads.first_receiver()));
        self.times * if sender < rows && column < columns { sender * columns + column } else { rows * columns }
    }

    #[inline]
    pub fn series(&self, sender: usize, receiver: usize) -> &[f64] {
        &self.values[self.start(sender, receiver)..][..self.times]
    }

    #[inline]
    pub fn series_mut(&mut self, sender: usize, receiver: usize) -> &mut [f64] {
        let start = self.start(sender, receiver);
        &mut self.values[start..][..self.times]
    }

    /// A network with one time holds at every time.
    #[inline]
    pub fn at(&self, sender: usize, receiver: usize, time: usize) -> f64 {
        self.series(sender, receiver)[time.min(self.times - 1)]
    }

    /// Every tie's value at every time.
    pub fn values(&self, directed: bool) -> impl Iterator<Item = f64> + Clone {
        self.pairs(directed).flat_map(|(i, j)| self.series(i, j)).copied()
    }

    /// Copies each tie from a later actor to an earlier one into the other direction.
    fn mirror(&mut self) {
        for (later, earlier) in self.pairs(false) {
            let (from, to) = (self.start(later, earlier), self.start(earlier, later));
            self.values.copy_within(from..from + self.times, to);
        }
    }
}
