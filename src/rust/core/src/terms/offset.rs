//! A known value of each tie that is added to eta as it is.

use super::term::{Data, Term};
use crate::data::covariate::Covariate;
use crate::data::network::Network;

pub const TERMS: &[Term] = &[Term { has_values: true, prepare, ..Term::named("offset") }];

fn prepare(data: &mut Data, label: &str, values: Option<Network>) {
    data.covariates.extend(values.map(|values| Covariate { is_offset: true, ..Covariate::new(label, values) }));
}
