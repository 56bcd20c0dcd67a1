//! Which chains have settled on other clusters or dynamics than which.

use super::convergence::{Diagnosis, Quantity};
use crate::model::design::Design;
use crate::numeric::mean;
use crate::parameters::block::Role;
use crate::sampler::record::Draw;

/// Chains that only mix slowly seldom disagree so much.
const PARTED_RHAT: f64 = 1.2;

/// For each chain, the one that is farthest from it where they disagree most; none if they nearly agree.
pub fn rivals(design: &Design, diagnosis: &Diagnosis, chains: &[&[Draw]]) -> Option<Vec<usize>> {
    let is_law = |quantity| match quantity {
        Quantity::Parameter { block, .. } => {
            matches!(design.blocks()[block].role, Role::PlaceVariances | Role::StepVariances | Role::Dynamics)
        }
        _ => matches!(quantity, Quantity::Together(_)),
    };
    let parted = diagnosis.rows.iter().filter(|row| is_law(row.quantity) && row.mixing.rhat > PARTED_RHAT);
    let worst = parted.max_by(|a, b| a.mixing.rhat.total_cmp(&b.mixing.rhat))?.quantity;
    let means: Vec<f64> = chains.iter().map(|draws| mean(draws.iter().map(|draw| worst.of(design, draw)))).collect();
    let farthest = |own: usize| {
        let gap = |other: &usize| (means[*other] - means[own]).abs();
        (0..means.len()).filter(|other| *other != own).max_by(|a, b| gap(a).total_cmp(&gap(b)))
    };
    (0..means.len()).map(farthest).collect()
}
