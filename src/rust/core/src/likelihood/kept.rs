//! The data of a case-control sample's pairs, as the `scattered` kernel reads them.

use super::tracks::SPAN;
use crate::data::case_control::Ends;
use crate::model::assembly::Model;
use crate::monitor::{Monitor, Result};

#[derive(Clone, Copy)]
pub struct KeptPair {
    pub ends: Ends,
    /// Its place among the pairs, of which the cases come first.
    pub index: u32,
    /// Its place among those whose ties are stored, unless all are zero.
    pub ties: Option<u32>,
    pub chance: f32,
}

pub struct Kept {
    pub pairs: Vec<KeptPair>,
    pub cases: usize,
    /// Each actor's, by their places.
    pub of_actor: Vec<Vec<u32>>,
    /// By pair, then way, then time. Covariates have whole spans of times.
    pub ties: Vec<f32>,
    pub covariates: Vec<Vec<[f32; SPAN]>>,
    /// The terms of the log-likelihood that are free of the parameters.
    pub constant: f64,
}

impl Kept {
    pub fn new(model: &Model, monitor: &Monitor) -> Result<Self> {
        let (design, sample, times) = (&model.design, model.case_control(), model.design.times());
        let mut kept = Self {
            pairs: Vec::with_capacity(sample.pairs.len()),
            cases: sample.cases,
            of_actor: vec![Vec::new(); design.actors],
            ties: Vec::new(),
            covariates: vec![Vec::new(); model.covariates.len()],
            constant: sample.log_chance(),
        };
        for (index, ([first, second], chance)) in (0..).zip(sample.ends().zip(&sample.chances)) {
            monitor.check()?;
            let start = kept.ties.len();
            for (i, j) in [(first, second), (second, first)].into_iter().take(design.ways()) {
                kept.ties.extend(model.network.series(i, j).iter().map(|y| *y as f32));
                for (spans, covariate) in kept.covariates.iter_mut().zip(&model.covariates) {
                    let span = |t: usize| std::array::from_fn(|k| covariate.at(i, j, t + k) as f32);
                    spans.extend((0..times).step_by(SPAN).map(span));
                }
                kept.of_actor[i].push(index);
            }
            kept.of_actor[second].extend((!design.directed).then_some(index));
            let ties = kept.ties[start..].iter().any(|y| *y != 0.0).then_some((start / (design.ways() * times)) as u32);
            if ties.is_none() {
                kept.ties.truncate(start);
            }
            kept.pairs.push(KeptPair { ends: sample.pairs[index as usize], index, ties, chance: *chance as f32 });
        }
        Ok(kept)
    }
}
