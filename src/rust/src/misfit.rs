//! The tasks that say what a fit leaves unexplained.

use crate::draws::Arrays;
use crate::input::Input;
use crate::job::Task;
use crate::output::Output;
use crate::queries::{Query, query};
use crate::settings::read_prior;
use dlspc_core::likelihood::pairs::Predictions;
use dlspc_core::monitor::Result;
use dlspc_core::prediction::misfit;

/// Under one state: each sign of misfit in the residuals, as its value and its standard score.
pub fn signs(input: &Input) -> Result<Task> {
    query(input, |Query { model, draws, monitor, .. }| {
        let found = misfit::signs(&Predictions::new(model, draws[0]), monitor)?;
        let signs = [
            ("persistence", found.persistence),
            ("reciprocity", found.reciprocity),
            ("dispersion", found.dispersion),
            ("kurtosis", found.kurtosis),
            ("actors", found.actors),
            ("actor.times", found.actor_times),
            ("times", found.times),
        ];
        Ok(Output::record(signs.map(|(name, sign)| (name, Output::vector([sign.value, sign.score])))))
    })
}

/// Under one state: the columns of a table of `outliers`, and of one of each covariate's `overlap` with distance.
/// Then those of a table of the `quartiles` of `prior`.
pub fn remarks(input: &Input) -> Result<Task> {
    let (prior, spread) = (Arrays::read(input, "prior")?, input.number("spread")?);
    query(input, move |Query { model, draws, monitor, .. }| {
        let draw = Predictions::new(model, draws[0]);
        let (outliers, overlaps) = (misfit::outliers(&draw, monitor)?, misfit::overlaps(&draw, monitor)?);
        let part = |k: usize| Output::indices(outliers.iter().map(|own| own.tie[k]), Vec::new());
        let outliers = Output::record([
            ("from", part(0)),
            ("to", part(1)),
            ("time", part(2)),
            ("expected", Output::vector(outliers.iter().map(|own| own.expected))),
            ("log.chance", Output::vector(outliers.iter().map(|own| own.log_chance))),
        ]);
        let labels = Output::text(model.covariates.iter().map(|covariate| covariate.label.as_str()));
        let quartiles = read_prior(&model.design, spread, &prior).quartiles(&model.design);
        let quartile = |k: usize| Output::vector(quartiles.iter().map(|(_, own)| own[k]));
        let quartiles = Output::record([
            ("parameter", Output::text(quartiles.iter().map(|(block, _)| block.name))),
            ("column", Output::text(quartiles.iter().map(|(block, _)| block.column.as_deref().unwrap_or_default()))),
            ("lower", quartile(0)),
            ("median", quartile(1)),
            ("upper", quartile(2)),
        ]);
        let overlap = Output::record([("covariate", labels), ("correlation", Output::vector(overlaps))]);
        Ok(Output::record([("outliers", outliers), ("overlap", overlap), ("quartiles", quartiles)]))
    })
}
