//! Prints the nanoseconds per ordered pair and time of a trajectory's gradient under each instruction
//! set, and of the plain loop's scores. The arguments are the numbers of actors.

use dlspc_core::data::network::Network;
use dlspc_core::family::Kind;
use dlspc_core::likelihood::pairs::Predictions;
use dlspc_core::likelihood::{Evaluator, Likelihood};
use dlspc_core::model::assembly::{Model, Specification};
use dlspc_core::model::state::State;
use dlspc_core::model::unconstrained::Gradient;
use dlspc_core::monitor::Monitor;
use dlspc_core::numeric::line::instruction_sets;
use dlspc_core::numeric::random::{Purpose, Variates, stream};
use dlspc_core::space::paths::Paths;
use std::time::Instant;

const TIMES: usize = 10;
/// Cells per timed batch, and batches, of which the fastest counts.
const BATCH_CELLS: usize = 20_000_000;
const BATCHES: usize = 5;

fn nanoseconds(actors: usize, mut pass: impl FnMut()) -> f64 {
    let cells = actors * (actors - 1) * TIMES;
    let batch = |_| {
        let (clock, repeats) = (Instant::now(), BATCH_CELLS.div_ceil(cells));
        (0..repeats).for_each(|_| pass());
        1e9 * clock.elapsed().as_secs_f64() / (repeats * cells) as f64
    };
    (0..BATCHES).map(batch).fold(f64::INFINITY, f64::min)
}

fn main() {
    let (monitor, mut random) = (Monitor::default(), stream(1, Purpose::Simulation, 0));
    println!("family,n,instructions,ns");
    for n in std::env::args().filter_map(|argument| argument.parse().ok()) {
        for family in [Kind::Gaussian, Kind::Bernoulli] {
            let gaps = vec![1.0; TIMES - 1];
            let specification =
                Specification { dimensions: 2, directed: true, gaps, family, trials: None, terms: Vec::new() };
            let model = Model::new(Network::from_fn(n, TIMES, |_, _, _| random.index(2) as f64), specification);
            let positions = Paths::from_fn(n, TIMES, 2, |_| random.normal());
            let state = State { positions, radii: vec![1.0; n], ..State::blank(&model.design, 1) };
            let (likelihood, mut gradient) =
                (Likelihood::new(&model, &monitor).unwrap(), Gradient::zeros(&model.design));
            for (name, level) in instruction_sets() {
                let mut evaluator = Evaluator::new(&likelihood).with_level(level);
                println!(
                    "{},{n},{name},{}",
                    family.name(),
                    nanoseconds(n, || evaluator.rough_gradient(&state, &mut gradient))
                );
            }
            let predictions = Predictions::new(&model, &state);
            let plain = nanoseconds(n, || assert!(predictions.each_pair(&monitor, |_| ()).is_ok()));
            println!("{},{n},plain,{plain}", family.name());
        }
    }
}
