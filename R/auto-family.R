# The family that ties call for. `ties` is a tie_summary().

# With fewer zeros than this, Student's tails take them as outliers.
hurdle_zeros <- 0.02
# Whole numbers that are usually larger are amounts, such as money.
largest_usual_count <- 1000
# Counts whose means differ are skewed more than this. Ranks and ratings are not.
least_count_skewness <- 0.25

suitable_family <- function(ties) {
  is_amount <- !ties$whole || stats::median(ties$sample) > largest_usual_count ||
    ties$max > .Machine$integer.max
  if (is_binary(ties)) {
    "bernoulli"
  } else if (!is_amount && ties$min >= 0 && tie_skewness(ties) > least_count_skewness) {
    "negbinomial"
  } else if (ties$whole && length(ties$distinct) <= max_categories) {
    "ordinal"
  } else if (is_amount && ties$min == 0 && zero_share(ties) >= hurdle_zeros) {
    "hurdle_gaussian"
  } else {
    "gaussian"
  }
}

zero_share <- function(ties) {
  1 - ties$nonzero / ties$observed
}

# Of all ties, although the summary's sample has no zeros.
tie_skewness <- function(ties) {
  average <- function(f) stats::weighted.mean(c(f(0), mean(f(ties$sample))), shares)
  shares <- c(zero_share(ties), 1 - zero_share(ties))
  centre <- average(identity)
  average(function(y) (y - centre)^3) / average(function(y) (y - centre)^2)^1.5
}
