//! Whole runs: their schedule, their independence of threads and of pauses, and their robustness.

use crate::cases::{Case, USUAL_TERMS, WIDE_TERMS, on_threads, open_plan, plan, problem, random, sample_from};
use dlspc_core::data::network::Network;
use dlspc_core::family::Kind;
use dlspc_core::fit::Setup;
use dlspc_core::model::prior::Prior;
use dlspc_core::monitor::{Error, Monitor};
use dlspc_core::numeric::random::Variates;
use dlspc_core::sampler::chain::Chain;
use dlspc_core::sampler::method::Method;
use dlspc_core::sampler::schedule::{Plan, Round, total_sweeps};
use dlspc_core::start::search;

#[test]
fn one_seed_gives_the_same_draws_on_any_number_of_threads() {
    let case = Case { actors: 20, ..Case::of(Kind::Poisson) };
    let problem = problem(case.draw(1).0);
    for method in [Method::Hmc, Method::Gibbs] {
        let draws = |threads, seed| {
            on_threads(threads, || {
                let modes = search(&problem, None, seed, &Monitor::default()).unwrap();
                let sample = sample_from(
                    &problem,
                    &modes.optima,
                    Case::prior(&problem.model.design),
                    plan(method, 4, 50, 20, 1),
                    2,
                    seed,
                );
                sample.draws.into_iter().map(|draw| draw.state).collect::<Vec<_>>()
            })
        };
        let first = draws(1, 1);
        assert!(draws(2, 1) == first && draws(8, 1) == first && draws(2, 2) != first);
    }
}

#[test]
fn a_chain_sent_away_between_rounds_goes_on_unchanged() {
    goes_on_unchanged(Case::of(Kind::Gaussian).with(USUAL_TERMS).with(&["memory"]));
    goes_on_unchanged(Case::of(Kind::Student).with(WIDE_TERMS));
}

fn goes_on_unchanged(case: Case) {
    let ((model, truth), monitor) = (case.draw(1), Monitor::default());
    let (problem, plan) = (problem(model), plan(Method::Hmc, 1, 100, 40, 1));
    let setup = Setup {
        prior: Case::prior(&problem.model.design),
        plan: plan.clone(),
        clusters: 2,
        seed: 1,
        reference: truth.positions.clone(),
    };
    let mut whole = setup.fresh_chains(&problem.model, &[truth], 0.01);
    let advance =
        |chains: &mut [Chain], round| on_threads(1, || setup.advance(&problem, chains, round, &monitor)).unwrap();
    let mut parted = whole.clone();
    advance(&mut whole, plan.rounds(&problem.model.design)[0]);
    advance(&mut whole, Round::Sample { draws: 40, interval: 1, diagnose: false, halve: false });
    let warm_up = [(0, 17), (17, 13), (30, 70)].map(|(done, sweeps)| Round::WarmUp {
        done,
        sweeps,
        total: 100,
        interval: 1,
        discard_draws: false,
    });
    for round in warm_up.into_iter().chain([15, 25].map(|draws| Round::Sample {
        draws,
        interval: 1,
        diagnose: false,
        halve: false,
    })) {
        parted[0] = Chain::from_bytes(&parted[0].to_bytes(round)).unwrap().0;
        advance(&mut parted, round);
    }
    // The ledgers hold times.
    [&mut parted, &mut whole].into_iter().for_each(|chains| chains[0].walker.ledger.0.clear());
    assert!(parted[0].to_bytes(warm_up[0]) == whole[0].to_bytes(warm_up[0]));
    assert!(Chain::from_bytes(&[1, 2, 3]).is_err());
}

#[test]
fn schedules_keep_to_their_cap_and_end_with_a_diagnosis() {
    let [narrow, wide] = [&[], WIDE_TERMS].map(|terms| Case::of(Kind::Gaussian).with(terms).draw(1).0.design);
    let kinds = [(Method::Hmc, &narrow), (Method::Gibbs, &narrow), (Method::Hmc, &wide)];
    for ((method, design), cap) in
        kinds.into_iter().flat_map(|m| [700, 2400, 9000, 50_000, 3_000_000].map(|cap| (m, cap)))
    {
        let rounds = Plan { most_sweeps: Some(cap), ..open_plan(method) }.rounds(design);
        let sweeps: usize = rounds.iter().map(|round| round.sweeps()).sum();
        assert!(sweeps <= cap && 2 * sweeps > cap, "{method:?} ran {sweeps} of {cap}");
        assert!(matches!(rounds[0], Round::WarmUp { .. }));
        assert!(matches!(rounds[rounds.len() - 1], Round::Sample { diagnose: true, .. }));
    }
}

#[test]
fn a_promising_stage_keeps_its_draws_and_a_poor_one_does_not() {
    let design = Case::of(Kind::Gaussian).draw(1).0.design;
    let is_warm_up = |round: &Round| matches!(round, Round::WarmUp { .. });
    for cap in [12_000, 200_000] {
        let plan = Plan { most_sweeps: Some(cap), ..open_plan(Method::Hmc) };
        let planned = plan.rounds(&design);
        let done = 1 + planned[1..].iter().position(is_warm_up).unwrap();
        let [poor, promising] = [0.05, 0.5].map(|share| {
            let mut rounds = planned.clone();
            plan.prolong(&design, &mut rounds, done, share);
            rounds
        });
        assert!(poor == planned && promising[..done] == planned[..done]);
        assert!(matches!(promising[done], Round::Sample { halve: true, interval: 2, .. }));
        assert_eq!(promising[done..].iter().any(is_warm_up), cap > 12_000);
        assert!((cap / 2..=cap).contains(&total_sweeps(&promising)));
    }
}

#[test]
fn a_wide_run_that_fills_its_store_thins_its_draws_and_keeps_their_span() {
    let (model, truth) = Case::of(Kind::Bernoulli).with(WIDE_TERMS).draw(1);
    let (problem, monitor) = (problem(model), Monitor::default());
    let plan = Plan { chains: 1, most_sweeps: Some(3000), position_budget: 1_000_000, ..open_plan(Method::Hmc) };
    let (prior, reference) = (Case::prior(&problem.model.design), truth.positions.clone());
    let setup = Setup { prior, plan, clusters: 2, seed: 1, reference };
    let (mut chains, mut full) = (setup.fresh_chains(&problem.model, &[truth], 0.01), Vec::new());
    for round in setup.plan.rounds(&problem.model.design) {
        if matches!(round, Round::Sample { halve: true, .. }) {
            full = chains[0].record.draws.iter().map(|draw| draw.log_posterior).collect();
        }
        on_threads(1, || setup.advance(&problem, &mut chains, round, &monitor)).unwrap();
    }
    // After 200 sweeps of warm-up and 2,000 draws, 800 sweeps are left.
    let draws = &chains[0].record.draws;
    assert_eq!((full.len(), draws.len()), (2000, 1400));
    assert!(draws.iter().map(|draw| draw.log_posterior).take(1000).eq(full.into_iter().step_by(2)));
    let placed: Vec<_> = (0..draws.len()).filter(|k| !draws[*k].state.positions.is_empty()).collect();
    assert!(placed[1] > 1 && placed.iter().copied().eq((0..draws.len()).step_by(placed[1])), "{placed:?}");
}

#[test]
fn a_long_warm_up_comes_in_rounds_and_discards_draws_only_at_its_end() {
    let design = Case { actors: 1000, times: 5, missing: 1.0, ..Case::of(Kind::Gaussian) }.draw(1).0.design;
    let rounds = Plan { burnin: Some(500), ..open_plan(Method::Hmc) }.rounds(&design);
    let part = |done, sweeps, discard_draws| Round::WarmUp { done, sweeps, total: 500, interval: 1, discard_draws };
    assert_eq!(rounds[..3], [part(0, 199, false), part(199, 199, false), part(398, 102, true)]);
}

#[test]
fn the_default_priors_do_not_depend_on_the_seed() {
    let problem = problem(Case { actors: 150, times: 1, missing: 0.95, ..Case::of(Kind::Bernoulli) }.draw(1).0);
    let [first, second] =
        [1, 2].map(|seed| on_threads(1, || search(&problem, None, seed, &Monitor::default()).unwrap()));
    assert!(first.runs > 4, "the seed had no part in this search");
    assert_eq!(first.spread, second.spread);
}

#[test]
fn a_run_gives_up_only_when_its_cap_could_not_suffice() {
    let sample = |draws, interval| Round::Sample { draws, interval, diagnose: true, halve: false };
    let warm_up = Round::WarmUp { done: 0, sweeps: 300, total: 300, interval: 1, discard_draws: true };
    let rounds =
        [warm_up, sample(500, 1), warm_up, sample(250, 4), sample(250, 4), warm_up, sample(500, 10), sample(1500, 10)];
    let gives_up = |plan: Plan, done: usize, share| plan.gives_up(&rounds[..done], &rounds[done..], share);
    let open = open_plan(Method::Hmc);
    // In the first stage and within the second; after it, with ten times as much to come; at a quarter of the last, and at its end.
    for (done, share, expected) in [
        (2, 0.001, false),
        (4, 0.001, false),
        (5, 0.039, true),
        (5, 0.041, false),
        (7, 0.039, true),
        (7, 0.041, false),
        (8, 0.39, true),
        (8, 0.41, false),
    ] {
        assert_eq!(gives_up(open.clone(), done, share), expected, "after {done} rounds, at {share}");
        assert!(!gives_up(Plan { most_sweeps: Some(30_000), ..open.clone() }, done, share));
        assert!(!gives_up(Plan { sample_size: Some(2000), ..open.clone() }, done, share));
    }
}

#[test]
fn a_cancelled_search_says_so() {
    let (problem, monitor) = (problem(Case::of(Kind::Gaussian).draw(1).0), Monitor::default());
    monitor.cancel();
    assert_eq!(on_threads(1, || search(&problem, None, 1, &monitor).err()), Some(Error::Cancelled));
}

#[test]
fn degenerate_ties_give_finite_draws() {
    for seed in 0..300 {
        let mut random = random(seed);
        let (actors, times, family) = (2 + random.index(5), 1 + random.index(3), Kind::ALL[seed % Kind::ALL.len()]);
        let case = Case {
            controls: None,
            actors,
            times,
            dimensions: 1 + random.index(actors.min(4)),
            clusters: 1 + random.index(actors),
            directed: random.index(2) == 0,
            terms: (dlspc_core::terms::all().map(|term| term.name))
                .filter(|name| {
                    (times > 1 || !name.ends_with("memory"))
                        && *name != ["memory", "latent_memory"][seed % 2]
                        && (*name != "mutual" || family.for_means() == family)
                        && random.index(5) == 0
                })
                .collect(),
            trials: None,
            senders: None,
            geometry: Default::default(),
            missing: [0.0, 0.5, 0.95][random.index(3)],
            family,
        };
        let largest = if family == Kind::Bernoulli { 1.0 } else { 2e9 };
        let size = [1.0, largest, if family.is_discrete() { 1.0 } else { 1e-12 }][random.index(3)];
        let shape = random.index(3);
        let edit = |ties: Network| {
            let pattern = |i: usize, j: usize, t: usize| [i.min(j) == 0, t == 0, (i + j + t).is_multiple_of(2)][shape];
            Network::from_fn(actors, times, |i, j, t| 0.0 * ties.at(i, j, t) + size * f64::from(pattern(i, j, t)))
        };
        let problem = problem(case.draw_edited(seed, edit).0);
        let ties = &problem.model.ties;
        if ties.all.count == 0.0 || ties.all.squares == 0.0 {
            continue;
        }
        let method =
            if seed % 4 == 0 && Method::Gibbs.lacks(&problem.model).is_none() { Method::Gibbs } else { Method::Hmc };
        on_threads(1, || {
            let modes = search(&problem, None, 1, &Monitor::default())
                .unwrap_or_else(|_| panic!("seed {seed}: {case:?}, size {size}"));
            let prior = Prior::new(&problem.model.design, modes.spread, |_| None);
            let sample = sample_from(&problem, &modes.optima, prior, plan(method, 1, 60, 20, 1), case.clusters, 1);
            let numbers = problem.model.design.blocks().iter().flat_map(|block| sample.mean.numbers(block)).copied();
            let finite = sample.mean.positions.values().chain(numbers).all(f64::is_finite);
            assert!(finite, "seed {seed}: {case:?} with ties of size {size}");
        });
    }
}
