//! The mixture's responsibilities: every actor's chance of each label, from its log density in each cluster.

use crate::numeric::line::{LANES, Line, vectorised};
use crate::numeric::random::{Random, Variates};

#[derive(Clone)]
pub struct Responsibilities {
    count: usize,
    /// By block, then cluster; zero past the last actor.
    chances: Vec<Line>,
    /// The sum over actors of the log of their mean density over the clusters.
    pub log_density: f64,
}

impl Responsibilities {
    /// `density(block, cluster)` is the log density of a block of actors.
    pub fn new(actors: usize, count: usize, density: impl Fn(usize, usize) -> Line) -> Self {
        let blocks = actors.div_ceil(LANES);
        let mut chances: Vec<Line> = (0..blocks * count).map(|k| density(k / count, k % count)).collect();
        let mut total = Line::ZERO;
        vectorised(
            #[inline(always)]
            || {
                for (b, block) in chances.chunks_exact_mut(count).enumerate() {
                    let (top, mut sum) = (block.iter().fold(block[0], |top, line| top.max(*line)), Line::ZERO);
                    for line in block.iter_mut() {
                        *line = (*line - top).exp();
                        sum += *line;
                    }
                    let present = Line::present(b, actors);
                    total += (top + (sum * (1.0 / count as f64)).ln()) * present;
                    let scale = present / sum;
                    block.iter_mut().for_each(|line| *line *= scale);
                }
            },
        );
        Self { count, chances, log_density: total.sum() }
    }

    #[inline(always)]
    pub fn block(&self, block: usize, cluster: usize) -> Line {
        self.chances[block * self.count + cluster]
    }

    #[inline]
    fn chance(&self, actor: usize, cluster: usize) -> f64 {
        self.chances[actor / LANES * self.count + cluster][actor]
    }

    pub fn draw(&self, actor: usize, random: &mut Random) -> usize {
        random.category((0..self.count).map(|g| self.chance(actor, g)))
    }

    /// Liu's (1996) Metropolised Gibbs step, which leaves a label more often than a fresh draw would.
    pub fn other(&self, actor: usize, label: usize, random: &mut Random) -> usize {
        let (staying, level) = (self.chance(actor, label), random.uniform());
        let others = (0..self.count).map(|g| if g == label { 0.0 } else { self.chance(actor, g) });
        let leaving: f64 = others.clone().sum();
        if level * staying >= leaving {
            return label;
        }
        let other = random.category(others);
        if level * (leaving - self.chance(actor, other) + staying) < leaving { other } else { label }
    }

    /// Turns a draw from `earlier` into one from these chances, reversibly and with the fewest changes.
    pub fn follow(&self, earlier: &Self, actor: usize, label: usize, random: &mut Random) -> usize {
        if random.uniform() * earlier.chance(actor, label) <= self.chance(actor, label) {
            return label;
        }
        random.category((0..self.count).map(|g| (self.chance(actor, g) - earlier.chance(actor, g)).max(0.0)))
    }
}
