//! The vector kernel against the plain loop and against finite differences.

use crate::cases::{Case, assert_close, on_threads, plain_terms, problem, random, transposed};
use dlspc_core::family::Kind;
use dlspc_core::likelihood::pairs::Predictions;
use dlspc_core::likelihood::{Evaluator, Likelihood};
use dlspc_core::model::chart::{Chart, Gradient};
use dlspc_core::model::clusters::Tracks;
use dlspc_core::model::memberships::Memberships;
use dlspc_core::model::motion::Target;
use dlspc_core::model::network::Network;
use dlspc_core::model::paths::Paths;
use dlspc_core::model::state::State;
use dlspc_core::model::{Design, Model};
use dlspc_core::monitor::Monitor;
use dlspc_core::numeric::line::instruction_sets;
use dlspc_core::numeric::random::Draw;

/// Every case, at sizes below, at and beyond a block of actors.
fn sized_cases() -> impl Iterator<Item = Case> {
    Case::all().into_iter().flat_map(|(_, case)| [3, 16, 37].map(|actors| Case { actors, ..case }))
}

fn plain_value(model: &Model, state: &State) -> f64 {
    Predictions::new(model, state).each_pair(&Monitor::default(), |_| ()).unwrap()
}

fn slopes(gradient: &Gradient) -> Vec<f64> {
    gradient.positions.values().chain(gradient.coordinates.iter().copied()).collect()
}

fn finite_differences(design: &Design, state: &State, value: impl Fn(&State) -> f64) -> Vec<f64> {
    let (indices, coordinates) = (state.positions.indices().collect::<Vec<_>>(), Chart::read(design, state));
    let nudged = |k: usize, step: f64| {
        let (mut state, mut coordinates) = (state.clone(), coordinates.clone());
        match indices.get(k) {
            Some(index) => state.positions[*index] += step,
            None => coordinates[k - indices.len()] += step,
        }
        Chart::write(design, &coordinates, &mut state);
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
        state.set_steepness(1.0);
        let (problem, mut gradient) =
            (problem(model), Gradient { positions: state.positions.clone(), coordinates: Vec::new() });
        let (model, value) = (&problem.model, plain_value(&problem.model, &state));
        let expected = finite_differences(&model.design, &state, |state| plain_value(model, state));
        gradient.coordinates = Chart::read(&model.design, &state);
        for (name, level) in instruction_sets() {
            let mut evaluator = Evaluator::new(&problem.likelihood).with_level(level);
            // The kernel holds the data in single precision.
            assert_close(evaluator.value(&state), value, 1e-7 * value.abs(), (name, case));
            assert_close(evaluator.value_and_gradient(&state, &mut gradient), value, 1e-7 * value.abs(), (name, case));
            assert_all_close(&slopes(&gradient), &expected, 1e-5, (name, case));
            evaluator.rough_gradient(&state, &mut gradient);
            assert_all_close(&slopes(&gradient), &expected, 1e-4, (name, case));
        }
    }
}

#[test]
fn the_prior_gradient_matches_finite_differences() {
    for (seed, (_, case)) in Case::all().into_iter().enumerate() {
        let ((model, mut state), prior) = (case.draw(seed), case.prior());
        state.set_steepness(1.0);
        let (design, mut gradient) = (&model.design, Gradient::zeros(&model.design));
        Memberships::of(&state.clusters).log_density(&state.positions, &design.time, Some(&mut gradient.positions));
        let by_scale = prior.cluster_slope(design, &state.clusters, state.scale());
        Chart::add_prior_gradient(design, &prior, &state, by_scale, &mut gradient.coordinates);
        let value = |state: &State| {
            let paths = state.clusters.log_density(&Tracks::of(&state.positions, &design.time));
            paths
                + prior.cluster_terms(design, &state.clusters, state.scale())
                + Chart::log_prior(design, &prior, state)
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
    for &family in Kind::ALL {
        let (model, mut state) = Case { actors: 20, times: 4, ..Case::of(family) }.draw(1);
        let resting = State { positions: state.positions.homes(), ..state.clone() };
        state.positions = Paths::from_fn(20, 4, 2, |[i, _, a]| resting.positions[[i, 0, a]]);
        let (merged, value) = (Likelihood::at_rest(&model, &Monitor::default()).unwrap(), plain_value(&model, &state));
        assert_close(Evaluator::new(&merged).value(&resting), value, 1e-6 * value.abs(), family);
    }
}

#[test]
fn the_likelihood_ignores_orientation_scale_and_labels() {
    for (seed, (_, case)) in Case::all().into_iter().enumerate() {
        let ((model, mut state), (_, other)) = (case.draw(seed), case.draw(seed + 100));
        let before = plain_value(&model, &state);
        state.apply(&Target::new(&other.positions, |_| 1.0).procrustes(&state.positions));
        state.stretch(1e-9);
        state.clusters.rename(&[1, 0]);
        assert_close(plain_value(&model, &state), before, 1e-9, case);
    }
}

#[test]
fn transposing_the_ties_swaps_the_betas() {
    for &family in Kind::ALL {
        let ((model, state), (flipped, _)) =
            (Case::of(family).draw(3), Case::of(family).draw_edited(3, |ties| transposed(&ties)));
        let swapped = State { beta_in: state.beta_out, beta_out: state.beta_in, ..state.clone() };
        assert_close(plain_value(&flipped, &swapped), plain_value(&model, &state), 1e-10, family);
        assert!((plain_value(&flipped, &state) - plain_value(&model, &state)).abs() > 1e-3);
    }
}

/// China's exports to the United States in the paper's Table 7.
#[test]
fn rows_send_and_columns_receive() {
    let model = Model::new(Network::unobserved(2, 1), &[], true, plain_terms(Kind::Gaussian, 1));
    let positions = Paths::from_fn(2, 1, 1, |[i, _, _]| i as f64 * 1.7662e-4);
    let state = State {
        positions,
        radii: vec![0.2074, 0.1593],
        beta_in: 7.2080,
        beta_out: 8.9656,
        family: vec![1.0],
        ..State::default()
    };
    let mut eta = [0.0];
    Predictions::new(&model, &state).eta(0, 1, &mut eta);
    assert_close(eta[0], 16.1580, 5e-5, "eta");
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
