//! The filters that give a family's ties a latent memory, under one state's parameters.

use super::kalman::{self, Kalman};
use super::series::Decay;
use super::surprise::{self, Filtered, Surprise};
use super::two_part::TwoPart;
use crate::family::Kind;
use crate::family::bernoulli::Bernoulli;
use crate::family::law::Support;
use crate::model::design::Design;
use crate::parameters::block::Block;

/// The parameters that follow the family's own.
pub fn blocks(family: Kind) -> Vec<Block> {
    match family.support() {
        Support::Real if family.has_hurdle() => [kalman::blocks(), surprise::blocks(Support::Binary)].concat(),
        Support::Real => kalman::blocks(),
        support => surprise::blocks(support),
    }
}

/// Their number.
fn count(family: Kind) -> usize {
    let surprises = match family.support() {
        Support::Real if !family.has_hurdle() => 0,
        support => 3 + usize::from(support == Support::Count),
    };
    surprises + if family.is_discrete() { 0 } else { 2 }
}

pub struct Memory {
    family: Kind,
    /// The family's parameters, the Kalman filter's and the surprises'; then the decays of the last two.
    parameters: [Vec<f64>; 3],
    decays: [Vec<Decay>; 2],
    mutual: Option<f64>,
}

impl Memory {
    /// `parameters` are the family's, and then `blocks`.
    pub fn new(family: Kind, parameters: &[f64], gaps: &[f64]) -> Self {
        let (own, rest) = parameters.split_at(parameters.len() - count(family));
        let (errors, surprises) = rest.split_at(if family.is_discrete() { 0 } else { 2 });
        let decays = [errors, surprises].map(|own| own.first().map_or(Vec::new(), |rho| Decay::over(gaps, *rho)));
        Self { family, parameters: [own, errors, surprises].map(<[f64]>::to_vec), decays, mutual: None }
    }

    /// The filters of the likelihood, if it needs any. Mutuality is worked out in them, and so without memory it has
    /// filters that remember nothing.
    pub fn of_likelihood(design: &Design, parameters: &[f64]) -> Option<Self> {
        let (mut parameters, mutual) = (parameters.to_vec(), design.mutual.then(|| parameters[parameters.len() - 1]));
        parameters.truncate(parameters.len() - usize::from(design.mutual));
        if !design.serial {
            mutual?;
            parameters.extend(blocks(design.family).iter().map(|block| f64::from(block.name == surprise::FLOOR)));
        }
        Some(Self { mutual, ..Self::new(design.family, &parameters, &design.time.gaps) })
    }

    /// Of continuous ties. Their family's parameters are σ², any degrees of freedom, and any hurdle's two.
    #[inline]
    pub fn kalman(&self) -> Option<Kalman<'_>> {
        let (own, share) = (&self.parameters[0], self.parameters[1].get(1)?);
        let freedom = own.len().is_multiple_of(2).then(|| own[1]);
        let (decay, correlation) = (&self.decays[0], self.mutual.filter(|_| !self.family.has_hurdle()).map(f64::tanh));
        Some(Kalman { persistent: own[0] * share, noise: own[0] * (1.0 - share), freedom, decay, correlation })
    }

    /// Of discrete ties, or of whether a continuous one clears its hurdle.
    #[inline]
    pub fn surprise(&self) -> Option<Surprise<'_>> {
        (!self.parameters[2].is_empty()).then(|| Surprise::new(&self.parameters[2], &self.decays[1], self.mutual))
    }

    #[inline]
    pub fn two_part(&self) -> Option<TwoPart<'_>> {
        let hurdle = *self.parameters[0].last_chunk().filter(|_| self.family.has_hurdle())?;
        Some(TwoPart { hurdle, presence: Filtered(Bernoulli, self.surprise()?), amounts: self.kalman()? })
    }
}
