//! Proposals for the clusters' δ² that are reversible for their marginal under the stand-in.
//!
//! Given the labels the clusters are independent, so one evaluation serves a step in each.

use super::stand_in::StandIn;
use super::wiggles::Wiggles;
use crate::model::clusters::{Clusters, Memberships};
use crate::model::prior::InverseGamma;
use crate::numeric::line::LANES;
use crate::numeric::random::{Draw, Random};
use crate::numeric::square;
use serde::{Deserialize, Serialize};

/// The correlation of an overrelaxed proposal with the present value. The true likelihood refuses
/// about a third of the proposals, and a negative one makes up for those.
const OVERRELAXATION: f64 = -0.8;
/// The share of sweeps that walk at random instead, which works where the marginal is far from normal.
const WALKING: f64 = 0.2;
const WALK_STEPS: usize = 5;

/// What the warm-up saw of one actor: its log δ², and what its path tells of that.
#[derive(Clone, Serialize, Deserialize)]
pub struct Pace {
    usual: f64,
    information: f64,
}

impl Pace {
    pub fn of_all(wiggles: &Wiggles, clusters: &Clusters) -> Vec<Self> {
        let pace = |(actor, label): (usize, &usize)| {
            let variance = clusters.step_variances[*label];
            let seen = wiggles.information.path(actor).map(|own| square(own / (own + 1.0 / variance)));
            Self { usual: variance.ln(), information: 0.5 * seen.sum::<f64>() }
        };
        clusters.labels.iter().enumerate().map(pace).collect()
    }
}

pub struct Speeds<'a> {
    stand_in: &'a StandIn<'a>,
    prior: InverseGamma,
    clusters: &'a Clusters,
    members: Memberships,
    /// A rough centre and standard deviation for each log δ², which do not depend on it.
    guesses: Vec<(f64, f64)>,
}

impl<'a> Speeds<'a> {
    pub fn new(stand_in: &'a StandIn<'a>, paces: &[Pace], prior: InverseGamma, clusters: &'a Clusters) -> Self {
        let (weight, mode) = (0.5 * prior.shape.min(1.0), (prior.scale / prior.shape).ln());
        let mut sums = vec![[1e-6 * mode, 1e-6, weight]; clusters.count()];
        for (label, pace) in clusters.labels.iter().zip(paces) {
            sums[*label].iter_mut().zip([pace.usual, 1.0, pace.information]).for_each(|(sum, part)| *sum += part);
        }
        let guesses =
            sums.iter().map(|[total, size, information]| (total / size, information.sqrt().recip())).collect();
        Self { stand_in, prior, clusters, members: Memberships::of(clusters), guesses }
    }

    /// Each cluster's marginal log density at its own log δ².
    fn log_densities(&mut self, logs: &[f64]) -> Vec<f64> {
        let (labels, variances) = (&self.clusters.labels, logs.iter().map(|log| log.exp()).collect::<Vec<_>>());
        labels
            .iter()
            .enumerate()
            .for_each(|(actor, g)| self.members.step_variances[actor / LANES][actor] = variances[*g]);
        let marginal = self.stand_in.marginal(&self.members);
        let mut totals: Vec<f64> = variances.iter().map(|variance| self.prior.log_density_of_log(*variance)).collect();
        labels.iter().enumerate().for_each(|(actor, g)| totals[*g] += marginal.log_density(actor));
        totals
    }

    /// The normal through the marginal at three points about each guess, or the guess if that is no peak.
    fn normal_fits(&mut self) -> Vec<(f64, f64)> {
        let [below, at, above] = [-1.0, 0.0, 1.0].map(|side| {
            self.log_densities(&self.guesses.iter().map(|(centre, sd)| centre + side * sd).collect::<Vec<_>>())
        });
        let fit = |(g, (centre, sd)): (usize, &(f64, f64))| {
            let (slope, curvature) = (0.5 * (above[g] - below[g]), 2.0 * at[g] - above[g] - below[g]);
            if curvature > 0.1 { (centre + sd * slope / curvature, sd / curvature.sqrt()) } else { (*centre, *sd) }
        };
        self.guesses.iter().enumerate().map(fit).collect()
    }

    pub fn propose(mut self, random: &mut Random) -> Vec<f64> {
        let mut variances = self.clusters.step_variances.clone();
        let mut logs: Vec<f64> = variances.iter().map(|variance| variance.ln()).collect();
        let mut densities = self.log_densities(&logs);
        let normals = (random.uniform() > WALKING).then(|| self.normal_fits());
        for _ in 0..if normals.is_some() { 1 } else { WALK_STEPS } {
            // Each trial, and the log ratio of the chances of proposing back and forth.
            let step = |(g, log): (usize, &f64)| match &normals {
                None => (log + 2.4 * self.guesses[g].1 * random.normal(), 0.0),
                Some(normals) => {
                    let (centre, sd) = normals[g];
                    let old = (log - centre) / sd;
                    let new = OVERRELAXATION * old + (1.0 - square(OVERRELAXATION)).sqrt() * random.normal();
                    (centre + sd * new, 0.5 * (new * new - old * old))
                }
            };
            let (trials, corrections): (Vec<f64>, Vec<f64>) = logs.iter().enumerate().map(step).unzip();
            for (g, density) in self.log_densities(&trials).into_iter().enumerate() {
                if random.accepts(density - densities[g] + corrections[g]) {
                    (logs[g], variances[g], densities[g]) = (trials[g], trials[g].exp(), density);
                }
            }
        }
        variances
    }
}
