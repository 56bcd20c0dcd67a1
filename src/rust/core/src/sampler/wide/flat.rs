//! Where each *flat* coordinate of the wide Hamiltonian move lies. They are all but the shapes of the series.

use crate::model::design::Design;
use std::ops::Range;

/// The unconstrained coordinates come first. There a moving effect has its location in the place of its value.
#[derive(Clone)]
pub struct Flat {
    /// Each actor's log δ² less its cluster's.
    pub speeds: Range<usize>,
    /// The log variance of each moving effect.
    pub variances: Range<usize>,
    /// The clusters' log τ², log δ² and μ.
    pub places: Range<usize>,
    pub steps: Range<usize>,
    pub means: Range<usize>,
    /// The actors' locations along each of the space's axes, and then in each moving effect.
    pub locations: Vec<Range<usize>>,
    pub size: usize,
}

impl Flat {
    pub fn new(design: &Design, clusters: usize) -> Self {
        let (n, d, mut size) = (design.actors, design.dimensions, design.layout.coordinates);
        let mut take = |count: usize| {
            size += count;
            size - count..size
        };
        let effects = design.moving_effects().map(|(effect, _)| effect.coordinates.clone());
        Self {
            speeds: take(design.speeds().map_or(0, |_| n)),
            variances: take(design.drifts().count()),
            places: take(clusters),
            steps: take(if design.times() > 1 { clusters } else { 0 }),
            means: take(clusters * d),
            locations: (0..d).map(|_| take(n)).chain(effects).collect(),
            size,
        }
    }
}
