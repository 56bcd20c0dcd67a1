//! Priors and control settings under R's names.

use crate::draws::{Arrays, Layout};
use crate::input::Input;
use crate::output::Output;
use dlspc_core::fit::Setup;
use dlspc_core::model::Model;
use dlspc_core::model::prior::Prior;
use dlspc_core::monitor::Result;
use dlspc_core::sampler::Method;
use dlspc_core::sampler::schedule::Plan;

fn hyperparameters(prior: &mut Prior) -> [(&'static str, &mut f64); 16] {
    [
        ("Z.mean.var", &mut prior.mean_variance),
        ("Z.var.shape", &mut prior.variance.shape),
        ("Z.var.scale", &mut prior.variance.scale),
        ("Z.step.var.shape", &mut prior.step_variance.shape),
        ("Z.step.var.scale", &mut prior.step_variance.scale),
        ("radii.concentration", &mut prior.concentration),
        ("beta.var", &mut prior.beta_variance),
        ("covariate.var", &mut prior.coefficient_variance),
        ("dispersion.shape", &mut prior.dispersion.shape),
        ("dispersion.scale", &mut prior.dispersion.scale),
        ("hurdle.intercept.var", &mut prior.hurdle_intercept_variance),
        ("hurdle.slope.var", &mut prior.hurdle_slope_variance),
        ("effect.var.shape", &mut prior.effect_variance.shape),
        ("effect.var.scale", &mut prior.effect_variance.scale),
        ("periods.var.shape", &mut prior.level_step_variance.shape),
        ("periods.var.scale", &mut prior.level_step_variance.scale),
    ]
}

pub fn write_prior(mut prior: Prior) -> Output {
    Output::record(hyperparameters(&mut prior).map(|(name, value)| (name, Output::number(*value))))
}

/// A run's settings, copied out of R.
pub struct Settings {
    prior: Arrays,
    plan: Plan,
    clusters: usize,
    seed: u32,
    start: Arrays,
    /// s².
    pub spread: f64,
}

impl Settings {
    pub fn read(input: &Input) -> Result<Self> {
        let control = input.list("control")?;
        let plan = Plan {
            method: control.choice("sampler", &[("hmc", Method::Hmc), ("gibbs", Method::Gibbs)])?,
            chains: control.count("chains")?,
            sample_size: control.optional("sample.size", Input::count)?,
            burnin: control.optional("burnin", Input::count)?,
            interval: control.optional("interval", Input::count)?,
            most_sweeps: control.optional("max.sweeps", Input::count)?,
            position_budget: (control.number("Z.memory")? * 1e6) as usize,
        };
        let (prior, start) = (Arrays::read(input, "prior")?, Arrays::read(input, "reference")?);
        Ok(Self {
            prior,
            plan,
            clusters: input.count("G")?,
            seed: input.seed()?,
            start,
            spread: input.number("spread")?,
        })
    }

    pub fn setup(&self, model: &Model, layout: &Layout) -> Result<Setup> {
        let mut prior = Prior::scaled_to(model, self.spread);
        for (name, value) in hyperparameters(&mut prior) {
            *value = self.prior.get(name).and_then(<[f64]>::first).copied().unwrap_or(*value);
        }
        Ok(Setup {
            prior,
            plan: self.plan,
            clusters: self.clusters,
            seed: self.seed,
            reference: layout.read_state(&self.start)?.positions,
        })
    }
}
