//! A predictor, or the derivatives in it, with each actor's numbers together. Scattered pairs can then be read with
//! few trips to memory, and worked on with vectors along time.

use super::predictor::{Predictor, Sums};
use crate::model::design::Design;
use crate::numeric::float::Float;
use crate::numeric::line::{LANES, Line};

/// The times in a vector.
pub const SPAN: usize = 8;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Span<F>(pub [F; SPAN]);

/// What follows an actor's axes: its bases for the ties sent and received.
pub const BASES: usize = 2;

#[derive(Default)]
pub struct Tracks<F> {
    /// By actor, then span of times, then axis or base. They begin at `first`, on a line of the cache.
    spans: Vec<Span<F>>,
    first: usize,
    /// By actor: for the ties sent and received.
    slopes: Vec<[F; 2]>,
}

/// An actor's spans.
fn size(design: &Design) -> usize {
    design.times().div_ceil(SPAN) * (design.dimensions + BASES)
}

impl<F: Float> Tracks<F> {
    #[inline(always)]
    pub fn parts(&self) -> (&[Span<F>], &[[F; 2]]) {
        (&self.spans[self.first..], &self.slopes)
    }

    #[inline(always)]
    pub fn parts_mut(&mut self) -> (&mut [Span<F>], &mut [[F; 2]]) {
        (&mut self.spans[self.first..], &mut self.slopes)
    }

    fn resize(&mut self, design: &Design) {
        self.spans.resize(design.actors * size(design) + 1, Span::default());
        self.slopes.resize(design.actors, Default::default());
        self.first = usize::from(!self.spans.as_ptr().addr().is_multiple_of(align_of::<Line>()));
    }

    pub fn clear(&mut self, design: &Design) {
        self.spans.clear();
        self.slopes.clear();
        self.resize(design);
    }

    pub fn load(&mut self, design: &Design, predictor: &Predictor<F>) {
        self.resize(design);
        (0..design.actors).for_each(|actor| self.load_actor(design, predictor, actor));
    }

    #[inline]
    pub fn load_actor(&mut self, design: &Design, predictor: &Predictor<F>, actor: usize) {
        let (d, times, reach) = (design.dimensions, design.times(), &predictor.reaches[actor / LANES]);
        let own = &mut self.spans[self.first + actor * size(design)..][..size(design)];
        for t in 0..times {
            let (frame, (axes, bases)) = (actor / LANES * times + t, own[t / SPAN * (d + BASES)..].split_at_mut(d));
            axes.iter_mut().zip(&predictor.positions[frame * d..]).for_each(|(to, from)| to.0[t % SPAN] = from[actor]);
            bases[0].0[t % SPAN] = predictor.shifts[2 * frame][actor] + reach.base_out[actor];
            bases[1].0[t % SPAN] = predictor.shifts[2 * frame + 1][actor] + reach.base_in[actor];
        }
        self.slopes[actor] = [reach.slope_out[actor], reach.slope_in[actor]];
    }

    /// The transpose of `load`, into `sums` that are clear.
    pub fn unload(&self, design: &Design, sums: &mut Sums<F>) {
        let (d, times, (spans, slopes)) = (design.dimensions, design.times(), self.parts());
        for (actor, (own, slopes)) in spans.chunks_exact(size(design)).zip(slopes).enumerate() {
            let reach = &mut sums.reaches[actor / LANES];
            [reach.slope_out[actor], reach.slope_in[actor]] = *slopes;
            for t in 0..times {
                let (frame, (axes, bases)) = (actor / LANES * times + t, own[t / SPAN * (d + BASES)..].split_at(d));
                sums.positions[frame * d..].iter_mut().zip(axes).for_each(|(to, from)| to[actor] = from.0[t % SPAN]);
                let (sent, received) = (bases[0].0[t % SPAN], bases[1].0[t % SPAN]);
                (sums.shifts[2 * frame][actor], sums.shifts[2 * frame + 1][actor]) = (sent, received);
                reach.base_out[actor] += sent;
                reach.base_in[actor] += received;
            }
        }
    }
}
