//! A pair's ties persist: through serially correlated errors if they are Gaussian, and otherwise
//! through the previous tie as a covariate.

use super::covariate::coefficient;
use super::term::{Data, Term};
use crate::data::covariate::Covariate;
use crate::data::network::Network;
use crate::dependence::kalman::Memory;
use crate::dependence::lag::Lag;
use crate::family::Kind;
use crate::family::law::Support;

pub const TERMS: &[Term] = &[Term {
    prepare,
    blocks: |data, units, label| if data.serial { Memory::blocks() } else { coefficient(data, units, label) },
    ..Term::named("memory")
}];

fn prepare(data: &mut Data, label: &str, _values: Option<Network>) {
    data.serial = data.family == Kind::Gaussian;
    if !data.serial {
        let logarithmic = data.family.support() == Support::Count || data.trials.is_some();
        let lag = *data.lag.insert(Lag { covariate: data.covariates.len(), logarithmic });
        data.covariates.push(Covariate::new(label, lag.split_off(&mut data.ties)));
    }
}
