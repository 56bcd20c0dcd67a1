//! Simulation-based calibration (Talts et al. 2018) of the whole pipeline: search, sampler, alignment and relabelling.
//!
//! If the posterior is right, a truth drawn from the prior has a uniform rank among the draws.
//! `DLSPC_REPLICATES` sets the number of data sets, and `DLSPC_CASES` keeps the cases that it names.

use crate::cases::{Case, on_threads, plan, problem, quantities, sample_from, transposed};
use dlspc_core::family::Kind;
use dlspc_core::likelihood::Evaluator;
use dlspc_core::model::network::Network;
use dlspc_core::model::prior::Prior;
use dlspc_core::monitor::Monitor;
use dlspc_core::sampler::Method;
use dlspc_core::start::search;
use rayon::prelude::*;

const DRAWS: usize = 19;
/// Of about 700 scores, one passes this by chance in about 200 runs.
const LIMIT: f64 = 4.5;

/// The quantity whose ranks are furthest from uniform in mean or in spread, and how many standard errors that is.
fn worst_score(
    case: Case,
    method: Method,
    replicates: usize,
    prior: &Prior,
    edit: fn(Network) -> Network,
) -> (&'static str, f64) {
    let plan = match method {
        Method::Hmc => plan(method, 1, 150, DRAWS, 15),
        Method::Gibbs => plan(method, 1, 3000, DRAWS, 200),
    };
    let ranks = |seed: usize| {
        let (model, truth) = case.draw_edited(seed, edit);
        let problem = problem(model);
        let modes = search(&problem.model, &problem.likelihood, seed as u32, &Monitor::default()).unwrap();
        let sample = sample_from(&problem, &modes.optima, prior.clone(), plan, case.clusters, seed as u32);
        let measure =
            |state, value| [quantities(&problem.model.design, state), vec![("log-likelihood", value)]].concat();
        let rows: Vec<_> = sample.draws.iter().map(|draw| measure(&draw.state, draw.log_likelihood)).collect();
        let truth = measure(&truth, Evaluator::new(&problem.likelihood).value(&truth)).into_iter().enumerate();
        truth.map(|(k, (name, value))| (name, rows.iter().filter(|row| row[k].1 < value).count())).collect::<Vec<_>>()
    };
    let ranks: Vec<_> = on_threads(2, || (0..replicates).into_par_iter().map(ranks).collect());
    let score = |k: usize, power: i32| {
        let term = |rank: usize| (rank as f64 - 0.5 * DRAWS as f64).powi(power);
        let uniform = dlspc_core::model::network::Moments::of((0..=DRAWS).map(term));
        let found = dlspc_core::numeric::mean(ranks.iter().map(|own| term(own[k].1)));
        (ranks[0][k].0, (found - uniform.mean).abs() / uniform.sd() * (replicates as f64).sqrt())
    };
    (0..ranks[0].len()).flat_map(|k| [score(k, 1), score(k, 2)]).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
}

#[test]
fn ranks_are_uniform() {
    let replicates = std::env::var("DLSPC_REPLICATES").map_or(40, |count| count.parse().unwrap());
    let wanted =
        |name: &str| std::env::var("DLSPC_CASES").map_or(true, |names| names.split(';').any(|own| own == name));
    let mut failures = Vec::new();
    for (name, case) in Case::all().into_iter().filter(|(name, _)| wanted(name)) {
        let scores = [Method::Hmc, Method::Gibbs]
            .map(|method| worst_score(case, method, replicates, &case.prior(), |ties| ties));
        let [first, second] = scores.map(|(quantity, score)| format!("{score:.1} ({quantity})"));
        println!("| {name} | {first} | {second} |");
        failures.extend(scores.iter().any(|(_, score)| *score > LIMIT).then_some(name));
    }
    assert!(failures.is_empty(), "not calibrated: {failures:?}");
}

/// Transposed ties are a sampler with β_in and β_out swapped, and a Dirichlet parameter that is one
/// too small is a sampler without the Jacobian of log r.
#[test]
fn faults_are_caught() {
    let case = Case::of(Kind::Gaussian);
    assert!(worst_score(case, Method::Hmc, 150, &case.prior(), |ties| transposed(&ties)).1 > LIMIT);
    let (weak, mut prior) = (Case { missing: 0.9, ..case }, case.prior());
    prior.concentration -= 1.0;
    assert!(worst_score(weak, Method::Hmc, 600, &prior, |ties| ties).1 > LIMIT);
}
