//! The log posterior in the coordinates of the wide Hamiltonian move, which holds only the labels.
//!
//! No eta changes when all lengths are stretched together. The mean steepness, which such a stretch moves, is given
//! a normal law of its own, so that the ties' information stays in the units in which it was learnt.

use super::chart::{Chart, Series};
use super::flat::{Flat, Pace, Scaling};
use super::information::{Evidence, Information};
use super::tether::Tether;
use crate::clusters::mixture::SPEED_FREEDOM;
use crate::model::design::Design;
use crate::model::prior::Prior;
use crate::model::state::State;
use crate::model::unconstrained;
use crate::numeric::line::{LANES, Line};
use crate::numeric::random::Variates;
use crate::numeric::{mean, square};
use crate::sampler::sweeper::Sweeper;
use crate::space::paths::Paths;
use nalgebra::DMatrix;

/// The standard deviation of the mean steepness.
const SLACK: f64 = 0.05;

/// A place in the coordinates, or a derivative in them.
#[derive(Clone)]
pub struct Point {
    pub shapes: Paths,
    /// See `Flat`.
    pub flat: Vec<f64>,
}

pub struct Target<'a> {
    design: &'a Design,
    prior: &'a Prior,
    pub flat: Flat,
    tether: &'a Tether,
    held: DMatrix<f64>,
    chart: Chart<'a>,
    pub scaling: Scaling,
    /// Of the point that was last written, and the forces on it.
    pub state: State,
    paces: Vec<Pace>,
    series: Series,
    forces: Series,
    by_means: Paths,
}

impl<'a> Target<'a> {
    /// The target about the sweeper's state, which is first stretched and turned at random, and that state's coordinates.
    pub(super) fn new<'b: 'a>(
        sweeper: &mut Sweeper<'b>,
        information: &'a Information,
        tether: &'a Tether,
    ) -> (Self, Point) {
        let design = sweeper.design;
        sweeper.state.standardise(design);
        sweeper.state.stretch(design, (SLACK * sweeper.random.normal()).exp());
        let held = tether.draw(design, sweeper.state, sweeper.random);
        let (state, mut chart) = (sweeper.state.clone(), Chart::new(design, &information.series));
        let (series, flat, clusters) =
            (chart.read(&state, sweeper.random), Flat::new(design, &state.clusters), &state.clusters);

        let mut values = unconstrained::read(design, &state);
        let speeds = design.speeds().map_or(&[][..], |block| state.numbers(block)).iter().enumerate();
        values.extend(speeds.map(|(actor, own)| Pace::coordinate(own / clusters.step_variance(actor))));
        values.extend(design.moving_effects().map(|(effect, _)| state.variance_of(effect).ln()));
        values.extend(clusters.variances.iter().chain(&clusters.step_variances[..flat.steps.len()]).map(|x| x.ln()));
        values.extend(&clusters.means);
        values.resize(flat.size, 0.0);
        let spreads = Paths::from_fn(design.actors, 1, flat.locations.len(), |[actor, _, axis]| {
            information.location_precision(design, actor, axis).sqrt().recip()
        });
        let scaling = Scaling { spreads, runs: flat.locations.clone() };
        flat.locations.iter().for_each(|run| values[run.clone()].fill(0.0));
        scaling.add(&series.locations, &mut values);

        let (point, prior) = (Point { shapes: series.shapes.clone(), flat: values }, sweeper.posterior.prior);
        let (paces, forces, by_means) = (Vec::new(), chart.zeros(), Paths::zeros_like(&series.locations));
        (Self { design, prior, flat, tether, held, chart, scaling, state, paces, series, forces, by_means }, point)
    }

    pub fn write(&mut self, point: &Point) {
        let (design, state, flat) = (self.design, &mut self.state, &self.flat);
        unconstrained::write(design, &point.flat[..design.layout.coordinates], state);
        let (clusters, variances) = (&mut state.clusters, &point.flat[flat.places.start..flat.steps.end]);
        clusters
            .variances
            .iter_mut()
            .chain(&mut clusters.step_variances)
            .zip(variances)
            .for_each(|(x, log)| *x = log.exp());
        clusters.means.copy_from_slice(&point.flat[flat.means.clone()]);
        self.paces = point.flat[flat.speeds.clone()].iter().map(|own| Pace::at(*own)).collect();
        if let Some(block) = design.speeds() {
            for (actor, pace) in self.paces.iter().enumerate() {
                state.numbers_mut(block)[actor] = pace.ratio * state.clusters.step_variance(actor);
            }
        }
        for ((effect, _), log) in design.moving_effects().zip(&point.flat[flat.variances.clone()]) {
            state.values[effect.values.end] = log.exp();
        }
        self.series.locations = self.scaling.read(&point.flat);
        self.series.shapes.lines.copy_from_slice(&point.shapes.lines);
        self.chart.set_laws(state);
        self.chart.write(&self.series, state);
    }

    fn stretch(&self, point: &Point) -> f64 {
        (mean(point.flat[..self.design.actors].iter().copied()) - self.design.usual_steepness().ln()) / SLACK
    }

    /// Up to a constant, at the point that was last written.
    pub fn log_prior(&self, point: &Point) -> f64 {
        let paces =
            self.paces.iter().map(|pace| 0.5 * SPEED_FREEDOM * (pace.ratio.ln() - pace.ratio) + pace.slope.ln());
        let jacobian: f64 = point.flat[self.flat.variances.start..self.flat.steps.end].iter().sum();
        unconstrained::log_prior(self.design, self.prior, &self.state)
            + self.prior.cluster_terms(&self.state)
            + self.chart.log_densities().into_iter().map(Line::sum).sum::<f64>()
            + paces.sum::<f64>()
            - 0.5 * square(self.stretch(point))
            + self.tether.log_density(&self.held, &self.state.positions)
            + jacobian
    }

    /// Writes `point`, and the log posterior's derivative there.
    pub(super) fn force(
        &mut self,
        sweeper: &mut Sweeper,
        point: &Point,
        force: &mut Point,
        mut evidence: Option<&mut Evidence>,
    ) {
        self.write(point);
        let (design, state, flat, gradient) = (self.design, &self.state, &self.flat, &mut sweeper.gradient);
        sweeper.evaluator.rough_gradient(state, gradient);
        self.tether.add_gradient(&self.held, &state.positions, &mut gradient.positions);
        let (prior, clusters, unit) = (&self.prior.clusters, &state.clusters, square(state.scale()));
        let by_scale = prior.slope(clusters.parameters(), state.scale());
        unconstrained::add_prior_gradient(design, self.prior, state, by_scale, &mut gradient.coordinates);
        let slopes = self.chart.pull_back(
            &self.series,
            gradient,
            (&mut self.forces, &mut self.by_means),
            evidence.as_deref_mut(),
        );
        std::mem::swap(&mut force.shapes, &mut self.forces.shapes);

        let (out, d) = (&mut force.flat, design.dimensions);
        out[..gradient.coordinates.len()].copy_from_slice(&gradient.coordinates);
        let laws = flat.places.clone().map(|k| (k, prior.variance));
        for (k, law) in laws.chain(flat.steps.clone().zip(prior.step_variance.into_iter().cycle())) {
            out[k] = law.in_units(unit).slope_of_log(point.flat[k].exp());
        }
        flat.means.clone().for_each(|k| out[k] = -point.flat[k] / (prior.mean_variance * unit));
        let by_stretch = self.stretch(point) / (SLACK * design.actors as f64);
        for (actor, g) in clusters.labels[..design.actors].iter().enumerate() {
            let (b, width) = (actor / LANES, flat.locations.len());
            out[actor] -= by_stretch;
            out[flat.places.start + g] += slopes[0].homes[b][actor];
            flat.steps.clone().nth(clusters.speed_of(*g)).inspect(|k| out[*k] += slopes[0].steps[b][actor]);
            if let Some(Pace { ratio, slope, bend }) = self.paces.get(actor) {
                out[flat.speeds.start + actor] =
                    (slopes[0].steps[b][actor] + 0.5 * SPEED_FREEDOM * (1.0 - ratio)) * slope + bend;
            }
            (0..d)
                .for_each(|axis| out[flat.means.start + g * d + axis] += self.by_means.lines[b * width + axis][actor]);
        }
        for ([actor, t], [first, own]) in clusters.departures() {
            for axis in 0..d {
                out[flat.means.start + own * d + axis] += gradient.positions[[actor, t, axis]];
                out[flat.means.start + first * d + axis] -= gradient.positions[[actor, t, axis]];
            }
        }
        self.scaling.push_forward(&self.forces.locations, out);
        if let Some(block) = design.speeds().filter(|_| design.form.reverts) {
            out[design.following(block)[0].coordinates.start] += slopes[0].persistence;
        }
        let total = |lines: &[Line]| lines.iter().map(|line| line.sum()).sum::<f64>();
        for (((effect, drift), slopes), k) in design.moving_effects().zip(&slopes[1..]).zip(flat.variances.clone()) {
            let (laws, own) = (design.following(drift), self.prior.variance_law(design, effect));
            out[k] = total(&slopes.homes) + own.slope_of_log(state.variance_of(effect));
            out[laws[0].coordinates.start] += total(&slopes.steps);
            out[laws[1].coordinates.start] += slopes.persistence;
        }
        if let Some(evidence) = evidence {
            evidence.add_flat(out);
        }
    }
}
