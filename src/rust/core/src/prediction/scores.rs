//! Scores of forecasts.

/// The area under the ROC curve: the chance that a tie has a higher forecast than a pair without one.
/// Equal forecasts count a half.
pub fn auc(ties: &[f64], forecasts: &[f64]) -> f64 {
    let mut ranked: Vec<(f64, f64)> = forecasts.iter().copied().zip(ties.iter().copied()).collect();
    ranked.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let (mut absent, mut present, mut wins) = (0.0, 0.0, 0.0);
    for equal in ranked.chunk_by(|a, b| a.0 == b.0) {
        let ones: f64 = equal.iter().map(|(_, y)| y).sum();
        let zeros = equal.len() as f64 - ones;
        wins += ones * (absent + 0.5 * zeros);
        (absent, present) = (absent + zeros, present + ones);
    }
    wins / (absent * present)
}
