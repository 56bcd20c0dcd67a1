//! Every actor's position at every time, stored in blocks of actors for vector instructions.

use super::distance::distance;
use crate::numeric::line::{LANES, Line, vectorised};
use crate::numeric::square;
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// X, indexed by `[actor, time, axis]`. Lanes past the last actor are finite and mean nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Paths {
    pub actors: usize,
    pub times: usize,
    pub dimensions: usize,
    /// By block, then time, then axis.
    pub lines: Vec<Line>,
}

impl Paths {
    pub fn zeros(actors: usize, times: usize, dimensions: usize) -> Self {
        Self { actors, times, dimensions, lines: vec![Line::ZERO; actors.div_ceil(LANES) * times * dimensions] }
    }

    pub fn zeros_like(other: &Self) -> Self {
        Self::zeros(other.actors, other.times, other.dimensions)
    }

    pub fn from_fn(actors: usize, times: usize, dimensions: usize, mut value: impl FnMut([usize; 3]) -> f64) -> Self {
        let mut paths = Self::zeros(actors, times, dimensions);
        paths.indices().for_each(|index| paths[index] = value(index));
        paths
    }

    /// Every index, with the actor varying fastest and time slowest.
    pub fn indices(&self) -> impl Iterator<Item = [usize; 3]> + use<> {
        let Self { actors, times, dimensions, .. } = *self;
        (0..times).flat_map(move |t| (0..dimensions).flat_map(move |a| (0..actors).map(move |i| [i, t, a])))
    }

    /// Every coordinate, in the order of `indices`.
    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.indices().map(|index| self[index])
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    #[inline(always)]
    pub fn blocks(&self) -> std::slice::ChunksExact<'_, Line> {
        self.lines.chunks_exact(self.times * self.dimensions)
    }

    #[inline(always)]
    pub fn blocks_mut(&mut self) -> std::slice::ChunksExactMut<'_, Line> {
        self.lines.chunks_exact_mut(self.times * self.dimensions)
    }

    #[inline(always)]
    pub fn block(&self, block: usize) -> &[Line] {
        let size = self.times * self.dimensions;
        &self.lines[block * size..][..size]
    }

    /// One actor's coordinates, by time and then axis.
    pub fn path(&self, actor: usize) -> impl Iterator<Item = f64> {
        self.block(actor / LANES).iter().map(move |line| line[actor])
    }

    /// One actor's coordinates at one time.
    pub fn place(&self, actor: usize, time: usize) -> impl Iterator<Item = f64> {
        self.block(actor / LANES)[time * self.dimensions..][..self.dimensions].iter().map(move |line| line[actor])
    }

    /// One coordinate of one actor, by time.
    pub fn series(&self, actor: usize, axis: usize) -> Vec<f64> {
        (0..self.times).map(|time| self[[actor, time, axis]]).collect()
    }

    pub fn path_mut(&mut self, actor: usize) -> impl Iterator<Item = &mut f64> {
        let size = self.times * self.dimensions;
        self.lines[actor / LANES * size..][..size].iter_mut().map(move |line| &mut line[actor])
    }

    /// Exchanges one actor's path with its path in `other`.
    pub fn swap_path(&mut self, other: &mut Self, actor: usize) {
        self.path_mut(actor).zip(other.path_mut(actor)).for_each(|(a, b)| std::mem::swap(a, b));
    }

    #[inline]
    pub fn distance(&self, first: usize, second: usize, time: usize) -> f64 {
        distance(self.dimensions, 0.0, |a| self[[first, time, a]] - self[[second, time, a]])
    }

    /// A block's mean position over time, along one axis.
    #[inline(always)]
    pub fn home(&self, block: usize, axis: usize) -> Line {
        let mut total = Line::ZERO;
        for frame in self.block(block).chunks_exact(self.dimensions) {
            total += frame[axis];
        }
        total * (1.0 / self.times as f64)
    }

    /// Each actor's mean position, as paths with one time.
    pub fn homes(&self) -> Self {
        let (d, mut homes) = (self.dimensions, Self::zeros(self.actors, 1, self.dimensions));
        vectorised(
            #[inline(always)]
            || {
                for (k, line) in homes.lines.iter_mut().enumerate() {
                    *line = self.home(k / d, k % d);
                }
            },
        );
        homes
    }

    /// The mean position over actors and times.
    pub fn centre(&self) -> Vec<f64> {
        let homes = self.homes();
        (0..self.dimensions)
            .map(|a| (0..self.actors).map(|i| homes[[i, 0, a]]).sum::<f64>() / self.actors as f64)
            .collect()
    }

    /// The mean squared centred coordinate.
    pub fn spread(&self) -> f64 {
        let centre = self.centre();
        crate::numeric::mean(self.indices().map(|index| square(self[index] - centre[index[2]])))
    }

    /// Also clears the lanes past the last actor, which would otherwise grow or shrink without end.
    pub fn scale(&mut self, factor: f64) {
        let actors = self.actors;
        vectorised(
            #[inline(always)]
            || {
                for (b, block) in self.lines.chunks_mut((self.times * self.dimensions).max(1)).enumerate() {
                    let factors = Line::present(b, actors) * factor;
                    for line in block {
                        *line *= factors;
                    }
                }
            },
        );
    }

    /// `self += left * right`, number by number.
    pub fn add_product(&mut self, left: &Self, right: &Self) {
        vectorised(
            #[inline(always)]
            || {
                for ((line, left), right) in self.lines.iter_mut().zip(&left.lines).zip(&right.lines) {
                    *line += *left * *right;
                }
            },
        );
    }

    /// `self += factor * other`.
    pub fn add_scaled(&mut self, factor: f64, other: &Self) {
        vectorised(
            #[inline(always)]
            || self.lines.iter_mut().zip(&other.lines).for_each(|(line, other)| *line += *other * factor),
        );
    }
}

impl Index<[usize; 3]> for Paths {
    type Output = f64;
    #[inline(always)]
    fn index(&self, [actor, time, axis]: [usize; 3]) -> &f64 {
        &self.lines[(actor / LANES * self.times + time) * self.dimensions + axis][actor]
    }
}

impl IndexMut<[usize; 3]> for Paths {
    #[inline(always)]
    fn index_mut(&mut self, [actor, time, axis]: [usize; 3]) -> &mut f64 {
        &mut self.lines[(actor / LANES * self.times + time) * self.dimensions + axis][actor]
    }
}
