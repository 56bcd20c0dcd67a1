//! The coordinates and the forces of the wide Hamiltonian move. A wrong force would only slow it, and so would
//! pass the tests of what it samples.

use crate::cases::{Case, WIDE_TERMS, assert_close, with_sweeper};
use dlspc_core::family::Kind;
use dlspc_core::sampler::sweeper::Sweeper;
use dlspc_core::sampler::wide::target::Point;
use dlspc_core::sampler::wide::tuning::Tuning;

/// With more than one block of actors, and enough ties missing for their information to differ by time.
fn with_each_case(check: impl Fn(&Case, &mut Sweeper, &Tuning)) {
    let case = |family| Case { actors: 18, times: 4, dimensions: 3, missing: 0.6, ..Case::of(family) };
    let cases = [
        case(Kind::Student).with(WIDE_TERMS),
        case(Kind::NegBinomial).with(WIDE_TERMS).with(&["rsociality", "covariate"]),
        Case { directed: false, ..case(Kind::Bernoulli).with(&["rsociality", "sociality_drift"]) },
        Case { clusters: 3, ..case(Kind::Poisson).with(WIDE_TERMS).with(&["changing"]) },
        case(Kind::Gaussian).with(&["communities"]),
        case(Kind::Ordinal).with(WIDE_TERMS).bilinear(0),
        Case { directed: false, ..case(Kind::Gaussian) }.bilinear(1),
        case(Kind::Bernoulli).with(WIDE_TERMS).with(&["covariate"]).with_senders(5),
        Case { dimensions: 1, clusters: 1, ..case(Kind::Bernoulli).with(&["spaceless", "sender_drift"]) },
        Case { times: 1, ..case(Kind::Gaussian).with(&["intercept", "homes", "rsender"]) },
    ];
    for case in cases {
        let (model, state) = case.draw(1);
        with_sweeper(model, state, |sweeper| {
            let tuning = Tuning::new(sweeper).unwrap();
            check(&case, sweeper, &tuning);
        });
    }
}

#[test]
fn a_state_comes_back_from_its_coordinates() {
    with_each_case(|case, sweeper, tuning| {
        let (mut target, point) = tuning.target(sweeper);
        target.write(&point);
        let [found, expected] = [&target.state, &*sweeper.state].map(|state| {
            let rest = [&state.values[..], &state.radii].into_iter().chain(state.clusters.parameters()).flatten();
            state.positions.values().chain(state.drifts.values()).chain(rest.copied()).collect::<Vec<_>>()
        });
        found.into_iter().zip(expected).for_each(|(found, expected)| assert_close(found, expected, 1e-9, case));
    });
}

#[test]
fn forces_match_finite_differences() {
    const NUDGE: f64 = 1e-5;
    with_each_case(|case, sweeper, tuning| {
        let (mut target, point) = tuning.target(sweeper);
        let mut force = point.clone();
        tuning.force(sweeper, &mut target, (&point, &mut force), None);
        let mut check = |found: f64, nudge: &dyn Fn(&mut Point, f64), what: String| {
            let [above, below] = [NUDGE, -NUDGE].map(|change| {
                let mut nudged = point.clone();
                nudge(&mut nudged, change);
                target.write(&nudged);
                sweeper.evaluator.value(&target.state) + target.log_prior(&nudged)
            });
            let expected = (above - below) / (2.0 * NUDGE);
            assert_close(found, expected, 2e-3 * (1.0 + expected.abs()), (case, what));
        };
        for index in point.shapes.indices() {
            check(force.shapes[index], &|point, change| point.shapes[index] += change, format!("shape {index:?}"));
        }
        for (k, found) in force.flat.iter().enumerate() {
            check(*found, &|point, change| point.flat[k] += change, format!("flat {k}"));
        }
    });
}
