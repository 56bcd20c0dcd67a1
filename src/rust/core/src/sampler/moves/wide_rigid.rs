//! Turns and reflections of the actors who are seen at one time, where paths have homes. They change no observed
//! tie's eta, so the prior alone decides them.

use super::rigid::draw_turn;
use crate::data::network::Network;
use crate::dynamics::reverting::Reverting;
use crate::model::design::Design;
use crate::model::state::State;
use crate::monitor::Result;
use crate::numeric::krylov::symmetric_eigen;
use crate::sampler::sweeper::{Effort, Move, Sweeper};
use crate::space::paths::Paths;
use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct WideRigid {
    seen: Vec<Vec<usize>>,
}

impl Move for WideRigid {
    const NAME: &str = "wide_rigid";

    fn new(Sweeper { posterior, design, .. }: &mut Sweeper, _effort: Effort) -> Result<Option<Self>> {
        Ok((design.speeds().is_some() && !design.form.geometry.is_bilinear())
            .then(|| Self { seen: seen_actors(&posterior.model.network) }))
    }

    fn step(&mut self, Sweeper { design, state, random, tally, .. }: &mut Sweeper) -> Result<()> {
        let (d, share, mut settled) =
            (design.dimensions, 1.0 / design.times() as f64, state.settled_paths().into_owned());
        let mut homes = settled.homes();
        for (t, seen) in self.seen.iter().enumerate().filter(|(_, seen)| seen.len() > 1) {
            let places = DMatrix::from_fn(d, seen.len(), |axis, k| state.positions[[seen[k], t, axis]]);
            let (mut precisions, mut pulls) = (DVector::zeros(seen.len()), places.clone());
            for (k, &actor) in seen.iter().enumerate() {
                for axis in 0..d {
                    let others = homes[[actor, 0, axis]] - share * settled[[actor, t, axis]];
                    (precisions[k], pulls[(axis, k)]) = conditional(design, state, &settled, [actor, t, axis], others);
                    pulls[(axis, k)] += precisions[k] * (places[(axis, k)] - settled[[actor, t, axis]]);
                }
            }
            let centre = &places * &precisions / precisions.sum();
            let mut offsets = places.clone();
            offsets.column_iter_mut().for_each(|mut place| place -= &centre);
            let mut product = (pulls - &centre * precisions.transpose()) * offsets.transpose();
            let mut turn = DMatrix::identity(d, d);
            // The mirror that the prior minds least is the same after the reflection.
            let parts = symmetric_eigen(product.tr_mul(&product));
            let normal = parts.eigenvectors.column(parts.eigenvalues.imin());
            if tally.accepts(-2.0 * normal.dot(&(&product * normal)), random) {
                turn.ger(-2.0, &normal, &normal, 1.0);
                product *= &turn;
            }
            let mut further = DMatrix::identity(d, d);
            draw_turn(&product, &mut further, tally, random);
            let moved = further * turn * offsets;
            for (k, &actor) in seen.iter().enumerate() {
                for axis in 0..d {
                    let change = centre[axis] + moved[(axis, k)] - places[(axis, k)];
                    state.positions[[actor, t, axis]] += change;
                    settled[[actor, t, axis]] += change;
                    homes[[actor, 0, axis]] += share * change;
                }
            }
        }
        Ok(())
    }
}

/// By time, the actors with an observed tie.
pub(super) fn seen_actors(ties: &Network) -> Vec<Vec<usize>> {
    (0..ties.times()).map(|t| (0..ties.actors()).filter(|actor| ties.is_seen(*actor, t)).collect()).collect()
}

/// The prior's precision of one coordinate of the `settled` paths given all others, and that times its mean. `others` is what the other
/// times add to the home.
pub(super) fn conditional(
    design: &Design,
    state: &State,
    settled: &Paths,
    [actor, t, axis]: [usize; 3],
    others: f64,
) -> (f64, f64) {
    let (law, g, share) = (state.path_law(design, actor), state.clusters.labels[actor], 1.0 / design.times() as f64);
    let ([pull, step], home) =
        (Reverting::weights(law.persistence).map(|x| x / law.variance), share / state.clusters.variances[g]);
    let (mut precision, mut linear) =
        (pull * (1.0 - share) + home * share, pull * others + home * (state.clusters.mean(g)[axis] - others));
    for other in [t.wrapping_sub(1), t + 1].into_iter().filter(|other| *other < design.times()) {
        let step = step / design.time.gaps[t.min(other)];
        (precision, linear) = (precision + step, linear + step * settled[[actor, other, axis]]);
    }
    (precision, linear)
}
