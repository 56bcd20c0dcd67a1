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

/// Each actor's strongest tie sent or, if it only receives, received: the latest among equals.
pub fn strongest_ties(model: &Model) -> Vec<[usize; 3]> {
    let (design, network) = (&model.design, &model.network);
    let strongest = |actor: usize| {
        let tie = move |other, time| {
            if actor < design.dyads.shape()[0] { [actor, other, time] } else { [other, actor, time] }
        };
        let ties = (0..design.times()).flat_map(|t| design.dyads.all_partners(actor).map(move |other| tie(other, t)));
        let observed = ties.filter(|[i, j, t]| !network.at(*i, *j, *t).is_nan());
        let best = observed.max_by(|a, b| network.at(a[0], a[1], a[2]).total_cmp(&network.at(b[0], b[1], b[2])));
        best.unwrap_or([actor, partner(design, actor), 0])
    };
    (0..design.actors).map(strongest).collect()
}
