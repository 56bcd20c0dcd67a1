//! Data laid out in the order in which the kernel reads them.

use crate::data::dyads::{Dyads, Half};
use crate::model::design::Design;
use crate::monitor::{Monitor, Result};
use crate::numeric::line::{LANES, Line};
use std::ops::Range;

/// The blocks that hold one half of an actor's partners.
#[inline(always)]
pub fn blocks(dyads: Dyads, actor: usize, half: Half) -> Range<usize> {
    let partners = dyads.partners(actor, half);
    partners.start / LANES..partners.end.div_ceil(LANES)
}

/// For each actor and block of partners, a tile: at each time the ties sent, then those received. An
/// undirected pair has one of those.
pub struct Packed {
    /// Lines from one time to the next in a tile; zero for values that never change.
    pub time_stride: usize,
    tile_size: usize,
    lines: Vec<Line<f32>>,
    /// Where each actor's tiles begin: for the first half of their partners, then for the second.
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
        let (dyads, ways, halves) = (design.dyads, design.ways(), [Half::First, Half::Second]);
        let tiles = halves.iter().flat_map(|half| (0..dyads.actors).map(|actor| blocks(dyads, actor, *half).len()));
        let tile_size = times * ways;
        let (mut lines, mut starts) = (Vec::with_capacity(tiles.sum::<usize>() * tile_size), Vec::new());
        for half in halves {
            for actor in 0..dyads.actors {
                monitor.check()?;
                let (start, blocks) = (lines.len(), blocks(dyads, actor, half));
                starts.push(start);
                lines.resize(start + blocks.len() * tile_size, Line([blank; LANES]));
                for partner in dyads.partners(actor, half) {
                    let (sender, receiver) = if design.is_received(half) { (partner, actor) } else { (actor, partner) };
                    let tile = &mut lines[start + (partner / LANES - blocks.start) * tile_size..][..tile_size];
                    for (time, cell) in tile.chunks_exact_mut(ways).enumerate() {
                        cell[0][partner] = value(sender, receiver, time) as f32;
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
    pub fn tile(&self, actor: usize, half: Half, index: usize) -> &[Line<f32>] {
        let start = self.starts[actor + if half == Half::Second { self.starts.len() / 2 } else { 0 }];
        &self.lines[start + index * self.tile_size..][..self.tile_size]
    }
}
