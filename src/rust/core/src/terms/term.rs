//! What a term must provide.

use crate::data::covariate::Covariate;
use crate::data::network::Network;
use crate::data::ties::Units;
use crate::dependence::lag::Lag;
use crate::family::Kind;
use crate::parameters::block::Block;
use crate::space::form::Form;

/// The data of a model that is being put together.
pub struct Data {
    /// The ties that the likelihood explains.
    pub ties: Network,
    pub directed: bool,
    pub family: Kind,
    /// Of binomial ties.
    pub trials: Option<Network>,
    pub covariates: Vec<Covariate>,
    pub lag: Option<Lag>,
    /// Whether each pair has a latent memory.
    pub serial: bool,
    pub mutual: bool,
    pub form: Form,
}

pub struct Term {
    pub name: &'static str,
    /// Whether it comes with a value for each tie.
    pub has_values: bool,
    /// Whether it treats a tie's sender and its receiver differently.
    pub needs_direction: bool,
    /// Changes the data, given the term's label and values.
    pub prepare: fn(&mut Data, &str, Option<Network>),
    /// Its parameters, once every term is prepared and the covariates are centred.
    pub blocks: fn(&Data, &Units, &str) -> Vec<Block>,
}

impl Term {
    /// One that does nothing yet.
    pub const fn named(name: &'static str) -> Self {
        Self { name, has_values: false, needs_direction: false, prepare: |_, _, _| (), blocks: |_, _, _| Vec::new() }
    }
}
