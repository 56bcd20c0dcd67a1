//! What a state leaves unexplained: patterns in its residuals, outlying ties, and covariates that distance mimics.

use super::course::Course;
use super::statistics::Correlation;
use crate::data::ties::Ties;
use crate::likelihood::pairs::Predictions;
use crate::monitor::{Monitor, Result};
use crate::numeric::square;

/// A statistic, and by how many standard errors it exceeds what independent residuals would give.
#[derive(Clone, Copy, Debug)]
pub struct Sign {
    pub value: f64,
    pub score: f64,
}

/// Of the standardised residuals.
#[derive(Debug)]
pub struct Signs {
    /// Correlations: with the pair's next, and with the reverse tie.
    pub persistence: Sign,
    pub reciprocity: Sign,
    /// The mean square, which is one for a family of the right dispersion; and the kurtosis, three for normal errors.
    pub dispersion: Sign,
    pub kurtosis: Sign,
    /// The variance of their means over what chance gives: by actor, by actor and time, and by time.
    pub actors: Sign,
    pub actor_times: Sign,
    pub times: Sign,
}

/// From each group's sum and count.
fn excess_variance(groups: impl Iterator<Item = [f64; 2]>, variance: f64) -> Sign {
    let ratios: Vec<f64> =
        groups.filter(|[_, count]| *count > 0.0).map(|[sum, count]| sum * sum / count / variance).collect();
    let (value, ninth) = (ratios.iter().sum::<f64>() / ratios.len() as f64, 2.0 / (9.0 * ratios.len() as f64));
    // Wilson and Hilferty's approximation to χ².
    Sign { value, score: (value.cbrt() - 1.0 + ninth) / ninth.sqrt() }
}

/// The model must have no latent memory.
pub fn signs(draw: &Predictions, monitor: &Monitor) -> Result<Signs> {
    let (n, times) = (draw.model.design.actors, draw.model.design.times());
    let (mut persistence, mut reciprocity, mut moments) = (Correlation::default(), Correlation::default(), [0.0; 3]);
    // By role, actor and time.
    let (mut sums, mut residuals) = (vec![[0.0; 2]; 2 * n * times], [vec![0.0; times], vec![f64::NAN; times]]);
    draw.each_pair(monitor, |pair| {
        for (way, (tie, residuals)) in pair.ties.iter().zip(&mut residuals).enumerate() {
            for (time, residual) in residuals.iter_mut().enumerate() {
                *residual =
                    if tie.information[time] > 0.0 { tie.score[time] / tie.information[time].sqrt() } else { f64::NAN };
                if residual.is_nan() {
                    continue;
                }
                moments = [moments[0] + 1.0, moments[1] + square(*residual), moments[2] + residual.powi(4)];
                for (side, actor) in pair.actors.into_iter().enumerate() {
                    let own = &mut sums[(usize::from(side != way && pair.ties.len() > 1) * n + actor) * times + time];
                    *own = [own[0] + *residual, own[1] + 1.0];
                }
            }
            residuals.windows(2).for_each(|two| persistence.add(two[0], two[1]));
        }
        residuals[0].iter().zip(&residuals[1]).for_each(|(there, back)| reciprocity.add(*there, *back));
    })?;
    let [count, variance, kurtosis] =
        [moments[0], moments[1] / moments[0], moments[2] * moments[0] / square(moments[1])];
    let correlation = |own: Correlation| Sign { value: own.value(), score: own.value() * own.count.sqrt() };
    let total = |groups: &mut dyn Iterator<Item = &[f64; 2]>| {
        groups.fold([0.0; 2], |sum, own| [sum[0] + own[0], sum[1] + own[1]])
    };
    Ok(Signs {
        persistence: correlation(persistence),
        reciprocity: correlation(reciprocity),
        dispersion: Sign { value: variance, score: (1.0 - 1.0 / variance) * (count / (kurtosis - 1.0)).sqrt() },
        kurtosis: Sign { value: kurtosis, score: (kurtosis - 3.0) * (count / 24.0).sqrt() },
        actors: excess_variance(sums.chunks(times).map(|own| total(&mut own.iter())), variance),
        actor_times: excess_variance(sums.iter().copied(), variance),
        // Each tie is in the sums twice.
        times: excess_variance(
            (0..times).map(|t| total(&mut sums[t..].iter().step_by(times)).map(|x| 0.5 * x)),
            variance,
        ),
    })
}

pub struct Outlier {
    /// Sender, receiver and time.
    pub tie: [usize; 3],
    /// Its mean given the ties before it.
    pub expected: f64,
    /// The log of its chance or, if it is continuous, of its density over the greatest.
    pub log_chance: f64,
}

/// So many ties would have this chance, at most, of one as unlikely as an outlier.
const OUTLIER_CHANCE: f64 = 0.01;
/// Heavy tails make nothing unlikely, so a continuous tie is also an outlier if it is this many of the ties'
/// standard deviations from what was expected.
const FAR: f64 = 3.0;

/// All outlying ties of the pairs that are kept, the least likely first.
pub fn outliers(draw: &Predictions, monitor: &Monitor) -> Result<Vec<Outlier>> {
    let (model, design) = (draw.model, &draw.model.design);
    let (bound, discrete) = ((OUTLIER_CHANCE / model.ties.all.count).ln(), design.family.is_discrete());
    let (mut found, mut etas, zero) = (Vec::new(), vec![0.0; design.times()], Ties::alone(0.0, 1.0, discrete));
    for (i, j) in model.kept_ties() {
        monitor.check()?;
        draw.eta_without_lag(i, j, &mut etas);
        let mut course = Course::new(draw);
        for (time, y) in model.given_ties().series(i, j).iter().enumerate() {
            let (eta, trials) = (etas[time], model.trials_at(i, j, time));
            if !model.network.at(i, j, time).is_nan() {
                let (expected, centre, log_chance) = course.with_law(eta, |law, eta| {
                    let log_chance = match *y {
                        0.0 if trials == 1.0 && (discrete || design.family.has_hurdle()) => law.log_density(&zero, eta),
                        _ if discrete => law.log_density(&Ties::alone(*y, trials, true), eta),
                        _ => law.terms_in_eta(*y, eta) - law.terms_in_eta(eta, eta) + law.clears_hurdle(eta).ln(),
                    };
                    (trials * law.mean(eta), eta, log_chance)
                });
                let is_far = !discrete
                    && (*y != 0.0 || !design.family.has_hurdle())
                    && (y - centre).abs() > FAR * design.units.spread;
                found.extend((log_chance < bound || is_far).then_some(Outlier {
                    tie: [i, j, time],
                    expected,
                    log_chance,
                }));
            }
            course.observe(*y, trials, eta);
        }
    }
    found.sort_by(|a, b| a.log_chance.total_cmp(&b.log_chance));
    Ok(found)
}

/// Each covariate's correlation with the distances, over the observed ties.
pub fn overlaps(draw: &Predictions, monitor: &Monitor) -> Result<Vec<f64>> {
    let (model, design) = (draw.model, &draw.model.design);
    let mut all: Vec<_> = model.covariates.iter().map(|_| Correlation::default()).collect();
    let mut distances = vec![0.0; design.times()];
    for (i, j) in design.pairs().filter(|_| !model.covariates.is_empty()) {
        monitor.check()?;
        draw.distances(i, j, &mut distances);
        for (correlation, covariate) in all.iter_mut().zip(&model.covariates) {
            let observed = (0..design.times()).filter(|t| !model.network.at(i, j, *t).is_nan());
            observed.for_each(|t| correlation.add(covariate.at(i, j, t), distances[t]));
        }
    }
    Ok(all.iter().map(Correlation::value).collect())
}
