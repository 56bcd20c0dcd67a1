//! Prints the nanoseconds per tie and time of a trajectory's gradient: of the paper's model under each instruction
//! set and in the plain loop, and of each shape of the default model. The arguments are the numbers of actors.

use dlspc_core::data::dyads::Dyads;
use dlspc_core::data::network::Network;
use dlspc_core::family::Kind;
use dlspc_core::likelihood::pairs::Predictions;
use dlspc_core::likelihood::{Evaluator, Likelihood};
use dlspc_core::model::assembly::{Model, Specification, Usage};
use dlspc_core::model::state::State;
use dlspc_core::model::unconstrained::Gradient;
use dlspc_core::monitor::Monitor;
use dlspc_core::numeric::line::{best_level, instruction_sets};
use dlspc_core::numeric::random::{Purpose, Variates, stream};
use dlspc_core::space::geometry::Geometry;
use dlspc_core::space::paths::Paths;
use dlspc_core::terms;
use fearless_simd::Level;
use std::time::Instant;

const TIMES: usize = 10;
/// Cells per timed batch, and batches, of which the fastest counts.
const BATCH_CELLS: usize = 20_000_000;
const BATCHES: usize = 5;

fn nanoseconds(model: &Model, mut pass: impl FnMut()) -> f64 {
    let cells = model.design.pairs().count() * TIMES;
    let batch = |_| {
        let (clock, repeats) = (Instant::now(), BATCH_CELLS.div_ceil(cells));
        (0..repeats).for_each(|_| pass());
        1e9 * clock.elapsed().as_secs_f64() / (repeats * cells) as f64
    };
    (0..BATCHES).map(batch).fold(f64::INFINITY, f64::min)
}

fn paper(family: Kind) -> Specification {
    let (geometry, gaps, categories, terms) = (Geometry::Euclidean, vec![1.0; TIMES - 1], Vec::new(), Vec::new());
    Specification {
        dimensions: 2,
        geometry,
        directed: true,
        gaps,
        family,
        categories,
        trials: None,
        terms,
        sparse: false,
        controls: None,
    }
}

fn wide(directed: bool) -> Specification {
    let names = ["intercept", "homes", "rsociality", "sociality_drift", "periods", "latent_memory"];
    let usage = |name: &str| Usage { term: terms::named(name).unwrap(), label: name.into(), values: None };
    Specification { dimensions: 6, directed, terms: names.map(usage).into(), ..paper(Kind::Bernoulli) }
}

fn at_random(dyads: Dyads, specification: Specification) -> (Model, State) {
    let (mut random, n) = (stream(1, Purpose::Simulation, 0), dyads.actors);
    let values = specification.categories.len().max(2);
    let model = Model::new(Network::from_fn(dyads, TIMES, |_, _, _| random.index(values) as f64), specification);
    let [positions, drifts] = [model.design.dimensions, model.design.drifts().count()]
        .map(|axes| Paths::from_fn(n, TIMES, axes, |_| random.normal()));
    let state = State { positions, drifts, radii: vec![1.0; n], ..State::blank(&model.design, 1) };
    (model, state)
}

fn gradient((model, state): &(Model, State), level: Level) -> f64 {
    let likelihood = Likelihood::new(model, &Monitor::default()).unwrap();
    let (mut evaluator, mut gradient) = (Evaluator::new(&likelihood).with_level(level), Gradient::zeros(&model.design));
    nanoseconds(model, || evaluator.rough_gradient(state, &mut gradient))
}

fn main() {
    println!("family,n,instructions,ns");
    for n in std::env::args().filter_map(|argument| argument.parse::<usize>().ok()) {
        for family in [Kind::Gaussian, Kind::Bernoulli] {
            let case = at_random(n.into(), paper(family));
            for (name, level) in instruction_sets() {
                println!("{},{n},{name},{}", family.name(), gradient(&case, level));
            }
            let (predictions, monitor) = (Predictions::new(&case.0, &case.1), Monitor::default());
            let plain = nanoseconds(&case.0, || assert!(predictions.each_pair(&monitor, |_| ()).is_ok()));
            println!("{},{n},plain,{plain}", family.name());
        }
        let ordinal = |count: u32| Specification {
            family: Kind::Ordinal,
            categories: (0..count).map(f64::from).collect(),
            ..wide(false)
        };
        let shapes = [
            ("wide", None, wide(false)),
            ("wide two modes", Some(n / 3), wide(false)),
            ("wide bilinear", None, Specification { geometry: Geometry::Signed { negative: 3 }, ..wide(false) }),
            ("wide ordinal of 3", None, ordinal(3)),
            ("wide ordinal of 7", None, ordinal(7)),
            ("wide directed", None, wide(true)),
            (
                "wide directed bilinear",
                None,
                Specification { geometry: Geometry::Paired, dimensions: 12, ..wide(true) },
            ),
        ];
        for (name, senders, specification) in shapes {
            let case = at_random(Dyads { actors: n, senders }, specification);
            println!("{name},{n},{},{}", instruction_sets()[0].0, gradient(&case, best_level()));
        }
    }
}
