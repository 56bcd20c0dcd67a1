//! Exact draws, mode by mode, of what all actors' series share and no eta sees: a common shift of the
//! paths, and a common part of a drift that the periods' levels take over.

use crate::dynamics::reverting::Reverting;
use crate::model::design::Design;
use crate::monitor::Result;
use crate::numeric::line::{add_scaled, dot};
use crate::numeric::random::{Random, Variates};
use crate::parameters::distribution::Distribution;
use crate::sampler::sweeper::{Effort, Move, Sweeper};
use crate::space::paths::Paths;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Recentre;

/// Takes a series from every actor along one axis, and returns it. `other(k)` is the precision and the
/// linear term, in the size of its mode k, of whatever else it changes.
fn take_common(
    design: &Design,
    paths: &mut Paths,
    axis: usize,
    laws: &[Reverting],
    other: impl Fn(usize) -> (f64, f64),
    random: &mut Random,
) -> Vec<f64> {
    let (time, unit) = (&design.time, Reverting { variance: 1.0, ..laws[0] });
    let total: f64 = laws.iter().map(|law| 1.0 / law.variance).sum();
    let weighted = |t: usize| laws.iter().enumerate().map(|(actor, law)| paths[[actor, t, axis]] / law.variance).sum();
    let (weighted, mut common): (Vec<f64>, _) = ((0..time.count()).map(weighted).collect(), vec![0.0; time.count()]);
    for k in 1..time.count() {
        let (own, (precision, linear)) = (1.0 / unit.mode_variance(time, k), other(k));
        let (precision, linear) = (precision + own * total, linear + own * dot(time.mode(k), &weighted));
        add_scaled(&mut common, linear / precision + random.normal() / precision.sqrt(), time.mode(k));
    }
    for (t, shift) in common.iter().enumerate() {
        (0..paths.actors).for_each(|actor| paths[[actor, t, axis]] -= shift);
    }
    common
}

impl Move for Recentre {
    const NAME: &str = "recentre";

    fn new(Sweeper { design, .. }: &mut Sweeper, _effort: Effort) -> Result<Option<Self>> {
        Ok((design.speeds().is_some() || design.drifts().next().is_some()).then_some(Self))
    }

    fn step(&mut self, Sweeper { design, state, random, .. }: &mut Sweeper) -> Result<()> {
        let laws: Vec<_> = (0..design.actors).map(|actor| state.path_law(design, actor)).collect();
        for axis in (0..design.dimensions).filter(|_| design.homes) {
            take_common(design, &mut state.positions, axis, &laws, |_| (0.0, 0.0), random);
        }
        let Some(levels) = design.blocks().iter().find(|block| block.prior == Distribution::Walk) else {
            return Ok(());
        };
        for (axis, (block, [sent, received])) in design.drifts().enumerate() {
            let (laws, reach, own) =
                (vec![state.drift_law(block); design.actors], sent + received, state.numbers(levels).to_vec());
            let variance = state.variance_of(levels);
            let other = |k: usize| {
                let precision = design.time.stiffness[k] / variance;
                (reach * reach * precision, -reach * precision * dot(design.time.mode(k), &own))
            };
            let common = take_common(design, &mut state.drifts, axis, &laws, other, random);
            add_scaled(state.numbers_mut(levels), reach, &common);
        }
        Ok(())
    }
}
