//! Small models of every kind, with a proper prior, a truth drawn from it and ties drawn from that.

use dlspc_core::family::{Kind, Parameter};
use dlspc_core::fit::{Problem, Run, Setup};
use dlspc_core::model::clusters::Clusters;
use dlspc_core::model::network::Network;
use dlspc_core::model::paths::Paths;
use dlspc_core::model::prior::{InverseGamma, Prior};
use dlspc_core::model::state::State;
use dlspc_core::model::{Design, Effect, Model, Terms};
use dlspc_core::monitor::{Monitor, with_threads};
use dlspc_core::numeric::random::{Draw, Purpose, Random, stream};
use dlspc_core::posterior::sample::Sample;
use dlspc_core::prediction::simulate::{draw_actors, draw_labels, draw_means, draw_radii, replicate};
use dlspc_core::sampler::Method;
use dlspc_core::sampler::schedule::Plan;

pub fn random(seed: usize) -> Random {
    stream(2025, Purpose::Simulation, seed)
}

#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub family: Kind,
    pub actors: usize,
    pub times: usize,
    pub dimensions: usize,
    pub clusters: usize,
    pub directed: bool,
    /// Two covariates, random effects, levels and uneven gaps.
    pub terms: bool,
    pub memory: bool,
    pub missing: f64,
}

impl Case {
    pub fn of(family: Kind) -> Self {
        Self {
            family,
            actors: 6,
            times: 3,
            dimensions: 2,
            clusters: 2,
            directed: true,
            terms: false,
            memory: false,
            missing: 0.1,
        }
    }

    /// Every family, and each other feature of the model at least once.
    pub fn all() -> Vec<(&'static str, Self)> {
        let (gaussian, bernoulli) = (Self::of(Kind::Gaussian), Self::of(Kind::Bernoulli));
        let mut cases: Vec<_> = Kind::ALL.iter().map(|family| (family.name(), Self::of(*family))).collect();
        cases.extend([
            ("gaussian, d = 1, T = 1", Self { dimensions: 1, times: 1, ..gaussian }),
            ("gaussian, undirected, d = 3", Self { directed: false, dimensions: 3, ..gaussian }),
            ("gaussian, terms", Self { terms: true, ..gaussian }),
            ("gaussian, terms, memory", Self { terms: true, memory: true, ..gaussian }),
            ("bernoulli, memory", Self { memory: true, ..bernoulli }),
            ("poisson, undirected, terms", Self { directed: false, terms: true, ..Self::of(Kind::Poisson) }),
        ]);
        cases
    }

    pub fn prior(&self) -> Prior {
        let (unit, law) = ((self.actors as f64).powi(-2), |shape, scale| InverseGamma { shape, scale });
        Prior {
            mean_variance: 0.2 * unit,
            variance: law(4.0, 0.6 * unit),
            step_variance: law(3.0, 0.08 * unit),
            concentration: 4.0,
            beta_variance: 1.5,
            coefficient_variance: 0.3,
            dispersion: law(5.0, 4.0),
            hurdle_intercept_variance: 1.0,
            hurdle_slope_variance: 0.5,
            effect_variance: law(4.0, 0.6),
            level_step_variance: law(4.0, 0.5),
        }
    }

    fn mirrored(&self, values: Network) -> Network {
        let value =
            |i: usize, j: usize, t| if self.directed { values.at(i, j, t) } else { values.at(i.max(j), i.min(j), t) };
        Network::from_fn(self.actors, values.times(), value)
    }

    fn model(&self, ties: Network, covariates: &[Network]) -> Model {
        let effects = if self.directed { vec![Effect::Sender, Effect::Receiver] } else { vec![Effect::Sociality] };
        let terms = Terms {
            trials: if self.family == Kind::Binomial { 4.0 } else { 1.0 },
            covariates: covariates.to_vec(),
            effects: if self.terms { effects } else { Vec::new() },
            periods: self.terms,
            memory: self.memory,
            ..plain_terms(self.family, self.dimensions)
        };
        let gaps: Vec<f64> = (1..self.times).map(|t| if self.terms { 0.5 * t as f64 } else { 1.0 }).collect();
        let mut model = Model::new(ties, &gaps, self.directed, terms);
        // The previous tie's centre and spread would otherwise make the prior depend on the ties.
        if let (Some(_), Some(previous)) = (&model.lag, model.covariates.last_mut()) {
            (previous.centre, previous.spread) = (0.5, 1.0);
            *model.design.covariate_spreads.last_mut().unwrap() = 1.0;
        }
        model
    }

    pub fn draw_truth(&self, design: &Design, random: &mut Random) -> State {
        let (prior, mut state) = (self.prior(), State::blank(design));
        state.radii = draw_radii(self.actors, prior.concentration, random);
        state.beta_in = prior.beta_variance.sqrt() * random.normal().abs();
        state.beta_out = if self.directed { prior.beta_variance.sqrt() * random.normal().abs() } else { state.beta_in };
        for (coefficient, spread) in state.coefficients.iter_mut().zip(&design.covariate_spreads) {
            *coefficient = prior.coefficient_variance.sqrt() / spread * random.normal();
        }
        for (value, parameter) in state.family.iter_mut().zip(design.parameters()) {
            *value = match parameter {
                Parameter::Dispersion => prior.dispersion.draw(random),
                Parameter::HurdleIntercept => prior.hurdle_intercept_variance.sqrt() * random.normal(),
                Parameter::HurdleSlope => prior.hurdle_slope_variance.sqrt() * random.normal(),
                Parameter::Persistence | Parameter::PersistentShare => random.uniform(),
            };
        }
        state.effect_variances.fill_with(|| prior.effect_variance.draw(random));
        state.level_step_variance = prior.level_step_variance.draw(random);
        let mut clusters = Clusters::alike(self.clusters, &Paths::zeros(self.actors, 1, self.dimensions), 1.0, 1.0);
        draw_labels(&mut clusters, random);
        draw_means(&mut clusters, prior.mean_variance, random);
        clusters.variances.fill_with(|| prior.variance.draw(random));
        clusters.step_variances.fill_with(|| prior.step_variance.draw(random));
        state.clusters = clusters;
        draw_actors(design, &mut state, random);
        state
    }

    /// A truth and its ties. `edit` may tamper with the ties before they are modelled.
    pub fn draw_edited(&self, seed: usize, edit: impl Fn(Network) -> Network) -> (Model, State) {
        let (mut random, n) = (random(seed), self.actors);
        let covariate = |times| self.mirrored(Network::from_fn(n, times, |_, _, _| 3.0 + 2.0 * random.normal()));
        let covariates: Vec<_> = [1, self.times].into_iter().filter(|_| self.terms).map(covariate).collect();
        let pattern = Network::from_fn(n, self.times, |_, _, _| {
            if random.uniform() < self.missing { f64::NAN } else { random.index(2) as f64 }
        });
        let template = self.model(self.mirrored(pattern), &covariates);
        let truth = self.draw_truth(&template.design, &mut random);
        let ties = replicate(&template, &truth, seed as u32, 0, &Monitor::default()).unwrap();
        (self.model(edit(ties), &covariates), truth)
    }

    pub fn draw(&self, seed: usize) -> (Model, State) {
        self.draw_edited(seed, |ties| ties)
    }
}

pub fn transposed(ties: &Network) -> Network {
    Network::from_fn(ties.actors(), ties.times(), |i, j, t| ties.at(j, i, t))
}

pub fn problem(model: Model) -> Problem {
    Problem::new(model, &Monitor::default()).unwrap()
}

/// The paper's model.
pub fn plain_terms(family: Kind, dimensions: usize) -> Terms {
    Terms {
        dimensions,
        family,
        trials: 1.0,
        covariates: Vec::new(),
        effects: Vec::new(),
        periods: false,
        memory: false,
    }
}

/// A plan that runs until convergence.
pub fn open_plan(method: Method) -> Plan {
    Plan {
        method,
        chains: 4,
        sample_size: None,
        burnin: None,
        interval: None,
        most_sweeps: None,
        position_budget: usize::MAX,
    }
}

pub fn plan(method: Method, chains: usize, burnin: usize, draws: usize, interval: usize) -> Plan {
    Plan { chains, burnin: Some(burnin), sample_size: Some(draws), interval: Some(interval), ..open_plan(method) }
}

/// Runs chains from `optima`, on the current thread pool.
pub fn sample_from(
    problem: &Problem,
    optima: &[State],
    prior: Prior,
    plan: Plan,
    clusters: usize,
    seed: u32,
) -> Sample {
    let (monitor, reference) = (Monitor::default(), optima[0].positions.clone());
    let setup = Setup { prior, plan, clusters, seed, reference };
    let chains = setup.fresh_chains(&problem.model, optima, optima[0].positions.spread().max(1e-8));
    let mut run = Run::new(&problem.model, setup, chains);
    while run.next_round().is_some() {
        run.advance(problem, &monitor).unwrap();
        run.close_round(&problem.model, &monitor).unwrap();
    }
    run.harvest(&problem.model, None, &monitor).unwrap().unwrap().0
}

pub fn on_threads<T: Send>(threads: usize, job: impl FnOnce() -> T + Send) -> T {
    with_threads(threads, || Ok(job())).unwrap()
}

/// Quantities that do not depend on orientation or numbering, by name. `place` would go wrong if
/// alignment or relabelling treated an actor and its cluster's mean differently.
pub fn quantities(design: &Design, state: &State) -> Vec<(&'static str, f64)> {
    let (clusters, last) = (&state.clusters, design.times() - 1);
    let place = state.positions.path(0).zip(clusters.mean(clusters.labels[0])).map(|(x, mean)| (x - mean).powi(2));
    let mut all = vec![
        ("beta_in", state.beta_in),
        ("beta_out", state.beta_out),
        ("radius", state.radii[0]),
        ("largest radius", state.radii.iter().copied().fold(0.0, f64::max)),
        ("variance", clusters.variances[clusters.labels[0]]),
        ("distance", state.positions.distance(0, 1, last)),
        ("spread", state.positions.spread()),
        ("place", place.sum()),
    ];
    if last > 0 {
        let step = (0..design.dimensions).map(|a| (state.positions[[0, last, a]] - state.positions[[0, 0, a]]).powi(2));
        all.extend([("step variance", clusters.step_variances[clusters.labels[0]]), ("step", step.sum())]);
    }
    all.extend(state.family.iter().map(|value| ("family", *value)));
    all.extend(state.coefficients.iter().map(|value| ("coefficient", *value)));
    all.extend(
        state
            .effects
            .iter()
            .zip(&state.effect_variances)
            .flat_map(|(x, variance)| [("effect", x[0]), ("effect variance", *variance)]),
    );
    all.extend(
        state
            .levels
            .first()
            .into_iter()
            .flat_map(|level| [("level", *level), ("level variance", state.level_step_variance)]),
    );
    all
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64, tolerance: f64, what: impl std::fmt::Debug) {
    assert!((found - expected).abs() <= tolerance, "{what:?}: found {found}, expected {expected} within {tolerance}");
}
