//! Data laid out in the order in which the kernel reads them.

use crate::model::design::Design;
use crate::monitor::{Monitor, Result};
use crate::numeric::line::{LANES, Line};
use std::ops::Range;

/// The two halves of an actor's ties. A pass over all pairs reads only `Earlier`.
#[derive(Clone, Copy, PartialEq)]
pub enum Partners {
    Earlier,
    Later,
}

impl Partners {
    #[inline(always)]
    pub fn of(self, actor: usize, actors: usize) -> Range<usize> {
        if self == Self::Earlier { 0..actor } else { actor + 1..actors }
    }

    /// The blocks that hold them.
    #[inline(always)]
    pub fn blocks(self, actor: usize, actors: usize) -> Range<usize> {
        let partners = self.of(actor, actors);
        partners.start / LANES..partners.end.div_ceil(LANES)
    }
}

/// For each actor and block of partners, a tile: at each time the ties sent, then those received.
pub struct Packed {
    /// Lines from one time to the next in a tile; zero for values that never change.
    pub time_stride: usize,
    tile_size: usize,
    lines: Vec<Line<f32>>,
    /// Where each actor's tiles begin: first all for earlier partners, then all for later ones.
    starts: Vec<usize>,
}

impl Packed {
    /// Packs `value(sender, receiver, time)` for `times` times. Lanes with no partner hold `blank`.
    pub fn new(
        design: &Design,
        times: usize,
        blank: f32,
        monitor: &Monitor,
        value: impl Fn(usize, usize, usize) -> f64,
    ) -> Result<Self> {
        let (actors, ways) = (design.actors, design.ways());
        let tile_size = times * ways;
        let mut lines = Vec::with_capacity(actors * (actors.div_ceil(LANES) + 1) * tile_size);
        let mut starts = Vec::new();
        for half in [Partners::Earlier, Partners::Later] {
            for actor in 0..actors {
                monitor.check()?;
                let (start, blocks) = (lines.len(), half.blocks(actor, actors));
                starts.push(start);
                lines.resize(start + blocks.len() * tile_size, Line([blank; LANES]));
                for partner in half.of(actor, actors) {
                    let tile = &mut lines[start + (partner / LANES - blocks.start) * tile_size..][..tile_size];
                    for (time, cell) in tile.chunks_exact_mut(ways).enumerate() {
                        cell[0][partner] = value(actor, partner, time) as f32;
                        if design.directed {
                            cell[1][partner] = value(partner, actor, time) as f32;
                        }
                    }
                }
            }
        }
        Ok(Self { time_stride: if times > 1 { ways } else { 0 }, tile_size, lines, starts })
    }

    /// The tile of the `index`th block of these partners.
    #[inline(always)]
    pub fn tile(&self, actor: usize, half: Partners, index: usize) -> &[Line<f32>] {
        let start = self.starts[actor + if half == Partners::Later { self.starts.len() / 2 } else { 0 }];
        &self.lines[start + index * self.tile_size..][..self.tile_size]
    }
}
