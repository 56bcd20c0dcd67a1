//! A predictor, or the derivatives in it, with each actor's numbers together. Scattered pairs can then be read with
//! few trips to memory, and worked on with vectors along time.

use super::predictor::{Predictor, Sums};
use crate::model::design::Design;
use crate::numeric::float::Float;
use crate::numeric::line::LANES;

/// The times in a vector.
pub const SPAN: usize = 8;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Span<F>(pub [F; SPAN]);

/// What follows an actor's axes: its bases for the ties sent and received, and then its slopes.
pub const BASES: usize = 0;
pub const SLOPES: usize = 2;
pub const TERMS: usize = 4;

/// By actor, then span of times, then axis or term.
#[derive(Default)]
pub struct Tracks<F>(pub Vec<Span<F>>);

/// An actor's spans.
fn size(design: &Design) -> usize {
    design.times().div_ceil(SPAN) * (design.dimensions + TERMS)
}

impl<F: Float> Tracks<F> {
    pub fn clear(&mut self, design: &Design) {
        self.0.clear();
        self.0.resize(design.actors * size(design), Span::default());
    }

    pub fn load(&mut self, design: &Design, predictor: &Predictor<F>) {
        self.0.resize(design.actors * size(design), Span::default());
        (0..design.actors).for_each(|actor| self.load_actor(design, predictor, actor));
    }

    #[inline]
    pub fn load_actor(&mut self, design: &Design, predictor: &Predictor<F>, actor: usize) {
        let (d, times, reach) = (design.dimensions, design.times(), &predictor.reaches[actor / LANES]);
        let own = &mut self.0[actor * size(design)..][..size(design)];
        for t in 0..times {
            let (frame, (axes, terms)) = (actor / LANES * times + t, own[t / SPAN * (d + TERMS)..].split_at_mut(d));
            axes.iter_mut().zip(&predictor.positions[frame * d..]).for_each(|(to, from)| to.0[t % SPAN] = from[actor]);
            let values = [
                predictor.shifts[2 * frame][actor] + reach.base_out[actor],
                predictor.shifts[2 * frame + 1][actor] + reach.base_in[actor],
                reach.slope_out[actor],
                reach.slope_in[actor],
            ];
            terms.iter_mut().zip(values).for_each(|(to, from)| to.0[t % SPAN] = from);
        }
    }

    /// The transpose of `load`, into `sums` that are clear.
    pub fn unload(&self, design: &Design, sums: &mut Sums<F>) {
        let (d, times) = (design.dimensions, design.times());
        for (actor, own) in self.0.chunks_exact(size(design)).enumerate() {
            let reach = &mut sums.reaches[actor / LANES];
            for t in 0..times {
                let (frame, (axes, terms)) = (actor / LANES * times + t, own[t / SPAN * (d + TERMS)..].split_at(d));
                sums.positions[frame * d..].iter_mut().zip(axes).for_each(|(to, from)| to[actor] = from.0[t % SPAN]);
                let [sent, received, slope_out, slope_in] = std::array::from_fn(|k| terms[k].0[t % SPAN]);
                (sums.shifts[2 * frame][actor], sums.shifts[2 * frame + 1][actor]) = (sent, received);
                reach.base_out[actor] += sent;
                reach.base_in[actor] += received;
                reach.slope_out[actor] += slope_out;
                reach.slope_in[actor] += slope_in;
            }
        }
    }
}
