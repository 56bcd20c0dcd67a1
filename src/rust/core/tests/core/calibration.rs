//! Simulation-based calibration (Talts et al. 2018) of the whole pipeline: search, sampler, alignment and relabelling.
//!
//! If the posterior is right, a truth drawn from the prior has a uniform rank among the draws.
//! `DLSPC_REPLICATES` sets the number of data sets, and `DLSPC_CASES` keeps the cases that it names.

use crate::cases::{Case, on_threads, plan, problem, quantities, sample_from};
use dlspc_core::fit::Problem;
use dlspc_core::likelihood::Evaluator;
use dlspc_core::model::state::State;
use dlspc_core::monitor::Monitor;
use dlspc_core::numeric::{Moments, mean};
use dlspc_core::sampler::method::Method;
use dlspc_core::start::search;
use rayon::prelude::*;

const DRAWS: usize = 19;
/// The data sets of a quick run. The plainest case gets more: enough to catch each fault of `tools/mutate.sh`.
const QUICK: usize = 30;
const QUICK_GAUSSIAN: usize = 400;
/// Of about 700 scores, one passes this by chance in about 200 runs.
const LIMIT: f64 = 4.5;

/// For each quantity, how many draws lie below the truth.
type Ranks = Vec<(&'static str, usize)>;

fn ranks(problem: &Problem, optima: &[State], truth: &State, method: Method, seed: usize) -> Ranks {
    // Ranks are uniform only among independent draws, and σ² mixes slowly when so few ties fill three dimensions.
    let design = &problem.model.design;
    let interval = if design.is_wide() {
        4
    } else if design.dimensions > 2 {
        100
    } else {
        10
    };
    let plan = match method {
        Method::Hmc => plan(method, 1, 200, DRAWS, interval),
        Method::Gibbs => plan(method, 1, 3000, DRAWS, 200),
    };
    let sample =
        sample_from(problem, optima, Case::prior(&problem.model.design), plan, truth.clusters.count(), seed as u32);
    let measure = |state, value| [quantities(&problem.model.design, state), vec![("log-likelihood", value)]].concat();
    let rows: Vec<_> = sample.draws.iter().map(|draw| measure(&draw.state, draw.log_likelihood)).collect();
    let truth = measure(truth, Evaluator::new(&problem.likelihood).value(truth)).into_iter().enumerate();
    truth.map(|(k, (name, value))| (name, rows.iter().filter(|row| row[k].1 < value).count())).collect()
}

/// The quantity whose ranks are furthest from uniform in mean or in spread, and how many standard errors that is.
fn worst_score(replicates: &[Ranks]) -> (&'static str, f64) {
    let score = |k: usize, power: i32| {
        let term = |rank: usize| (rank as f64 - 0.5 * DRAWS as f64).powi(power);
        let (uniform, found) = (Moments::of((0..=DRAWS).map(term)), mean(replicates.iter().map(|own| term(own[k].1))));
        (replicates[0][k].0, (found - uniform.mean).abs() / uniform.sd() * (replicates.len() as f64).sqrt())
    };
    (0..replicates[0].len()).flat_map(|k| [score(k, 1), score(k, 2)]).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
}

#[test]
fn ranks_are_uniform() {
    let replicates = std::env::var("DLSPC_REPLICATES").ok().map(|count| count.parse().unwrap());
    let wanted =
        |name: &str| std::env::var("DLSPC_CASES").map_or(true, |names| names.split(';').any(|own| own == name));
    let mut failures = Vec::new();
    for (name, case) in Case::all().into_iter().filter(|(name, _)| wanted(name)) {
        let mut row = format!("| {name} |");
        for method in [Method::Hmc, Method::Gibbs] {
            if method.lacks(&case.draw(0).0).is_some() {
                row += " |";
                continue;
            }
            let replicate = |seed: usize| {
                let (model, truth) = case.draw(seed);
                let (prior, problem) = (Case::prior(&model.design), problem(model));
                let modes = search(&problem, Some(prior.concentration), seed as u32, &Monitor::default()).unwrap();
                ranks(&problem, &modes.optima, &truth, method, seed)
            };
            let count =
                replicates.unwrap_or(if name == "gaussian" && method == Method::Hmc { QUICK_GAUSSIAN } else { QUICK });
            let (quantity, score) =
                worst_score(&on_threads(2, || (0..count).into_par_iter().map(replicate).collect::<Vec<_>>()));
            row += &format!(" {score:.1} ({quantity}) |");
            failures.extend((score > LIMIT).then(|| (name.clone(), method)));
        }
        println!("{row}");
    }
    assert!(failures.is_empty(), "not calibrated: {failures:?}");
}
