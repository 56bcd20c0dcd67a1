//! Results that worker threads can build, and that become R values on R's thread.

use crate::session::Session;
use dlspc_core::data::network::Network;
use extendr_api::prelude::*;

pub enum Output {
    Null,
    Flag(bool),
    /// Values and, unless it is a plain vector, dimensions. NaN becomes NA.
    Numbers(Vec<f64>, Vec<usize>),
    Integers(Vec<i32>, Vec<usize>),
    Text(Vec<String>),
    Bytes(Vec<u8>),
    List(Vec<Output>),
    /// Null entries are left out.
    Record(Vec<(&'static str, Output)>),
    Session(Session),
}

impl Output {
    pub fn record(entries: impl IntoIterator<Item = (&'static str, Self)>) -> Self {
        Self::Record(entries.into_iter().collect())
    }

    pub fn number(value: f64) -> Self {
        Self::vector([value])
    }

    pub fn vector(values: impl IntoIterator<Item = f64>) -> Self {
        Self::Numbers(values.into_iter().collect(), Vec::new())
    }

    pub fn text<'a>(values: impl IntoIterator<Item = &'a str>) -> Self {
        Self::Text(values.into_iter().map(String::from).collect())
    }

    /// Indices as R counts them.
    pub fn indices(values: impl IntoIterator<Item = usize>, dimensions: Vec<usize>) -> Self {
        Self::Integers(values.into_iter().map(|index| index as i32 + 1).collect(), dimensions)
    }

    pub fn network(network: Network) -> Self {
        Self::Numbers(network.to_columns(), [&network.dyads.shape()[..], &[network.times()]].concat())
    }

    pub fn into_r(self) -> Robj {
        match self {
            Self::Null => ().into(),
            Self::Flag(flag) => flag.into(),
            Self::Numbers(mut values, dimensions) => {
                let missing = f64::na();
                values.iter_mut().filter(|value| value.is_nan()).for_each(|value| *value = missing);
                shaped(values.into(), &dimensions)
            }
            Self::Integers(values, dimensions) => shaped(values.into(), &dimensions),
            Self::Text(values) => values.into(),
            Self::Bytes(bytes) => Raw::from_bytes(&bytes).into(),
            Self::List(items) => List::from_values(items.into_iter().map(Self::into_r)).into(),
            Self::Record(mut entries) => {
                entries.retain(|(_, value)| !matches!(value, Self::Null));
                List::from_pairs(entries.into_iter().map(|(name, value)| (name, value.into_r())).collect::<Vec<_>>())
                    .into()
            }
            Self::Session(session) => ExternalPtr::new(session).into(),
        }
    }
}

fn shaped(mut values: Robj, dimensions: &[usize]) -> Robj {
    if dimensions.len() > 1 {
        let sizes: Vec<i32> = dimensions.iter().map(|size| *size as i32).collect();
        values.set_attrib("dim", sizes).expect("the dimensions match the length");
    }
    values
}
