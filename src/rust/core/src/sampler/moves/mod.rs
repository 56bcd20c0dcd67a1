//! The default sampler's moves. A move is one file, listed in `moves!` in the order of a sweep.

mod collapsed;
mod jumps;

use super::sweeper::{Effort, Move, Sweeper, Window};
use crate::monitor::Result;
use serde::{Deserialize, Serialize};

macro_rules! moves {
    ($($module:ident::$name:ident),* $(,)?) => {
        $(pub mod $module;)*

        #[derive(Clone, Serialize, Deserialize)]
        pub enum AnyMove { $($name(Box<$module::$name>)),* }

        impl AnyMove {
            /// Those that apply, and are not switched off.
            pub fn all(sweeper: &mut Sweeper, effort: Effort) -> Result<Vec<Self>> {
                let mut all = Vec::new();
                $(if sweeper.posterior.uses($module::$name::NAME) {
                    all.extend($module::$name::new(sweeper, effort)?.map(|own| Self::$name(Box::new(own))));
                })*
                Ok(all)
            }

            pub fn name(&self) -> &'static str {
                match self { $(Self::$name(_) => $module::$name::NAME),* }
            }

            pub fn step(&mut self, sweeper: &mut Sweeper) -> Result<()> {
                match self { $(Self::$name(own) => own.step(sweeper)),* }
            }

            pub fn adapt(&mut self, sweeper: &mut Sweeper, window: Window) -> Result<()> {
                match self { $(Self::$name(own) => own.adapt(sweeper, window)),* }
            }
        }
    };
}

moves! {
    hamiltonian::Hamiltonian,
    wide_hamiltonian::WideHamiltonian,
    wide_noncentred::WideNonCentred,
    wide_rigid::WideRigid,
    shear::Shear,
    slide::Slide,
    recentre::Recentre,
    noncentred::NonCentred,
    rigid::Rigid,
    relocate::Relocate,
    scale::Scale,
    split_merge::SplitMerge,
    conjugate::Conjugate,
    switch::Switch,
}
