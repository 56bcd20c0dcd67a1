//! The paper's relabelling by purity (its Table 1).

use crate::model::clusters::Clusters;

/// Renames the clusters so that the labels overlap most with `target`, greedily.
pub fn relabel(clusters: &mut Clusters, target: &[usize]) {
    let count = clusters.count();
    // By the target's label and then the draw's, which is the order in which ties are broken.
    let mut overlaps = vec![0_usize; count * count];
    clusters.labels.iter().zip(target).for_each(|(own, wanted)| overlaps[wanted * count + own] += 1);
    let mut order: Vec<usize> = (0..count * count).collect();
    order.sort_by_key(|k| std::cmp::Reverse(overlaps[*k]));
    let (mut names, mut taken) = (vec![None; count], vec![false; count]);
    for (wanted, own) in order.into_iter().map(|k| (k / count, k % count)) {
        if names[own].is_none() && !taken[wanted] {
            (names[own], taken[wanted]) = (Some(wanted), true);
        }
    }
    clusters.rename(&names.into_iter().flatten().collect::<Vec<_>>());
}

/// Renames the clusters from the largest to the smallest, so that the numbering means something.
pub fn order_by_size(clusters: &mut Clusters) {
    let key = |g: usize| {
        let size = clusters.labels.iter().filter(|label| **label == g).count();
        (std::cmp::Reverse(size), clusters.labels.iter().position(|label| *label == g), g)
    };
    let names: Vec<usize> =
        (0..clusters.count()).map(|g| (0..clusters.count()).filter(|other| key(*other) < key(g)).count()).collect();
    clusters.rename(&names);
}
