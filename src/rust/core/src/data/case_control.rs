//! A case-control sample of a sparse network's pairs (Raftery et al. 2012): all that ever have a tie, and some others.
//!
//! A pair says most if it is about as likely to be drawn as to have a tie, so the controls favour actors who are
//! active at the same time, and those who share a partner. Pairs are drawn in Poisson numbers from several sources, so
//! each is kept independently, with the chance 1 - exp(-rate), where its rate is the sum of the sources'.

use super::dyads::Dyads;
use super::network::Network;
use crate::numeric::random::{Purpose, Random, Variates, stream};
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rayon::prelude::*;

pub fn knob(name: &str, default: f64) -> f64 {
    std::env::var(name).map_or(default, |x| x.parse().unwrap())
}

/// The draws for each case among the actors active at one time, and among those who share a partner. Two modes have
/// no pair that shares one, and so take both from the first source.
const BY_ACTIVITY: f64 = 3.0;
const BY_PARTNER: f64 = 2.0;
/// The draws for each actor, however few ties it has.
const BY_ACTOR: f64 = 8.0;

/// With two modes the sender comes first, and otherwise the actor with fewer partners.
pub type Ends = [u32; 2];

pub struct CaseControl {
    /// The cases, and then the controls.
    pub pairs: Vec<Ends>,
    pub cases: usize,
    /// With which each would be kept if it had no tie.
    pub chances: Vec<f64>,
}

/// Draws each of a pair's ends by itself.
struct Source {
    draws: f64,
    /// By end, then actor.
    shares: [Vec<f64>; 2],
}

impl Source {
    fn new(dyads: Dyads, draws: f64, weight: impl Fn(usize, usize) -> f64) -> Self {
        let shares = [0, 1].map(|end| {
            let side = dyads.sides()[end].clone();
            let total = side.clone().map(|actor| weight(end, actor)).sum::<f64>().max(f64::MIN_POSITIVE);
            (0..dyads.actors)
                .map(|actor| if side.contains(&actor) { weight(end, actor) / total } else { 0.0 })
                .collect()
        });
        Self { draws, shares }
    }

    fn draw(&self, random: &mut Random, pairs: &mut Vec<Ends>) {
        if let [Ok(first), Ok(second)] = self.shares.each_ref().map(WeightedIndex::new) {
            let count = random.poisson(self.draws) as usize;
            pairs.extend((0..count).map(|_| [first.sample(random) as u32, second.sample(random) as u32]));
        }
    }

    fn rate(&self, [i, j]: [usize; 2]) -> f64 {
        self.draws * (self.shares[0][i] * self.shares[1][j] + self.shares[0][j] * self.shares[1][i])
    }
}

/// About how many pairs are kept where so many have a tie.
pub fn expected_size(dyads: Dyads, tied: usize) -> usize {
    let wanted = (1.0 + knob("C1", BY_ACTIVITY) + knob("C2", BY_PARTNER)) * tied as f64
        + knob("C3", BY_ACTOR) * dyads.actors as f64;
    (wanted as usize).min(dyads.shape().iter().product::<usize>() / if dyads.has_two_modes() { 1 } else { 2 })
}

impl CaseControl {
    /// It depends on the ties alone, so that all fits of them have one likelihood.
    pub fn new(ties: &Network) -> Self {
        let (dyads, mut random) = (ties.dyads, stream(0, Purpose::Controls, 0));
        let partners = partners(ties);
        let in_order = |[i, j]: Ends| {
            let key = |actor: u32| (if dyads.has_two_modes() { 0 } else { partners[actor as usize].len() }, actor);
            if key(i) < key(j) { [i, j] } else { [j, i] }
        };
        let tied = (0..).zip(&partners).flat_map(|(i, own)| own.iter().map(move |j| [i, *j]));
        let mut pairs: Vec<Ends> = tied.filter(|ends| *ends == in_order(*ends)).collect();
        let (cases, mut controls) = (pairs.len(), Vec::new());
        let (sources, by_partner) =
            (sources(ties, &partners, cases), if dyads.has_two_modes() { 0.0 } else { knob("C2", BY_PARTNER) });
        sources.iter().for_each(|source| source.draw(&mut random, &mut controls));
        for own in partners.iter().filter(|own| own.len() > 1) {
            for _ in 0..random.poisson(0.5 * by_partner * own.len() as f64) as usize {
                let first = random.index(own.len());
                controls.push([own[first], own[random.other_index(own.len(), first)]]);
            }
        }
        controls.iter_mut().for_each(|ends| *ends = in_order(*ends));
        controls.par_sort_unstable();
        controls.dedup();
        controls.retain(|[i, j]| i != j && partners[*i as usize].binary_search(j).is_err());
        pairs.extend(controls);

        let chance = |ends: &Ends| {
            let [i, j] = ends.map(|actor| actor as usize);
            let shared = partners[i].iter().filter(|k| by_partner > 0.0 && partners[j].binary_search(k).is_ok());
            let rate: f64 = (shared.map(|k| by_partner / (partners[*k as usize].len() - 1) as f64))
                .chain(sources.iter().map(|source| source.rate([i, j])))
                .sum();
            -(-rate).exp_m1()
        };
        Self { chances: pairs.par_iter().map(chance).collect(), pairs, cases }
    }

    pub fn ends(&self) -> impl Iterator<Item = [usize; 2]> + Clone {
        self.pairs.iter().map(|ends| ends.map(|actor| actor as usize))
    }

    /// The log chance that the controls were kept.
    pub fn log_chance(&self) -> f64 {
        self.chances[self.cases..].iter().map(|chance| chance.ln()).sum()
    }
}

/// In order, those with whom each actor ever has a tie either way.
pub fn partners(ties: &Network) -> Vec<Vec<u32>> {
    let mut partners = vec![Vec::new(); ties.actors()];
    for (i, j) in ties.tied(true) {
        partners[i].push(j as u32);
        partners[j].push(i as u32);
    }
    for own in &mut partners {
        own.sort_unstable();
        own.dedup();
    }
    partners
}

fn sources(ties: &Network, partners: &[Vec<u32>], cases: usize) -> Vec<Source> {
    let (dyads, times, degrees) = (ties.dyads, ties.times(), ties.degrees());
    let sent = |t: usize| degrees.iter().skip(t).step_by(times).map(|[sent, _]| sent).sum::<f64>();
    let per_case = knob("C1", BY_ACTIVITY) + if dyads.has_two_modes() { knob("C2", BY_PARTNER) } else { 0.0 };
    let per_tie = per_case * cases as f64 / (0..times).map(sent).sum::<f64>().max(1.0);
    let by_activity =
        (0..times).map(|t| Source::new(dyads, per_tie * sent(t), |end, actor| degrees[actor * times + t][end]));
    let sizes = dyads.shape().map(|size| size as f64);
    let by_actor = (0..2).map(|even| {
        let draws = knob("C3", BY_ACTOR) * dyads.actors as f64 * sizes[even] / (sizes[0] + sizes[1]);
        Source::new(dyads, draws, |end, actor| if end == even { 1.0 } else { 1.0 + partners[actor].len() as f64 })
    });
    by_activity.chain(by_actor).collect()
}
