//! One pair's share of the likelihood's curvature: Fisher information, and the bending of the distance.

use crate::likelihood::pairs::Pair;
use crate::model::design::Design;
use crate::numeric::line::{add_scaled, dot};
use crate::space::distance::Reach;
use nalgebra::DMatrix;

/// The share kept of a pair's negative bending. Keeping all would leave some directions too soft.
const NEGATIVE_BENDING: f64 = 0.85;

pub struct PairBlock {
    /// In the two actors' coarse coordinates, the first's and then the second's.
    pub coarse: DMatrix<f64>,
    /// In either actor's position: a d × d block for each time, side by side.
    pub by_time: DMatrix<f64>,
    /// The derivative of eta in either actor's path, scaled by the root of its information. With
    /// memory its outer product stands for the Fisher information, and `by_time` holds bending alone.
    pub reach: Vec<f64>,
    /// For each of the two: the Fisher information between its steepness and its path.
    pub cross_curvature: [Vec<f64>; 2],
    /// Every derivative of eta is a multiple of one *feature*: an axis of the direction, the distance,
    /// or one. These are the features by time, the same times the information, their cross-products,
    /// and each coordinate's feature and multiple.
    features: DMatrix<f64>,
    weighted: DMatrix<f64>,
    moments: DMatrix<f64>,
    multiples: Vec<(usize, f64)>,
}

fn column(matrix: &DMatrix<f64>, index: usize) -> &[f64] {
    &matrix.as_slice()[index * matrix.nrows()..][..matrix.nrows()]
}

impl PairBlock {
    pub fn new(design: &Design) -> Self {
        let (d, times) = (design.dimensions, design.times());
        let (local, features) = (2 * design.runs(), d + 1 + usize::from(design.effects().next().is_some()));
        Self {
            coarse: DMatrix::zeros(local, local),
            by_time: DMatrix::zeros(d, d * times),
            reach: vec![0.0; times * d],
            cross_curvature: [vec![0.0; times * d], vec![0.0; times * d]],
            features: DMatrix::from_element(times, features, 1.0),
            weighted: DMatrix::zeros(times, features),
            moments: DMatrix::zeros(features, features),
            multiples: Vec::new(),
        }
    }

    /// `coupling` is memory's, if there is any.
    pub fn fill(&mut self, design: &Design, reaches: &[Reach], pair: &Pair, coupling: Option<&DMatrix<f64>>) {
        let d = design.dimensions;
        for (t, direction) in pair.directions.chunks_exact(d).enumerate() {
            direction.iter().chain([&pair.distances[t]]).enumerate().for_each(|(k, x)| self.features[(t, k)] = *x);
        }
        self.coarse.fill(0.0);
        self.cross_curvature.iter_mut().for_each(|cross| cross.fill(0.0));
        for way in 0..pair.ties.len() {
            self.add_tie(design, reaches, pair, way, coupling);
        }
        self.add_bending(pair, coupling.is_some());
    }

    fn add_tie(
        &mut self,
        design: &Design,
        reaches: &[Reach],
        pair: &Pair,
        way: usize,
        coupling: Option<&DMatrix<f64>>,
    ) {
        let (tie, d, runs, times) = (&pair.ties[way], design.dimensions, self.coarse.nrows() / 2, design.times());
        for (p, weighted) in self.weighted.as_mut_slice().chunks_exact_mut(times).enumerate() {
            let feature = column(&self.features, p);
            for (t, (weighted, information)) in weighted.iter_mut().zip(&tie.information).enumerate() {
                *weighted = information * coupling.map_or(feature[t], |coupling| dot(column(coupling, t), feature));
            }
            for q in 0..=p {
                self.moments[(p, q)] = dot(weighted, column(&self.features, q));
                self.moments[(q, p)] = self.moments[(p, q)];
            }
        }
        self.multiples.clear();
        for (side, sign) in [(0, -1.0), (1, 1.0)] {
            let (reach, sends) = (&reaches[pair.actors[side]], side == way);
            self.multiples.extend((0..d).map(|axis| (axis, sign * tie.slope)));
            self.multiples.push((d, -if sends { reach.slope_out } else { reach.slope_in }));
            self.multiples.extend(design.effects().map(|(_, acts)| (d + 1, acts[usize::from(!sends)])));
        }
        for (entries, (second, by)) in self.coarse.as_mut_slice().chunks_exact_mut(2 * runs).zip(&self.multiples) {
            let moments = column(&self.moments, *second);
            entries
                .iter_mut()
                .zip(&self.multiples)
                .for_each(|(entry, (first, times))| *entry += times * by * moments[*first]);
        }
        for (side, cross) in self.cross_curvature.iter_mut().enumerate() {
            let size = self.multiples[side * runs].1 * self.multiples[side * runs + d].1;
            let frames = cross.chunks_exact_mut(d).zip(pair.directions.chunks_exact(d));
            for ((cross, direction), weighted) in frames.zip(column(&self.weighted, d)) {
                add_scaled(cross, size * weighted, direction);
            }
        }
        // Eta's second derivatives in a steepness are its first derivatives again.
        for feature in 0..=d {
            let pull = dot(&tie.score, column(&self.features, feature));
            for own in [d, runs + d] {
                let size = -self.multiples[own].1 * pull;
                if feature == d {
                    self.coarse[(own, own)] += size;
                    continue;
                }
                for (axis, signed) in [(feature, size), (runs + feature, -size)] {
                    self.coarse[(own, axis)] += signed;
                    self.coarse[(axis, own)] += signed;
                }
            }
        }
    }

    fn add_bending(&mut self, pair: &Pair, serial: bool) {
        let (d, runs) = (self.by_time.nrows(), self.coarse.nrows() / 2);
        let bend = |t: usize| pair.ties.iter().map(|tie| tie.score[t] * tie.slope).sum::<f64>() / pair.distances[t];
        let kept = if (0..pair.distances.len()).map(bend).sum::<f64>() < 0.0 { NEGATIVE_BENDING } else { 1.0 };
        let mut total = self.moments.view_mut((0, 0), (d, d));
        total.fill(0.0);
        let blocks = self.by_time.as_mut_slice().chunks_exact_mut(d * d);
        for (t, (block, direction)) in blocks.zip(pair.directions.chunks_exact(d)).enumerate() {
            let (bend, fisher) =
                (kept * bend(t), pair.ties.iter().map(|tie| tie.information[t] * tie.slope * tie.slope).sum::<f64>());
            for (a, row) in block.chunks_exact_mut(d).enumerate() {
                for (b, entry) in row.iter_mut().enumerate() {
                    let along = direction[a] * direction[b];
                    let bending = bend * (f64::from(a == b) - along);
                    total[(a, b)] += bending;
                    *entry = bending + if serial { 0.0 } else { fisher * along };
                }
                if serial {
                    self.reach[t * d + a] = fisher.sqrt() * direction[a];
                }
            }
        }
        for (a, b) in (0..d).flat_map(|a| (0..d).map(move |b| (a, b))) {
            for (p, q, sign) in [(a, b, 1.0), (runs + a, runs + b, 1.0), (a, runs + b, -1.0), (runs + a, b, -1.0)] {
                self.coarse[(p, q)] += sign * total[(a, b)];
            }
        }
    }
}
