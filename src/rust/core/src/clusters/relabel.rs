//! The paper's relabelling by purity (its Table 1), and the labels that it aims at.

use super::mixture::Clusters;

/// The search for a target looks at this many draws, from this many starts besides the MAP draw.
const DRAWS: usize = 300;
const STARTS: usize = 8;
const MOST_PASSES: usize = 10;

/// The new name of each cluster that makes `labels` overlap most with `target`, greedily.
fn purest_names(labels: &[usize], target: &[usize], count: usize) -> Vec<usize> {
    // By the target's label and then the draw's, which is the order in which ties are broken.
    let mut overlaps = vec![0_usize; count * count];
    labels.iter().zip(target).for_each(|(own, wanted)| overlaps[wanted * count + own] += 1);
    let mut order: Vec<usize> = (0..count * count).collect();
    order.sort_by_key(|k| std::cmp::Reverse(overlaps[*k]));
    let (mut names, mut taken) = (vec![None; count], vec![false; count]);
    for (wanted, own) in order.into_iter().map(|k| (k / count, k % count)) {
        if names[own].is_none() && !taken[wanted] {
            (names[own], taken[wanted]) = (Some(wanted), true);
        }
    }
    names.into_iter().flatten().collect()
}

pub fn relabel(clusters: &mut Clusters, target: &[usize]) {
    clusters.rename(&purest_names(&clusters.labels, target, clusters.count()));
}

/// How often each actor has each label, one cluster after another.
pub struct Votes {
    pub counts: Vec<usize>,
    actors: usize,
}

impl Votes {
    pub fn new(actors: usize, clusters: usize) -> Self {
        Self { counts: vec![0; actors * clusters], actors }
    }

    pub fn add(&mut self, labels: impl Iterator<Item = usize>) {
        labels.enumerate().for_each(|(actor, g)| self.counts[g * self.actors + actor] += 1);
    }

    /// Each actor's most frequent label, the first among equals, and the votes for those in all.
    pub fn winners(&self) -> (Vec<usize>, usize) {
        let best = |actor: usize| {
            self.counts[actor..].iter().step_by(self.actors).enumerate().rev().max_by_key(|(_, votes)| **votes)
        };
        let (labels, votes): (Vec<usize>, Vec<usize>) = (0..self.actors).filter_map(best).unzip();
        (labels, votes.iter().sum())
    }
}

/// The labels with which the relabelled draws agree most.
///
/// The paper aims at the MAP draw's labels. Where clusters overlap, that one draw is as odd as any
/// other and its accidents pass to the estimates. So the target is replaced by the most frequent
/// labels until it stays the same. Where clusters are distinct, nothing changes.
/// A `given` target is the only start, so that a continued or merged fit keeps its clusters.
pub fn consensus(mode: &Clusters, draws: &[&[usize]], given: Option<&[usize]>) -> Vec<usize> {
    let (count, some) = (mode.count(), draws.iter().step_by(draws.len().div_ceil(DRAWS)));
    let settle = |start: &[usize]| {
        let mut found = (start.to_vec(), 0);
        for _ in 0..MOST_PASSES {
            let mut votes = Votes::new(start.len(), count);
            for labels in some.clone() {
                let names = purest_names(labels, &found.0, count);
                votes.add(labels.iter().map(|g| names[*g]));
            }
            if std::mem::replace(&mut found, votes.winners()).0 == found.0 {
                break;
            }
        }
        found
    };
    if let Some(given) = given {
        return settle(given).0;
    }
    let starts = draws.iter().copied().step_by(draws.len().div_ceil(STARTS)).chain([&mode.labels[..]]);
    starts.map(settle).max_by_key(|(_, agreement)| *agreement).expect("there is a start").0
}

/// Renumbers `labels` to follow `wanted`, or else from the largest cluster to the smallest.
pub fn renumbered(labels: &[usize], count: usize, wanted: Option<&[usize]>) -> Vec<usize> {
    let key = |g: usize| {
        let size = labels.iter().filter(|label| **label == g).count();
        (std::cmp::Reverse(size), labels.iter().position(|label| *label == g), g)
    };
    let by_size = || (0..count).map(|g| (0..count).filter(|other| key(*other) < key(g)).count()).collect();
    let names: Vec<usize> = wanted.map_or_else(by_size, |wanted| purest_names(labels, wanted, count));
    labels.iter().map(|g| names[*g]).collect()
}
