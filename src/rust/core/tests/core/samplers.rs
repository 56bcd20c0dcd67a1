//! The two samplers against the prior, and against each other.

use crate::cases::{Case, USUAL_TERMS, WIDE_TERMS, on_threads, plan, problem, quantities, random, sample_from};
use dlspc_core::family::Kind;
use dlspc_core::model::design::Design;
use dlspc_core::model::state::State;
use dlspc_core::numeric::Moments;
use dlspc_core::posterior::diagnostics::Diagnoser;
use dlspc_core::posterior::sample::Sample;
use dlspc_core::sampler::method::Method;

const CHAINS: usize = 2;
const DRAWS: usize = 1500;
/// The prior has the longer tails, and a run that has not yet seen them understates its own error.
const PRIOR_DRAWS: usize = 6000;
/// Hundreds of comparisons are made, so one may stray this many standard errors.
const LIMIT: f64 = 4.5;

/// For each quantity, its mean and its variance with their standard errors.
fn estimates(design: &Design, states: &[State]) -> Vec<(&'static str, [(f64, f64); 2])> {
    let (rows, diagnoser): (Vec<_>, _) =
        (states.iter().map(|state| quantities(design, state)).collect(), Diagnoser::new(CHAINS, states.len() / CHAINS));
    let summarise = |values: &[f64]| {
        let moments = Moments::of(values.iter().copied());
        (moments.mean, moments.sd() / diagnoser.diagnose(values).ess.sqrt())
    };
    let estimate = |k: usize| {
        // Sizes are compared by their cube roots, whose tails are light enough for standard errors to hold.
        let values: Vec<f64> = rows.iter().map(|row| row[k].1.cbrt()).collect();
        let first = summarise(&values);
        (rows[0][k].0, [first, summarise(&values.iter().map(|x| (x - first.0).powi(2)).collect::<Vec<_>>())])
    };
    (0..rows[0].len()).map(estimate).collect()
}

fn is_precise([(_, error), (variance, _)]: [(f64, f64); 2]) -> bool {
    error < 0.15 * variance.sqrt()
}

fn assert_same_law(design: &Design, first: &[State], second: &[State], what: impl std::fmt::Debug) {
    for ((name, ours), (_, theirs)) in estimates(design, first).into_iter().zip(estimates(design, second)) {
        for ((a, a_error), (b, b_error)) in ours.into_iter().zip(theirs) {
            assert!(
                (a - b).abs() < LIMIT * a_error.hypot(b_error),
                "{what:?}, {name}: {a} ± {a_error} against {b} ± {b_error}"
            );
        }
        assert!(is_precise(ours) && is_precise(theirs), "{what:?}, {name}: too few effective draws to compare");
    }
}

fn states(sample: Sample) -> Vec<State> {
    sample.draws.into_iter().map(|draw| draw.state).collect()
}

fn run(case: &Case, method: Method, seed: usize, draws: usize) -> (Design, Vec<State>) {
    let (model, truth) = case.draw(seed);
    let plan = match method {
        Method::Hmc => plan(method, CHAINS, 600, draws, 4),
        Method::Gibbs => plan(method, CHAINS, 5000, draws, 40),
    };
    let problem = problem(model);
    let sample =
        on_threads(1, || sample_from(&problem, &[truth], Case::prior(&problem.model.design), plan, case.clusters, 1));
    (problem.model.design, states(sample))
}

/// A data set on which a sampler mixes slowly gets a longer run.
fn precise_run(case: &Case, method: Method, seed: usize) -> (Design, Vec<State>) {
    let (design, states) = run(case, method, seed, DRAWS);
    let suffices = estimates(&design, &states).into_iter().all(|(_, estimate)| is_precise(estimate));
    if suffices { (design, states) } else { run(case, method, seed, 8 * DRAWS) }
}

#[test]
fn with_the_likelihood_off_each_sampler_recovers_the_prior() {
    for (dimensions, method) in [1, 2, 3].into_iter().flat_map(|d| [(d, Method::Hmc), (d, Method::Gibbs)]) {
        let case = Case {
            dimensions,
            clusters: 1 + dimensions,
            missing: 1.0,
            terms: if dimensions == 3 { USUAL_TERMS.into() } else { Vec::new() },
            ..Case::of(Kind::Gaussian)
        };
        let ((design, found), mut random) = (run(&case, method, dimensions, PRIOR_DRAWS), random(0));
        let expected: Vec<State> = (0..20_000).map(|_| case.draw_truth(&design, &mut random)).collect();
        assert_same_law(&design, &found, &expected, (dimensions, method));
    }
}

/// No other sampler fits a wide model. Its ties are binary, so that the variances have ceilings.
#[test]
fn with_the_likelihood_off_a_wide_model_recovers_the_prior() {
    for terms in [WIDE_TERMS, &["rsociality", "sociality_drift", "periods"]] {
        let case = Case { dimensions: 3, missing: 1.0, ..Case::of(Kind::Bernoulli).with(terms) };
        let ((design, found), mut random) = (run(&case, Method::Hmc, 1, DRAWS), random(0));
        let expected: Vec<State> = (0..20_000).map(|_| case.draw_truth(&design, &mut random)).collect();
        assert_same_law(&design, &found, &expected, terms);
    }
}

#[test]
fn the_samplers_agree_in_means_and_variances() {
    let undirected = Kind::ALL.iter().map(|family| Case { directed: false, times: 2, ..Case::of(*family) });
    let crowded = Case { clusters: 4, ..Case::of(Kind::Gaussian) };
    for (seed, case) in Case::all().into_iter().map(|(_, case)| case).chain(undirected).chain([crowded]).enumerate() {
        if Method::Gibbs.lacks(&case.draw(0).0).is_some() {
            continue;
        }
        let ((design, hamiltonian), (_, gibbs)) =
            (precise_run(&case, Method::Hmc, seed), precise_run(&case, Method::Gibbs, seed));
        assert_same_law(&design, &hamiltonian, &gibbs, &case);
    }
}

/// More than one block of actors, and groups small enough to be weighed member by member.
#[test]
fn the_samplers_agree_on_a_larger_network() {
    let case = Case { actors: 17, times: 2, missing: 0.97, ..Case::of(Kind::Gaussian) };
    let ((design, hamiltonian), (_, gibbs)) = (run(&case, Method::Hmc, 1, DRAWS), run(&case, Method::Gibbs, 1, DRAWS));
    assert_same_law(&design, &hamiltonian, &gibbs, &case);
}
