//! The law of a tie given its linear predictor, eta. A family is one file, listed in `families!`.

pub mod bernoulli;
pub mod binomial;
pub mod gaussian;
mod hurdle;
pub mod hurdle_gaussian;
pub mod hurdle_poisson;
pub mod memory;
pub mod negbinomial;
pub mod poisson;
pub mod series;
pub mod ties;

use crate::numeric::random::Random;
use crate::numeric::real::Real;
use crate::numeric::{logistic, logit};
use ties::Ties;

/// Lists the families. The `$` argument lets this macro define another.
macro_rules! families {
    ($d:tt $($module:ident::$name:ident),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Kind { $($name),* }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$name => stringify!($module)),* }
            }
        }

        /// Evaluates an expression with a type alias bound to the family of this kind.
        macro_rules! with_family {
            ($d kind:expr, $d alias:ident => $d body:expr) => {
                match $d kind {$(
                    crate::family::Kind::$name => {
                        type $d alias = crate::family::$module::$name;
                        $d body
                    }
                )*}
            };
        }
        pub(crate) use with_family;
    };
}

families! {$
    gaussian::Gaussian,
    bernoulli::Bernoulli,
    binomial::Binomial,
    poisson::Poisson,
    negbinomial::NegBinomial,
    hurdle_gaussian::HurdleGaussian,
    hurdle_poisson::HurdlePoisson,
}

/// The most parameters that a family has.
const MOST_PARAMETERS: usize = 3;

/// A parameter of the ties' law, other than eta.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parameter {
    /// σ² of a normal tie, or φ in a count's variance μ + φ μ².
    Dispersion,
    HurdleIntercept,
    HurdleSlope,
    /// ρ: the lag-1 correlation of the persistent part of an error.
    Persistence,
    /// w: that part's share of the error's variance.
    PersistentShare,
}

impl Parameter {
    /// The parameter on the whole real line.
    pub fn free(self, value: f64) -> f64 {
        match self {
            Self::Dispersion => value.ln(),
            Self::HurdleIntercept | Self::HurdleSlope => value,
            Self::Persistence | Self::PersistentShare => logit(value),
        }
    }

    pub fn bound(self, free: f64) -> f64 {
        match self {
            Self::Dispersion => free.exp(),
            Self::HurdleIntercept | Self::HurdleSlope => free,
            Self::Persistence | Self::PersistentShare => logistic(free),
        }
    }

    /// The log derivative of `bound`, and its own derivative in the free parameter.
    pub fn log_jacobian(self, value: f64) -> (f64, f64) {
        match self {
            Self::Dispersion => (value.ln(), 1.0),
            Self::HurdleIntercept | Self::HurdleSlope => (0.0, 0.0),
            Self::Persistence | Self::PersistentShare => ((value * (1.0 - value)).ln(), 1.0 - 2.0 * value),
        }
    }
}

/// One tie's part of the log-likelihood and its derivatives. The compiler drops what a pass ignores.
#[derive(Clone, Copy)]
pub struct Cell<V> {
    pub value: V,
    /// The derivative in eta.
    pub score: V,
    /// What `Family::complete` needs, summed over ties, for the derivatives in the parameters.
    pub sums: [V; MOST_PARAMETERS],
}

impl<V: Real> Cell<V> {
    #[inline(always)]
    pub fn new(value: V, score: V) -> Self {
        Self { value, score, sums: [value.constant(0.0); MOST_PARAMETERS] }
    }

    /// The cell of `weight` such ties.
    #[inline(always)]
    pub fn weighted(self, weight: V) -> Self {
        let [first, second, third] = self.sums;
        Self {
            value: self.value * weight,
            score: self.score * weight,
            sums: [first * weight, second * weight, third * weight],
        }
    }
}

/// The log-likelihood and its derivatives in the family's free parameters.
#[derive(Clone, Copy, Debug, Default)]
pub struct Total {
    pub value: f64,
    pub sums: [f64; MOST_PARAMETERS],
}

/// What is read from a family one tie at a time.
pub trait Law: Send + Sync {
    fn mean(&self, eta: f64) -> f64;
    /// The Fisher information on eta.
    fn information(&self, eta: f64) -> f64;
    fn draw(&self, eta: f64, random: &mut Random) -> f64;
    /// A rough eta for ties whose mean is `y`, finite for every possible `y`. Only starts use it.
    fn link(&self, y: f64) -> f64;

    /// Replaces each eta by its mean.
    fn means(&self, etas: &mut [f64]) {
        etas.iter_mut().for_each(|eta| *eta = self.mean(*eta));
    }

    /// The chance that a tie clears the hurdle, in a family that has one.
    fn clears_hurdle(&self, _eta: f64) -> f64 {
        1.0
    }
}

pub trait Family: Law + Copy {
    const PARAMETERS: &[Parameter] = &[];
    /// Whether values are whole numbers; otherwise eta is in the data's units.
    const DISCRETE: bool = true;

    /// `parameters` follow `PARAMETERS`.
    fn new(parameters: &[f64], trials: f64) -> Self;
    /// The terms that involve eta.
    fn cell<V: Real>(&self, y: V, eta: V) -> Cell<V>;
    /// Adds the terms that do not, and turns the summed cells into derivatives.
    fn complete(&self, _total: &mut Total, _ties: &Ties) {}
}

/// A law with its whole density.
pub trait Density: Law {
    /// `alone` is `Ties::alone(y)`.
    fn log_density(&self, y: f64, eta: f64, alone: &Ties) -> f64;
}

impl<F: Family> Density for F {
    fn log_density(&self, y: f64, eta: f64, alone: &Ties) -> f64 {
        let mut total = Total { value: self.cell(y, eta).value, ..Total::default() };
        self.complete(&mut total, alone);
        total.value
    }
}

impl Kind {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }

    pub fn parameters(self) -> &'static [Parameter] {
        with_family!(self, F => F::PARAMETERS)
    }

    pub fn is_discrete(self) -> bool {
        with_family!(self, F => F::DISCRETE)
    }

    pub fn has_hurdle(self) -> bool {
        self.parameters().contains(&Parameter::HurdleSlope)
    }

    pub fn law(self, parameters: &[f64], trials: f64) -> Box<dyn Density> {
        with_family!(self, F => Box::new(F::new(parameters, trials)))
    }
}
