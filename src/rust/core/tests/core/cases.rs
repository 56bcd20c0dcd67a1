//! Small models of every kind, with a proper prior, a truth drawn from it and ties drawn from that.

use dlspc_core::data::dyads::Dyads;
use dlspc_core::data::network::Network;
use dlspc_core::family::Kind;
use dlspc_core::fit::{Problem, Run, Setup};
use dlspc_core::likelihood::Evaluator;
use dlspc_core::model::assembly::{Model, Specification, Usage};
use dlspc_core::model::design::Design;
use dlspc_core::model::prior::Prior;
use dlspc_core::model::state::State;
use dlspc_core::model::unconstrained::Gradient;
use dlspc_core::monitor::{Monitor, with_threads};
use dlspc_core::numeric::random::{Purpose, Random, Variates, stream};
use dlspc_core::parameters::block::{Axis, Role};
use dlspc_core::parameters::distribution::Distribution;
use dlspc_core::parameters::transform::Transform;
use dlspc_core::posterior::sample::Sample;
use dlspc_core::prediction::simulate::replicate;
use dlspc_core::sampler::method::Method;
use dlspc_core::sampler::schedule::Plan;
use dlspc_core::sampler::sweeper::{Learnt, Sweeper};
use dlspc_core::sampler::walker::Posterior;
use dlspc_core::space::geometry::Geometry;
use dlspc_core::terms;

/// The terms that both samplers fit, but for memory.
pub const USUAL_TERMS: &[&str] = &["covariate", "covariate", "rsender", "rreceiver", "rsociality", "periods"];

/// What `auto` adds.
pub const WIDE_TERMS: &[&str] =
    &["intercept", "homes", "rsender", "sender_drift", "rreceiver", "receiver_drift", "periods", "latent_memory"];

pub fn random(seed: usize) -> Random {
    stream(2025, Purpose::Simulation, seed)
}

#[derive(Clone, Debug)]
pub struct Case {
    pub family: Kind,
    pub actors: usize,
    pub times: usize,
    pub dimensions: usize,
    pub clusters: usize,
    pub directed: bool,
    /// Undirected ties leave out those that need a direction. With any, the gaps are uneven.
    pub terms: Vec<&'static str>,
    /// The least and the most trials of a binomial tie.
    pub trials: Option<[usize; 2]>,
    pub missing: f64,
    /// How many in six actors are of the first mode, if there are two.
    pub senders: Option<usize>,
    pub geometry: Geometry,
    /// The draws of controls, on the sparse route.
    pub controls: Option<usize>,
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
            terms: Vec::new(),
            trials: None,
            missing: 0.1,
            senders: None,
            geometry: Geometry::Euclidean,
            controls: None,
        }
    }

    pub fn with(self, terms: &[&'static str]) -> Self {
        Self { terms: [&self.terms, terms].concat(), ..self }
    }

    pub fn with_senders(self, senders: usize) -> Self {
        Self { senders: Some(senders), directed: false, ..self }
    }

    /// Directed ties have paired axes, and others so many `negative` ones.
    pub fn bilinear(self, negative: usize) -> Self {
        let needs = ["intercept", "homes"].into_iter().filter(|term| !self.has(term)).collect::<Vec<_>>();
        let geometry = if self.directed { Geometry::Paired } else { Geometry::Signed { negative } };
        Self { geometry, dimensions: self.dimensions * (1 + usize::from(self.directed)), ..self.with(&needs) }
    }

    fn dyads(&self) -> Dyads {
        Dyads { actors: self.actors, senders: self.senders.map(|sixths| sixths * self.actors / 6) }
    }

    pub fn has(&self, term: &str) -> bool {
        self.terms.contains(&term)
    }

    /// Every family and every term that the core lists, and each other feature of the model at least once.
    pub fn all() -> Vec<(String, Self)> {
        let (gaussian, bernoulli, poisson) =
            (|| Self::of(Kind::Gaussian), || Self::of(Kind::Bernoulli), || Self::of(Kind::Poisson));
        let mut cases: Vec<_> = Kind::ALL.iter().map(|family| (family.name().into(), Self::of(*family))).collect();
        for term in terms::all().filter(|term| !USUAL_TERMS.contains(&term.name)) {
            let both = [(gaussian(), true), (bernoulli(), term.needs_direction)];
            cases.extend(both.map(|(case, directed)| {
                (format!("{}, {}", case.family.name(), term.name), Self { directed, ..case.with(&[term.name]) })
            }));
        }
        let others = [
            ("binomial", Self { trials: Some([4, 4]), ..bernoulli() }),
            ("binomial, trials by tie", Self { trials: Some([0, 9]), ..bernoulli() }),
            ("gaussian, d = 1, T = 1", Self { dimensions: 1, times: 1, ..gaussian() }),
            ("gaussian, undirected, d = 3", Self { directed: false, dimensions: 3, ..gaussian() }),
            ("gaussian, G = 3", Self { clusters: 3, ..gaussian() }),
            ("gaussian, terms", gaussian().with(USUAL_TERMS)),
            ("gaussian, terms, memory", gaussian().with(USUAL_TERMS).with(&["memory"])),
            ("poisson, undirected, terms", Self { directed: false, ..poisson().with(USUAL_TERMS) }),
        ];
        let wide = [Kind::Bernoulli, Kind::NegBinomial, Kind::Student, Kind::HurdleStudent].map(|family| {
            (format!("{}, wide, d = 3", family.name()), Self { dimensions: 3, ..Self::of(family).with(WIDE_TERMS) })
        });
        let undirected = Self { directed: false, clusters: 3, trials: Some([0, 3]), ..bernoulli() };
        let undirected = undirected.with(WIDE_TERMS).with(&["rsociality", "sociality_drift", "covariate"]);
        let changing = Self { clusters: 3, times: 4, ..bernoulli().with(WIDE_TERMS).with(&["changing"]) };
        let communities = Self { clusters: 3, ..Self::of(Kind::Student).with(WIDE_TERMS).with(&["communities"]) };
        cases.push(("bernoulli, wide, changing, G = 3".into(), changing));
        cases.push(("student, wide, communities, G = 3".into(), communities));
        let undirected_ordinal = Self { directed: false, dimensions: 3, ..Self::of(Kind::Ordinal) };
        let shapes = [
            ("ordinal, wide", Self::of(Kind::Ordinal).with(WIDE_TERMS)),
            ("student, wide, mutual", Self::of(Kind::Student).with(WIDE_TERMS).with(&["mutual"])),
            ("negbinomial, wide, mutual", Self::of(Kind::NegBinomial).with(WIDE_TERMS).with(&["mutual"])),
            ("hurdle_gaussian, mutual", Self::of(Kind::HurdleGaussian).with(&["mutual"])),
            ("hurdle_poisson, memory, mutual", Self::of(Kind::HurdlePoisson).with(&["mutual", "memory"])),
            ("gaussian, two modes", gaussian().with_senders(2)),
            ("bernoulli, two modes, wide", bernoulli().with(WIDE_TERMS).with(&["covariate"]).with_senders(4)),
            ("gaussian, bilinear, wide", gaussian().with(WIDE_TERMS).bilinear(0)),
            ("gaussian, two modes, bilinear", gaussian().with(WIDE_TERMS).with_senders(2).bilinear(0)),
            (
                "ordinal, undirected, bilinear, changing",
                undirected_ordinal.with(&["changing", "sociality_drift"]).bilinear(1),
            ),
        ];
        // Calibration needs an exact likelihood, and so many controls make one of so few pairs.
        cases.push(("bernoulli, wide, sparse".into(), Self { controls: Some(1000), ..bernoulli().with(WIDE_TERMS) }));
        cases.extend(shapes.map(|(name, case)| (name.into(), case)));
        cases.extend(wide.into_iter().chain([("binomial, undirected, wide, G = 3".into(), undirected)]));
        cases.extend(others.map(|(name, case)| (name.into(), case)));
        cases
    }

    /// Proper, free of the ties and of moderate width: chosen by each block's kind of distribution.
    pub fn prior(design: &Design) -> Prior {
        let (unit, mut given) = ((design.actors as f64).powi(-2), Vec::new());
        for block in design.blocks() {
            let values: &[f64] = match (block.role, block.prior) {
                (Role::ClusterMeans, _) => &[0.2 * unit],
                (Role::PlaceVariances, _) => &[4.0, 0.6 * unit, 0.3 * unit],
                (Role::StepVariances, _) => &[3.0, 0.08 * unit, 0.06 * unit],
                (Role::Variance | Role::Dynamics, _) => &[4.0, 0.6, 0.3],
                (_, Distribution::Dirichlet { .. }) => &[4.0],
                (_, Distribution::HalfNormal { .. }) => &[1.5],
                (_, Distribution::Normal { mean: Some(_), .. }) => &[1.0, 0.5],
                (_, Distribution::Normal { .. }) => &[0.5],
                (_, Distribution::InverseGamma(_)) => &[5.0, 4.0],
                (_, Distribution::Gamma { .. }) => &[4.0, 0.8],
                _ => &[],
            };
            let mut prior = block.prior;
            given.extend(
                prior.hyperparameters().iter().zip(values).map(|((end, _), x)| (format!("{}.{end}", block.stem), *x)),
            );
        }
        Prior::new(design, 1.0, |name| Some(given.iter().find(|(own, _)| own == name).expect("every kind is listed").1))
    }

    fn mirrored(&self, values: Network) -> Network {
        let as_given = self.directed || self.senders.is_some();
        let value =
            |i: usize, j: usize, t| if as_given { values.at(i, j, t) } else { values.at(i.max(j), i.min(j), t) };
        Network::from_fn(self.dyads(), values.times(), value)
    }

    /// Values for the terms that have them, which hold at all times or change by turns.
    fn specification(&self, random: &mut Random) -> Specification {
        let n = self.actors;
        // A drift comes with its effect.
        let drifts = |effect: &str| self.terms.iter().any(|name| name.strip_suffix("_drift") == Some(&effect[1..]));
        let effects = USUAL_TERMS.iter().filter(|own| drifts(own) && !self.terms.contains(own));
        // Without a space there is no other level.
        let level = (self.has("spaceless") && !self.has("intercept")).then_some(&"intercept");
        let terms = (level.into_iter().chain(effects).chain(&self.terms))
            .map(|name| terms::named(name).unwrap())
            .filter(|term| self.directed || self.senders.is_some() || !term.needs_direction);
        let terms = terms.enumerate().map(|(k, term)| {
            let values = Network::from_fn(n, [1, self.times][k % 2], |_, _, _| 0.5 + random.normal());
            Usage { term, label: format!("{}.{k}", term.name), values: term.has_values.then(|| self.mirrored(values)) }
        });
        Specification {
            directed: self.directed,
            geometry: self.geometry,
            gaps: (1..self.times).map(|t| if self.terms.is_empty() { 1.0 } else { 0.5 * t as f64 }).collect(),
            terms: terms.collect(),
            sparse: self.controls.is_some(),
            controls: self.controls,
            trials: self.trials.map(|[least, most]| {
                self.mirrored(Network::from_fn(n, self.times, |_, _, _| {
                    (least + random.index(most - least + 1)) as f64
                }))
            }),
            ..paper_model(self.family, self.dimensions)
        }
    }

    fn model(ties: Network, specification: &Specification) -> Model {
        let mut model = Model::new(ties, specification.clone());
        // The previous tie's centre and spread would otherwise make the prior depend on the ties.
        if let Some(lag) = model.lag {
            model.covariates[lag.covariate].centre = 0.5;
            let own =
                model.design.layout.blocks.iter_mut().filter(|block| block.role == Role::Coefficient(lag.covariate));
            own.for_each(|block| block.transform = Transform::Scaled(1.0));
        }
        model
    }

    /// Of these ties, with the covariates of the first seed.
    pub fn model_of(&self, ties: Network) -> Model {
        Self::model(ties, &self.specification(&mut random(0)))
    }

    pub fn draw_truth(&self, design: &Design, random: &mut Random) -> State {
        let mut state = State::blank(design, self.clusters);
        Self::prior(design).draw(design, &mut state, |_| true, random);
        state
    }

    /// A truth and its ties. `edit` may tamper with the ties before they are modelled.
    pub fn draw_edited(&self, seed: usize, edit: impl Fn(Network) -> Network) -> (Model, State) {
        let (mut random, n) = (random(seed), self.actors);
        let specification = self.specification(&mut random);
        let pattern = Network::from_fn(n, self.times, |_, _, _| {
            if random.uniform() < self.missing {
                f64::NAN
            } else {
                (random.index(2) * usize::from(self.trials.is_none())) as f64
            }
        });
        let template = Self::model(self.mirrored(pattern), &specification);
        let truth = self.draw_truth(&template.design, &mut random);
        let ties = replicate(&template, &truth, seed as u32, 0, &Monitor::default()).unwrap();
        (Self::model(edit(ties), &specification), truth)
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

/// At one time.
pub fn paper_model(family: Kind, dimensions: usize) -> Specification {
    let categories = if family == Kind::Ordinal { vec![-1.0, 0.0, 1.0, 3.0] } else { Vec::new() };
    let (geometry, gaps, terms) = (Geometry::Euclidean, Vec::new(), Vec::new());
    Specification {
        dimensions,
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
        off: Vec::new(),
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

/// Sets a state to work under `Case::prior`.
pub fn with_sweeper<T>(model: Model, mut state: State, job: impl FnOnce(&mut Sweeper) -> T) -> T {
    let (Problem { model, likelihood }, monitor) = (problem(model), &Monitor::default());
    let (design, prior, mut evaluator) = (&model.design, &Case::prior(&model.design), Evaluator::new(&likelihood));
    state.standardise(design);
    job(&mut Sweeper {
        posterior: Posterior { model: &model, likelihood: &likelihood, prior, monitor, threaded: false, off: &[] },
        design,
        log_likelihood: &mut evaluator.value(&state),
        state: &mut state,
        random: &mut random(0),
        evaluator,
        gradient: Gradient::zeros(design),
        learnt: &mut Learnt::default(),
        window: None,
        tally: Default::default(),
    })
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
        ("largest radius", state.radii.iter().copied().fold(0.0, f64::max)),
        ("distance", state.positions.distance(0, 1, last)),
        ("spread", state.positions.spread()),
        ("place", place.sum()),
    ];
    if last > 0 {
        let step = (0..design.dimensions).map(|a| (state.positions[[0, last, a]] - state.positions[[0, 0, a]]).powi(2));
        all.push(("step", step.sum()));
    }
    if design.form.changing {
        let (own, changes) = (clusters.mean(clusters.history(0)[last]), clusters.departures().count());
        let place = own.iter().enumerate().map(|(axis, mean)| (state.positions[[0, last, axis]] - mean).powi(2));
        // A radius is below one, and breaks the ties among the counts.
        all.extend([("last place", place.sum()), ("changes", changes as f64 + state.radii[0])]);
    }
    if design.form.geometry.is_bilinear() {
        let length = |actor: usize| state.positions.place(actor, last).map(|x| x * x).sum::<f64>();
        all.extend([("length", length(0)), ("last length", length(design.actors - 1))]);
    }
    if design.form.spaceless {
        all.clear();
    }
    all.extend(design.drifts().enumerate().map(|(axis, (block, _))| (block.name, state.drifts[[0, last, axis]])));
    let blocks = design.blocks().iter().filter(|block| block.diagnosed);
    all.extend(blocks.map(|block| {
        (block.name, state.numbers(block)[if block.axes == [Axis::Cluster] { clusters.labels[0] } else { 0 }])
    }));
    all
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64, tolerance: f64, what: impl std::fmt::Debug) {
    assert!((found - expected).abs() <= tolerance, "{what:?}: found {found}, expected {expected} within {tolerance}");
}
