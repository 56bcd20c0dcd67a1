//! How a pair's ties depend on each other, given eta.

pub mod kalman;
pub mod lag;
pub mod latent;
pub mod mutual;
pub mod ordered;
pub mod series;
pub mod surprise;
pub mod two_part;

/// Evaluates an expression with a name bound to the series of this design and these parameters.
macro_rules! with_series {
    ($design:expr, $parameters:expr, $series:ident => $body:expr) => {{
        use crate::family::law::{Family, Support};
        let memory = crate::dependence::latent::Memory::of_likelihood(&$design, $parameters);
        let memory = memory.as_ref();
        if let Some($series) = memory.and_then(|memory| memory.two_part()) {
            $body
        } else if let Some($series) = memory.and_then(|memory| memory.kalman()) {
            $body
        } else if let Some(surprise) = memory.filter(|_| $design.family.support() == Support::Ordered).and_then(|memory| memory.surprise()) {
            let family = crate::family::ordinal::Ordinal::in_units($parameters, &$design.units);
            let $series = crate::dependence::ordered::Ordered(&family, surprise);
            $body
        } else {
            crate::family::with_family!($design.family, Chosen => {
                let family = Chosen::in_units($parameters, &$design.units);
                // The constant test keeps the kernel from being compiled for filters that no model has.
                match memory.and_then(|memory| memory.surprise()) {
                    Some(surprise) if const { matches!(Chosen::SUPPORT, Support::Binary | Support::Count) } => {
                        let $series = crate::dependence::surprise::Filtered(family, surprise);
                        $body
                    }
                    _ => {
                        let $series = family;
                        $body
                    }
                }
            })
        }
    }};
}
pub(crate) use with_series;
