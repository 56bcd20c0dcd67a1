//! Single moves of the default sampler.

use crate::cases::{Case, on_threads, plan, problem, random};
use dlspc_core::family::Kind;
use dlspc_core::fit::{Problem, Run, Setup};
use dlspc_core::model::state::State;
use dlspc_core::monitor::Monitor;
use dlspc_core::numeric::Moments;
use dlspc_core::numeric::random::Variates;
use dlspc_core::sampler::ledger::Ledger;
use dlspc_core::sampler::method::{Method, Sampler};
use dlspc_core::sampler::schedule::Plan;
use dlspc_core::sampler::walker::{Posterior, Walker};
use dlspc_core::space::motion::Motion;
use dlspc_core::space::paths::Paths;
use nalgebra::DMatrix;

const MOVES: [&str; 7] = ["hamiltonian", "noncentred", "rigid", "relocate", "scale", "split_merge", "conjugate"];

/// Each sweep begins with the state turned into the gauge, by an angle that depends on the state. So a
/// move that is not the Hamiltonian one is exact only if it does the same however the state is turned.
#[test]
fn the_rigid_move_is_calibrated_in_every_orientation() {
    let case = Case { dimensions: 3, times: 2, clusters: 1, ..Case::of(Kind::Gaussian) };
    let (Problem { model, likelihood }, mut state) = (problem(case.draw(1).0), case.draw(1).1);
    // The second time is the first with its axes in another order: a third of a turn about their diagonal.
    let first = Paths::from_fn(6, 1, 3, |[i, _, axis]| if i / 2 == axis { [0.2, -0.2][i % 2] } else { 0.0 });
    state.positions = Paths::from_fn(6, 2, 3, |[i, t, axis]| first[[i, 0, (axis + t) % 3]]);
    state.clusters.step_variances = vec![1e-3];
    let off: Vec<String> = MOVES.iter().filter(|name| **name != "rigid").map(|name| name.to_string()).collect();
    let (prior, monitor, mut turns) = (Case::prior(&model.design), Monitor::default(), random(0));
    let posterior = Posterior {
        model: &model,
        likelihood: &likelihood,
        prior: &prior,
        monitor: &monitor,
        threaded: false,
        off: &off,
    };
    let [plain, turned] = [false, true].map(|turn| {
        let step = |seed: usize| {
            let mut walker = Walker::new(state.clone(), random(seed));
            if turn {
                walker.state.apply(&Motion::nearest(DMatrix::from_fn(3, 3, |_, _| turns.normal())));
            }
            let mut sampler = Sampler::new(Method::Hmc, posterior, &mut walker, 1).unwrap();
            sampler.run(posterior, &mut walker, 1, &mut |_, _| ()).unwrap();
            let State { positions, .. } = walker.state.normalised(&model.design);
            positions.indices().map(|[i, t, axis]| (positions[[i, t, axis]] - positions[[i, 0, axis]]).powi(2)).sum()
        };
        Moments::of((0..4000).map(step).collect::<Vec<f64>>().into_iter())
    });
    let score = (plain.mean - turned.mean).abs() / plain.sd().hypot(turned.sd()) * plain.count.sqrt();
    println!("| rigid move, turned and not | {score:.1} (steps) | |");
    assert!(score < 4.5, "not calibrated: {} against {}", plain.mean, turned.mean);
}

fn ledger(data: usize, burnin: usize, off: &[&str], edit: impl FnOnce(&mut State)) -> Ledger {
    let (model, mut truth) = Case { clusters: 3, ..Case::of(Kind::Gaussian) }.draw(data);
    let (problem, monitor) = (problem(model), Monitor::default());
    let plan = Plan { off: off.iter().map(|name| name.to_string()).collect(), ..plan(Method::Hmc, 1, burnin, 200, 1) };
    let setup = Setup {
        prior: Case::prior(&problem.model.design),
        plan,
        clusters: 3,
        seed: 1,
        reference: truth.positions.clone(),
    };
    edit(&mut truth);
    let chains = setup.fresh_chains(&problem.model, &[truth], 0.01);
    let mut run = Run::new(&problem.model, setup, chains);
    while run.next_round().is_some() {
        on_threads(1, || run.advance(&problem, &monitor).and_then(|()| run.close_round(&problem.model, &monitor)))
            .unwrap();
    }
    run.chains[0].walker.ledger.clone()
}

#[test]
fn each_move_reports_and_can_be_switched_off() {
    // Where the ties leave no actor a second place, `relocate` rightly accepts nothing.
    let ledgers: Vec<Ledger> = (1..=8).map(|data| ledger(data, 300, &[], |_| ())).collect();
    let Ledger(all) = &ledgers[0];
    assert!(all.iter().map(|(name, _)| name).eq(MOVES));
    for (index, (name, tally)) in all.iter().enumerate() {
        assert!(tally.sweeps == 200.0 && tally.seconds > 0.0 && tally.accepted <= tally.proposed, "{name}");
        let ever_accepted = ledgers.iter().any(|Ledger(moves)| moves[index].1.accepted > 0.0);
        assert_eq!(ever_accepted, name != "conjugate", "{name}");
    }
    assert!(all[0].1.proposed == 200.0 && all[0].1.accepted > 100.0 && all[0].1.divergent < 5.0);
    assert!(ledger(1, 20, &["scale"], |_| ()).0.iter().all(|(name, _)| name != "scale"));
}

/// With no warm-up, the metric stays that of a start whose ties seem to say nothing.
#[test]
fn a_metric_that_is_far_too_soft_gives_divergences() {
    assert!(ledger(1, 0, &[], |state| state.values[0] = 1e-9).0[0].1.divergent > 0.0);
}
