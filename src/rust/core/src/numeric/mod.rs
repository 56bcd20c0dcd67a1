//! Numerical tools that know nothing of the model.

pub mod abreast;
pub mod float;
pub mod graph;
pub mod krylov;
pub mod line;
pub mod optimise;
pub mod product;
pub mod random;
pub mod real;

pub use statrs::function::logistic::logistic;

pub fn logit(p: f64) -> f64 {
    (p / (1.0 - p)).ln()
}

pub fn square(x: f64) -> f64 {
    x * x
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (count, sum) = values.into_iter().fold((0.0, 0.0), |(count, sum), x| (count + 1.0, sum + x));
    sum / count
}

/// The log density of `count` centred normal numbers, given their sum of squares.
pub fn log_normal(squares: f64, count: f64, variance: f64) -> f64 {
    -0.5 * (count * (std::f64::consts::TAU * variance).ln() + squares / variance)
}

/// Turns log weights into probabilities, and returns the log of the weights' sum.
pub fn normalise_logs(weights: &mut [f64]) -> f64 {
    let top = weights.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    weights.iter_mut().for_each(|w| *w = (*w - top).exp());
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|w| *w /= total);
    top + total.ln()
}

/// R's default quantile (type 7) of sorted values, rounded as R rounds it.
pub fn quantile(sorted: &[f64], probability: f64) -> f64 {
    let place = 1.0 + probability * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[place.floor() as usize - 1], sorted[place.ceil() as usize - 1]);
    if below == above { below } else { (1.0 - place.fract()) * below + place.fract() * above }
}

/// The order statistics that a further draw falls between with probability at least `level`.
pub fn interval(values: &mut [f64], level: f64) -> [f64; 2] {
    let outside = ((0.5 * (1.0 - level) * (values.len() + 1) as f64 + 1e-9) as usize).saturating_sub(1);
    [outside, values.len() - 1 - outside].map(|rank| *values.select_nth_unstable_by(rank, f64::total_cmp).1)
}

/// A count, mean and sum of squared deviations.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub count: f64,
    pub mean: f64,
    pub squares: f64,
}

impl Moments {
    /// The moments of the values that are not NaN, in two passes.
    pub fn of(values: impl Iterator<Item = f64> + Clone) -> Self {
        let values = values.filter(|value| !value.is_nan());
        let (count, sum) = values.clone().fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
        let mean = sum / count;
        Self { count, mean, squares: values.map(|value| (value - mean).powi(2)).sum() }
    }

    pub fn sd(&self) -> f64 {
        (self.squares / self.count).sqrt()
    }
}
