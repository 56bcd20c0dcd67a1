//! The distances and ties that stand for the positions in the diagnostics. Each is an (actor, actor, time).

use crate::model::assembly::Model;
use crate::model::design::Design;

const DISTANCES: usize = 200;

/// A fixed spread over the pairs and times.
pub fn distances(design: &Design) -> Vec<[usize; 3]> {
    let (pairs, times) = (design.actors * (design.actors - 1) / 2, design.times());
    let count = DISTANCES.min(pairs * times);
    let triple = |m: usize| {
        // Pairs are numbered row by row below the diagonal. Each is taken at successive times if it recurs.
        let pair = m * pairs / count;
        let first = (1 + 8 * pair).isqrt().div_ceil(2);
        [first, pair - first * (first - 1) / 2, m % times]
    };
    (0..count).map(triple).collect()
}

/// Another actor, whose own partner is a third.
pub fn partner(design: &Design, actor: usize) -> usize {
    (actor + design.actors.div_ceil(3)) % design.actors
}

/// The time at which an actor's label is compared with its partner's.
pub fn label_time(design: &Design, actor: usize) -> usize {
    actor % design.label_times()
}

/// Each actor's strongest tie sent or, if it only receives, received: the latest among equals. An actor with none
/// that is listed has the first with its partner.
pub fn strongest_ties(model: &Model) -> Vec<[usize; 3]> {
    let (design, network) = (&model.design, &model.network);
    let mut best: Vec<_> = (0..design.actors).map(|own| (f64::NEG_INFINITY, [own, partner(design, own), 0])).collect();
    for (i, j) in network.listed(true) {
        for (t, y) in network.timed(i, j) {
            for actor in [i, j].into_iter().take(1 + usize::from(design.dyads.has_two_modes())) {
                if (y, t) >= (best[actor].0, best[actor].1[2]) {
                    best[actor] = (y, [i, j, t]);
                }
            }
        }
    }
    best.into_iter().map(|(_, tie)| tie).collect()
}
