//! The vector kernel against the plain loop and against finite differences.

use crate::cases::{Case, WIDE_TERMS, assert_close, on_threads, paper_model, problem, random, transposed};
use dlspc_core::clusters::memberships::Memberships;
use dlspc_core::clusters::mixture::PathStatistics;
use dlspc_core::data::network::Network;
use dlspc_core::family::Kind;
use dlspc_core::likelihood::pairs::Predictions;
use dlspc_core::likelihood::{Evaluator, Likelihood};
use dlspc_core::model::assembly::Model;
use dlspc_core::model::design::Design;
use dlspc_core::model::state::State;
use dlspc_core::model::unconstrained::{self, Gradient};
use dlspc_core::monitor::Monitor;
use dlspc_core::numeric::line::instruction_sets;
use dlspc_core::numeric::random::Variates;
use dlspc_core::space::motion::Reference;
use dlspc_core::space::paths::Paths;

/// Thin samples on the sparse route, in each shape and over more times than one vector holds.
fn sampled_cases() -> [Case; 5] {
    let thin = |family| Case { controls: Some(60), ..Case::of(family) };
    [
        thin(Kind::Poisson).with(&["covariate", "covariate"]),
        Case { times: 9, dimensions: 1, ..thin(Kind::NegBinomial).with(WIDE_TERMS) },
        thin(Kind::Bernoulli).with(WIDE_TERMS).with(&["mutual"]),
        Case { directed: false, times: 1, ..thin(Kind::Bernoulli).with(&["rsociality"]) },
        thin(Kind::Bernoulli).with(WIDE_TERMS).with(&["covariate"]).with_senders(2),
    ]
}

/// Every case, at sizes below, at and beyond a block of actors.
fn sized_cases() -> impl Iterator<Item = Case> {
    let cases = Case::all().into_iter().map(|(_, case)| case).chain(sampled_cases());
    cases.flat_map(|case| [3, 16, 21].map(|actors| Case { actors, ..case.clone() }))
}

fn plain_value(model: &Model, state: &State) -> f64 {
    Predictions::new(model, state).each_pair(&Monitor::default(), |_| ()).unwrap()
}

fn slopes(gradient: &Gradient) -> Vec<f64> {
    gradient.positions.values().chain(gradient.drifts.values()).chain(gradient.coordinates.iter().copied()).collect()
}

fn finite_differences(design: &Design, state: &State, value: impl Fn(&State) -> f64) -> Vec<f64> {
    let indices =
        state.positions.indices().map(|index| (false, index)).chain(state.drifts.indices().map(|index| (true, index)));
    let (indices, coordinates) = (indices.collect::<Vec<_>>(), unconstrained::read(design, state));
    let nudged = |k: usize, step: f64| {
        let (mut state, mut coordinates) = (state.clone(), coordinates.clone());
        match indices.get(k) {
            Some((false, index)) => state.positions[*index] += step,
            Some((true, index)) => state.drifts[*index] += step,
            None => coordinates[k - indices.len()] += step,
        }
        unconstrained::write(design, &coordinates, &mut state);
        value(&state)
    };
    (0..indices.len() + coordinates.len()).map(|k| (nudged(k, 1e-6) - nudged(k, -1e-6)) / 2e-6).collect()
}

#[track_caller]
fn assert_all_close(found: &[f64], expected: &[f64], relative: f64, what: impl std::fmt::Debug) {
    let largest = expected.iter().fold(1.0, |largest, x| x.abs().max(largest));
    assert_eq!(found.len(), expected.len());
    found.iter().zip(expected).enumerate().for_each(|(k, (a, b))| assert_close(*a, *b, relative * largest, (k, &what)));
}

#[test]
fn every_instruction_set_matches_the_plain_loop_and_its_finite_differences() {
    for (seed, case) in sized_cases().enumerate() {
        let (model, mut state) = case.draw(seed);
        state.standardise(&model.design);
        let (problem, mut gradient) = (
            problem(model),
            Gradient { positions: state.positions.clone(), drifts: state.drifts.clone(), coordinates: Vec::new() },
        );
        let (model, value) = (&problem.model, plain_value(&problem.model, &state));
        let expected = finite_differences(&model.design, &state, |state| plain_value(model, state));
        gradient.coordinates = unconstrained::read(&model.design, &state);
        for (name, level) in instruction_sets() {
            let mut evaluator = Evaluator::new(&problem.likelihood).with_level(level);
            // The kernel holds the data in single precision.
            assert_close(evaluator.value(&state), value, 1e-7 * value.abs(), (name, &case));
            assert_close(evaluator.value_and_gradient(&state, &mut gradient), value, 1e-7 * value.abs(), (name, &case));
            assert_all_close(&slopes(&gradient), &expected, 1e-5, (name, &case));
            evaluator.rough_gradient(&state, &mut gradient);
            // A count's score is the difference of two numbers of its size, so its rounding grows with it.
            let counted = if case.family.is_discrete() { model.ties.all.count * model.ties.all.mean } else { 0.0 };
            assert_all_close(&slopes(&gradient), &expected, 1e-4 * (counted / 2e3).max(1.0), (name, &case));
        }
    }
}

#[test]
fn every_number_of_dimensions_matches_the_plain_loop() {
    for dimensions in 1..=10 {
        let (model, state) = Case { dimensions, actors: 37, ..Case::of(Kind::Student).with(WIDE_TERMS) }.draw(1);
        let (value, mut gradient, problem) =
            (plain_value(&model, &state), Gradient::zeros(&model.design), problem(model));
        assert_close(
            Evaluator::new(&problem.likelihood).value_and_gradient(&state, &mut gradient),
            value,
            1e-7 * value.abs(),
            dimensions,
        );
        let (index, mut nudged) = ([20, 1, dimensions - 1], [state.clone(), state]);
        nudged.iter_mut().zip([1e-6, -1e-6]).for_each(|(state, step)| state.positions[index] += step);
        let expected = (plain_value(&problem.model, &nudged[0]) - plain_value(&problem.model, &nudged[1])) / 2e-6;
        assert_all_close(&[gradient.positions[index]], &[expected], 1e-4, dimensions);
    }
}

#[test]
fn the_prior_gradient_matches_finite_differences() {
    for (seed, (_, case)) in Case::all().into_iter().enumerate() {
        let (model, mut state) = case.draw(seed);
        let prior = Case::prior(&model.design);
        state.standardise(&model.design);
        let (design, mut gradient) = (&model.design, Gradient::zeros(&model.design));
        Memberships::of(&state.clusters).add_gradient(&state.positions, &design.time, &mut gradient.positions);
        let by_scale = prior.clusters.slope(state.clusters.parameters(), state.scale());
        unconstrained::add_prior_gradient(design, &prior, &state, by_scale, &mut gradient.coordinates);
        let value = |state: &State| {
            let paths = state.clusters.log_density(&PathStatistics::of(&state.positions, &design.time));
            paths + prior.cluster_terms(state) + unconstrained::log_prior(design, &prior, state)
        };
        assert_all_close(&slopes(&gradient), &finite_differences(design, &state, value), 1e-6, case);
    }
}

#[test]
fn one_actors_ties_account_for_the_whole_change() {
    for (seed, case) in sized_cases().enumerate() {
        let ((model, mut state), mut random) = (case.draw(seed), random(seed));
        let (problem, actor) = (problem(model), random.index(case.actors));
        let mut evaluator = Evaluator::new(&problem.likelihood);
        let (whole, own) = (evaluator.value(&state), evaluator.actor_value(&state, actor));
        state.positions.path_mut(actor).for_each(|x| *x += 0.01 * random.normal());
        state.radii[actor] *= 1.3;
        assert_close(
            evaluator.actor_value(&state, actor) - own,
            evaluator.value(&state) - whole,
            1e-11 * whole.abs(),
            case,
        );
    }
}

#[test]
fn merging_times_keeps_the_likelihood_of_actors_at_rest() {
    let families = Kind::ALL.iter().filter(|family| family.for_means() == **family).map(|family| Case::of(*family));
    for case in families.chain([Case { trials: Some([0, 9]), ..Case::of(Kind::Bernoulli) }]) {
        // Behind a hurdle, the first pair's ties must not merge into a zero.
        let edit = |mut ties: Network| {
            if !case.family.is_discrete() {
                ties.series_mut(0, 1).copy_from_slice(&[1.0, -1.0, 2.0, -2.0]);
            }
            ties
        };
        let (model, mut state) = Case { actors: 20, times: 4, ..case.clone() }.draw_edited(1, edit);
        let resting = State { positions: state.positions.homes(), ..state.clone() };
        state.positions = Paths::from_fn(20, 4, 2, |[i, _, a]| resting.positions[[i, 0, a]]);
        let (merged, value) = (Likelihood::at_rest(&model, &Monitor::default()).unwrap(), plain_value(&model, &state));
        assert_close(Evaluator::new(&merged).value(&resting), value, 1e-6 * value.abs(), &case);
    }
}

#[test]
fn the_likelihood_ignores_orientation_scale_and_labels() {
    for (seed, (_, case)) in Case::all().into_iter().enumerate() {
        let ((model, mut state), (_, other)) = (case.draw(seed), case.draw(seed + 100));
        let before = plain_value(&model, &state);
        state.apply(&Reference::new(&other.positions, |_| 1.0).procrustes(&state.positions, case.geometry));
        state.stretch(&model.design, 1e-9);
        state.clusters.rename(&(0..case.clusters).rev().collect::<Vec<_>>());
        assert_close(plain_value(&model, &state), before, 1e-9, case);
    }
}

#[test]
fn transposing_the_ties_swaps_the_betas() {
    for &family in Kind::ALL {
        let ((model, state), (flipped, _)) =
            (Case::of(family).draw(3), Case::of(family).draw_edited(3, |ties| transposed(&ties)));
        let swapped = State { beta: [state.beta[1], state.beta[0]], ..state.clone() };
        assert_close(plain_value(&flipped, &swapped), plain_value(&model, &state), 1e-10, family);
        assert!((plain_value(&flipped, &state) - plain_value(&model, &state)).abs() > 1e-3);
    }
}

/// China's exports to the United States in the paper's Table 7.
#[test]
fn rows_send_and_columns_receive() {
    let model = Model::new(Network::unobserved(2, 1), paper_model(Kind::Gaussian, 1));
    let positions = Paths::from_fn(2, 1, 1, |[i, _, _]| i as f64 * 1.7662e-4);
    let state =
        State { positions, radii: vec![0.2074, 0.1593], beta: [7.2080, 8.9656], values: vec![1.0], ..State::default() };
    let mut eta = [0.0];
    Predictions::new(&model, &state).eta(0, 1, &mut eta);
    assert_close(eta[0], 16.1580, 5e-5, "eta");
}

#[test]
fn a_large_mean_costs_the_kernel_no_precision() {
    let case = Case { actors: 20, ..Case::of(Kind::Gaussian) };
    let (model, mut state) = case.draw_edited(1, |ties| Network::from_fn(20, 3, |i, j, t| ties.at(i, j, t) + 1e6));
    let factor = 1.0 + 1e6 / state.beta_sum();
    state.beta.iter_mut().chain(&mut state.radii).for_each(|x| *x *= factor);
    let (value, problem) = (plain_value(&model, &state), problem(model));
    assert_close(value, plain_value(&case.draw(1).0, &case.draw(1).1), 1e-4, "plain");
    assert_close(Evaluator::new(&problem.likelihood).value(&state), value, 1e-4, "kernel");
}

#[test]
fn threads_inside_a_gradient_change_no_bit() {
    let (model, state) = Case { actors: 500, times: 13, ..Case::of(Kind::Gaussian) }.draw(1);
    let (problem, mut results) = (problem(model), Vec::new());
    for threads in [1, 2, 8] {
        let mut gradient = Gradient::zeros(&problem.model.design);
        let mut evaluator = Evaluator::new(&problem.likelihood).threaded(threads > 1);
        let value = on_threads(threads, || evaluator.value_and_gradient(&state, &mut gradient));
        results.push((value, slopes(&gradient)));
    }
    assert!(results[1] == results[0] && results[2] == results[0]);
    assert_close(results[0].0, plain_value(&problem.model, &state), 1e-8 * results[0].0.abs(), "value");
}
