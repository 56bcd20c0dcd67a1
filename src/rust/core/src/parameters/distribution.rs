//! The priors that a block can have.

use crate::numeric::random::{Random, Variates};
use crate::numeric::square;

/// An inverse gamma density times exp(-(x / ceiling)⁴). That factor is flat well below its ceiling, and
/// holds a variance within a few times of it however hard the data push.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InverseGamma {
    pub shape: f64,
    pub scale: f64,
    /// It may be infinite.
    pub ceiling: f64,
}

impl InverseGamma {
    pub fn new(shape: f64, scale: f64) -> Self {
        Self { shape, scale, ceiling: f64::INFINITY }
    }

    pub fn in_units(self, unit: f64) -> Self {
        Self { scale: self.scale * unit, ceiling: self.ceiling * unit, ..self }
    }

    /// The posterior after `count` centred normal numbers with this sum of squares.
    pub fn given(self, count: f64, squares: f64) -> Self {
        Self { shape: self.shape + 0.5 * count, scale: self.scale + 0.5 * squares, ..self }
    }

    pub fn draw(self, random: &mut Random) -> f64 {
        if self.ceiling.is_infinite() {
            return random.inverse_gamma(self.shape, self.scale);
        }
        // Each term alone bounds the mode from above, and Newton's steps go down from there.
        let mut mode = (self.scale / self.shape).min((0.25 * self.scale * self.ceiling.powi(4)).powf(0.2));
        let curvature = |x: f64| self.scale / x + 16.0 * (x / self.ceiling).powi(4);
        (0..5).for_each(|_| mode *= (self.slope_of_log(mode) / curvature(mode)).exp());
        let density = |log: f64| (self.log_density_of_log(log.exp()), self.slope_of_log(log.exp()));
        random.log_concave(density, mode.ln(), curvature(mode).sqrt().recip()).exp()
    }

    /// The log density of log x, up to a constant.
    pub fn log_density_of_log(self, x: f64) -> f64 {
        -self.shape * x.ln() - self.scale / x - (x / self.ceiling).powi(4)
    }

    /// Its derivative in log x.
    pub fn slope_of_log(self, x: f64) -> f64 {
        self.scale / x - self.shape - 4.0 * (x / self.ceiling).powi(4)
    }

    /// The log density of x, up to a constant.
    pub fn log_density(self, x: f64) -> f64 {
        self.log_density_of_log(x) - x.ln()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distribution {
    /// About zero, if it has no mean.
    Normal {
        mean: Option<f64>,
        variance: f64,
    },
    /// Flat if the variance is infinite.
    HalfNormal {
        variance: f64,
    },
    InverseGamma(InverseGamma),
    Gamma {
        shape: f64,
        rate: f64,
    },
    /// Between zero and one.
    Uniform,
    /// Of the block's shares of its sum.
    Dirichlet {
        concentration: f64,
    },
    /// Independent normals about zero, whose variance is the next block.
    Exchangeable,
    /// A random walk that sums to zero, whose steps' variance is the next block.
    Walk,
    /// Given by the law of the paths, or of a reverting series.
    Derived,
}

impl Distribution {
    pub fn normal(variance: f64) -> Self {
        Self::Normal { mean: None, variance }
    }

    pub fn inverse_gamma(shape: f64, scale: f64) -> Self {
        Self::InverseGamma(InverseGamma::new(shape, scale))
    }

    /// For a variance in eta. Discrete ties can often be separated perfectly, and would then drive it up without
    /// end, so under them it has this `ceiling`.
    pub fn bounded_variance(shape: f64, scale: f64, ceiling: f64, discrete: bool) -> Self {
        Self::InverseGamma(InverseGamma { shape, scale, ceiling: if discrete { ceiling } else { f64::INFINITY } })
    }

    /// Each hyperparameter, with the end of its name.
    pub fn hyperparameters(&mut self) -> Vec<(&'static str, &mut f64)> {
        match self {
            Self::Normal { mean, variance } => {
                mean.iter_mut().map(|mean| ("mean", mean)).chain([("var", variance)]).collect()
            }
            Self::HalfNormal { variance } => vec![("var", variance)],
            Self::InverseGamma(InverseGamma { shape, scale, ceiling }) => [("shape", shape), ("scale", scale)]
                .into_iter()
                .chain(ceiling.is_finite().then_some(("ceiling", ceiling)))
                .collect(),
            Self::Gamma { shape, rate } => vec![("shape", shape), ("rate", rate)],
            Self::Dirichlet { concentration } => vec![("concentration", concentration)],
            Self::Uniform | Self::Exchangeable | Self::Walk | Self::Derived => Vec::new(),
        }
    }

    /// The same prior, of a length or of a variance of lengths, where a squared length of one is `unit`.
    pub fn in_units(self, unit: f64) -> Self {
        match self {
            Self::Normal { mean, variance } => Self::Normal { mean, variance: variance * unit },
            Self::InverseGamma(law) => Self::InverseGamma(law.in_units(unit)),
            other => other,
        }
    }

    /// The log density of one number up to a constant, and its derivative. Both are zero for the
    /// distributions of whole blocks.
    pub fn log_density(self, x: f64) -> (f64, f64) {
        match self {
            Self::Normal { mean, variance } => {
                let offset = x - mean.unwrap_or(0.0);
                (-0.5 * square(offset) / variance, -offset / variance)
            }
            Self::HalfNormal { variance } => Self::normal(variance).log_density(x),
            Self::InverseGamma(law) => (law.log_density(x), (law.slope_of_log(x) - 1.0) / x),
            Self::Gamma { shape, rate } => ((shape - 1.0) * x.ln() - rate * x, (shape - 1.0) / x - rate),
            Self::Uniform | Self::Dirichlet { .. } | Self::Exchangeable | Self::Walk | Self::Derived => (0.0, 0.0),
        }
    }

    /// One number. A Dirichlet's is yet to be divided by their sum.
    pub fn draw(self, random: &mut Random) -> f64 {
        match self {
            Self::Normal { mean, variance } => mean.unwrap_or(0.0) + variance.sqrt() * random.normal(),
            Self::HalfNormal { variance } => variance.sqrt() * random.normal().abs(),
            Self::InverseGamma(law) => law.draw(random),
            Self::Gamma { shape, rate } => random.gamma(shape) / rate,
            Self::Uniform => random.uniform(),
            Self::Dirichlet { concentration } => random.gamma(concentration).max(f64::MIN_POSITIVE.sqrt()),
            Self::Exchangeable | Self::Walk | Self::Derived => unreachable!("they are drawn given their variance"),
        }
    }
}
