//! Listed ties against dense ones, and the case-control likelihood against what it must estimate.

use crate::cases::{Case, WIDE_TERMS, assert_close, problem, random};
use dlspc_core::data::case_control::{CaseControl, Size};
use dlspc_core::data::dyads::Dyads;
use dlspc_core::data::network::Network;
use dlspc_core::family::Kind;
use dlspc_core::likelihood::Evaluator;
use dlspc_core::model::assembly::Model;
use dlspc_core::model::state::State;
use dlspc_core::model::unconstrained::Gradient;
use dlspc_core::monitor::Monitor;
use dlspc_core::numeric::Moments;
use dlspc_core::numeric::random::Variates;
use dlspc_core::prediction::simulate::replicate;

/// The same ties both ways: with absent actors, unobserved ties, and senders of unequal activity.
fn dense_and_listed(dyads: Dyads, times: usize) -> [Network; 2] {
    let mut random = random(1);
    let present: Vec<bool> = (0..dyads.actors * times).map(|_| random.uniform() > 0.2).collect();
    let mut ties = Vec::new();
    let dense = Network::from_fn(dyads, times, |i, j, t| {
        let chance = random.uniform();
        let value = if chance > 0.99 { f64::NAN } else { f64::from(chance < 0.3 / (2 + i) as f64) * (1 + t) as f64 };
        ties.extend((value != 0.0).then_some(([i, j, t], value)));
        if present[i * times + t] && present[j * times + t] { value } else { f64::NAN }
    });
    [dense, Network::from_list(dyads, &ties, &present)]
}

fn shapes() -> [Dyads; 2] {
    [None, Some(120)].map(|senders| Dyads { actors: 300, senders })
}

#[test]
fn a_list_holds_what_an_array_does() {
    for dyads in shapes() {
        let [dense, listed] = dense_and_listed(dyads, 3);
        let bits = |ties: &Network| -> Vec<_> { ties.values(true).map(|y| (!y.is_nan()).then_some(y)).collect() };
        assert_eq!(bits(&dense), bits(&listed));
        assert!(listed.listed(true).count() < dense.listed(true).count() / 10);
        assert!((0..900).all(|k| dense.is_seen(k / 3, k % 3) == listed.is_seen(k / 3, k % 3)));
        let case =
            Case { actors: 300, directed: dyads.senders.is_none(), controls: Some(2000), ..Case::of(Kind::Poisson) };
        let [dense, listed] = [dense, listed].map(|ties| case.model_of(ties));
        assert_eq!(dense.case_control().pairs, listed.case_control().pairs);
        assert_eq!((dense.ties.all.count, dense.ties.trials), (listed.ties.all.count, listed.ties.trials));
        assert_close(listed.ties.all.mean, dense.ties.all.mean, 1e-12, "mean");
        assert_close(listed.ties.all.sd(), dense.ties.all.sd(), 1e-9, "sd");
    }
}

/// Horvitz and Thompson's estimate of the pairs with no tie, among the most active senders and among the rest.
#[test]
fn controls_are_kept_with_their_stated_chances() {
    for dyads in shapes() {
        let [_, ties] = dense_and_listed(dyads, 3);
        let (sample, partners) = (CaseControl::new(&ties, Size::new(&ties, Some(8000))), ties.partners());
        assert_eq!(2 * sample.cases, partners.iter().map(Vec::len).sum());
        for is_active in [true, false] {
            let is_wanted = |i: usize, j: usize| (i.min(j) < 10) == is_active;
            let untied = dyads.pairs(false).filter(|(i, j)| is_wanted(*i, *j) && !partners[*i].contains(&(*j as u32)));
            let controls =
                sample.ends().zip(&sample.chances).skip(sample.cases).filter(|([i, j], _)| is_wanted(*i, *j));
            let [estimate, variance] =
                controls.fold([0.0; 2], |sums, (_, own)| [sums[0] + 1.0 / own, sums[1] + (1.0 - own) / (own * own)]);
            assert_close(estimate, untied.count() as f64, 4.0 * variance.sqrt(), (dyads, is_active));
            assert!(variance.sqrt() < 0.05 * estimate);
        }
    }
}

/// A truth whose ties are rare, and a model of the ties that it gives with this seed.
fn rare_ties(case: &Case, seed: usize) -> (Model, State) {
    let (template, mut truth) = Case { missing: 0.0, ..case.clone() }.draw(0);
    let intercept = template.design.blocks().iter().find(|block| block.is_intercept()).unwrap();
    truth.numbers_mut(intercept)[0] = -4.5;
    (case.model_of(replicate(&template, &truth, seed as u32, 0, &Monitor::default()).unwrap()), truth)
}

#[test]
fn a_sample_of_every_pair_has_the_exact_likelihood() {
    let exact = Case { actors: 20, ..Case::of(Kind::NegBinomial).with(WIDE_TERMS) };
    let values = [None, Some(1_000_000)].map(|controls| {
        let (model, truth) = Case { controls, ..exact.clone() }.draw(3);
        Evaluator::new(&problem(model).likelihood).value(&truth)
    });
    assert_close(values[1], values[0], 1e-7 * values[0].abs(), "log-likelihood");
}

#[test]
fn the_scores_of_a_thin_sample_are_unbiased() {
    let case = Case { actors: 150, controls: Some(1200), ..Case::of(Kind::Bernoulli).with(WIDE_TERMS) };
    let scores: Vec<Vec<f64>> = (0..100)
        .map(|seed| {
            let (model, truth) = rare_ties(&case, seed);
            assert!(model.case_control().pairs.len() < 150 * 149 / 8);
            let (globals, mut gradient) = (model.design.layout.globals, Gradient::zeros(&model.design));
            Evaluator::new(&problem(model).likelihood).value_and_gradient(&truth, &mut gradient);
            gradient.coordinates.split_off(globals)
        })
        .collect();
    for k in 0..scores[0].len() {
        let own = Moments::of(scores.iter().map(|scores| scores[k]));
        assert_close(own.mean, 0.0, 4.0 * own.sd() / own.count.sqrt(), k);
    }
}
