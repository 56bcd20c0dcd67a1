//! The priors that a block can have.

use crate::numeric::random::{Random, Variates};
use crate::numeric::square;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InverseGamma {
    pub shape: f64,
    pub scale: f64,
}

impl InverseGamma {
    pub fn in_units(self, unit: f64) -> Self {
        Self { scale: self.scale * unit, ..self }
    }

    /// The posterior after `count` centred normal numbers with this sum of squares.
    pub fn given(self, count: f64, squares: f64) -> Self {
        Self { shape: self.shape + 0.5 * count, scale: self.scale + 0.5 * squares }
    }

    pub fn draw(self, random: &mut Random) -> f64 {
        random.inverse_gamma(self.shape, self.scale)
    }

    /// The log density of log x, up to a constant.
    pub fn log_density_of_log(self, x: f64) -> f64 {
        -self.shape * x.ln() - self.scale / x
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
}

impl Distribution {
    pub fn normal(variance: f64) -> Self {
        Self::Normal { mean: None, variance }
    }

    pub fn inverse_gamma(shape: f64, scale: f64) -> Self {
        Self::InverseGamma(InverseGamma { shape, scale })
    }

    /// Each hyperparameter, with the end of its name.
    pub fn hyperparameters(&mut self) -> Vec<(&'static str, &mut f64)> {
        match self {
            Self::Normal { mean, variance } => {
                mean.iter_mut().map(|mean| ("mean", mean)).chain([("var", variance)]).collect()
            }
            Self::HalfNormal { variance } => vec![("var", variance)],
            Self::InverseGamma(InverseGamma { shape, scale }) => vec![("shape", shape), ("scale", scale)],
            Self::Gamma { shape, rate } => vec![("shape", shape), ("rate", rate)],
            Self::Dirichlet { concentration } => vec![("concentration", concentration)],
            Self::Uniform | Self::Exchangeable | Self::Walk => Vec::new(),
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
            Self::InverseGamma(law) => (law.log_density(x), (law.scale / x - law.shape - 1.0) / x),
            Self::Gamma { shape, rate } => ((shape - 1.0) * x.ln() - rate * x, (shape - 1.0) / x - rate),
            Self::Uniform | Self::Dirichlet { .. } | Self::Exchangeable | Self::Walk => (0.0, 0.0),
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
            Self::Exchangeable | Self::Walk => unreachable!("they are drawn given their variance"),
        }
    }
}
