//! A pair's ties persist: through a latent level of its own, or through the previous tie as a covariate.
//! Plain `memory` takes the first way for Gaussian ties, and the second for all others.

use super::covariate::coefficient;
use super::term::{Data, Term};
use crate::data::covariate::Covariate;
use crate::data::network::Network;
use crate::data::ties::Units;
use crate::dependence::lag::Lag;
use crate::dependence::latent;
use crate::family::Kind;
use crate::family::law::Support;
use crate::parameters::block::Block;

pub const TERMS: &[Term] = &[
    Term { prepare, blocks, ..Term::named("memory") },
    Term { prepare: |data, _, _| data.serial = true, blocks, ..Term::named("latent_memory") },
];

fn blocks(data: &Data, units: &Units, label: &str) -> Vec<Block> {
    if data.serial { latent::blocks(data.family) } else { coefficient(data, units, label) }
}

fn prepare(data: &mut Data, label: &str, _values: Option<Network>) {
    data.serial = data.family == Kind::Gaussian;
    if !data.serial {
        let logarithmic = data.family.support() == Support::Count || data.trials.is_some();
        let lag = *data.lag.insert(Lag { covariate: data.covariates.len(), logarithmic });
        data.covariates.push(Covariate::new(label, lag.split_off(&mut data.ties)));
    }
}
