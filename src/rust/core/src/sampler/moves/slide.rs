//! Shifts of a bilinear space along each axis. A shift adds to a tie what one actor's coordinate would as an effect,
//! so where the effects can move as the positions do, they take it back and no eta changes.

use crate::model::design::Design;
use crate::model::state::State;
use crate::monitor::Result;
use crate::numeric::mean;
use crate::numeric::random::Variates;
use crate::parameters::block::Block;
use crate::sampler::sweeper::{Effort, Move, Sweeper};
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Serialize, Deserialize)]
pub struct Slide;

struct Shift<'a> {
    axis: usize,
    movers: Range<usize>,
    /// The actors whose `effect` takes it back, with the axis of that effect's drift.
    partners: Range<usize>,
    effect: &'a Block,
    drift: Option<usize>,
}

fn shifts(design: &Design) -> Vec<Shift<'_>> {
    let (n, d, first) = (design.actors, design.dimensions, design.dyads.first_receiver());
    let sides = if design.directed {
        vec![(0..d / 2, 0..n, 0..n, [0.0, 1.0]), (d / 2..d, 0..n, 0..n, [1.0, 0.0])]
    } else if first > 0 {
        vec![(0..d, 0..first, first..n, [0.0, 1.0]), (0..d, first..n, 0..first, [1.0, 0.0])]
    } else {
        vec![(0..d, 0..n, 0..n, [1.0, 1.0])]
    };
    let mut all = Vec::new();
    for (axes, movers, partners, acts) in sides {
        let drift = design.drifts().position(|(_, own)| own == acts);
        let effect = design.effects().find(|(_, own)| *own == acts).filter(|_| drift.is_some() || design.times() == 1);
        if let Some((effect, _)) = effect {
            all.extend(axes.map(|axis| Shift {
                axis,
                movers: movers.clone(),
                partners: partners.clone(),
                effect,
                drift,
            }));
        }
    }
    all
}

impl Shift<'_> {
    /// By this `size`, in radii. Returns what it adds to every eta besides.
    fn apply(&self, design: &Design, size: f64, state: &mut State) -> f64 {
        let (other, sign) = design.form.geometry.image(self.axis, design.dimensions);
        for actor in self.partners.clone() {
            let (series, weight) = (state.positions.series(actor, other), sign * size / state.radii[actor]);
            let home = mean(series.iter().copied());
            state.numbers_mut(self.effect)[actor] -= weight * home;
            for (t, x) in series.iter().enumerate() {
                self.drift.inspect(|axis| state.drifts[[actor, t, *axis]] -= weight * (x - home));
            }
        }
        for actor in self.movers.clone() {
            (0..design.times()).for_each(|t| state.positions[[actor, t, self.axis]] += size * state.radii[actor]);
        }
        // Two modes share their clusters, whose means therefore stay.
        let step = if design.dyads.has_two_modes() { 0.0 } else { size * state.scale() / design.actors as f64 };
        state.clusters.means[self.axis..].iter_mut().step_by(design.dimensions).for_each(|mean| *mean += step);
        if other == self.axis && self.movers == self.partners { sign * size * size } else { 0.0 }
    }
}

impl Move for Slide {
    const NAME: &str = "slide";

    fn new(Sweeper { design, .. }: &mut Sweeper, _effort: Effort) -> Result<Option<Self>> {
        Ok((design.form.geometry.is_bilinear() && !shifts(design).is_empty()).then_some(Self))
    }

    /// But for the intercept's, the log prior is a parabola in a shift's size, and three points give it.
    fn step(&mut self, Sweeper { posterior, design, state, random, tally, .. }: &mut Sweeper) -> Result<()> {
        let (prior, probe) = (posterior.prior, 0.1 * design.usual_steepness());
        let (intercept, law) = prior.of(design).find(|(block, _)| block.is_intercept()).expect("a product has one");
        for shift in shifts(design) {
            let [below, present, above] = [-probe, 0.0, probe].map(|size| {
                let mut shifted = state.clone();
                shift.apply(design, size, &mut shifted);
                prior.log_density(design, &shifted)
            });
            let variance = probe * probe / (2.0 * present - above - below);
            let size = variance * (above - below) / (2.0 * probe) + variance.sqrt() * random.normal();
            let (mut shifted, level) = (state.clone(), state.numbers(intercept)[0]);
            let new = level - shift.apply(design, size, &mut shifted);
            if size.is_finite() && tally.accepts(law.log_density(new).0 - law.log_density(level).0, random) {
                shifted.numbers_mut(intercept)[0] = new;
                **state = shifted;
            }
        }
        Ok(())
    }
}
