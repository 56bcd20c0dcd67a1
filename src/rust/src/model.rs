//! Reads the list that R's `bridge_model()` makes.

use crate::input::{Input, malformed};
use dlspc_core::data::network::Network;
use dlspc_core::family::Kind;
use dlspc_core::model::assembly::{Model, Specification, Usage};
use dlspc_core::monitor::Result;
use dlspc_core::terms;

/// A model's data, copied out of R. The rest of the work can be done on another thread.
pub struct Source {
    ties: Network,
    specification: Specification,
    /// The core's actor i is R's `order[i]`th.
    pub order: Vec<usize>,
}

/// An array with a value for each tie, at one time or at several; or one number for all.
pub fn network(order: &[usize], input: &Input, name: &str) -> Result<Network> {
    input.read(name, |array| match array.as_real_slice()? {
        [value] => Some(Network::from_fn(order.len(), 1, |_, _, _| *value)),
        values => {
            (!values.is_empty() && values.len() % order.len().pow(2) == 0).then(|| Network::from_columns(order, values))
        }
    })
}

fn usage(order: &[usize], input: &Input) -> Result<Usage> {
    let term = input.read("term", |name| terms::named(name.as_str()?))?;
    let values = term.has_values.then(|| network(order, input, "values")).transpose()?;
    Ok(Usage { term, label: input.read("label", |label| label.as_str().map(String::from))?, values })
}

impl Source {
    pub fn read(input: &Input) -> Result<Self> {
        let input = input.list("model")?;
        let order = input.indices("order", input.numbers("order")?.len())?;
        let specification = Specification {
            dimensions: input.count("d")?,
            directed: input.flag("directed"),
            gaps: input.numbers("gaps")?,
            family: input.read("family", |name| Kind::named(name.as_str()?))?,
            trials: input.optional("trials", |input, name| network(&order, input, name))?,
            terms: input.lists("terms")?.iter().map(|term| usage(&order, term)).collect::<Result<_>>()?,
        };
        let ties = network(&order, &input, "y")?;
        if specification.gaps.len() + 1 != ties.times() {
            return Err(malformed("gaps"));
        }
        Ok(Self { ties, specification, order })
    }

    pub fn build(self) -> (Model, Vec<usize>) {
        (Model::new(self.ties, self.specification), self.order)
    }
}
