//! Typed access to a named R list. R has checked the user's input, so a mismatch means a damaged object.

use dlspc_core::monitor::{Error, Result};
use extendr_api::prelude::{Conversions, List, Rinternals, Robj};

pub fn malformed(name: &str) -> Error {
    Error::Failed(format!("`{name}` is missing, or does not have the type and size that this model needs."))
}

pub struct Input(List);

impl Input {
    pub fn new(list: List) -> Self {
        Self(list)
    }

    /// None if absent or NULL.
    pub fn get(&self, name: &str) -> Option<Robj> {
        self.0.iter().find(|(key, value)| *key == name && !value.is_null()).map(|(_, value)| value)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn read<T>(&self, name: &str, convert: impl FnOnce(&Robj) -> Option<T>) -> Result<T> {
        self.get(name).and_then(|value| convert(&value)).ok_or_else(|| malformed(name))
    }

    pub fn optional<T>(&self, name: &str, read: impl FnOnce(&Self, &str) -> Result<T>) -> Result<Option<T>> {
        self.has(name).then(|| read(self, name)).transpose()
    }

    pub fn numbers(&self, name: &str) -> Result<Vec<f64>> {
        self.read(name, |value| {
            value.as_real_vector().or_else(|| Some(value.as_integer_slice()?.iter().map(|x| f64::from(*x)).collect()))
        })
    }

    pub fn number(&self, name: &str) -> Result<f64> {
        self.numbers(name)?.first().copied().ok_or_else(|| malformed(name))
    }

    pub fn count(&self, name: &str) -> Result<usize> {
        Ok(self.number(name)? as usize)
    }

    /// R's indices, counted from zero.
    pub fn indices(&self, name: &str, limit: usize) -> Result<Vec<usize>> {
        let index = |x: f64| (1.0..=limit as f64).contains(&x).then(|| x as usize - 1).ok_or_else(|| malformed(name));
        self.numbers(name)?.into_iter().map(index).collect()
    }

    pub fn seed(&self) -> Result<u32> {
        Ok(self.number("seed")? as i64 as u32)
    }

    /// False if absent.
    pub fn flag(&self, name: &str) -> bool {
        self.get(name).and_then(|value| value.as_bool()).unwrap_or(false)
    }

    pub fn texts(&self, name: &str) -> Result<Vec<String>> {
        self.read(name, |value| value.as_string_vector())
    }

    /// The value that `choices` lists for the string under `name`.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T> {
        self.read(name, |value| choices.iter().find(|(key, _)| Some(*key) == value.as_str()).map(|(_, choice)| *choice))
    }

    pub fn list(&self, name: &str) -> Result<Self> {
        self.read(name, |value| value.as_list().map(Self))
    }

    /// The items of a list; none if it is absent.
    pub fn items<T>(&self, name: &str, convert: impl Fn(Robj) -> Option<T>) -> Result<Vec<T>> {
        let items = self.optional(name, |input, name| {
            input.read(name, |value| value.as_list()?.values().map(&convert).collect())
        })?;
        Ok(items.unwrap_or_default())
    }

    pub fn lists(&self, name: &str) -> Result<Vec<Self>> {
        self.items(name, |item| item.as_list().map(Self))
    }
}
