//! What a formula can add to the paper's model. A term is one file, listed in `terms!`.

pub mod term;

use term::Term;

macro_rules! terms {
    ($($module:ident),* $(,)?) => {
        $(mod $module;)*

        pub fn all() -> impl Iterator<Item = &'static Term> {
            [$($module::TERMS),*].into_iter().flatten()
        }
    };
}

terms! {
    intercept,
    covariate,
    offset,
    effects,
    periods,
    memory,
    mutual,
    form,
}

pub fn named(name: &str) -> Option<&'static Term> {
    all().find(|term| term.name == name)
}
