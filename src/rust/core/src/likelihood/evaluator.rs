//! Runs the kernel over all pairs or over one actor's, with the buffers that a chain reuses.

use super::conditional::Conditional;
use super::kept::KeptPair;
use super::layers::Likelihood;
use super::pass::{Both, GradientOnly, Mode, Pass, ValueOnly};
use super::predictor::{Predictor, Sums};
use super::scorer::Scorer;
use super::tracks::Tracks;
use super::{fused, scattered, staged};
use crate::data::dyads::Half;
use crate::dependence::series::Series;
use crate::dependence::{mutual, with_series};
use crate::family::law::Total;
use crate::model::state::State;
use crate::model::unconstrained::Gradient;
use crate::numeric::float::Float;
use crate::numeric::line::{Line, best_level};
use crate::parameters::block::Role;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use std::ops::Range;

/// A pass is cut into shares of about this many cells, a few hundred microseconds of work. The cut
/// depends on the data alone, so sums are the same on any number of threads.
const SHARE_CELLS: usize = 1 << 20;
const MOST_SHARES: usize = 16;

#[derive(Default)]
struct Buffers<F> {
    predictor: Predictor<F>,
    shares: Vec<Sums<F>>,
    /// On the sparse route: the predictor by actor, and the derivatives in that.
    tracks: Tracks<F>,
    pulls: Tracks<F>,
}

impl<F: Float> Buffers<F> {
    fn load(&mut self, likelihood: &Likelihood, state: &State) {
        self.predictor.load(likelihood, state);
        if likelihood.kept.is_some() {
            self.tracks.load(&likelihood.design, &self.predictor);
        }
    }
}

#[derive(Clone, Copy)]
struct Engine<'a> {
    likelihood: &'a Likelihood,
    level: Level,
    threaded: bool,
}

pub struct Evaluator<'a> {
    engine: Engine<'a>,
    single: Buffers<f32>,
    double: Buffers<f64>,
}

impl<'a> Evaluator<'a> {
    pub fn new(likelihood: &'a Likelihood) -> Self {
        let engine = Engine { likelihood, level: best_level(), threaded: false };
        Self { engine, single: Buffers::default(), double: Buffers::default() }
    }

    pub fn with_level(mut self, level: Level) -> Self {
        self.engine.level = level;
        self
    }

    /// Spreads each pass over the current pool's threads. Results do not change.
    pub fn threaded(mut self, threaded: bool) -> Self {
        self.engine.threaded = threaded;
        self
    }

    pub fn likelihood(&self) -> &'a Likelihood {
        self.engine.likelihood
    }

    pub fn value(&mut self, state: &State) -> f64 {
        self.engine.all_pairs::<ValueOnly>(state, &mut self.double, None)
    }

    /// Overwrites `gradient` in single precision: good to steer by, and a fixed function of `state`.
    pub fn rough_gradient(&mut self, state: &State, gradient: &mut Gradient) {
        self.engine.all_pairs::<GradientOnly>(state, &mut self.single, Some(gradient));
    }

    /// Overwrites `gradient` and returns the value.
    pub fn value_and_gradient(&mut self, state: &State, gradient: &mut Gradient) -> f64 {
        self.engine.all_pairs::<Both<f64>>(state, &mut self.double, Some(gradient))
    }

    /// The same in single precision.
    pub fn rough_value_and_gradient(&mut self, state: &State, gradient: &mut Gradient) -> f64 {
        self.engine.all_pairs::<Both<f32>>(state, &mut self.single, Some(gradient))
    }

    /// Makes `state` the one against which `actor_value` weighs single actors.
    pub fn hold(&mut self, state: &State) {
        self.double.load(self.engine.likelihood, state);
    }

    /// Updates one actor in the state that is held.
    pub fn hold_actor(&mut self, state: &State, actor: usize) {
        let (likelihood, Buffers { predictor, tracks, .. }) = (self.engine.likelihood, &mut self.double);
        predictor.load_actor(likelihood, state, actor);
        if likelihood.kept.is_some() {
            tracks.load_actor(&likelihood.design, predictor, actor);
        }
    }

    /// Holds `actor` as it is in `state`, and returns the terms of its ties that involve eta.
    pub fn actor_value(&mut self, state: &State, actor: usize) -> f64 {
        self.hold_actor(state, actor);
        let (engine, predictor, mut sums) = (self.engine, &self.double.predictor, Sums::default());
        if let Some(kept) = &engine.likelihood.kept {
            let pairs: Vec<_> = kept.of_actor[actor].iter().map(|own| kept.pairs[*own as usize]).collect();
            engine.listed(state, (predictor, &self.double.tracks), &pairs, (&mut sums, None));
        }
        for half in [Half::First, Half::Second] {
            engine.rows::<ValueOnly>(state, predictor, half, actor..actor + 1, &mut sums);
        }
        sums.total.value
    }
}

impl Engine<'_> {
    fn all_pairs<M: Mode>(
        self,
        state: &State,
        buffers: &mut Buffers<M::Float>,
        gradient: Option<&mut Gradient>,
    ) -> f64 {
        let design = &self.likelihood.design;
        buffers.load(self.likelihood, state);
        if self.likelihood.kept.is_some() {
            return self.kept_pairs(state, buffers, gradient);
        }
        let count = (design.cells() / SHARE_CELLS).clamp(1, MOST_SHARES);
        buffers.shares.resize_with(count, Sums::default);
        let boundary = |share: usize| design.dyads.boundary(share as f64 / count as f64);
        let work = |(share, sums): (usize, &mut Sums<M::Float>)| {
            sums.total = Total::default();
            if M::GRADIENT {
                sums.clear_derivatives(&buffers.predictor);
            }
            self.rows::<M>(state, &buffers.predictor, Half::First, boundary(share)..boundary(share + 1), sums);
        };
        if self.threaded && count > 1 {
            buffers.shares.par_iter_mut().enumerate().for_each(work);
        } else {
            buffers.shares.iter_mut().enumerate().for_each(work);
        }
        self.collect(state, &buffers.shares, gradient)
    }

    fn kept_pairs<F: Float>(self, state: &State, buffers: &mut Buffers<F>, gradient: Option<&mut Gradient>) -> f64 {
        let (design, kept) = (&self.likelihood.design, self.likelihood.kept.as_ref().expect("the route is sparse"));
        buffers.shares.resize_with(1, Sums::default);
        let (sums, mut pulls) = (&mut buffers.shares[0], gradient.is_some().then_some(&mut buffers.pulls));
        sums.total = Total { value: kept.constant, ..Total::default() };
        if let Some(pulls) = &mut pulls {
            sums.clear_derivatives(&buffers.predictor);
            pulls.clear(design);
        }
        self.listed(state, (&buffers.predictor, &buffers.tracks), &kept.pairs, (sums, pulls.as_deref_mut()));
        pulls.inspect(|pulls| pulls.unload(design, sums));
        self.collect(state, &buffers.shares, gradient)
    }

    /// The cases among the `pairs` must come first.
    fn listed<F: Float>(
        self,
        state: &State,
        (predictor, tracks): (&Predictor<F>, &Tracks<F>),
        pairs: &[KeptPair],
        out: (&mut Sums<F>, Option<&mut Tracks<F>>),
    ) {
        let (design, kept) = (&self.likelihood.design, self.likelihood.kept.as_ref().expect("the route is sparse"));
        let pass = scattered::Pass { design, kept, tracks, coefficients: &predictor.coefficients };
        with_series!(design, state.family(design), series => self.launch_listed(&pass, series, pairs, out));
    }

    #[inline(never)]
    fn launch_listed<F: Float, T: Series>(
        self,
        pass: &scattered::Pass<F>,
        series: T,
        pairs: &[KeptPair],
        out: (&mut Sums<F>, Option<&mut Tracks<F>>),
    ) {
        if const { T::SPARSE } {
            dispatch!(self.level, simd => scattered::run(simd, pass, &mut Conditional::new(simd, series), pairs, out));
        } else {
            unreachable!("the sparse route is for binary ties and counts");
        }
    }

    fn collect<F: Float>(self, state: &State, shares: &[Sums<F>], gradient: Option<&mut Gradient>) -> f64 {
        let design = &self.likelihood.design;
        let mut total = Total::default();
        for share in shares {
            total.value += share.total.value;
            total.sums.iter_mut().zip(share.total.sums).for_each(|(sum, part)| *sum += part);
        }
        with_series!(design, state.family(design), series => series.finish(&mut total, &self.likelihood.ties));
        if let Some(gradient) = gradient {
            gradient.positions.lines.fill(Line::ZERO);
            gradient.drifts.lines.fill(Line::ZERO);
            gradient.coordinates.fill(0.0);
            shares.iter().for_each(|share| share.add_to(design, state, gradient));
            for block in design.blocks().iter().filter(|block| block.role == Role::Family) {
                let is_mutual = design.mutual && block.values.end == design.layout.family.end;
                gradient.coordinates[block.coordinates.start] =
                    total.sums[if is_mutual { mutual::PLACE } else { block.values.start }];
            }
        }
        total.value
    }

    fn rows<M: Mode>(
        self,
        state: &State,
        predictor: &Predictor<M::Float>,
        half: Half,
        actors: Range<usize>,
        sums: &mut Sums<M::Float>,
    ) {
        let Likelihood { design, layers, covariates, .. } = self.likelihood;
        for layer in layers {
            let pass = Pass { design, layer, covariates, predictor, half };
            with_series!(design, state.family(design), series => self.launch::<M, _>(&pass, series, actors.clone(), sums));
        }
    }

    #[inline(never)]
    fn launch<M: Mode, T: Series>(
        self,
        pass: &Pass<M::Float>,
        series: T,
        actors: Range<usize>,
        sums: &mut Sums<M::Float>,
    ) {
        if const { !T::SERIAL } && self.likelihood.is_plain && (pass.layer.weights.is_none() || M::VALUE && M::GRADIENT)
        {
            dispatch!(self.level, simd => fused::run::<_, M, T>(simd, pass, series, actors, sums));
        } else {
            dispatch!(self.level, simd => staged::run(simd, pass, &mut Scorer::<_, M, T>::new(simd, series), M::GRADIENT, actors, sums));
        }
    }
}
