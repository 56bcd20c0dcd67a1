//! The ties among which a forecast's strongest are sought, where there are too many to forecast all.

use crate::model::assembly::Model;
use crate::monitor::{Monitor, Result};
use crate::numeric::random::{Purpose, Variates, stream};
use rayon::prelude::*;

/// For each tie that is wanted: the ties among the most active actors that are screened, and the ties that pass.
const ACTIVE_PER_WANTED: usize = 50;
const PASSED_PER_WANTED: usize = 2;
/// The walks for each partner that an actor has had.
const WALKS: usize = 8;

/// Every (sender, receiver) that has had a tie, since a memory may favour it, and the others with the highest
/// `strength`. Those are sought at the ends of short random walks over past ties, and among the
/// actors whose `activity` as senders and as receivers is highest.
pub fn candidates(
    model: &Model,
    wanted: usize,
    activity: impl Fn(usize, usize) -> f64,
    strength: impl Fn([usize; 2]) -> f64 + Sync,
    monitor: &Monitor,
) -> Result<Vec<[usize; 2]>> {
    let (design, most) = (&model.design, (ACTIVE_PER_WANTED * wanted).isqrt());
    let [senders, receivers] = [0, 1].map(|role| {
        let mut actors: Vec<_> = design.dyads.sides()[role].clone().map(|own| (activity(own, role), own)).collect();
        actors.sort_by(|a, b| b.0.total_cmp(&a.0));
        actors.into_iter().take(most).map(|(_, actor)| actor).collect::<Vec<_>>()
    });
    let active = senders.iter().flat_map(|i| receivers.iter().map(move |j| [*i, *j]));
    let (partners, mut random) = (&model.given_ties().partners(), stream(0, Purpose::Controls, 1));
    let origins = design.dyads.sides()[0].clone().flat_map(|i| std::iter::repeat_n(i, WALKS * partners[i].len()));
    let walked = origins.map(|i| {
        // Three steps lead from one mode to the other.
        let steps = if design.dyads.has_two_modes() { 3 } else { 2 + random.index(2) };
        [i, (0..steps).fold(i, |at, _| partners[at][random.index(partners[at].len())] as usize)]
    });
    let is_mirrored = !design.directed && !design.dyads.has_two_modes();
    let once = |[i, j]: [usize; 2]| if is_mirrored { [i.max(j), i.min(j)] } else { [i, j] };
    let mut tied: Vec<_> = model.given_ties().tied(design.directed).map(|(i, j)| [i, j]).collect();
    let mut others: Vec<_> = active.chain(walked).filter(|[i, j]| i != j).map(once).collect();
    others.par_sort_unstable();
    others.dedup();
    others.retain(|ends| tied.binary_search(ends).is_err());
    let screened = others.into_par_iter().map(|ends| monitor.check().map(|()| (strength(ends), ends)));
    let mut screened = screened.collect::<Result<Vec<_>>>()?;
    screened.par_sort_by(|a, b| b.0.total_cmp(&a.0));
    tied.extend(screened.into_iter().take(PASSED_PER_WANTED * wanted).map(|(_, ends)| ends));
    tied.par_sort_unstable();
    Ok(tied)
}
