//! The chance that two actors share a cluster, which depends on no numbering of the clusters.

use crate::data::network::Network;
use crate::monitor::{Monitor, Result};

/// `labels` has a run for each actor, over the same draws and times. The result has one time.
pub fn chances(labels: &[Vec<u16>], monitor: &Monitor) -> Result<Network> {
    let row = |first: usize| {
        move |second: usize, [chance]: [&mut [f64]; 1]| {
            let shared: u32 = labels[first].iter().zip(&labels[second]).map(|(a, b)| u32::from(a == b)).sum();
            chance[0] = f64::from(shared) / labels[first].len() as f64;
        }
    };
    let [chances] = Network::build(labels.len().into(), 1, false, monitor, row)?;
    Ok(chances)
}
