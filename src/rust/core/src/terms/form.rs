//! The settings of the latent space itself: of its paths, of its clusters, and whether there is one.

use super::term::Term;

pub const TERMS: &[Term] = &[
    Term { prepare: |data, _, _| data.form.reverts = true, ..Term::named("homes") },
    Term { prepare: |data, _, _| data.form.communities = true, ..Term::named("communities") },
    Term {
        prepare: |data, _, _| (data.form.communities, data.form.changing) = (true, true),
        ..Term::named("changing")
    },
    Term { prepare: |data, _, _| data.form.spaceless = true, ..Term::named("spaceless") },
];
