//! Rigid motions of each time against the last. They change no distance, so the prior alone decides them.
//!
//! The data say nothing of where the whole configuration lies at any time, or of how it is turned.
//! The metric, which sees one actor at a time, would leave those directions to diffuse.

use crate::model::design::Design;
use crate::model::state::State;
use crate::monitor::Result;
use crate::numeric::line::{Line, gather, vectorised};
use crate::numeric::random::{Random, Variates};
use crate::sampler::hmc::gauge::planes;
use crate::sampler::ledger::Tally;
use crate::sampler::sweeper::{Effort, Move, Sweeper};
use crate::space::motion::Motion;
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};
use std::f64::consts::PI;

#[derive(Clone, Serialize, Deserialize)]
pub struct Rigid;

impl Move for Rigid {
    const NAME: &str = "rigid";

    fn new(sweeper: &mut Sweeper, _effort: Effort) -> Result<Option<Self>> {
        Ok((sweeper.design.times() > 1 && !sweeper.design.form.has_homes()).then_some(Self))
    }

    fn step(&mut self, sweeper: &mut Sweeper) -> Result<()> {
        rejoin_times(sweeper.design, sweeper.state, &mut sweeper.tally, sweeper.random);
        Ok(())
    }
}

/// Draws the shift and the rotation of each time, with all later ones, against the time before.
pub fn rejoin_times(design: &Design, state: &mut State, tally: &mut Tally, random: &mut Random) {
    let (d, size) = (design.dimensions, design.dimensions * design.times());
    if d > 2 {
        // The turns below are in the planes of the axes, which must not be the gauge's own.
        state.apply(&Motion::nearest(DMatrix::from_fn(d, d, |_, _| random.normal())));
    }
    let weights = gather(design.actors, 0.0, |actor| 1.0 / state.clusters.step_variance(actor));
    let total: f64 = weights.iter().map(|line| line.sum()).sum();
    let lines = &mut state.positions.lines;
    let (mut motion, mut scratch) = (Motion::identity(d), vec![Line::ZERO; d]);
    // Weighted centres of the time before, as moved, and of this time, as yet unmoved; and their cross-product.
    let (mut earlier, mut later) = (vec![0.0; d], vec![0.0; d]);
    let mut product = DMatrix::zeros(d, d);
    for (t, gap) in design.time.gaps.iter().enumerate() {
        vectorised(
            #[inline(always)]
            || {
                for a in 0..d {
                    earlier[a] = weighted_total(&weights, |b| lines[b * size + t * d + a]) / total;
                    later[a] = weighted_total(&weights, |b| lines[b * size + (t + 1) * d + a]) / total;
                }
                for (a, c) in (0..d).flat_map(|a| (0..d).map(move |c| (a, c))) {
                    let both =
                        weighted_total(&weights, |b| lines[b * size + t * d + a] * lines[b * size + (t + 1) * d + c]);
                    product[(a, c)] = (both - total * earlier[a] * later[c]) / gap;
                }
            },
        );
        draw_turn(&product, &mut motion.turn, tally, random);
        for (a, goal) in earlier.iter().enumerate() {
            let centre: f64 = (0..d).map(|k| motion.turn[(a, k)] * later[k]).sum();
            motion.shift[a] = goal - centre + (gap / total).sqrt() * random.normal();
        }
        vectorised(
            #[inline(always)]
            || {
                for block in lines.chunks_exact_mut(size) {
                    motion.move_frame(&mut block[(t + 1) * d..][..d], &mut scratch);
                }
            },
        );
    }
}

#[inline(always)]
fn weighted_total(weights: &[Line], value: impl Fn(usize) -> Line) -> f64 {
    let mut total = Line::ZERO;
    for (block, weight) in weights.iter().enumerate() {
        total += *weight * value(block);
    }
    total.sum()
}

/// Turns `turn` further in each plane of the axes, when its log density is its inner product with `product`.
pub(super) fn draw_turn(product: &DMatrix<f64>, turn: &mut DMatrix<f64>, tally: &mut Tally, random: &mut Random) {
    for (a, b) in planes(turn.nrows()) {
        let turned = |r: usize, c: usize| product.row(r).dot(&turn.row(c));
        let (sin, cos) = draw_angle(turned(a, a) + turned(b, b), turned(b, a) - turned(a, b), tally, random).sin_cos();
        for mut column in turn.column_iter_mut() {
            (column[a], column[b]) = (cos * column[a] - sin * column[b], sin * column[a] + cos * column[b]);
        }
    }
}

/// A Metropolis step from zero on the log density `along` cos θ + `across` sin θ, proposing from its normal limit.
fn draw_angle(along: f64, across: f64, tally: &mut Tally, random: &mut Random) -> f64 {
    let (best, concentration) = (across.atan2(along), along.hypot(across));
    let offset = random.normal() / concentration.sqrt();
    let excess = |offset: f64| concentration * (0.5 * offset * offset - 2.0 * (0.5 * offset).sin().powi(2));
    let log_ratio = if offset.abs() < PI { excess(offset) - excess(best) } else { f64::NEG_INFINITY };
    if tally.accepts(log_ratio, random) { best + offset } else { 0.0 }
}
