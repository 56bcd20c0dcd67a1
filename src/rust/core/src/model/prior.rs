//! A model's prior: each block's distribution, with the user's hyperparameters in place of the defaults.

use super::design::Design;
use super::state::State;
use crate::clusters::mixture::SPEED_FREEDOM;
use crate::clusters::prior::ClusterPrior;
use crate::dynamics::reverting::Reverting;
use crate::dynamics::walk;
use crate::numeric::line::dot;
use crate::numeric::random::{Purpose, Random, Variates, stream};
use crate::numeric::{log_normal, quantile};
use crate::parameters::block::{Block, Role};
use crate::parameters::distribution::{Distribution, InverseGamma};
use crate::space::paths::Paths;
use crate::space::radii::sum_of_logs;

/// Lengths are in the units in which the radii sum to one.
#[derive(Clone, Debug, PartialEq)]
pub struct Prior {
    /// One for each of the design's blocks.
    pub distributions: Vec<Distribution>,
    /// What those say of the clusters, of the radii and of each β, which is flat if its variance is infinite.
    pub clusters: ClusterPrior,
    pub concentration: f64,
    pub beta_variance: f64,
}

impl Prior {
    /// `spread` is s², the squared size of the configuration. `given` finds a hyperparameter by its name.
    pub fn new(design: &Design, spread: f64, given: impl Fn(&str) -> Option<f64>) -> Self {
        let distribution = |block: &Block| {
            let mut distribution = if block.length_power > 0 { block.prior.in_units(spread) } else { block.prior };
            for (end, value) in distribution.hyperparameters() {
                *value = given(&format!("{}.{end}", block.stem)).unwrap_or(*value);
            }
            distribution
        };
        let distributions: Vec<_> = design.blocks().iter().map(distribution).collect();
        let mut prior = Self {
            distributions: distributions.clone(),
            clusters: ClusterPrior { mean_variance: 1.0, variance: InverseGamma::new(1.0, 1.0), step_variance: None },
            concentration: 1.0,
            beta_variance: f64::INFINITY,
        };
        for (block, distribution) in design.blocks().iter().zip(distributions) {
            match (block.role, distribution) {
                (Role::Radii, Distribution::Dirichlet { concentration }) => prior.concentration = concentration,
                (Role::BetaIn, Distribution::HalfNormal { variance }) => prior.beta_variance = variance,
                (Role::ClusterMeans, Distribution::Normal { variance, .. }) => prior.clusters.mean_variance = variance,
                (Role::PlaceVariances, Distribution::InverseGamma(law)) => prior.clusters.variance = law,
                (Role::StepVariances, Distribution::InverseGamma(law)) => prior.clusters.step_variance = Some(law),
                _ => {}
            }
        }
        prior
    }

    /// Each hyperparameter once, by name.
    pub fn hyperparameters(&self, design: &Design) -> Vec<(String, f64)> {
        let mut all = Vec::new();
        for (block, mut distribution) in self.of(design) {
            for (end, value) in distribution.hyperparameters() {
                let entry = (format!("{}.{end}", block.stem), *value);
                if !all.contains(&entry) {
                    all.push(entry);
                }
            }
        }
        all
    }

    pub fn of<'a>(&self, design: &'a Design) -> impl Iterator<Item = (&'a Block, Distribution)> {
        design.blocks().iter().zip(self.distributions.iter().copied())
    }

    /// The quartiles of each block that is one number, by simulation. They are not finite if its prior is improper.
    pub fn quartiles<'a>(&self, design: &'a Design) -> Vec<(&'a Block, [f64; 3])> {
        let (single, mut random) = (
            self.of(design).filter(|(block, _)| block.axes.is_empty() && block.diagnosed),
            stream(0, Purpose::Simulation, 0),
        );
        let quartiles = single.map(|(block, distribution)| {
            let mut draws: Vec<f64> =
                (0..4000).map(|_| distribution.draw(&mut random) / block.transform.prior_scale()).collect();
            draws.sort_unstable_by(f64::total_cmp);
            let is_proper = !matches!(distribution, Distribution::InverseGamma(InverseGamma { shape: 0.0, .. }));
            (
                block,
                [0.25, 0.5, 0.75].map(|probability| if is_proper { quantile(&draws, probability) } else { f64::NAN }),
            )
        });
        quartiles.collect()
    }

    /// Each block whose variance is estimated, with the prior of that.
    pub fn hierarchies<'a>(&self, design: &'a Design) -> impl Iterator<Item = (&'a Block, InverseGamma)> {
        design.blocks().iter().zip(self.of(design).skip(1)).filter_map(|(block, next)| match (next.0.role, next.1) {
            (Role::Variance, Distribution::InverseGamma(law)) => Some((block, law)),
            _ => None,
        })
    }

    /// The prior of the variance of one of those blocks.
    pub fn variance_law(&self, design: &Design, block: &Block) -> InverseGamma {
        self.hierarchies(design).find(|(own, _)| std::ptr::eq(*own, block)).expect("it has a variance").1
    }

    /// The log density, up to a constant, of β and of the family's and the terms' blocks.
    pub fn predictor_terms(&self, design: &Design, state: &State) -> f64 {
        let mut total = -0.5 * dot(&state.beta[..design.ways()], &state.beta[..design.ways()]) / self.beta_variance;
        for (block, distribution) in self.of(design).filter(|(block, _)| block.role.is_listed()) {
            total += match squares(design, block, state) {
                Some(squares) => log_normal(squares, block.coordinates.len() as f64, state.variance_of(block)),
                None => distribution.log_density(state.values[block.values.start] * block.transform.prior_scale()).0,
            };
        }
        total
    }

    /// The log density of μ, τ² and δ², up to a constant, in the state's own units.
    pub fn cluster_terms(&self, state: &State) -> f64 {
        self.clusters.log_density(state.clusters.parameters(), state.scale())
    }

    /// The log prior, up to a constant, of a state whose radii sum to one.
    pub fn log_density(&self, design: &Design, state: &State) -> f64 {
        // Nearly equal radii would otherwise add a huge constant.
        let equal = if design.form.reverts { design.actors as f64 * (design.actors as f64).ln() } else { 0.0 };
        let radii = (self.concentration - 1.0) * (sum_of_logs(&state.radii) + equal);
        let paths = state.clusters.log_density(&state.statistics(design)) + reverting_density(design, state);
        let labels = state.switching(design).map_or(0.0, |law| law.log_chance_of_all(&state.clusters));
        radii + paths + labels + self.cluster_terms(state) + self.predictor_terms(design, state)
    }

    /// Draws the terms' variances from their conditionals.
    pub fn draw_term_variances(&self, design: &Design, state: &mut State, random: &mut Random) {
        for (block, law) in self.hierarchies(design) {
            let squares = squares(design, block, state).expect("a variance follows a block that has one");
            state.values[block.values.end] = law.given(block.coordinates.len() as f64, squares).draw(random);
        }
    }

    /// Draws from the prior the blocks and labels (`"Z.K"`) that are `unknown`, and then what depends on those:
    /// the paths, and every block whose variance is another.
    pub fn draw(&self, design: &Design, state: &mut State, unknown: impl Fn(&str) -> bool, random: &mut Random) {
        let count = state.clusters.count();
        if unknown("Z.K") {
            state.clusters.labels[..design.actors].fill_with(|| random.index(count));
        }
        for (block, distribution) in design.blocks().iter().zip(&self.distributions).rev() {
            if unknown(block.name) && *distribution != Distribution::Derived && squares(design, block, state).is_none()
            {
                state.numbers_mut(block).fill_with(|| distribution.draw(random) / block.transform.prior_scale());
            }
        }
        if let Some(law) = state.switching(design).filter(|_| unknown("Z.K")) {
            for actor in 0..design.actors {
                let mut labels = state.clusters.history(actor);
                law.redraw(&mut labels, 1..design.times(), random);
                state.clusters.set_history(actor, &labels);
            }
        }
        let scale = state.scale();
        state.radii.iter_mut().for_each(|radius| *radius /= scale);
        state.beta = match (design.directed, design.has_intercept()) {
            (true, true) => [state.beta[0], 1.0 - state.beta[0]],
            (true, false) => state.beta,
            (false, true) => [0.5; 2],
            (false, false) => [state.beta[0]; 2],
        };
        state.positions = state.clusters.draw_paths(&design.time, random);
        draw_reverting(design, state, random);
        state.clusters.add_jumps(1.0, &mut state.positions);
        for (block, _) in self.hierarchies(design) {
            let variance = state.variance_of(block);
            let sizes = (0..block.coordinates.len()).map(|k| match block.prior {
                Distribution::Walk => (variance / design.time.stiffness[k + 1]).sqrt() * random.normal(),
                _ => variance.sqrt() * random.normal(),
            });
            block.transform.constrain(&design.time, &sizes.collect::<Vec<_>>(), state.numbers_mut(block));
        }
    }
}

/// What the clusters' density leaves out: of the actors' own δ², of the paths given their homes, and of the drifts.
fn reverting_density(design: &Design, state: &State) -> f64 {
    let (time, actors) = (&design.time, 0..design.actors);
    let along = |law: &dyn Fn(usize) -> Reverting, paths: &Paths, axis: usize| {
        actors.clone().map(|actor| law(actor).log_kernel(time, &paths.series(actor, axis))).sum::<f64>()
            + 0.5 * design.actors as f64 * Reverting::log_determinant(time, law(0).persistence)
    };
    let drifts = design.drifts().enumerate();
    let mut total: f64 = drifts.map(|(k, (block, _))| along(&|_| state.drift_law(block), &state.drifts, k)).sum();
    if let Some(block) = design.speeds() {
        total += (0.5 * SPEED_FREEDOM - 1.0) * state.numbers(block).iter().map(|speed| speed.ln()).sum::<f64>();
        let (law, paths) = (|actor| state.path_law(design, actor), state.settled_paths());
        total += (0..design.dimensions).map(|axis| along(&law, &paths, axis)).sum::<f64>();
    }
    total
}

/// Draws the drifts and, if paths revert, the actors' own δ² and paths whose homes are the present first positions.
fn draw_reverting(design: &Design, state: &mut State, random: &mut Random) {
    state.drifts = Paths::zeros(design.actors, design.times(), design.drifts().count());
    for actor in 0..design.actors {
        if let Some(block) = design.speeds() {
            let factor = random.gamma(0.5 * SPEED_FREEDOM) / (0.5 * SPEED_FREEDOM);
            state.numbers_mut(block)[actor] = factor * state.clusters.step_variance(actor);
            for axis in 0..design.dimensions {
                let series =
                    state.path_law(design, actor).draw(&design.time, state.positions[[actor, 0, axis]], random);
                series.into_iter().enumerate().for_each(|(t, x)| state.positions[[actor, t, axis]] = x);
            }
        }
        for (k, (block, _)) in design.drifts().enumerate() {
            let series = state.drift_law(block).draw(&design.time, 0.0, random);
            series.into_iter().enumerate().for_each(|(t, x)| state.drifts[[actor, t, k]] = x);
        }
    }
}

/// The sufficient statistic for the variance of a block that has one.
fn squares(design: &Design, block: &Block, state: &State) -> Option<f64> {
    let (values, gaps) = (state.numbers(block), &design.time.gaps);
    match block.prior {
        Distribution::Exchangeable => Some(dot(values, values)),
        Distribution::Walk => Some(walk::squared_steps(gaps, 0..gaps.len(), |t| values[t])),
        _ => None,
    }
}
