//! The kernel's inputs and outputs at one float width, and their translation from and to a state.

use super::layers::Likelihood;
use crate::family::law::Total;
use crate::model::design::Design;
use crate::model::state::State;
use crate::model::unconstrained::Gradient;
use crate::numeric::float::Float;
use crate::numeric::line::{LANES, Line, vectorised};
use crate::parameters::block::Role;
use crate::space::distance::Reach;

/// Everything that eta is made of, by block of actors.
#[derive(Default)]
pub struct Predictor<F> {
    /// In a bilinear space they are over their radii, and a product is of one's with the other's `images`.
    pub positions: Vec<Line<F>>,
    pub images: Vec<Line<F>>,
    pub reaches: Vec<Reach<Line<F>>>,
    /// By block and time: what levels and drifts add to the ties sent, then to those received.
    pub shifts: Vec<Line<F>>,
    /// Eta at no distance, less the centre of the ties.
    constant: f64,
    pub coefficients: Vec<F>,
}

impl<F: Float> Predictor<F> {
    pub fn load(&mut self, likelihood: &Likelihood, state: &State) {
        let design = &likelihood.design;
        let acts: Vec<_> = design.drifts().map(|(_, acts)| acts).collect();
        let (levels, times) = (state.levels(design), design.times());
        // The fused kernel reads no shifts.
        let fused = likelihood.is_plain && likelihood.layers[0].weights.is_none();
        self.shifts.resize(if fused { 0 } else { 2 * times * design.actors.div_ceil(LANES) }, Line::default());
        self.constant = state.constant(design) - likelihood.centre;
        self.positions.resize(state.positions.lines.len(), Line::default());
        self.reaches.resize(design.actors.div_ceil(LANES), Reach::default());
        vectorised(
            #[inline(always)]
            || {
                for (line, source) in self.positions.iter_mut().zip(&state.positions.lines) {
                    *line = source.narrow();
                }
                if design.form.geometry.is_bilinear() {
                    self.images.resize(self.positions.len(), Line::default());
                    (0..self.reaches.len()).for_each(
                        #[inline(always)]
                        |block| self.load_products(design, state, block),
                    );
                }
                for (place, shifts) in self.shifts.as_chunks_mut::<2>().0.iter_mut().enumerate() {
                    let mut sums = [Line::splat(levels.get(place % times).copied().unwrap_or(0.0)), Line::ZERO];
                    for (k, [sent, received]) in acts.iter().enumerate() {
                        sums[0] += state.drifts.lines[place * acts.len() + k] * *sent;
                        sums[1] += state.drifts.lines[place * acts.len() + k] * *received;
                    }
                    (shifts[0], shifts[1]) = (sums[0].narrow(), sums[1].narrow());
                }
            },
        );
        (0..design.actors).for_each(|actor| self.load_reach(design, state, actor));
        self.coefficients = state.coefficients(design).into_iter().map(F::of).collect();
    }

    /// Takes over one actor's path, radius and effects.
    pub fn load_actor(&mut self, Likelihood { design, .. }: &Likelihood, state: &State, actor: usize) {
        let lines = &mut self.positions[actor / LANES * design.times() * design.dimensions..];
        lines.iter_mut().zip(state.positions.path(actor)).for_each(|(line, x)| line[actor] = F::of(x));
        self.load_reach(design, state, actor);
        if design.form.geometry.is_bilinear() {
            self.load_products(design, state, actor / LANES);
        }
    }

    #[inline(always)]
    fn load_products(&mut self, design: &Design, state: &State, block: usize) {
        let (d, lines, steepness) = (design.dimensions, state.positions.block(block), steepnesses(state, block));
        for (t, frame) in lines.chunks_exact(d).enumerate() {
            for axis in 0..d {
                let (place, (other, sign)) = (block * lines.len() + t * d + axis, design.form.geometry.image(axis, d));
                self.positions[place] = (frame[axis] * steepness).narrow();
                self.images[place] = (frame[other] * steepness * sign).narrow();
            }
        }
    }

    #[inline]
    fn load_reach(&mut self, design: &Design, state: &State, actor: usize) {
        let (reach, lines) = (state.reach(design, self.constant, actor), &mut self.reaches[actor / LANES]);
        let slopes = if design.form.geometry.is_bilinear() { [-1.0, 0.0] } else { [reach.slope_out, reach.slope_in] };
        [lines.slope_out[actor], lines.slope_in[actor]] = slopes.map(F::of);
        lines.base_out[actor] = F::of(reach.base_out);
        lines.base_in[actor] = F::of(reach.base_in);
    }
}

/// One over the radii of a block.
#[inline(always)]
fn steepnesses(state: &State, block: usize) -> Line {
    Line::from_fn(block, state.radii.len(), 0.0, |actor| state.radii[actor].recip())
}

/// The log-likelihood and its derivative in each part of a `Predictor`.
#[derive(Default)]
pub struct Sums<F> {
    pub total: Total,
    pub positions: Vec<Line<F>>,
    pub reaches: Vec<Reach<Line<F>>>,
    pub shifts: Vec<Line<F>>,
    pub coefficients: Vec<f64>,
}

fn zeroed<T: Clone + Default>(values: &mut Vec<T>, length: usize) {
    values.clear();
    values.resize(length, T::default());
}

impl<F: Float> Sums<F> {
    pub fn clear_derivatives(&mut self, predictor: &Predictor<F>) {
        zeroed(&mut self.positions, predictor.positions.len());
        zeroed(&mut self.reaches, predictor.reaches.len());
        zeroed(&mut self.shifts, predictor.shifts.len());
        zeroed(&mut self.coefficients, predictor.coefficients.len());
    }

    #[inline(always)]
    fn add_products_to(&self, state: &State, Gradient { positions, coordinates, .. }: &mut Gradient) {
        let size = positions.times * positions.dimensions;
        for (b, (slopes, by)) in positions.blocks_mut().zip(self.positions.chunks_exact(size)).enumerate() {
            let (steepness, mut by_steepness) = (steepnesses(state, b), Line::ZERO);
            for ((slope, by), x) in slopes.iter_mut().zip(by).zip(state.positions.block(b)) {
                *slope += by.widen() * steepness;
                by_steepness += by.widen() * steepness * *x;
            }
            coordinates[b * LANES..state.radii.len()].iter_mut().zip(by_steepness.0).for_each(|(sum, own)| *sum += own);
        }
    }

    /// Adds the derivatives to `gradient` by the chain rule, save those in the family's parameters.
    pub fn add_to(&self, design: &Design, state: &State, gradient: &mut Gradient) {
        let mut by_levels = vec![0.0; if self.shifts.is_empty() { 0 } else { design.times() }];
        let acts: Vec<_> = design.drifts().map(|(_, acts)| acts).collect();
        vectorised(
            #[inline(always)]
            || {
                if design.form.geometry.is_bilinear() {
                    self.add_products_to(state, gradient);
                } else {
                    for (line, source) in gradient.positions.lines.iter_mut().zip(&self.positions) {
                        *line += source.widen();
                    }
                }
                for (place, by) in self.shifts.as_chunks::<2>().0.iter().enumerate() {
                    for (k, [sent, received]) in acts.iter().enumerate() {
                        gradient.drifts.lines[place * acts.len() + k] +=
                            by[0].widen() * *sent + by[1].widen() * *received;
                    }
                    by_levels[place % design.times()] += by[0].widen().sum();
                }
            },
        );
        let (slopes, [beta_in, beta_out]) = (&mut gradient.coordinates, state.beta);
        let (mut by_constant, mut by_odds) = (0.0, 0.0);
        let weight = if design.form.geometry.is_bilinear() { 0.0 } else { design.form.weight() };
        for actor in 0..design.actors {
            let (lines, inverse) = (&self.reaches[actor / LANES], weight / state.radii[actor]);
            let (by_out, by_in): (f64, f64) = (lines.slope_out[actor].into(), lines.slope_in[actor].into());
            let (by_sent, by_received): (f64, f64) = (lines.base_out[actor].into(), lines.base_in[actor].into());
            slopes[actor] += (beta_out * by_out + beta_in * by_in) * inverse;
            by_constant += by_sent;
            by_odds += (by_in - by_out) * inverse;
            for (block, [sent, received]) in design.effects() {
                slopes[block.coordinates.start + actor] += sent * by_sent + received * by_received;
            }
        }
        design.layout.beta_sum.inspect(|k| slopes[*k] += state.beta_sum() * by_constant);
        design.layout.beta_odds.inspect(|k| slopes[*k] += by_odds * beta_in * beta_out / state.beta_sum());
        for block in design.blocks() {
            let by_values = match block.role {
                Role::Level if block.is_intercept() => &[by_constant],
                Role::Level => &by_levels[..],
                Role::Coefficient(index) => &self.coefficients[index..],
                _ => continue,
            };
            block.transform.pull_back(
                &design.time,
                state.numbers(block),
                by_values,
                &mut slopes[block.coordinates.clone()],
            );
        }
    }
}
