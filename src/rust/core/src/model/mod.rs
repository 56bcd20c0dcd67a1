//! The model: data, design, parameters and priors.

pub mod chart;
pub mod clusters;
pub mod covariate;
pub mod memberships;
pub mod motion;
pub mod network;
pub mod paths;
pub mod prior;
pub mod shares;
pub mod state;
pub mod time;

use crate::family::memory::Memory;
use crate::family::ties::Ties;
use crate::family::{Density, Kind, Parameter};
use covariate::{Covariate, Lag};
use network::Network;
use time::Time;

/// A normal random effect of each actor on its ties.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Sender,
    Receiver,
    Sociality,
}

impl Effect {
    pub fn on_sent(self) -> bool {
        self != Self::Receiver
    }

    pub fn on_received(self) -> bool {
        self != Self::Sender
    }
}

/// What a user asks to be fitted, apart from the number of clusters.
#[derive(Clone)]
pub struct Terms {
    pub dimensions: usize,
    pub family: Kind,
    pub trials: f64,
    pub covariates: Vec<Network>,
    pub effects: Vec<Effect>,
    pub periods: bool,
    pub memory: bool,
}

/// Which parameters a model has.
#[derive(Clone)]
pub struct Design {
    pub actors: usize,
    pub dimensions: usize,
    pub time: Time,
    pub directed: bool,
    pub family: Kind,
    pub trials: f64,
    /// Whether Gaussian errors are serially correlated.
    pub serial: bool,
    /// Each covariate's standard deviation.
    pub covariate_spreads: Vec<f64>,
    pub effects: Vec<Effect>,
    pub periods: bool,
}

impl Design {
    pub fn times(&self) -> usize {
        self.time.count()
    }

    /// The numbers that each actor has apart from its steps: a place, a radius and its effects.
    pub fn runs(&self) -> usize {
        self.dimensions + 1 + self.effects.len()
    }

    /// Ties per pair and time.
    pub fn ways(&self) -> usize {
        1 + usize::from(self.directed)
    }

    pub fn parameters(&self) -> &'static [Parameter] {
        if self.serial { Memory::PARAMETERS } else { self.family.parameters() }
    }

    pub fn law(&self, parameters: &[f64]) -> Box<dyn Density> {
        self.family.law(parameters, self.trials)
    }

    /// The parameters of the ties' law other than positions. The radii sum to one.
    pub fn free_parameters(&self) -> usize {
        chart::Chart::of(self).size - 1
    }

    /// n² T, in which budgets of work are counted so that they never depend on the clock.
    pub fn cells(&self) -> usize {
        self.actors * self.actors * self.times()
    }
}

pub struct Model {
    pub design: Design,
    /// The ties that the likelihood explains.
    pub network: Network,
    pub ties: Ties,
    /// The user's covariates, then the previous tie if `lag` is set.
    pub covariates: Vec<Covariate>,
    pub lag: Option<Lag>,
}

impl Model {
    /// `gaps` are the intervals between times, in units of the usual one.
    pub fn new(mut network: Network, gaps: &[f64], directed: bool, terms: Terms) -> Self {
        let Terms { dimensions, family, trials, mut covariates, effects, periods, memory } = terms;
        let serial = memory && family == Kind::Gaussian;
        let lag = (memory && !serial).then(|| {
            let (lag, previous) = Lag::split_off(&mut network, family);
            covariates.push(previous);
            lag
        });
        let covariates: Vec<_> = covariates.into_iter().map(|values| Covariate::new(values, &network)).collect();
        let design = Design {
            actors: network.actors(),
            dimensions,
            time: Time::new(gaps),
            directed,
            family,
            trials,
            serial,
            covariate_spreads: covariates.iter().map(|covariate| covariate.spread).collect(),
            effects,
            periods: periods && !gaps.is_empty(),
        };
        let ties = Ties::of(network.values(directed), family.is_discrete());
        Self { design, network, ties, covariates, lag }
    }

    /// The ties as given, with those that memory conditions on.
    pub fn given_ties(&self) -> &Network {
        self.lag.as_ref().map_or(&self.network, |lag| &lag.history)
    }

    /// The size of eta and of its variation: that of the data for continuous ties, otherwise one.
    pub fn units(&self) -> Units {
        let values = if self.design.family.has_hurdle() { self.ties.nonzero } else { self.ties.all };
        let level = values.mean.hypot(values.sd());
        if self.design.family.is_discrete() || level.is_nan() || level == 0.0 {
            return Units { level: 1.0, spread: 1.0 };
        }
        Units { level, spread: if values.sd() > 0.0 { values.sd() } else { level } }
    }
}

#[derive(Clone, Copy)]
pub struct Units {
    pub level: f64,
    pub spread: f64,
}
