//! Serial dependence in the residuals, which the model's intervals assume away.

use super::course::Course;
use super::statistics::Correlation;
use crate::data::network::Network;
use crate::family::law::Density;
use crate::likelihood::pairs::Predictions;
use crate::model::assembly::Model;
use crate::model::state::State;
use crate::numeric::{Moments, square};
use statrs::distribution::{ChiSquared, ContinuousCDF};

/// The levels at which the paper counts significant pairs.
pub const LEVELS: [f64; 3] = [0.05, 0.01, 0.005];

#[derive(Debug, Default)]
pub struct SerialDependence {
    /// The correlation of each residual with the next of its pair, over all pairs; and how many such there are.
    pub correlation: f64,
    pub successions: f64,
    /// How many pairs could be given a Ljung-Box test, and how many were significant at each of `LEVELS`.
    pub tested: usize,
    pub significant: [usize; 3],
}

/// Residuals are ties less `fitted`; with a latent memory, their standardised innovations under `mean`.
pub fn serial_dependence(model: &Model, fitted: &Network, mean: &State, lags: usize) -> SerialDependence {
    let (design, predictions) = (&model.design, Predictions::new(model, mean));
    let law = ChiSquared::new(lags as f64).expect("there is a lag");
    let bounds = LEVELS.map(|level| law.inverse_cdf(1.0 - level));
    let (mut result, mut pooled, mut residuals) =
        (SerialDependence::default(), Correlation::default(), vec![0.0; design.times()]);
    let mut eta = residuals.clone();
    for (i, j) in design.pairs() {
        let mut course = Course::new(&predictions);
        predictions.eta(i, j, &mut eta);
        for (t, (y, mean)) in model.network.series(i, j).iter().zip(&*fitted.series(i, j)).enumerate() {
            let trials = model.trials_at(i, j, t);
            residuals[t] = y * trials - mean;
            if design.serial {
                let unit = |law: &dyn Density, eta| {
                    if design.family.is_discrete() || design.family.has_hurdle() {
                        1.0
                    } else {
                        law.information(eta).sqrt()
                    }
                };
                residuals[t] = course.with_law(eta[t], |law, eta| (y - law.mean(eta)) * trials * unit(law, eta));
                course.observe(y * trials, trials, eta[t]);
            }
        }
        residuals.windows(2).for_each(|pair| pooled.add(pair[0], pair[1]));
        if let Some(statistic) = ljung_box(&residuals, lags) {
            result.tested += 1;
            result
                .significant
                .iter_mut()
                .zip(bounds)
                .for_each(|(count, bound)| *count += usize::from(statistic > bound));
        }
    }
    SerialDependence { correlation: pooled.value(), successions: pooled.count, ..result }
}

fn ljung_box(series: &[f64], lags: usize) -> Option<f64> {
    let Moments { count, mean, squares } = Moments::of(series.iter().copied());
    let term = |lag: usize| {
        let products = series.iter().zip(&series[lag..]).map(|(a, b)| (a - mean) * (b - mean));
        square(products.filter(|product| !product.is_nan()).sum::<f64>() / squares) / (count - lag as f64)
    };
    (count > lags as f64 + 1.0 && squares > 0.0).then(|| count * (count + 2.0) * (1..=lags).map(term).sum::<f64>())
}
