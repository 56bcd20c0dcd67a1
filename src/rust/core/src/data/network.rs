//! A number for each ordered pair and time.

use crate::monitor::{Monitor, Result};
use rayon::prelude::*;

/// Values by sender, receiver and time. NaN is unobserved.
#[derive(Clone, Debug)]
pub struct Network {
    actors: usize,
    times: usize,
    values: Vec<f64>,
}

impl Network {
    pub fn unobserved(actors: usize, times: usize) -> Self {
        Self { actors, times, values: vec![f64::NAN; actors * actors * times] }
    }

    /// Takes `value(sender, receiver, time)` off the diagonal.
    pub fn from_fn(actors: usize, times: usize, mut value: impl FnMut(usize, usize, usize) -> f64) -> Self {
        let mut network = Self::unobserved(actors, times);
        for (sender, receiver) in pairs(actors, true) {
            for (time, cell) in network.series_mut(sender, receiver).iter_mut().enumerate() {
                *cell = value(sender, receiver, time);
            }
        }
        network
    }

    /// Reads an array in which the sender varies fastest and time slowest. Actor i is its `order[i]`th.
    pub fn from_columns(order: &[usize], values: &[f64]) -> Self {
        let n = order.len();
        let mut network = Self::unobserved(n, values.len() / (n * n));
        for (receiver, sender) in pairs(n, true) {
            let source = values[order[sender] + n * order[receiver]..].iter().step_by(n * n);
            network.series_mut(sender, receiver).iter_mut().zip(source).for_each(|(cell, value)| *cell = *value);
        }
        network
    }

    pub fn to_columns(&self) -> Vec<f64> {
        let (n, mut columns) = (self.actors, vec![f64::NAN; self.values.len()]);
        for (receiver, sender) in pairs(n, true) {
            let target = columns[sender + n * receiver..].iter_mut().step_by(n * n);
            target.zip(self.series(sender, receiver)).for_each(|(cell, value)| *cell = *value);
        }
        columns
    }

    /// Builds `LAYERS` networks, one sender to a task. `fill` is made once per sender, and writes a tie's series in each.
    pub fn build<const LAYERS: usize, F: FnMut(usize, [&mut [f64]; LAYERS])>(
        actors: usize,
        times: usize,
        directed: bool,
        monitor: &Monitor,
        fill: impl Fn(usize) -> F + Sync,
    ) -> Result<[Self; LAYERS]> {
        let mut layers: [Self; LAYERS] = std::array::from_fn(|_| Self::unobserved(actors, times));
        let mut rows = layers.each_mut().map(|layer| layer.values.chunks_exact_mut(actors * times));
        let rows: Vec<_> =
            (0..actors).map(|_| rows.each_mut().map(|row| row.next().expect("a row per actor"))).collect();
        rows.into_par_iter().enumerate().try_for_each(|(sender, mut row)| {
            let mut fill = fill(sender);
            receivers(sender, actors, directed).try_for_each(|receiver| {
                fill(receiver, row.each_mut().map(|row| &mut row[receiver * times..][..times]));
                monitor.check()
            })
        })?;
        if !directed {
            layers.iter_mut().for_each(Self::mirror);
        }
        Ok(layers)
    }

    pub fn actors(&self) -> usize {
        self.actors
    }

    pub fn times(&self) -> usize {
        self.times
    }

    #[inline]
    pub fn series(&self, sender: usize, receiver: usize) -> &[f64] {
        &self.values[(sender * self.actors + receiver) * self.times..][..self.times]
    }

    #[inline]
    pub fn series_mut(&mut self, sender: usize, receiver: usize) -> &mut [f64] {
        &mut self.values[(sender * self.actors + receiver) * self.times..][..self.times]
    }

    /// A network with one time holds at every time.
    #[inline]
    pub fn at(&self, sender: usize, receiver: usize, time: usize) -> f64 {
        self.series(sender, receiver)[time.min(self.times - 1)]
    }

    /// Every tie's value at every time.
    pub fn values(&self, directed: bool) -> impl Iterator<Item = f64> + Clone {
        pairs(self.actors, directed).flat_map(|(i, j)| self.series(i, j)).copied()
    }

    /// Copies each tie from a later actor to an earlier one into the other direction.
    fn mirror(&mut self) {
        for (later, earlier) in pairs(self.actors, false) {
            let (from, to) = (later * self.actors + earlier, earlier * self.actors + later);
            self.values.copy_within(from * self.times..(from + 1) * self.times, to * self.times);
        }
    }
}

/// Each (sender, receiver) once: all ordered pairs, or only those whose sender comes later.
pub fn pairs(actors: usize, directed: bool) -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..actors).flat_map(move |sender| receivers(sender, actors, directed).map(move |receiver| (sender, receiver)))
}

pub fn receivers(sender: usize, actors: usize, directed: bool) -> impl Iterator<Item = usize> + Clone {
    (0..if directed { actors } else { sender }).filter(move |receiver| *receiver != sender)
}
