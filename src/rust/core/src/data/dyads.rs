//! Which pairs of actors can have a tie.

use std::ops::Range;

/// With two modes, the `senders` come first and have ties only to the rest. Each pair then has one tie, so such
/// ties are not *directed*.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dyads {
    pub actors: usize,
    pub senders: Option<usize>,
}

/// The two halves of an actor's partners. A pass over all pairs reads only the first.
#[derive(Clone, Copy, PartialEq)]
pub enum Half {
    First,
    Second,
}

/// One mode of so many actors.
impl From<usize> for Dyads {
    fn from(actors: usize) -> Self {
        Self { actors, senders: None }
    }
}

impl Dyads {
    pub fn has_two_modes(self) -> bool {
        self.senders.is_some()
    }

    #[inline]
    pub fn first_receiver(self) -> usize {
        self.senders.unwrap_or(0)
    }

    /// The rows and the columns of a period's matrix.
    #[inline]
    pub fn shape(self) -> [usize; 2] {
        [self.senders.unwrap_or(self.actors), self.actors - self.first_receiver()]
    }

    /// The actors of those rows, and of those columns.
    pub fn sides(self) -> [Range<usize>; 2] {
        [0..self.shape()[0], self.first_receiver()..self.actors]
    }

    /// The first half has the earlier actors or, with two modes, those to whom the actor sends.
    #[inline(always)]
    pub fn partners(self, actor: usize, half: Half) -> Range<usize> {
        match (self.senders, half) {
            (None, Half::First) => 0..actor,
            (None, Half::Second) => actor + 1..self.actors,
            (Some(senders), Half::First) if actor < senders => senders..self.actors,
            (Some(senders), Half::Second) if actor >= senders => 0..senders,
            _ => 0..0,
        }
    }

    /// Both halves.
    pub fn all_partners(self, actor: usize) -> impl Iterator<Item = usize> + Clone {
        self.partners(actor, Half::First).chain(self.partners(actor, Half::Second))
    }

    /// The first half and, for the `directed` ties of one mode, the second.
    pub fn receivers(self, sender: usize, directed: bool) -> impl Iterator<Item = usize> + Clone {
        let rest = if directed && !self.has_two_modes() { self.partners(sender, Half::Second) } else { 0..0 };
        self.partners(sender, Half::First).chain(rest)
    }

    /// Each (sender, receiver) once.
    pub fn pairs(self, directed: bool) -> impl Iterator<Item = (usize, usize)> + Clone {
        (0..self.actors).flat_map(move |sender| self.receivers(sender, directed).map(move |other| (sender, other)))
    }

    /// The first actor after this `share` of all first halves.
    pub fn boundary(self, share: f64) -> usize {
        (self.shape()[0] as f64 * if self.has_two_modes() { share } else { share.sqrt() }).round() as usize
    }
}
