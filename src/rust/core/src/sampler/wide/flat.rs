//! Where each *flat* coordinate of the wide Hamiltonian move lies. They are all but the shapes of the series.

use crate::clusters::mixture::Clusters;
use crate::model::design::Design;
use crate::numeric::line::{LANES, Line};
use crate::numeric::{logistic, square};
use crate::space::paths::Paths;
use std::ops::Range;

/// The unconstrained coordinates come first. There a moving effect has its location in the place of its value.
#[derive(Clone)]
pub struct Flat {
    /// Each actor's `Pace`.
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
    pub fn new(design: &Design, clusters: &Clusters) -> Self {
        let (n, d, mut size) = (design.actors, design.dimensions, design.layout.coordinates);
        let mut take = |count: usize| {
            size += count;
            size - count..size
        };
        let effects = design.moving_effects().map(|(effect, _)| effect.coordinates.clone());
        Self {
            speeds: take(design.speeds().map_or(0, |_| n)),
            variances: take(design.drifts().count()),
            places: take(clusters.count()),
            steps: take(if design.times() > 1 { clusters.step_variances.len() } else { 0 }),
            means: take(clusters.means.len()),
            locations: (0..d).map(|_| take(n)).chain(effects).collect(),
            size,
        }
    }
}

/// Between the chart's locations and the flat ones, which are roughly in their series' own units.
#[derive(Clone)]
pub struct Scaling {
    /// A flat location is the chart's times this.
    pub spreads: Paths,
    pub runs: Vec<Range<usize>>,
}

impl Scaling {
    fn combine(&self, flat: &[f64], with: impl Fn(Line, Line) -> Line) -> Paths {
        let mut combined = self.spreads.clone();
        for (b, block) in combined.blocks_mut().enumerate() {
            for (line, run) in block.iter_mut().zip(&self.runs) {
                *line = with(Line::padded(&flat[run.start + b * LANES..run.end]), *line);
            }
        }
        combined
    }

    /// The chart's locations.
    pub fn read(&self, flat: &[f64]) -> Paths {
        self.combine(flat, |own, spread| own / spread.max(Line::splat(f64::MIN_POSITIVE)))
    }

    /// The derivatives in them, given those in the flat ones.
    pub fn pull_back(&self, forces: &[f64]) -> Paths {
        self.combine(forces, |own, spread| own * spread)
    }

    fn scatter(&self, source: &Paths, flat: &mut [f64], put: impl Fn(&mut f64, f64, f64)) {
        for (b, (block, spreads)) in source.blocks().zip(self.spreads.blocks()).enumerate() {
            for ((line, spreads), run) in block.iter().zip(spreads).zip(&self.runs) {
                let lanes = flat[run.start + b * LANES..run.end].iter_mut().zip(line.0).zip(spreads.0);
                lanes.for_each(|((x, own), spread)| put(x, own, spread));
            }
        }
    }

    /// Moves the flat locations by a `change` in the chart's.
    pub fn add(&self, change: &Paths, flat: &mut [f64]) {
        self.scatter(change, flat, |x, own, spread| *x += own * spread);
    }

    /// Writes the derivatives in the flat locations, given those in the chart's.
    pub fn push_forward(&self, forces: &Paths, flat: &mut [f64]) {
        self.scatter(forces, flat, |x, own, spread| *x = own / spread);
    }
}

/// The coordinate of an actor's δ over its cluster's: the ratio itself, bent into its logarithm near zero. Ties that
/// hardly show an actor's moves have about the same information on δ at any speed, but none on a low log δ.
pub struct Pace {
    /// The ratio of the δ².
    pub ratio: f64,
    /// The derivative of the ratio's logarithm in the coordinate, and that of this slope's logarithm.
    pub slope: f64,
    pub bend: f64,
}

/// The ratio of the δ about which it bends.
const KNEE: f64 = 0.15;

impl Pace {
    pub fn coordinate(ratio: f64) -> f64 {
        ratio.sqrt() + KNEE * (-(-ratio.sqrt() / KNEE).exp_m1()).ln()
    }

    pub fn at(coordinate: f64) -> Self {
        let (root, rise) =
            (coordinate.max(0.0) + KNEE * (-coordinate.abs() / KNEE).exp().ln_1p(), logistic(coordinate / KNEE));
        Self { ratio: square(root), slope: 2.0 * rise / root, bend: (1.0 - rise) / KNEE - rise / root }
    }
}
