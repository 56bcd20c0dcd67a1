# Counts with a log link.

poisson_family <- function() {
  new_family("count", aliases = "poisson_log")
}

negbinomial_family <- function() {
  new_family(
    "count",
    aliases = "negative_binomial", truth = list(dispersion = 1), purpose = "the ties are counts"
  )
}
