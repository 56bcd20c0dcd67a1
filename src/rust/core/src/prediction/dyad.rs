//! Both directions of a pair, time after time, where they depend on each other.

use super::course::Course;
use crate::data::network::Network;
use crate::data::ties::Ties;
use crate::dependence::mutual::plackett;
use crate::family::gaussian::Gaussian;
use crate::family::law::{Density, Family};
use crate::family::student::Student;
use crate::likelihood::pairs::Predictions;
use crate::monitor::{Monitor, Result};
use crate::numeric::random::{Purpose, Random, Variates, stream};
use crate::numeric::square;

pub struct Dyad<'a> {
    pub courses: [Course<'a>; 2],
    /// By way and time, leaving out all memory.
    pub etas: [Vec<f64>; 2],
    time: usize,
    coefficient: f64,
    has_zeros: bool,
    /// What the two say of their volatility: the number of later innovations, and their standardised squares.
    count: f64,
    squares: f64,
}

impl<'a> Dyad<'a> {
    /// Its first way is from `sender` to `receiver`.
    pub fn new(draw: &'a Predictions<'a>, sender: usize, receiver: usize) -> Self {
        let design = &draw.model.design;
        let etas = [(sender, receiver), (receiver, sender)].map(|(i, j)| {
            let mut eta = vec![0.0; design.times()];
            draw.eta_without_lag(i, j, &mut eta);
            eta
        });
        let (coefficient, has_zeros) = (
            draw.state.values[design.layout.family.end - 1],
            design.family.is_discrete() || design.family.has_hurdle(),
        );
        Self { courses: [Course::new(draw); 2], etas, time: 0, coefficient, has_zeros, count: 0.0, squares: 0.0 }
    }

    fn eta(&self, way: usize) -> f64 {
        self.etas[way][self.time]
    }

    fn chance(&self, way: usize, present: bool) -> f64 {
        let zero = self.courses[way].with_law(self.eta(way), |law, eta| law.terms_in_eta(0.0, eta));
        if present { -zero.exp_m1() } else { zero.exp() }
    }

    /// By what factor the `reverse` tie changes the chance that this one is, or is not, `present`.
    fn factor(&self, way: usize, present: bool, reverse: f64) -> f64 {
        let odds = (self.coefficient * if present == (reverse != 0.0) { 1.0 } else { -1.0 }).exp();
        let chances = [self.chance(way, present), self.chance(1 - way, reverse != 0.0)];
        if reverse.is_nan() { 1.0 } else { plackett(chances, odds)[0] }
    }

    /// A continuous tie's mean and variance given the `reverse` before any volatility, and what then is known of that.
    fn error(&self, way: usize, reverse: f64) -> [f64; 4] {
        let [(mut centre, mut variance, freedom), other] =
            [way, 1 - way].map(|way| self.courses[way].error(self.eta(way)));
        let (z, mut known) = ((reverse - other.0) / other.1.sqrt(), [self.count, self.squares]);
        if !z.is_nan() && freedom.is_some() == other.2.is_some() {
            let rho = self.coefficient.tanh();
            (centre, variance) = (centre + rho * z * variance.sqrt(), variance * (1.0 - rho * rho));
        }
        if !z.is_nan() && other.2.is_some() {
            known = [known[0] + 1.0, known[1] + z * z];
        }
        [centre, variance, known[0], known[1]]
    }

    fn with_law<T>(&self, way: usize, reverse: f64, read: impl FnOnce(&dyn Density, f64) -> T) -> T {
        let [centre, variance, count, squares] = self.error(way, reverse);
        match self.courses[way].error(0.0).2 {
            None => read(&Gaussian::new(&[variance]), centre),
            Some(df) => read(&Student::new(&[variance * (df + squares) / (df + count), df + count]), centre),
        }
    }

    /// Of the next tie of one `way`, given the `reverse`, which may be unobserved.
    pub fn log_density(&self, way: usize, tie: &Ties, reverse: f64) -> f64 {
        if self.has_zeros {
            self.courses[way].log_density(tie, self.eta(way)) + self.factor(way, tie.all.mean != 0.0, reverse).ln()
        } else {
            self.with_law(way, reverse, |law, centre| law.log_density(tie, centre))
        }
    }

    pub fn draw(&self, way: usize, reverse: f64, random: &mut Random) -> f64 {
        if !self.has_zeros {
            return self.with_law(way, reverse, |law, centre| law.draw(centre, random));
        }
        if random.uniform() >= self.chance(way, true) * self.factor(way, true, reverse) {
            return 0.0;
        }
        let draws = std::iter::repeat_with(|| self.courses[way].mean_and_draw(self.eta(way), 1.0, random).1);
        draws.take(MOST_TRIES).find(|y| *y != 0.0).unwrap_or(1.0)
    }

    /// Moves past both ties, which may be unobserved.
    pub fn observe(&mut self, ties: [f64; 2]) {
        if !self.has_zeros {
            let [centre, variance, count, squares] = self.error(1, ties[0]);
            let is_later = !ties[1].is_nan() && self.courses[1].error(0.0).2.is_some();
            let own = if is_later { square(ties[1] - centre) / variance } else { 0.0 };
            (self.count, self.squares) = (count + f64::from(is_later), squares + own);
        }
        (0..2).for_each(|way| self.courses[way].observe(ties[way], 1.0, self.etas[way][self.time]));
        self.time += 1;
    }
}

/// The `index`th panel of a `seed` in which each tie that `is_drawn` is made by `make`, from its dyad, its way, its
/// reverse and its (sender, receiver, time). The others stay as given.
pub fn mutual_ties(
    draw: &Predictions,
    (seed, index): (u32, usize),
    is_drawn: impl Fn(usize, usize, usize) -> bool,
    make: impl Fn(&Dyad, usize, f64, [usize; 3], &mut Random) -> f64,
    monitor: &Monitor,
) -> Result<Network> {
    let (mut ties, mut random) = (draw.model.given_ties().clone(), stream(seed, Purpose::Simulation, 1 + index));
    for (first, second) in ties.pairs(false) {
        monitor.check()?;
        let (mut dyad, ways) = (Dyad::new(draw, first, second), [(first, second), (second, first)]);
        for t in 0..ties.times() {
            let mut both = ways.map(|(i, j)| if is_drawn(i, j, t) { f64::NAN } else { ties.at(i, j, t) });
            for (way, (i, j)) in ways.into_iter().enumerate().filter(|(_, (i, j))| is_drawn(*i, *j, t)) {
                // A tie that a lag conditions on is no part of its pair's law.
                let is_modelled = is_drawn(j, i, t) || !draw.model.network.at(j, i, t).is_nan();
                both[way] =
                    make(&dyad, way, if is_modelled { both[1 - way] } else { f64::NAN }, [i, j, t], &mut random);
                ties.series_mut(i, j)[t] = both[way];
            }
            dyad.observe(both);
        }
    }
    Ok(ties)
}

/// A tie that is zero so many times running is as good as certain to be one otherwise.
const MOST_TRIES: usize = 100_000;
