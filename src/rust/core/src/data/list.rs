//! Where a sparse network keeps the series of its listed pairs, and what the other pairs hold.

use super::dyads::Dyads;
use std::borrow::Cow;

#[derive(Clone, Debug)]
pub struct List {
    /// Each (sender, receiver), in order, and where each sender's begin.
    pub pairs: Vec<(u32, u32)>,
    starts: Vec<usize>,
    /// By actor, then time: zero if the actor is present, and otherwise NaN.
    blanks: Vec<f64>,
    times: usize,
}

impl List {
    /// `present` goes by actor, then time.
    pub fn new(actors: usize, mut pairs: Vec<(u32, u32)>, present: &[bool]) -> Self {
        pairs.sort_unstable();
        pairs.dedup();
        let starts =
            (0..=actors).map(|actor| pairs.partition_point(|(sender, _)| (*sender as usize) < actor)).collect();
        let blanks = present.iter().map(|present| if *present { 0.0 } else { f64::NAN }).collect();
        Self { pairs, starts, blanks, times: present.len() / actors }
    }

    /// A pair's place in the list.
    #[inline]
    pub fn find(&self, sender: usize, receiver: usize) -> Option<usize> {
        let own = &self.pairs[self.starts[sender]..self.starts[sender + 1]];
        Some(self.starts[sender] + own.binary_search_by_key(&(receiver as u32), |(_, other)| *other).ok()?)
    }

    #[inline]
    pub fn blanks(&self, actor: usize) -> &[f64] {
        &self.blanks[actor * self.times..][..self.times]
    }

    /// The series of a pair that is not listed.
    pub fn unlisted(&self, sender: usize, receiver: usize) -> Cow<'_, [f64]> {
        let (first, second) = (self.blanks(sender), self.blanks(receiver));
        if second.iter().all(|blank| *blank == 0.0) {
            Cow::Borrowed(first)
        } else {
            first.iter().zip(second).map(|(a, b)| a + b).collect()
        }
    }

    /// The cells, of both ways, between actors who are present and whose pair is not listed.
    pub fn unlisted_cells(&self, dyads: Dyads) -> usize {
        let between = |t: usize| {
            let [senders, receivers] = dyads.sides().map(|side| side.filter(|own| self.blanks(*own)[t] == 0.0).count());
            senders * (receivers - usize::from(!dyads.has_two_modes()).min(receivers))
        };
        let listed =
            |(i, j): &(u32, u32)| self.unlisted(*i as usize, *j as usize).iter().filter(|y| **y == 0.0).count();
        (0..self.times).map(between).sum::<usize>() - self.pairs.iter().map(listed).sum::<usize>()
    }
}
