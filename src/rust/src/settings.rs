//! Priors and control settings under R's names.

use crate::draws::{Arrays, Layout};
use crate::input::Input;
use crate::output::Output;
use dlspc_core::fit::Setup;
use dlspc_core::model::assembly::Model;
use dlspc_core::model::design::Design;
use dlspc_core::model::prior::Prior;
use dlspc_core::monitor::Result;
use dlspc_core::sampler::method::Method;
use dlspc_core::sampler::schedule::Plan;

/// `spread` is s², and `given` holds the user's hyperparameters.
pub fn read_prior(design: &Design, spread: f64, given: &Arrays) -> Prior {
    Prior::new(design, spread, |name| given.get(name)?.first().copied())
}

/// The `names` and `values` of the hyperparameters.
pub fn write_prior(design: &Design, prior: &Prior) -> Output {
    let (names, values): (_, Vec<_>) = prior.hyperparameters(design).into_iter().unzip();
    Output::record([("names", Output::Text(names)), ("values", Output::vector(values))])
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
            method: control
                .choice("sampler", &[("hmc", Method::Hmc), ("sparse", Method::Hmc), ("gibbs", Method::Gibbs)])?,
            chains: control.count("chains")?,
            sample_size: control.optional("sample.size", Input::count)?,
            burnin: control.optional("burnin", Input::count)?,
            interval: control.optional("interval", Input::count)?,
            most_sweeps: control.optional("max.sweeps", Input::count)?,
            position_budget: (control.number("Z.memory")? * 1e6) as usize,
            off: control.optional("off", Input::texts)?.unwrap_or_default(),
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
        Ok(Setup {
            prior: read_prior(&model.design, self.spread, &self.prior),
            plan: self.plan.clone(),
            clusters: self.clusters,
            seed: self.seed,
            reference: layout.read_state(&self.start)?.positions,
        })
    }
}
