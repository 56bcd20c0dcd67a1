//! The law of a tie given its linear predictor, eta. A family is one file, listed in `families!`.

mod hurdle;
pub mod law;

use crate::data::ties::Units;
use crate::parameters::block::Block;
use law::{Density, Family, Support};

/// Lists the families. The `$` argument lets this macro define another.
macro_rules! families {
    ($d:tt $($module:ident::$name:ident),* $(,)?) => {
        $(pub mod $module;)*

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
    student::Student,
    bernoulli::Bernoulli,
    poisson::Poisson,
    negbinomial::NegBinomial,
    hurdle_gaussian::HurdleGaussian,
    hurdle_student::HurdleStudent,
    hurdle_poisson::HurdlePoisson,
    ordinal::Ordinal,
}

impl Kind {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }

    pub fn blocks(self, units: &Units) -> Vec<Block> {
        with_family!(self, F => F::blocks(units))
    }

    pub fn support(self) -> Support {
        with_family!(self, F => F::SUPPORT)
    }

    pub fn is_discrete(self) -> bool {
        self.support() != Support::Real
    }

    /// Whether its ties are binary, or counts with no hurdle.
    pub fn is_plain_count(self) -> bool {
        with_family!(self, F => <F as crate::dependence::series::Series>::SPARSE)
    }

    pub fn has_hurdle(self) -> bool {
        with_family!(self, F => F::HURDLE)
    }

    /// The family that stands in for this one where ties are replaced by their means.
    pub fn for_means(self) -> Self {
        with_family!(self, F => F::FOR_MEANS).and_then(Self::named).unwrap_or(self)
    }

    pub fn law(self, parameters: &[f64], units: &Units) -> Box<dyn Density> {
        with_family!(self, F => Box::new(F::in_units(parameters, units)))
    }
}
