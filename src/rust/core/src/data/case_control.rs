//! A case-control sample of a sparse network's pairs (Raftery et al. 2012): all that ever have a tie, and some others.
//!
//! A pair says most if it is about as likely to be drawn as to have a tie, so the controls favour actors who are
//! active, and at the same time. Pairs are drawn in Poisson numbers from several sources, so each is kept
//! independently, with the chance 1 - exp(-rate), where its rate is the sum of the sources'. Pairs that share a partner
//! are not favoured: real ties close triangles more often than distances say, so those pairs would bias the rest.

use super::dyads::Dyads;
use super::network::Network;
use crate::numeric::random::{Purpose, Random, Variates, stream};
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rayon::prelude::*;

/// The usual draws: for each pair that has a tie, and for each actor. Fewer than the least would save only minutes.
const PER_CASE: usize = 5;
const PER_ACTOR: usize = 8;
const LEAST_DRAWS: usize = 100_000;
/// The largest share of the draws that goes by the actors' activity at each time. The rest are spread over all actors.
const MOST_BY_TIME: f64 = 0.8;

/// Pairs whose second actors are among so many neighbours come together, so that those stay in a processor's cache.
const NEIGHBOURS: u32 = 2048;

/// With two modes the sender comes first, and otherwise the actor with fewer partners.
pub type Ends = [u32; 2];

pub struct CaseControl {
    /// The cases, and then the controls.
    pub pairs: Vec<Ends>,
    pub cases: usize,
    /// With which each would be kept if it had no tie.
    pub chances: Vec<f64>,
}

/// How large a sample is.
#[derive(Clone, Copy)]
pub struct Size {
    cases: usize,
    draws: usize,
}

impl Size {
    /// With the usual `draws` of controls, unless they are given.
    pub fn new(ties: &Network, draws: Option<usize>) -> Self {
        let cases = ties.partners().iter().map(Vec::len).sum::<usize>() / 2;
        Self { cases, draws: draws.unwrap_or((PER_CASE * cases + PER_ACTOR * ties.actors()).max(LEAST_DRAWS)) }
    }

    /// About how many pairs are kept.
    pub fn pairs(self, dyads: Dyads) -> usize {
        (self.cases + self.draws)
            .min(dyads.shape().iter().product::<usize>() / if dyads.has_two_modes() { 1 } else { 2 })
    }
}

/// Draws each of a pair's ends by itself.
struct Source {
    draws: f64,
    /// By end, then actor; and their sums.
    weights: [Vec<f64>; 2],
    totals: [f64; 2],
    basis: Basis,
}

/// What a source's weights count.
#[derive(Clone, Copy)]
enum Basis {
    /// The ties sent and received at this time.
    Time(usize),
    /// The partners of this end, and one more. The other end is drawn evenly.
    Partners(usize),
}

impl Source {
    fn new(dyads: Dyads, draws: f64, basis: Basis, weight: impl Fn(usize, usize) -> f64) -> Self {
        let weights: [Vec<f64>; 2] = [0, 1].map(|end| {
            let side = dyads.sides()[end].clone();
            (0..dyads.actors).map(|actor| if side.contains(&actor) { weight(end, actor) } else { 0.0 }).collect()
        });
        Self { draws, totals: weights.each_ref().map(|own| own.iter().sum::<f64>().max(1.0)), weights, basis }
    }

    fn all(ties: &Network, partners: &[Vec<u32>], size: Size) -> Vec<Self> {
        let (dyads, times, degrees) = (ties.dyads, ties.times(), ties.degrees());
        let sent = |t: usize| degrees.iter().skip(t).step_by(times).map(|[sent, _]| sent).sum::<f64>();
        let (in_all, sides) = ((0..times).map(sent).sum::<f64>().max(1.0), dyads.shape().map(|side| side as f64));
        let by_time = ((PER_CASE * size.cases) as f64).min(MOST_BY_TIME * size.draws as f64);
        let timed = (0..times).map(|t| {
            Self::new(dyads, by_time * sent(t) / in_all, Basis::Time(t), |end, actor| degrees[actor * times + t][end])
        });
        let spread = (0..2).map(|even| {
            let draws = (size.draws as f64 - by_time) * sides[even] / (sides[0] + sides[1]);
            let weight = |end: usize, actor: usize| 1.0 + if end == even { 0.0 } else { partners[actor].len() as f64 };
            Self::new(dyads, draws, Basis::Partners(1 - even), weight)
        });
        timed.chain(spread).collect()
    }

    fn draw(&self, random: &mut Random, pairs: &mut Vec<Ends>) {
        if let [Ok(first), Ok(second)] = self.weights.each_ref().map(WeightedIndex::new) {
            let count = random.poisson(self.draws) as usize;
            pairs.extend((0..count).map(|_| [first.sample(random) as u32, second.sample(random) as u32]));
        }
    }

    /// With these `ends`, had their pair no tie. A case comes with its `ties` between them.
    fn rate(&self, ends: [usize; 2], ties: Option<&[f64]>) -> f64 {
        let own = |end: usize| match self.basis {
            Basis::Time(t) => ties.is_some_and(|ties| ties[t].abs() > 0.0),
            Basis::Partners(counted) => ties.is_some() && end == counted,
        };
        let share = |end: usize| (self.weights[end][ends[end]] - f64::from(own(end))).max(0.0) / self.totals[end];
        self.draws * share(0) * share(1)
    }
}

impl CaseControl {
    /// It takes no seed, so that all fits of these ties have one likelihood.
    pub fn new(ties: &Network, size: Size) -> Self {
        let (dyads, partners, mut random) = (ties.dyads, ties.partners(), stream(0, Purpose::Controls, 0));
        let in_order = |[i, j]: Ends| {
            let key = |actor: u32| (if dyads.has_two_modes() { 0 } else { partners[actor as usize].len() }, actor);
            if key(i) < key(j) { [i, j] } else { [j, i] }
        };
        let tied = (0..).zip(&partners).flat_map(|(i, own)| own.iter().map(move |j| [i, *j]));
        let mut pairs: Vec<Ends> = tied.filter(|ends| *ends == in_order(*ends)).collect();
        let (cases, sources, mut controls) = (pairs.len(), Source::all(ties, &partners, size), Vec::new());
        sources.iter().for_each(|source| source.draw(&mut random, &mut controls));
        controls.iter_mut().for_each(|ends| *ends = in_order(*ends));
        controls.sort_unstable();
        controls.dedup();
        controls.retain(|[i, j]| i != j && partners[*i as usize].binary_search(j).is_err());
        pairs.extend(controls);
        let (tied, others) = pairs.split_at_mut(cases);
        [tied, others].into_iter().for_each(|own| own.sort_by_key(|[_, second]| second / NEIGHBOURS));

        let chance = |(index, ends): (usize, &Ends)| {
            let rate = |[i, j]: [usize; 2]| {
                let own = (index < cases).then(|| ties.series(i, j));
                sources.iter().map(|source| source.rate([i, j], own.as_deref())).sum::<f64>()
            };
            let [i, j] = ends.map(|actor| actor as usize);
            -(-rate([i, j]) - rate([j, i])).exp_m1()
        };
        Self { chances: pairs.par_iter().enumerate().map(chance).collect(), pairs, cases }
    }

    pub fn ends(&self) -> impl Iterator<Item = [usize; 2]> + Clone {
        self.pairs.iter().map(|ends| ends.map(|actor| actor as usize))
    }

    /// The log chance that the controls were kept.
    pub fn log_chance(&self) -> f64 {
        self.chances[self.cases..].iter().map(|chance| chance.ln()).sum()
    }
}
