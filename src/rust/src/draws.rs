//! Draws as R holds them: a named array for each parameter, with the draw as its first index.

use crate::declarations::{Array, arrays};
use crate::input::{Input, malformed};
use crate::output::Output;
use dlspc_core::model::design::Design;
use dlspc_core::model::state::State;
use dlspc_core::monitor::Result;
use dlspc_core::parameters::block::{Axis, Role};
use dlspc_core::sampler::record::Draw;
use dlspc_core::sampler::watch;
use dlspc_core::space::paths::Paths;
use std::collections::HashMap;

/// Draws taken at a time, so that both the draws and R's arrays are read in runs.
const BATCH: usize = 32;

/// The numeric arrays of an R list, copied so that another thread can read them.
pub struct Arrays(HashMap<String, Vec<f64>>);

impl Arrays {
    pub fn read(input: &Input, name: &str) -> Result<Self> {
        Ok(Self::of(&input.list(name)?))
    }

    pub fn of(list: &Input) -> Self {
        Self(list.names().filter_map(|name| Some((name.to_string(), list.numbers(name).ok()?))).collect())
    }

    pub fn get(&self, name: &str) -> Option<&[f64]> {
        self.0.get(name).map(Vec::as_slice)
    }

    fn need(&self, name: &str) -> Result<&[f64]> {
        self.get(name).filter(|values| !values.is_empty()).ok_or_else(|| malformed(name))
    }
}

type Slot<'a> = Box<dyn Fn(&mut Draw, usize) -> &mut f64 + 'a>;

/// One array: its name, its dimensions after the first, and where a draw keeps each of its numbers.
struct Field<'a>(&'static str, Vec<usize>, Slot<'a>);

pub struct Layout<'a> {
    design: &'a Design,
    /// R's actor i is the core's `place[i]`th.
    place: Vec<usize>,
}

impl<'a> Layout<'a> {
    pub fn new(design: &'a Design, order: &[usize]) -> Self {
        let mut place = vec![0; order.len()];
        order.iter().enumerate().for_each(|(own, theirs)| place[*theirs] = own);
        Self { design, place }
    }

    /// Values by actor, from the core's order to R's, one run of actors after another.
    pub fn in_r_order<T: Copy>(&self, values: &[T]) -> Vec<T> {
        values.chunks_exact(self.place.len()).flat_map(|run| self.place.iter().map(|own| run[*own])).collect()
    }

    /// Labels go by actor and, if they change, by time.
    pub fn label_shape(&self) -> Vec<usize> {
        [self.design.actors].into_iter().chain(self.design.form.changing.then(|| self.design.times())).collect()
    }

    /// Where the core keeps each of R's labels.
    fn label_places(&self) -> impl Iterator<Item = usize> {
        (0..self.design.label_times()).flat_map(move |t| self.place.iter().map(move |own| t * self.design.actors + own))
    }

    /// The positions and the drifts, which only some draws keep.
    fn paths(&self) -> Vec<Field<'_>> {
        let (n, d, times) = (self.design.actors, self.design.dimensions, self.design.times());
        let indices: Vec<_> = Paths::zeros(n, times, d).indices().map(|[i, t, a]| [self.place[i], t, a]).collect();
        let mut fields =
            vec![Field("Z", vec![n, d, times], Box::new(move |draw, k| &mut draw.state.positions[indices[k]]))];
        for (axis, (block, _)) in self.design.drifts().enumerate() {
            fields.push(Field(
                block.name,
                vec![n, times],
                Box::new(move |draw, k| &mut draw.state.drifts[[self.place[k % n], k / n, axis]]),
            ));
        }
        fields
    }

    /// In R the first axis varies fastest, and in a state the last.
    fn field(&self, array: Array<'a>, clusters: usize) -> Field<'a> {
        let shape = array.shape(self.design, clusters);
        let place = |mut k: usize| {
            if array.blocks[0].column.is_some() {
                return (array.blocks[k], 0);
            }
            let index = array.blocks[0].axes.iter().zip(&shape).fold(0, |index, (axis, length)| {
                let own = k % length;
                k /= length;
                index * length + if *axis == Axis::Actor { self.place[own] } else { own }
            });
            (array.blocks[0], index)
        };
        let places: Vec<_> = (0..shape.iter().product()).map(place).collect();
        Field(array.name, shape, Box::new(move |draw, k| &mut draw.state.numbers_mut(places[k].0)[places[k].1]))
    }

    fn parameters(&self, clusters: usize) -> Vec<Field<'_>> {
        arrays(self.design)
            .into_iter()
            .filter(|array| !matches!(array.blocks[0].role, Role::Drift { .. }))
            .map(|array| self.field(array, clusters))
            .collect()
    }

    /// What a chain notes besides the state.
    fn notes(&self) -> Vec<Field<'_>> {
        vec![
            Field("lpY", vec![], Box::new(|draw, _| &mut draw.log_likelihood)),
            Field("lp", vec![], Box::new(|draw, _| &mut draw.log_posterior)),
            Field("distance", vec![watch::distances(self.design).len()], Box::new(|draw, k| &mut draw.distances[k])),
            Field(
                "actor.distance",
                vec![self.design.actors],
                Box::new(|draw, i| &mut draw.actor_distances[self.place[i]]),
            ),
            Field("tie", vec![self.design.actors], Box::new(|draw, i| &mut draw.etas[self.place[i]])),
        ]
    }

    /// Stacked arrays. With `stacked` false there is one draw, and its index is left out.
    pub fn write(&self, mut draws: Vec<Draw>, stacked: bool) -> Vec<(&'static str, Output)> {
        let shape = |count: usize, dimensions: &[usize]| [&[count][..usize::from(stacked)], dimensions].concat();
        let array = |Field(name, dimensions, slot): Field, draws: &mut [&mut Draw]| {
            let (count, size) = (draws.len(), dimensions.iter().product::<usize>());
            let mut values = vec![0.0; count * size];
            for (batch, draws) in draws.chunks_mut(BATCH).enumerate() {
                for k in 0..size {
                    values[k * count + batch * BATCH..]
                        .iter_mut()
                        .zip(&mut *draws)
                        .for_each(|(value, draw)| *value = *slot(draw, k));
                }
            }
            (name, Output::Numbers(values, shape(count, &dimensions)))
        };
        let mut fields = self.parameters(draws[0].state.clusters.count());
        if !draws[0].distances.is_empty() {
            let by_actor = draws.iter().all(|draw| !draw.etas.is_empty());
            fields.extend(self.notes().into_iter().take(if stacked { 3 + 2 * usize::from(by_actor) } else { 2 }));
        }
        let labels = self.label_places().flat_map(|own| draws.iter().map(move |draw| draw.state.clusters.labels[own]));
        let labels = Output::indices(labels, shape(draws.len(), &self.label_shape()));
        let placed = Output::indices((0..draws.len()).filter(|k| !draws[*k].state.positions.is_empty()), Vec::new());
        let mut draws: Vec<&mut Draw> = draws.iter_mut().collect();
        let mut arrays: Vec<_> = fields.into_iter().map(|field| array(field, &mut draws)).collect();
        draws.retain(|draw| !draw.state.positions.is_empty());
        arrays.extend(self.paths().into_iter().map(|field| array(field, &mut draws)).chain([("Z.K", labels)]));
        arrays.extend(stacked.then_some(("Z.index", placed)));
        arrays
    }

    pub fn write_states(&self, states: impl IntoIterator<Item = State>, stacked: bool) -> Vec<(&'static str, Output)> {
        self.write(states.into_iter().map(|state| Draw { state, ..Draw::default() }).collect(), stacked)
    }

    /// Reads one state or stacked draws. Notes that are absent stay zero, and positions empty.
    pub fn read(&self, arrays: &Arrays) -> Result<Vec<Draw>> {
        let count = (arrays.need("radii")?.len() / self.design.actors).max(1);
        self.read_some(arrays, count, (arrays.need("Z.var")?.len() / count).max(1), |_| true)
    }

    /// Reads `count` draws. The parameters that are not `wanted` stay at their starts.
    pub fn read_some(
        &self,
        arrays: &Arrays,
        count: usize,
        clusters: usize,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<Draw>> {
        let (design, n) = (self.design, self.design.actors);
        let zeros = Paths::zeros(n, design.times(), design.dimensions);
        let distances = vec![0.0; if arrays.get("distance").is_some() { watch::distances(design).len() } else { 0 }];
        let etas = vec![0.0; if arrays.get("tie").is_some() { n } else { 0 }];
        let state = State::blank(design, clusters);
        let mut draws = vec![Draw { state, distances, actor_distances: etas.clone(), etas, ..Draw::default() }; count];
        let fill = |Field(name, dimensions, slot): Field, draws: &mut [&mut Draw]| {
            let (count, size) = (draws.len(), dimensions.iter().product::<usize>());
            let values =
                arrays.get(name).filter(|values| values.len() == count * size).ok_or_else(|| malformed(name))?;
            for (batch, draws) in draws.chunks_mut(BATCH).enumerate() {
                for k in 0..size {
                    values[k * count + batch * BATCH..]
                        .iter()
                        .zip(&mut *draws)
                        .for_each(|(value, draw)| *slot(draw, k) = *value);
                }
            }
            Ok(())
        };
        let size = count * n * design.label_times();
        let labels = if wanted("Z.K") { arrays.need("Z.K")? } else { &vec![1.0; size] };
        if labels.len() != size || labels.iter().any(|label| !(1.0..=clusters as f64).contains(label)) {
            return Err(malformed("Z.K"));
        }
        for (place, labels) in self.label_places().zip(labels.chunks_exact(count)) {
            draws
                .iter_mut()
                .zip(labels)
                .for_each(|(draw, label)| draw.state.clusters.labels[place] = *label as usize - 1);
        }
        let mut all: Vec<&mut Draw> = draws.iter_mut().collect();
        let notes = self.notes().into_iter().filter(|field| arrays.get(field.0).is_some());
        self.parameters(clusters)
            .into_iter()
            .filter(|field| wanted(field.0))
            .chain(notes)
            .try_for_each(|field| fill(field, &mut all))?;
        if arrays.get("Z").is_some() {
            let mut index = 0.0;
            all.retain(|_| {
                index += 1.0;
                arrays.get("Z.index").is_none_or(|placed| placed.binary_search_by(|own| own.total_cmp(&index)).is_ok())
            });
            let drifts = Paths::zeros(n, design.times(), design.drifts().count());
            all.iter_mut().for_each(|draw| (draw.state.positions, draw.state.drifts) = (zeros.clone(), drifts.clone()));
            self.paths().into_iter().try_for_each(|field| fill(field, &mut all))?;
        }
        Ok(draws)
    }

    /// The states that have positions.
    pub fn read_states(&self, arrays: &Arrays) -> Result<Vec<State>> {
        let states: Vec<State> =
            self.read(arrays)?.into_iter().map(|draw| draw.state).filter(|state| !state.positions.is_empty()).collect();
        if states.is_empty() { Err(malformed("Z")) } else { Ok(states) }
    }

    pub fn read_state(&self, arrays: &Arrays) -> Result<State> {
        Ok(self.read_states(arrays)?.swap_remove(0))
    }
}
