//! Reads the list that R's `bridge_model()` makes.

use crate::input::{Input, malformed};
use dlspc_core::family::Kind;
use dlspc_core::model::network::Network;
use dlspc_core::model::{Effect, Model, Terms};
use dlspc_core::monitor::Result;
use extendr_api::Robj;

/// Each effect, with R's names for its values and for their variance.
pub const EFFECTS: [(Effect, &str, &str); 3] = [
    (Effect::Sender, "sender", "sender.var"),
    (Effect::Receiver, "receiver", "receiver.var"),
    (Effect::Sociality, "sociality", "sociality.var"),
];

/// A model's data, copied out of R. The rest of the work can be done on another thread.
pub struct Source {
    network: Network,
    gaps: Vec<f64>,
    directed: bool,
    terms: Terms,
    /// The core's actor i is R's `order[i]`th.
    pub order: Vec<usize>,
}

pub fn network(order: &[usize], array: &Robj) -> Option<Network> {
    let values = array.as_real_slice().filter(|values| !values.is_empty() && values.len() % order.len().pow(2) == 0)?;
    Some(Network::from_columns(order, values))
}

impl Source {
    pub fn read(input: &Input) -> Result<Self> {
        let input = input.list("model")?;
        let order = input.indices("order", input.numbers("order")?.len())?;
        let terms = Terms {
            dimensions: input.count("d")?,
            family: input.read("family", |name| Kind::named(name.as_str()?))?,
            trials: input.number("trials")?,
            covariates: input.items("covariates", |array| network(&order, &array))?,
            effects: EFFECTS.iter().filter(|(_, name, _)| input.flag(name)).map(|(effect, ..)| *effect).collect(),
            periods: input.flag("periods"),
            memory: input.flag("memory"),
        };
        let (network, gaps) = (input.read("y", |array| network(&order, array))?, input.numbers("gaps")?);
        if gaps.len() + 1 != network.times() {
            return Err(malformed("gaps"));
        }
        Ok(Self { network, gaps, directed: input.flag("directed"), terms, order })
    }

    pub fn build(self) -> (Model, Vec<usize>) {
        (Model::new(self.network, &self.gaps, self.directed, self.terms), self.order)
    }
}
