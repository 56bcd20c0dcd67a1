//! A model's shape: its sizes, its blocks of parameters, and where each block lies.

use crate::data::case_control::Size;
use crate::data::dyads::{Dyads, Half};
use crate::data::ties::Units;
use crate::data::time::Time;
use crate::family::Kind;
use crate::family::law::Density;
use crate::parameters::block::{Axis, Block, Role};
use crate::parameters::distribution::Distribution;
use crate::space::form::Form;
use std::ops::Range;

/// The ordered pairs that cost a gradient as much as one actor's paths.
const PAIRS_PER_PATH: usize = 100;

/// The coordinates of the blocks that are indexed by actor come first, in runs of n. The space's own
/// are the first run and the first that belong to no actor: see `unconstrained`.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub blocks: Vec<Block>,
    /// The indices of the blocks that are effects of actors.
    effects: Vec<usize>,
    /// The length of a state's list of values, and the family's part of it.
    pub values: usize,
    pub family: Range<usize>,
    /// The first coordinate that belongs to no actor, and the number of all.
    pub globals: usize,
    pub coordinates: usize,
    /// The coordinates of log(β_in + β_out) and of log(β_in / β_out), where they are free.
    pub beta_sum: Option<usize>,
    pub beta_odds: Option<usize>,
}

#[derive(Clone)]
pub struct Design {
    pub actors: usize,
    pub dyads: Dyads,
    pub dimensions: usize,
    pub time: Time,
    pub directed: bool,
    pub family: Kind,
    /// Whether each pair has a latent memory.
    pub serial: bool,
    /// Whether a pair's two directions depend on each other. The coefficient is the last of the family's parameters.
    pub mutual: bool,
    pub form: Form,
    pub units: Units,
    /// Each covariate's coefficient, unless a block estimates it.
    pub known_coefficients: Vec<f64>,
    /// What was taken from the offsets to centre them.
    pub offset: f64,
    /// Of the case-control sample, on the sparse route.
    pub sample_size: Option<Size>,
    pub layout: Layout,
}

impl Design {
    /// Gives each block its places. The family's parameters lie side by side, in the order given.
    pub fn with_blocks(mut self, mut blocks: Vec<Block>) -> Self {
        let take = |count: &mut usize, size: usize| {
            *count += size;
            *count - size..*count
        };
        let mut layout = Layout { coordinates: self.actors, ..Layout::default() };
        for is_family in [true, false] {
            for block in blocks.iter_mut().filter(|own| own.role.is_listed() && (own.role == Role::Family) == is_family)
            {
                block.values = take(
                    &mut layout.values,
                    if matches!(block.role, Role::Drift { .. }) { 0 } else { self.shape(block, 1).iter().product() },
                );
            }
            layout.family.end += if is_family { layout.values } else { 0 };
        }
        layout.effects = (0..blocks.len()).filter(|k| matches!(blocks[*k].role, Role::Effect { .. })).collect();
        layout.effects.iter().for_each(|k| blocks[*k].coordinates = take(&mut layout.coordinates, self.actors));
        layout.globals = layout.coordinates;
        layout.beta_sum = (!blocks.iter().any(Block::is_intercept)).then(|| take(&mut layout.coordinates, 1).start);
        layout.beta_odds = self.directed.then(|| take(&mut layout.coordinates, 1).start);
        for block in blocks
            .iter_mut()
            .filter(|own| matches!(own.role, Role::Level | Role::Coefficient(_) | Role::Family | Role::Dynamics))
        {
            block.coordinates = take(&mut layout.coordinates, block.transform.size(block.values.len()));
        }
        self.layout = Layout { blocks, ..layout };
        self
    }

    /// The design for ties that are replaced by their means, and so have no memory of their errors.
    /// It has only the blocks that are `kept`, each with its variance. Ordered ties become ranks, about their centre.
    pub fn for_means(&self, time: Time, kept: impl Fn(&Block) -> bool) -> Self {
        let (family, mut keeps) = (self.family.for_means(), true);
        let parameters = family.blocks(&self.units);
        let blocks = self.blocks().iter().filter(|block| {
            keeps = match block.role {
                Role::Family => parameters.iter().any(|own| own.name == block.name),
                Role::Variance | Role::Dynamics => keeps,
                _ => kept(block),
            };
            keeps
        });
        let offset = self.offset - self.units.categories.centre();
        Self { time, family, offset, serial: false, mutual: false, ..self.clone() }
            .with_blocks(blocks.cloned().collect())
    }

    pub fn blocks(&self) -> &[Block] {
        &self.layout.blocks
    }

    /// The blocks that are effects of actors, each with whether it acts on sent and on received ties.
    #[inline]
    pub fn effects(&self) -> impl Iterator<Item = (&Block, [f64; 2])> {
        self.layout.effects.iter().map(|k| {
            let block = &self.layout.blocks[*k];
            let Role::Effect { sent, received } = block.role else { unreachable!("the layout lists effects") };
            (block, [sent, received].map(f64::from))
        })
    }

    /// The blocks that drift, in the order of a state's `drifts`, each with whether it acts on sent and on received ties.
    pub fn drifts(&self) -> impl Iterator<Item = (&Block, [f64; 2])> {
        self.blocks().iter().filter_map(|block| match block.role {
            Role::Drift { sent, received } => Some((block, [sent, received].map(f64::from))),
            _ => None,
        })
    }

    /// Each of `drifts`, after the effect about which it drifts.
    pub fn moving_effects(&self) -> impl Iterator<Item = (&Block, &Block)> {
        self.drifts().map(|(drift, acts)| {
            (self.effects().find(|(_, own)| *own == acts).expect("a drift comes with its effect").0, drift)
        })
    }

    /// The blocks after one of this design's.
    pub fn following(&self, block: &Block) -> &[Block] {
        &self.blocks()[self.blocks().iter().take_while(|own| !std::ptr::eq(*own, block)).count() + 1..]
    }

    /// The block of the actors' own δ².
    pub fn speeds(&self) -> Option<&Block> {
        self.blocks().iter().find(|block| block.role == Role::Speeds)
    }

    /// The block of the labels' persistence, if they change.
    pub fn switching(&self) -> Option<&Block> {
        self.blocks().iter().find(|block| block.role == Role::Switching)
    }

    /// The labels that each actor has.
    pub fn label_times(&self) -> usize {
        if self.form.changing { self.times() } else { 1 }
    }

    pub fn is_sparse(&self) -> bool {
        self.sample_size.is_some()
    }

    /// Whether its chains begin at the best mode that a search finds.
    pub fn is_searched(&self) -> bool {
        let is_filtered = self.serial && self.family != Kind::Gaussian;
        let has_more = self.drifts().next().is_some() || self.dyads.has_two_modes() || self.is_sparse();
        !(self.form.reverts || self.form.spaceless || has_more || is_filtered)
    }

    /// Whether it is beyond the reach of the metric computed from the curvature.
    pub fn is_wide(&self) -> bool {
        self.form.communities || self.mutual || !self.is_searched()
    }

    /// A block's length along each of its axes.
    pub fn shape(&self, block: &Block, clusters: usize) -> Vec<usize> {
        let length = |axis: &Axis| match axis {
            Axis::Actor => self.actors,
            Axis::Time => self.times(),
            Axis::Cluster => clusters,
            Axis::Dimension => self.dimensions,
        };
        block.axes.iter().map(length).collect()
    }

    pub fn has_intercept(&self) -> bool {
        self.layout.beta_sum.is_none()
    }

    /// Whether each time has a level of its own.
    pub fn has_levels(&self) -> bool {
        self.blocks().iter().any(|block| block.role == Role::Level && !block.is_intercept())
    }

    pub fn times(&self) -> usize {
        self.time.count()
    }

    /// The numbers that each actor has apart from its steps: a place, a radius and its effects.
    pub fn runs(&self) -> usize {
        self.dimensions + 1 + self.layout.effects.len()
    }

    /// Ties per pair and time.
    pub fn ways(&self) -> usize {
        1 + usize::from(self.directed)
    }

    /// Each tie once, as (sender, receiver).
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + Clone + use<> {
        self.dyads.pairs(self.directed)
    }

    /// Whether an actor receives the only tie that it has with each of these partners.
    #[inline(always)]
    pub fn is_received(&self, half: Half) -> bool {
        !self.directed && half == Half::Second
    }

    /// The B / r at which a length of one makes about eta's spread.
    pub fn usual_steepness(&self) -> f64 {
        if self.form.geometry.is_bilinear() { self.units.spread.sqrt() } else { self.units.spread }
    }

    /// A tie's law under a state's list of `values`.
    pub fn law(&self, values: &[f64]) -> Box<dyn Density> {
        self.family.law(&values[self.layout.family.clone()], &self.units)
    }

    /// The parameters of the ties' law other than positions. The radii sum to one, and a block
    /// whose variance is estimated counts as that variance alone.
    pub fn free_parameters(&self) -> usize {
        let random =
            self.blocks().iter().filter(|block| matches!(block.prior, Distribution::Exchangeable | Distribution::Walk));
        self.layout.coordinates - 1 - random.map(|block| block.coordinates.len() - 1).sum::<usize>()
    }

    /// The ordered pairs times T, in which budgets of work are counted so that they never depend on the clock.
    /// On the sparse route it is those that are kept, and as many for each actor as its paths cost.
    pub fn cells(&self) -> usize {
        let all = (1 + usize::from(self.dyads.has_two_modes())) * self.dyads.shape().iter().product::<usize>();
        self.sample_size.map_or(all, |size| 2 * size.pairs(self.dyads) + PAIRS_PER_PATH * self.actors) * self.times()
    }
}
