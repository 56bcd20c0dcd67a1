//! The priors, stated in the units in which the radii sum to one.

use super::clusters::{Clusters, Tracks};
use super::state::State;
use super::{Design, Model};
use crate::family::Parameter;
use crate::numeric::random::{Draw, Random};
use crate::numeric::{log_normal, square};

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
    fn log_density(self, x: f64) -> f64 {
        self.log_density_of_log(x) - x.ln()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Prior {
    /// ω²: the variance of the cluster means.
    pub mean_variance: f64,
    /// On τ².
    pub variance: InverseGamma,
    /// On δ².
    pub step_variance: InverseGamma,
    /// The Dirichlet parameter of each radius.
    pub concentration: f64,
    /// Of the half-normal on each β; infinite for the paper's flat prior.
    pub beta_variance: f64,
    /// Of a coefficient times its covariate's standard deviation.
    pub coefficient_variance: f64,
    pub dispersion: InverseGamma,
    pub hurdle_intercept_variance: f64,
    pub hurdle_slope_variance: f64,
    pub effect_variance: InverseGamma,
    pub level_step_variance: InverseGamma,
}

impl Prior {
    /// The defaults. `spread` is s², the mean squared centred coordinate of the best optimum.
    pub fn scaled_to(model: &Model, spread: f64) -> Self {
        let (family, units) = (model.design.family, model.units());
        let variance = square(units.spread);
        Self {
            mean_variance: 4.0 * spread,
            variance: InverseGamma { shape: 2.0, scale: 0.5 * spread },
            step_variance: InverseGamma { shape: 1.0, scale: 1e-4 * spread },
            concentration: 1.0,
            beta_variance: if family == crate::family::Kind::Gaussian {
                f64::INFINITY
            } else {
                square(10.0 * units.level)
            },
            coefficient_variance: 100.0 * variance,
            dispersion: if family.is_discrete() {
                // An exponential prior with mean 20 on the size, 1 / φ.
                InverseGamma { shape: 1.0, scale: 0.05 }
            } else {
                // The paper's 1 / σ², cut off far below the data's precision so that it is proper at zero.
                InverseGamma { shape: 0.0, scale: 1e-10 * variance }
            },
            hurdle_intercept_variance: square(10.0 * units.level / units.spread),
            hurdle_slope_variance: 25.0 / variance,
            effect_variance: InverseGamma { shape: 1.0, scale: 0.01 * variance },
            level_step_variance: InverseGamma { shape: 1.0, scale: 1e-4 * variance },
        }
    }

    /// A family parameter's log density up to a constant, and its derivative in the free parameter.
    pub fn family_term(&self, parameter: Parameter, value: f64) -> (f64, f64) {
        let normal = |variance: f64| (-0.5 * value * value / variance, -value / variance);
        match parameter {
            Parameter::Dispersion => {
                (self.dispersion.log_density(value), self.dispersion.scale / value - self.dispersion.shape - 1.0)
            }
            Parameter::HurdleIntercept => normal(self.hurdle_intercept_variance),
            Parameter::HurdleSlope => normal(self.hurdle_slope_variance),
            Parameter::Persistence | Parameter::PersistentShare => (0.0, 0.0),
        }
    }

    /// The log density, up to a constant, of β, γ, the family's parameters, effects and levels.
    pub fn predictor_terms(&self, design: &Design, state: &State) -> f64 {
        let betas = square(state.beta_in) + if design.directed { square(state.beta_out) } else { 0.0 };
        let coefficients: f64 =
            state.coefficients.iter().zip(&design.covariate_spreads).map(|(c, sd)| square(c * sd)).sum();
        let mut total = -0.5 * (betas / self.beta_variance + coefficients / self.coefficient_variance);
        for (parameter, value) in design.parameters().iter().zip(&state.family) {
            total += self.family_term(*parameter, *value).0;
        }
        for (values, variance) in state.effects.iter().zip(&state.effect_variances) {
            total += log_normal(values.iter().map(|x| x * x).sum(), values.len() as f64, *variance);
            total += self.effect_variance.log_density(*variance);
        }
        if design.periods {
            let variance = state.level_step_variance;
            total += log_normal(design.time.squared_steps(&state.levels), design.time.gaps.len() as f64, variance);
            total += self.level_step_variance.log_density(variance);
        }
        total
    }

    /// Each of the clusters' variances that the design has, with its prior.
    fn cluster_variances(&self, design: &Design, clusters: &Clusters) -> impl Iterator<Item = (InverseGamma, f64)> {
        let laws = [(self.variance, &clusters.variances), (self.step_variance, &clusters.step_variances)];
        laws.into_iter()
            .take(design.times())
            .flat_map(|(law, variances)| variances.iter().map(move |variance| (law, *variance)))
    }

    /// The log density, up to a constant, of μ, τ² and δ² in units in which the radii sum to `scale`.
    pub fn cluster_terms(&self, design: &Design, clusters: &Clusters, scale: f64) -> f64 {
        let (unit, squares) = (scale * scale, clusters.means.iter().map(|mean| mean * mean).sum());
        let log_unit = unit.ln();
        let variances: f64 = self
            .cluster_variances(design, clusters)
            .map(|(law, x)| law.in_units(unit).log_density(x) + law.shape * log_unit)
            .sum();
        variances + log_normal(squares, clusters.means.len() as f64, self.mean_variance * unit)
    }

    /// The derivative of `cluster_terms` in log `scale`.
    pub fn cluster_slope(&self, design: &Design, clusters: &Clusters, scale: f64) -> f64 {
        let unit = scale * scale;
        let variances: f64 =
            self.cluster_variances(design, clusters).map(|(law, x)| 2.0 * (law.shape - law.scale * unit / x)).sum();
        variances + clusters.means.iter().map(|mean| mean * mean / (self.mean_variance * unit) - 1.0).sum::<f64>()
    }

    /// The log prior, up to a constant, of a state whose radii sum to one.
    pub fn log_density(&self, design: &Design, state: &State) -> f64 {
        let radii = (self.concentration - 1.0) * super::chart::sum_of_logs(&state.radii);
        let paths = state.clusters.log_density(&Tracks::of(&state.positions, &design.time));
        radii + paths + self.cluster_terms(design, &state.clusters, 1.0) + self.predictor_terms(design, state)
    }

    /// Draws the variances of the random effects and of the levels' steps from their conditionals.
    pub fn draw_term_variances(&self, design: &Design, state: &mut State, random: &mut Random) {
        for (values, variance) in state.effects.iter().zip(&mut state.effect_variances) {
            *variance =
                self.effect_variance.given(values.len() as f64, values.iter().map(|x| x * x).sum()).draw(random);
        }
        if design.periods {
            let steps = design.time.squared_steps(&state.levels);
            state.level_step_variance =
                self.level_step_variance.given(design.time.gaps.len() as f64, steps).draw(random);
        }
    }
}
