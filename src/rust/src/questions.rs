//! The tasks that need no draws.

use crate::declarations::arrays;
use crate::input::Input;
use crate::job::{Task, task};
use crate::model::Source;
use crate::output::Output;
use dlspc_core::data::collinearity::{self, Collinearity};
use dlspc_core::model::prior::Prior;
use dlspc_core::monitor::Result;
use dlspc_core::prediction::scores;
use dlspc_core::sampler::method::Method;
use dlspc_core::space::motion::Reference;
use dlspc_core::space::paths::Paths;
use dlspc_core::start::signed_patterns;

/// A model's arrays, the names of its hyperparameters, and why the paper's sampler cannot fit it, if it cannot.
pub fn declare(input: &Input) -> Result<Task> {
    let source = Source::read(input)?;
    task(|_| {
        let (model, _) = source.build();
        let described = arrays(&model.design).iter().map(|array| (array.name, array.describe())).collect();
        let hyperparameters = Prior::new(&model.design, 1.0, |_| None).hyperparameters(&model.design);
        Ok(Output::record([
            ("arrays", Output::Record(described)),
            ("hyperparameters", Output::text(hyperparameters.iter().map(|(name, _)| name.as_str()))),
            ("wide", Output::Flag(model.design.is_wide())),
            ("gibbs.lacks", Output::text(Method::Gibbs.lacks(&model).as_deref())),
        ]))
    })
}

/// Nothing, or the label of a `covariate` that has no effect of its own, with the `partners` that make it up
/// unless it is constant.
pub fn collinearity(input: &Input) -> Result<Task> {
    let source = Source::read(input)?;
    task(|monitor| {
        let (model, _) = source.build();
        let lag = model.lag.map(|lag| lag.covariate);
        let own = model.covariates.iter().enumerate().filter(|(k, covariate)| !covariate.is_offset && Some(*k) != lag);
        let own: Vec<_> = own.map(|(_, covariate)| covariate).collect();
        let labels = |indices: &[usize]| Output::text(indices.iter().map(|k| own[*k].label.as_str()));
        Ok(match collinearity::find(&own, &model.network, model.design.has_levels(), monitor)? {
            None => Output::Null,
            Some(Collinearity::Constant(k)) => Output::record([("covariate", labels(&[k]))]),
            Some(Collinearity::Combination(k, partners)) => {
                Output::record([("covariate", labels(&[k])), ("partners", labels(&partners))])
            }
        })
    })
}

/// The signed strengths of the patterns in the ties, of which `count` at either end are accurate.
pub fn patterns(input: &Input) -> Result<Task> {
    let (source, count) = (Source::read(input)?, input.count("count")?);
    task(move |monitor| Ok(Output::vector(signed_patterns(&source.build().0, count, monitor)?)))
}

/// The d x d matrix by which to multiply the rows of `from`, which has `d` columns, to line them up with `to`.
pub fn procrustes(input: &Input) -> Result<Task> {
    let (d, points) = (input.count("d")?, [input.numbers("from")?, input.numbers("to")?]);
    task(move |_| {
        let [from, to] = points.map(|x| Paths::from_fn(x.len() / d, 1, d, |[i, _, axis]| x[axis * (x.len() / d) + i]));
        let turn = Reference::new(&to, |_| 1.0).turn(&from).turn.transpose();
        Ok(Output::Numbers(turn.as_slice().to_vec(), vec![d, d]))
    })
}

pub fn auc(input: &Input) -> Result<Task> {
    let (ties, forecasts) = (input.numbers("y")?, input.numbers("forecast")?);
    task(move |_| Ok(Output::number(scores::auc(&ties, &forecasts))))
}
