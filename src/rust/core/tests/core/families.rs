//! Each family against statrs, and against its own draws.

use crate::cases::{assert_close, random};
use dlspc_core::data::ties::{Ties, Units};
use dlspc_core::dependence::latent::Memory;
use dlspc_core::dependence::series::Series;
use dlspc_core::family::Kind;
use dlspc_core::family::law::Total;
use dlspc_core::numeric::{Moments, logistic};
use dlspc_core::parameters::distribution::InverseGamma;
use nalgebra::{DMatrix, DVector};
use statrs::distribution::{Binomial, Continuous, Discrete, NegativeBinomial, Normal, Poisson, StudentsT};

fn units() -> Units {
    Units::new(&Ties::default(), None, &[-2.0, 0.0, 1.0, 4.0])
}

fn parameters(kind: Kind) -> Vec<f64> {
    let value = |name| {
        [("dispersion", 0.7), ("hurdle.intercept", 0.3), ("hurdle.slope", 0.8)]
            .iter()
            .find(|own| own.0 == name)
            .map_or(3.5, |own| own.1)
    };
    kind.blocks(&units()).iter().map(|block| value(block.name)).collect()
}

fn reference(kind: Kind, y: f64, eta: f64) -> f64 {
    let (normal, poisson) = (Normal::new(eta, 0.7_f64.sqrt()).unwrap(), Poisson::new(eta.exp()).unwrap());
    let (count, cleared, size) = (y as u64, logistic(0.3 + 0.8 * eta), 1.0 / 0.7);
    match kind {
        Kind::Gaussian => normal.ln_pdf(y),
        Kind::Student => StudentsT::new(eta, 0.7_f64.sqrt(), 3.5).unwrap().ln_pdf(y),
        Kind::Bernoulli => Binomial::new(logistic(eta), 1).unwrap().ln_pmf(count),
        Kind::Ordinal => {
            let category = units().categories.values().iter().position(|own| *own == y).unwrap();
            let above = [f64::NEG_INFINITY, 0.0, 3.5, 7.0, f64::INFINITY].map(|cut| logistic(eta - cut));
            (above[category] - above[category + 1]).ln()
        }
        Kind::Poisson => poisson.ln_pmf(count),
        Kind::NegBinomial => NegativeBinomial::new(size, size / (size + eta.exp())).unwrap().ln_pmf(count),
        Kind::HurdleGaussian | Kind::HurdleStudent | Kind::HurdlePoisson if y == 0.0 => (1.0 - cleared).ln(),
        Kind::HurdleStudent => cleared.ln() + reference(Kind::Student, y, eta),
        Kind::HurdleGaussian => cleared.ln() + normal.ln_pdf(y),
        Kind::HurdlePoisson => cleared.ln() + poisson.ln_pmf(count) - (-(-eta.exp()).exp_m1()).ln(),
    }
}

#[test]
fn densities_match_statrs() {
    for &kind in Kind::ALL {
        let law = kind.law(&parameters(kind), &units());
        for (y, eta) in [0.0, 1.0, 4.0].into_iter().flat_map(|y| [-12.0, -2.1, -2.0, 0.0, 3.0].map(|eta| (y, eta))) {
            if kind != Kind::Bernoulli || y <= 1.0 {
                let found = law.log_density(&Ties::alone(y, 1.0, kind.is_discrete()), eta);
                assert_close(found, reference(kind, y, eta), 1e-9, (kind, y, eta));
            }
        }
    }
}

#[test]
fn trials_make_a_tie_binomial() {
    for (y, trials) in [(0, 3), (2, 7), (40, 40)] {
        let found = Kind::Bernoulli.law(&[], &units()).log_density(&Ties::alone(y as f64, trials as f64, true), 0.6);
        assert_close(found, Binomial::new(logistic(0.6), trials).unwrap().ln_pmf(y), 1e-9, (y, trials));
    }
}

#[test]
fn draws_have_the_stated_mean_and_information() {
    for (&kind, eta) in Kind::ALL.iter().flat_map(|kind| [(kind, -1.5), (kind, 1.2)]) {
        let (law, mut random) = (kind.law(&parameters(kind), &units()), random(1));
        let draws: Vec<f64> = (0..40_000).map(|_| law.draw(eta, &mut random)).collect();
        let score = |y: &f64| (reference(kind, *y, eta + 1e-5) - reference(kind, *y, eta - 1e-5)) / 2e-5;
        let squared_scores = Moments::of(draws.iter().map(|y| score(y).powi(2)));
        for (moments, expected) in
            [(Moments::of(draws.iter().copied()), law.mean(eta)), (squared_scores, law.information(eta))]
        {
            assert_close(moments.mean, expected, 4.5 * moments.sd() / moments.count.sqrt(), (kind, eta));
        }
    }
}

#[test]
fn a_variance_under_a_ceiling_has_the_mean_of_its_density() {
    for (shape, scale) in [(1.0, 0.05), (2.0, 1.0), (500.0, 9000.0)] {
        let (law, mut random) = (InverseGamma { shape, scale, ceiling: 2.0 }, random(1));
        let grid = (1..20_000).map(|k| 1e-3 * f64::from(k));
        let mut weights: Vec<f64> =
            grid.clone().map(|x| -(shape + 1.0) * x.ln() - scale / x - (x / 2.0).powi(4)).collect();
        dlspc_core::numeric::normalise_logs(&mut weights);
        let draws = Moments::of((0..40_000).map(|_| law.draw(&mut random)).collect::<Vec<_>>().into_iter());
        assert_close(
            draws.mean,
            grid.zip(weights).map(|(x, weight)| x * weight).sum(),
            4.5 * draws.sd() / 200.0,
            shape,
        );
    }
}

#[test]
fn memory_is_a_multivariate_normal() {
    let ([variance, rho, share], times) = ([1.3, 0.8, 0.6], [0.0_f64, 1.0, 1.5, 4.0, 5.0]);
    let (errors, seen) = ([0.4, f64::NAN, -1.1, 0.3, 2.0], [0, 2, 3, 4]);
    let covariance = DMatrix::from_fn(4, 4, |a, b| {
        variance * if a == b { 1.0 } else { share * f64::powf(rho, (times[seen[a]] - times[seen[b]]).abs()) }
    });
    let observed = DVector::from_fn(4, |a, _| errors[seen[a]]);
    let solved = covariance.clone().lu().solve(&observed).unwrap();
    let expected = -0.5 * ((covariance * std::f64::consts::TAU).determinant().ln() + observed.dot(&solved));

    let memory = Memory::new(Kind::Gaussian, &[variance, rho, share], &[1.0, 0.5, 2.5, 1.0]);
    let (memory, mut scores) = (memory.kalman().unwrap(), [0.0; 5]);
    let mut total = Total {
        value: memory.scores(&errors, |_| 1.0, &[0.0; 5], |time, score| scores[time] = score),
        ..Total::default()
    };
    let mut ties = Ties::default();
    ties.lengths = vec![0.0, 0.0, 0.0, 0.0, 1.0];
    memory.finish(&mut total, &ties);
    assert_close(total.value, expected, 1e-12, "value");
    seen.iter().zip(&solved).for_each(|(time, expected)| assert_close(scores[*time], *expected, 1e-12, time));
    assert_eq!(scores[1], 0.0);
}
