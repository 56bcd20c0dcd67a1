//! Shortest paths in an unweighted graph, with rows as bit sets so that dense graphs stay cheap.

use fixedbitset::FixedBitSet;

pub struct Graph {
    successors: Vec<FixedBitSet>,
}

impl Graph {
    pub fn new(nodes: usize, linked: impl Fn(usize, usize) -> bool) -> Self {
        let row = |from| {
            let mut row = FixedBitSet::with_capacity(nodes);
            row.extend((0..nodes).filter(|to| *to != from && linked(from, *to)));
            row
        };
        Self { successors: (0..nodes).map(row).collect() }
    }

    /// The number of steps to each node that can be reached.
    pub fn steps_from(&self, source: usize) -> Vec<Option<u32>> {
        let mut steps = vec![None; self.successors.len()];
        let mut seen = FixedBitSet::with_capacity(steps.len());
        let mut frontier = seen.clone();
        frontier.insert(source);
        let mut depth = 0;
        while !frontier.is_clear() {
            seen.union_with(&frontier);
            frontier.ones().for_each(|node| steps[node] = Some(depth));
            let mut next = FixedBitSet::with_capacity(steps.len());
            if !seen.is_full() {
                frontier.ones().for_each(|node| next.union_with(&self.successors[node]));
                next.difference_with(&seen);
            }
            (frontier, depth) = (next, depth + 1);
        }
        steps
    }
}
