//! Rank-normalised split R-hat, and bulk and tail ESS (Vehtari et al. 2021), as the R package posterior defines them.

use crate::numeric::line::{dot, vectorised};
use crate::numeric::{mean, quantile, square};
use statrs::distribution::{ContinuousCDF, Normal};

/// Half chains shorter than this give no diagnostics.
const SHORTEST: usize = 3;

/// All are NaN if the draws are constant, not finite or too few.
#[derive(Clone, Copy, Debug)]
pub struct Mixing {
    pub rhat: f64,
    pub ess: f64,
    /// The lesser of those of the 5% and 95% quantiles.
    pub tail_ess: f64,
}

/// Diagnoses quantities that all have the same number of chains and draws.
pub struct Diagnoser {
    /// Draws per chain, and per half chain.
    length: usize,
    half: usize,
    /// The normal score of each whole and half rank.
    scores: Vec<f64>,
}

impl Diagnoser {
    pub fn new(chains: usize, length: usize) -> Self {
        let (half, normal) = (length / 2, Normal::standard());
        let count = 2 * chains * half;
        let scores = (2..=2 * count)
            .map(|twice| normal.inverse_cdf((0.5 * twice as f64 - 0.375) / (count as f64 + 0.25)))
            .collect();
        Self { length, half, scores }
    }

    pub fn has_enough(&self) -> bool {
        self.half >= SHORTEST
    }

    /// `values` holds one chain after another.
    pub fn diagnose(&self, values: &[f64]) -> Mixing {
        if !self.has_enough() || values.iter().any(|x| !x.is_finite()) || values.iter().all(|x| *x == values[0]) {
            return Mixing { rhat: f64::NAN, ess: f64::NAN, tail_ess: f64::NAN };
        }
        let halves = values
            .chunks_exact(self.length)
            .flat_map(|chain| chain[..self.half].iter().chain(&chain[self.length - self.half..]));
        let mut ranked: Vec<(f64, usize)> = halves.clone().copied().zip(0..).collect();
        ranked.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut bulk = self.normal_scores(&ranked);

        let mut sorted: Vec<f64> =
            if self.length.is_multiple_of(2) { ranked.iter().map(|x| x.0).collect() } else { values.to_vec() };
        sorted.sort_unstable_by(f64::total_cmp);
        let tails = [0.05, 0.95].map(|probability| {
            let bound = quantile(&sorted, probability);
            let mut below: Vec<f64> = halves.clone().map(|x| f64::from(*x <= bound)).collect();
            let (within, pooled) = self.centre(&mut below);
            if pooled > 0.0 { self.ess(&below, within, pooled) } else { f64::NAN }
        });
        let median = quantile(&sorted, 0.5);
        ranked.iter_mut().for_each(|(value, _)| *value = (*value - median).abs());
        // Two sorted runs, which the stable sort merges in one pass.
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut folded = self.normal_scores(&ranked);

        let [(within, pooled), (folded_within, folded_pooled)] =
            [&mut bulk, &mut folded].map(|scores| self.centre(scores));
        Mixing {
            rhat: (pooled / within).max(folded_pooled / folded_within).sqrt(),
            ess: self.ess(&bulk, within, pooled),
            tail_ess: tails[0].min(tails[1]),
        }
    }

    fn normal_scores(&self, ranked: &[(f64, usize)]) -> Vec<f64> {
        let (mut scores, mut first) = (vec![0.0; ranked.len()], 0);
        for tied in ranked.chunk_by(|a, b| a.0 == b.0) {
            tied.iter().for_each(|(_, index)| scores[*index] = self.scores[2 * first + tied.len() - 1]);
            first += tied.len();
        }
        scores
    }

    /// Centres each half chain, and returns the variance within them and the pooled variance.
    fn centre(&self, scores: &mut [f64]) -> (f64, f64) {
        let mut means = Vec::new();
        for chain in scores.chunks_exact_mut(self.half) {
            // A constant chain must come to exactly zero.
            let own = chain[0] + mean(chain.iter().map(|score| score - chain[0]));
            chain.iter_mut().for_each(|score| *score -= own);
            means.push(own);
        }
        let overall = mean(means.iter().copied());
        let between = means.iter().map(|own| square(own - overall)).sum::<f64>() / (means.len() - 1) as f64;
        let squares = dot(scores, scores);
        (squares / (scores.len() - means.len()) as f64, squares / scores.len() as f64 + between)
    }

    /// Geyer's initial monotone sequence. Lags are summed directly, since few are needed once chains mix.
    fn ess(&self, centred: &[f64], within: f64, pooled: f64) -> f64 {
        let count = centred.len() as f64;
        let correlation = |lag: usize| {
            let products = vectorised(
                #[inline(always)]
                || {
                    let mut total = 0.0;
                    for chain in centred.chunks_exact(self.half) {
                        total += dot(&chain[lag..], &chain[..self.half - lag]);
                    }
                    total
                },
            );
            1.0 - (within - products / count) / pooled
        };
        let (mut even, mut odd, mut lag) = (1.0, correlation(1), 0);
        let (mut total, mut least) = (0.0, f64::INFINITY);
        while lag + 5 < self.half && even + odd > 0.0 {
            least = least.min(even + odd);
            total += least;
            lag += 2;
            (even, odd) = (correlation(lag), correlation(lag + 1));
        }
        let last = if even > 0.0 || even + odd >= 0.0 { even } else { 0.0 };
        count / (2.0 * total - 1.0 + last).max(1.0 / count.log10())
    }
}
