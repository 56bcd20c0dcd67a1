//! Reads the list that R's `bridge_model()` makes.

use crate::input::{Input, malformed};
use dlspc_core::data::dyads::Dyads;
use dlspc_core::data::network::Network;
use dlspc_core::family::Kind;
use dlspc_core::model::assembly::{Model, Specification, Usage};
use dlspc_core::monitor::Result;
use dlspc_core::space::geometry::Geometry;
use dlspc_core::terms;

/// A model's data, copied out of R. The rest of the work can be done on another thread.
pub struct Source {
    ties: Network,
    specification: Specification,
    order: Vec<usize>,
}

/// How R's arrays of ties are laid out.
pub struct Arrangement {
    dyads: Dyads,
    /// The core's actor i is R's `order[i]`th.
    order: Vec<usize>,
}

impl Arrangement {
    pub fn read(input: &Input) -> Result<Self> {
        let model = input.list("model")?;
        let order = model.indices("order", model.numbers("order")?.len())?;
        Ok(Self { dyads: Dyads { actors: order.len(), senders: model.optional("senders", Input::count)? }, order })
    }

    /// An array with a value for each tie, at one time or at several; or one number for all.
    pub fn network(&self, input: &Input, name: &str) -> Result<Network> {
        input.read(name, |array| match array.as_real_slice()? {
            [value] => Some(Network::from_fn(self.dyads, 1, |_, _, _| *value)),
            values => (!values.is_empty() && values.len() % self.dyads.shape().iter().product::<usize>() == 0)
                .then(|| Network::from_columns(self.dyads, &self.order, values)),
        })
    }

    /// The ties as an array, or else as a list of each one's `from`, `to`, `time` and `value`, with who is `present`.
    fn ties(&self, model: &Input) -> Result<Network> {
        let Ok(list) = model.list("y") else { return self.network(model, "y") };
        let (n, present) = (self.order.len(), list.numbers("present")?);
        let mut place = vec![0; n];
        self.order.iter().enumerate().for_each(|(own, theirs)| place[*theirs] = own);
        let ends = list.indices("from", self.dyads.shape()[0])?.into_iter().zip(list.indices("to", n)?);
        let cells = ends.zip(list.indices("time", present.len() / n)?).map(|((i, j), t)| [place[i], place[j], t]);
        let present = self.order.iter().flat_map(|theirs| present[*theirs..].iter().step_by(n).map(|own| *own > 0.0));
        Ok(Network::from_list(
            self.dyads,
            &cells.zip(list.numbers("value")?).collect::<Vec<_>>(),
            &present.collect::<Vec<_>>(),
        ))
    }

    fn usage(&self, input: &Input) -> Result<Usage> {
        let term = input.read("term", |name| terms::named(name.as_str()?))?;
        let values = term.has_values.then(|| self.network(input, "values")).transpose()?;
        Ok(Usage { term, label: input.read("label", |label| label.as_str().map(String::from))?, values })
    }
}

impl Source {
    pub fn read(input: &Input) -> Result<Self> {
        let (arrays, input) = (Arrangement::read(input)?, input.list("model")?);
        let specification = Specification {
            dimensions: input.count("d")?,
            geometry: match input.optional("negative", Input::count)? {
                None => Geometry::Euclidean,
                Some(_) if input.flag("directed") => Geometry::Paired,
                Some(negative) => Geometry::Signed { negative },
            },
            directed: input.flag("directed"),
            gaps: input.numbers("gaps")?,
            family: input.read("family", |name| Kind::named(name.as_str()?))?,
            categories: input.optional("categories", Input::numbers)?.unwrap_or_default(),
            trials: input.optional("trials", |input, name| arrays.network(input, name))?,
            terms: input.lists("terms")?.iter().map(|term| arrays.usage(term)).collect::<Result<_>>()?,
            sparse: input.flag("sparse"),
            controls: input.optional("controls", Input::count)?,
        };
        let ties = arrays.ties(&input)?;
        if specification.gaps.len() + 1 != ties.times() {
            return Err(malformed("gaps"));
        }
        Ok(Self { ties, specification, order: arrays.order })
    }

    pub fn build(self) -> (Model, Vec<usize>) {
        (Model::new(self.ties, self.specification), self.order)
    }
}
