//! A pair's two directions depend on each other at one time, while each keeps the law that it would have alone.
//!
//! Where zero has a chance of its own, the coefficient is the log odds ratio between the two ties' being there
//! (Plackett 1965). Otherwise it is Fisher's z of the correlation between their one-step errors.

use crate::family::law::MOST_PARAMETERS;
use crate::numeric::real::Real;

/// Where a finished total has the derivative in the coefficient.
pub const PLACE: usize = MOST_PARAMETERS - 1;

/// The chance of two outcomes over the product of their `chances`, and the derivatives of its logarithm in the first
/// chance and in the log of the outcomes' `odds` ratio.
#[inline(always)]
pub fn plackett<V: Real>([own, other]: [V; 2], odds: V) -> [V; 3] {
    let (one, two) = (odds.constant(1.0), odds.constant(2.0));
    let (excess, both, product) = (odds - one, own + other, own * other);
    let sum = both.times_plus(excess, one);
    let root = (sum * sum - two * two * odds * excess * product).abs().sqrt();
    let (inverse, per_root) = ((sum + root).recip(), root.recip());
    let by_own = -excess * inverse * (sum - two * odds * other).times_plus(per_root, one);
    let by_odds = (sum * both - two * (odds + excess) * product).times_plus(per_root, both);
    [two * odds * inverse, by_own, one - odds * by_odds * inverse]
}

/// Half of what the pair adds to the log-likelihood; its derivative in the log chance that this tie is zero, `log_zero`;
/// and half that in the `coefficient`.
#[inline(always)]
pub fn presence<V: Real>(y: V, log_zero: V, coefficient: f64) -> [V; 3] {
    let (one, half, zero) = (y.constant(1.0), y.constant(0.5), log_zero.exp());
    let (sign, chance) = (y.abs().if_positive(-one, one), y.abs().if_positive(one - zero, zero));
    let alike = sign * sign.reversed();
    let odds = alike.if_positive(y.constant(coefficient.exp()), y.constant((-coefficient).exp()));
    let ([ratio, by_own, by_odds], both) = (plackett([chance, chance.reversed()], odds), y + y.reversed());
    [
        both.if_observed(half * ratio.ln()),
        both.if_observed(by_own * sign * zero),
        both.if_observed(half * by_odds * alike),
    ]
}
