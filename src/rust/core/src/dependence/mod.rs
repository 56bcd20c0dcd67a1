//! How a pair's ties depend on each other, given eta.

pub mod kalman;
pub mod lag;
pub mod series;

/// Evaluates an expression with a name bound to the series of this design and these parameters.
macro_rules! with_series {
    ($design:expr, $parameters:expr, $series:ident => $body:expr) => {
        if $design.serial {
            let decay = crate::dependence::kalman::Memory::decay($parameters, &$design.time.gaps);
            let $series = crate::dependence::kalman::Memory::new($parameters, &decay);
            $body
        } else {
            crate::family::with_family!($design.family, Chosen => {
                let $series = <Chosen as crate::family::law::Family>::new($parameters);
                $body
            })
        }
    };
}
pub(crate) use with_series;
