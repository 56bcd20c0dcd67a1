//! The ties among which a forecast's strongest are sought, where there are too many to forecast all.

use crate::model::assembly::Model;
use crate::monitor::{Monitor, Result};
use rayon::prelude::*;

/// For each tie that is wanted: the ties among the most active actors that are screened, and the ties that pass.
const ACTIVE_PER_WANTED: usize = 50;
const PASSED_PER_WANTED: usize = 2;

/// Every (sender, receiver) that has had a tie, since a memory may favour it, and the others with the highest
/// `strength`. Those are sought in the case-control sample, which favours actors who share a partner, and among the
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
    let sampled = model.case_control().ends().flat_map(|[i, j]| [[i, j], [j, i]].into_iter().take(design.ways()));
    let is_mirrored = !design.directed && !design.dyads.has_two_modes();
    let once = |[i, j]: [usize; 2]| if is_mirrored { [i.max(j), i.min(j)] } else { [i, j] };
    let mut tied: Vec<_> = model.given_ties().tied(design.directed).map(|(i, j)| [i, j]).collect();
    let mut others: Vec<_> = active.chain(sampled).filter(|[i, j]| i != j).map(once).collect();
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
