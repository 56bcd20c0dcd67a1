//! Which chains have settled on other clusters or dynamics than which.

use super::convergence::{Diagnosis, Quantity};
use crate::model::design::Design;
use crate::numeric::mean;
use crate::parameters::block::Role;
use crate::sampler::record::Draw;

/// Chains that only mix slowly seldom disagree so much.
const PARTED_RHAT: f64 = 1.2;

/// For each chain, one from each mode that is not its own; none if they nearly agree.
pub fn rivals(design: &Design, diagnosis: &Diagnosis, chains: &[&[Draw]]) -> Option<Vec<Vec<usize>>> {
    let is_law = |quantity| match quantity {
        Quantity::Parameter { block, .. } => {
            matches!(design.blocks()[block].role, Role::PlaceVariances | Role::StepVariances | Role::Dynamics)
        }
        _ => matches!(quantity, Quantity::Together(_)),
    };
    let parted = diagnosis.rows.iter().filter(|row| is_law(row.quantity) && row.mixing.rhat > PARTED_RHAT);
    let means = |quantity: Quantity| -> Vec<f64> {
        chains.iter().map(|draws| mean(draws.iter().map(|draw| quantity.of(design, draw)))).collect()
    };
    let means: Vec<_> = parted.map(|row| means(row.quantity)).collect();
    // Two chains differ if some quantity has them over half as far apart as any two.
    let differ = |a: usize, b: usize| {
        means.iter().any(|all| all.iter().all(|x| all.iter().all(|y| 2.0 * (all[a] - all[b]).abs() > x - y)))
    };
    let others = |own: usize| {
        let mut modes = vec![own];
        for other in 0..chains.len() {
            if modes.iter().all(|known| differ(*known, other)) {
                modes.push(other);
            }
        }
        modes.split_off(1)
    };
    Some((0..chains.len()).map(others).collect::<Vec<_>>()).filter(|all| !all[0].is_empty())
}
