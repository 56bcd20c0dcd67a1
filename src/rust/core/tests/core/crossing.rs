//! Crossings between modes: what their gains measure, and what a run does with them.

use crate::cases::{Case, WIDE_TERMS, assert_close, on_threads, open_plan, problem, random, with_sweeper};
use dlspc_core::data::network::Network;
use dlspc_core::family::Kind;
use dlspc_core::fit::{Run, Setup};
use dlspc_core::model::design::Design;
use dlspc_core::model::prior::Prior;
use dlspc_core::model::state::State;
use dlspc_core::monitor::Monitor;
use dlspc_core::numeric::mean;
use dlspc_core::numeric::random::Variates;
use dlspc_core::parameters::block::Role;
use dlspc_core::parameters::distribution::Distribution;
use dlspc_core::sampler::method::Method;
use dlspc_core::sampler::moves::wide_hamiltonian::WideHamiltonian;
use dlspc_core::sampler::schedule::{Plan, Round};
use dlspc_core::sampler::sweeper::{Effort, Move};

/// The prior density of the variances' logarithms and of the persistences' logits.
fn log_prior_of_laws(design: &Design, state: &State) -> f64 {
    let (prior, state) = (Case::prior(design), state.clone().normalised(design));
    let laws = prior
        .of(design)
        .filter(|(block, _)| [Role::PlaceVariances, Role::StepVariances, Role::Dynamics].contains(&block.role));
    let each = laws.flat_map(|(block, law)| {
        state.numbers(block).iter().map(move |x| match law {
            Distribution::InverseGamma(law) => -law.shape * x.ln() - law.scale / x - (x / law.ceiling).powi(4),
            _ => (x * (1.0 - x)).ln(),
        })
    });
    each.sum()
}

#[test]
fn without_ties_the_gain_is_the_log_ratio_of_the_priors() {
    let case = Case { actors: 8, clusters: 1, missing: 1.0, ..Case::of(Kind::Bernoulli).with(WIDE_TERMS) };
    for seed in 1..4 {
        let (model, state) = case.draw(seed);
        let (design, mut rival) = (model.design.clone(), case.draw_truth(&model.design, &mut random(10 + seed)));
        rival.radii.clone_from(&state.radii);
        rival.clusters.variances[0] *= 0.5;
        with_sweeper(model, state.clone(), |sweeper| {
            let hamiltonian = WideHamiltonian::new(sweeper, Effort::Usual).unwrap().unwrap();
            let gain = hamiltonian.cross(sweeper, &rival, 2000).unwrap();
            let [before, after] = [&state, &*sweeper.state].map(|own| {
                let means = own.clone().normalised(&design).clusters.means;
                -0.5 * means.iter().map(|x| x * x).sum::<f64>() / Case::prior(&design).clusters.mean_variance
            });
            let expected = log_prior_of_laws(&design, &rival) + after - log_prior_of_laws(&design, &state) - before;
            assert_close(gain, expected, 0.6, seed);
        });
    }
}

/// Two clusters for three groups of equal size, of which the first is far the tightest and the farthest.
#[test]
fn chains_leave_a_light_partition_for_a_heavy_one() {
    let case =
        Case { actors: 30, directed: false, missing: 0.0, ..Case::of(Kind::Gaussian).with(&["intercept", "homes"]) };
    let (centres, mut noise) = ([[0.0, 0.0], [4.0, 2.0], [4.0, -2.0]], random(1));
    let places: Vec<_> =
        (0..30).map(|i| centres[i / 10].map(|x| x + [0.03, 0.6, 0.6][i / 10] * noise.normal())).collect();
    let errors = Network::from_fn(30, 3, |_, _, _| 0.3 * noise.normal());
    let tie = |i: usize, j: usize, t| {
        errors.at(i.max(j), i.min(j), t) - (places[i][0] - places[j][0]).hypot(places[i][1] - places[j][1])
    };
    let (model, mut start) = case.draw_edited(1, |_| Network::from_fn(30, 3, tie));
    start.radii.fill(1.0 / 30.0);
    start.positions.indices().for_each(|index| start.positions[index] = places[index[0]][index[2]] / 30.0);
    let starts = [0, 1, 0, 2].map(|alone| {
        let mut start = start.clone();
        start.clusters.labels = (0..30).map(|actor| usize::from(actor / 10 == alone)).collect();
        start
    });
    let (problem, monitor) = (problem(model), Monitor::default());
    let (prior, plan) = (
        Prior::new(&problem.model.design, 1.0 / 900.0, |name| (name == "Z.var.scale").then_some(5e-6)),
        Plan { most_sweeps: Some(3000), off: vec!["refit".into()], ..open_plan(Method::Hmc) },
    );
    for seed in 1..4 {
        let setup =
            Setup { prior: prior.clone(), plan: plan.clone(), clusters: 2, seed, reference: start.positions.clone() };
        let chains = setup.fresh_chains(&problem.model, &starts, 1e-3);
        let mut run = Run::new(&problem.model, setup, chains);
        on_threads(2, || {
            while run.next_round().is_some() {
                run.advance(&problem, &monitor).unwrap();
                run.close_round(&problem.model, &monitor).unwrap();
            }
        });
        assert!(run.rounds_done().iter().any(|round| matches!(round, Round::Crossing { .. })));
        assert!(run.extent().0 <= 3000);
        for chain in &run.chains {
            let labels = chain.record.draws.iter().map(|draw| &draw.state.clusters.labels);
            let share = mean(labels.map(|own| f64::from(own[0] != own[10] && own[10] == own[20])));
            assert!(share > 0.9, "seed {seed}: {share} after {:?}", run.extent());
        }
    }
}
