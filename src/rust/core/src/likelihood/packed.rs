//! Data laid out in the order in which the kernel reads them.

use crate::data::dyads::{Dyads, Half};
use crate::model::design::Design;
use crate::monitor::{Monitor, Result};
use crate::numeric::line::{LANES, Line};
use std::ops::{Index, Range};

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
    /// Where in `lines` each tile's are. Most are zero, or as at the time before, where ties are sparse or lasting.
    /// Those are stored once, since reading the ties from memory takes longer than some families' arithmetic.
    places: Vec<u32>,
    lines: Vec<Line<f32>>,
    /// Where each actor's tiles begin: for the first half of their partners, then for the second.
    starts: Vec<usize>,
}

/// One tile's lines.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    places: &'a [u32],
    all: &'a [Line<f32>],
}

impl Index<usize> for Lines<'_> {
    type Output = Line<f32>;
    #[inline(always)]
    fn index(&self, index: usize) -> &Line<f32> {
        &self.all[self.places[index] as usize]
    }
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
        let (dyads, ways, mut row) = (design.dyads, design.ways(), Vec::new());
        let (time_stride, tile_size) = (if times > 1 { ways } else { 0 }, times * ways);
        let mut packed =
            Self { time_stride, tile_size, places: Vec::new(), lines: vec![Line::default()], starts: Vec::new() };
        let halves = [Half::First, Half::Second];
        let tiles = halves.iter().flat_map(|half| (0..dyads.actors).map(|actor| blocks(dyads, actor, *half).len()));
        let most = tiles.sum::<usize>() * tile_size;
        packed.places.reserve_exact(most);
        packed.lines.reserve_exact(most);
        for half in halves {
            for actor in 0..dyads.actors {
                monitor.check()?;
                let blocks = blocks(dyads, actor, half);
                row.clear();
                row.resize(blocks.len() * tile_size, Line([blank; LANES]));
                for partner in dyads.partners(actor, half) {
                    let (sender, receiver) = if design.is_received(half) { (partner, actor) } else { (actor, partner) };
                    let tile = &mut row[(partner / LANES - blocks.start) * tile_size..][..tile_size];
                    for (time, cell) in tile.chunks_exact_mut(ways).enumerate() {
                        cell[0][partner] = value(sender, receiver, time) as f32;
                        if design.directed {
                            cell[1][partner] = value(partner, actor, time) as f32;
                        }
                    }
                }
                packed.starts.push(packed.places.len());
                row.iter().for_each(|line| packed.push(line, ways));
            }
        }
        packed.lines.shrink_to_fit();
        Ok(packed)
    }

    fn push(&mut self, line: &Line<f32>, ways: usize) {
        let before = self.places.iter().nth_back(ways - 1).copied().unwrap_or(0);
        let is_same = |place: &u32| self.lines[*place as usize].0.map(f32::to_bits) == line.0.map(f32::to_bits);
        let known = [0, before].into_iter().find(is_same);
        self.places.push(known.unwrap_or(self.lines.len() as u32));
        self.lines.extend(known.is_none().then_some(line));
    }

    /// The tile of the `index`th block of these partners.
    #[inline(always)]
    pub fn tile(&self, actor: usize, half: Half, index: usize) -> Lines<'_> {
        let start = self.starts[actor + if half == Half::Second { self.starts.len() / 2 } else { 0 }];
        Lines { places: &self.places[start + index * self.tile_size..][..self.tile_size], all: &self.lines }
    }
}
