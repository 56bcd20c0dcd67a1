//! Puts a model together from the ties, a family and a list of terms.

use super::design::Design;
use crate::clusters;
use crate::clusters::prior::{paper_priors, reverting_priors};
use crate::data::case_control::{CaseControl, Size};
use crate::data::covariate::{Covariate, offset};
use crate::data::network::Network;
use crate::data::ties::{Ties, Units};
use crate::data::time::Time;
use crate::dependence::lag::Lag;
use crate::family::Kind;
use crate::numeric::{Moments, square};
use crate::parameters::block::Block;
use crate::space::form::Form;
use crate::space::geometry::Geometry;
use crate::space::radii;
use crate::terms::term::{Data, Term};
use std::sync::OnceLock;

/// A term as a formula uses it.
#[derive(Clone)]
pub struct Usage {
    pub term: &'static Term,
    /// The name of its coefficient, and of its values.
    pub label: String,
    pub values: Option<Network>,
}

/// What a user asks to be fitted, apart from the number of clusters.
#[derive(Clone)]
pub struct Specification {
    /// All that a position has: twice a tie's, if they are paired.
    pub dimensions: usize,
    pub geometry: Geometry,
    pub directed: bool,
    /// The intervals between times, in units of the usual one.
    pub gaps: Vec<f64>,
    pub family: Kind,
    /// Of ordered ties.
    pub categories: Vec<f64>,
    /// Of binomial ties, for one time or for all.
    pub trials: Option<Network>,
    pub terms: Vec<Usage>,
    /// Whether a case-control sample of the pairs stands for all. That needs distances, binary ties or plain counts,
    /// and no term that rewrites the ties.
    pub sparse: bool,
    /// Its draws of pairs that may have no tie, unless they are the usual number.
    pub controls: Option<usize>,
}

pub struct Model {
    pub design: Design,
    /// The ties that the likelihood explains, per trial.
    pub network: Network,
    /// The ties as given, if those differ.
    given: Option<Network>,
    pub trials: Option<Network>,
    pub ties: Ties,
    pub covariates: Vec<Covariate>,
    pub lag: Option<Lag>,
    pub terms: Vec<&'static Term>,
    case_control: OnceLock<CaseControl>,
}

impl Model {
    pub fn new(ties: Network, specification: Specification) -> Self {
        let Specification {
            dimensions,
            geometry,
            directed,
            gaps,
            family,
            categories,
            trials,
            mut terms,
            sparse,
            controls,
        } = specification;
        let given = (!sparse && (trials.is_some() || !terms.is_empty())).then(|| ties.clone());
        let mut data = Data {
            ties,
            directed,
            family,
            trials,
            covariates: Vec::new(),
            lag: None,
            serial: false,
            mutual: false,
            form: Form { geometry, ..Form::default() },
        };
        terms.sort_by_key(|usage| usage.term.name == "mutual");
        terms.iter_mut().for_each(|usage| (usage.term.prepare)(&mut data, &usage.label, usage.values.take()));
        let given = given.filter(|_| data.trials.is_some() || data.lag.is_some());
        if let Some(trials) = &data.trials {
            for (i, j) in trials.pairs(true) {
                data.ties.series_mut(i, j).iter_mut().enumerate().for_each(|(t, y)| *y /= trials.at(i, j, t));
            }
        }
        data.covariates.iter_mut().for_each(|covariate| covariate.centre_over(&data.ties));
        let (ties, units) = summarise(&data, &categories);

        let added: Vec<Block> =
            terms.iter().flat_map(|usage| (usage.term.blocks)(&data, &units, &usage.label)).collect();
        // Outside the paper's family a flat prior on β can give an improper posterior.
        let beta_variance = if family == Kind::Gaussian { f64::INFINITY } else { square(10.0 * units.level) };
        let space =
            radii::blocks(directed, data.form, (!added.iter().any(Block::is_intercept)).then_some(beta_variance));
        let priors = if data.form.reverts {
            reverting_priors(&units, dimensions, geometry, family.is_discrete())
        } else {
            paper_priors()
        };
        let of_space = |block: Block| Block { diagnosed: block.diagnosed && !data.form.spaceless, ..block };
        let clusters = clusters::prior::blocks(gaps.len() + 1, data.form, priors).into_iter().map(of_space).collect();
        let blocks = [space.map(of_space).into(), family.blocks(&units), clusters, added].concat();
        let Data { ties: network, trials, covariates, lag, serial, mutual, form, .. } = data;
        let design = Design {
            actors: network.actors(),
            dyads: network.dyads,
            dimensions,
            time: Time::new(&gaps),
            directed,
            family,
            serial,
            mutual,
            form,
            units,
            known_coefficients: covariates.iter().map(|covariate| f64::from(covariate.is_offset)).collect(),
            offset: covariates.iter().filter(|covariate| covariate.is_offset).map(|covariate| covariate.centre).sum(),
            sample_size: sparse.then(|| Size::new(&network, controls)),
            layout: Default::default(),
        };
        let terms = terms.iter().map(|usage| usage.term).collect();
        let (design, case_control) = (design.with_blocks(blocks), OnceLock::new());
        Self { design, network, given, trials, ties, covariates, lag, terms, case_control }
    }

    /// On the sparse route.
    pub fn case_control(&self) -> &CaseControl {
        let draw = || CaseControl::new(&self.network, self.design.sample_size.expect("the route is sparse"));
        self.case_control.get_or_init(draw)
    }

    /// The two actors of each pair in the likelihood, and the chance with which it would be there if it had no tie.
    pub fn kept_pairs(&self) -> Box<dyn Iterator<Item = ([usize; 2], f64)> + '_> {
        if self.design.is_sparse() {
            Box::new(self.case_control().ends().zip(self.case_control().chances.iter().copied()))
        } else {
            Box::new(self.design.dyads.pairs(false).map(|(i, j)| ([i, j], 1.0)))
        }
    }

    /// Each of their ties, as (sender, receiver).
    pub fn kept_ties(&self) -> impl Iterator<Item = (usize, usize)> {
        self.kept_pairs().flat_map(|([i, j], _)| [(i, j), (j, i)].into_iter().take(self.design.ways()))
    }

    /// The ties as given: with those that memory conditions on, and as successes in place of shares.
    pub fn given_ties(&self) -> &Network {
        self.given.as_ref().unwrap_or(&self.network)
    }

    #[inline]
    pub fn trials_at(&self, sender: usize, receiver: usize, time: usize) -> f64 {
        self.trials.as_ref().map_or(1.0, |trials| trials.at(sender, receiver, time))
    }
}

fn summarise(data: &Data, categories: &[f64]) -> (Ties, Units) {
    let cells =
        data.ties.listed(data.directed).flat_map(|(i, j)| data.ties.timed(i, j).map(move |(t, y)| (y, i, j, t)));
    let with_trials = cells.clone().map(|(y, i, j, t)| (y, data.trials.as_ref().map_or(1.0, |all| all.at(i, j, t))));
    let mut ties =
        Ties::of(with_trials, data.family.is_discrete()).with_zeros(data.ties.unlisted_zeros(data.directed) as f64);
    let hurdle = data.family.has_hurdle();
    let length = |i, j| data.ties.series(i, j).iter().filter(|y| !(y.is_nan() || hurdle && **y == 0.0)).count();
    ties.lengths = vec![0.0; 2 * data.ties.times() + 1];
    for (i, j) in data.ties.listed(data.directed) {
        // Two directions that share a volatility count as one series, with the second's first tie apart.
        let (own, other) = (length(i, j), if data.mutual && !hurdle { length(j, i) } else { 0 });
        ties.lengths[if own.min(other) == 0 {
            own
        } else if i > j {
            own + other - 1
        } else {
            1
        }] += 1.0;
    }
    let etas = cells.filter(|(y, ..)| !hurdle || *y != 0.0).map(|(y, i, j, t)| y - offset(&data.covariates, i, j, t));
    let units = Units::new(&ties, (!data.family.is_discrete()).then(|| Moments::of(etas)), categories);
    (ties, units)
}
