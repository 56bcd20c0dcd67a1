# Ties that are zero, or else follow another family.

hurdle_gaussian_family <- function() {
  new_family(
    "real",
    aliases = "hurdle_normal", hurdle = TRUE, truth = c(hurdle_truth, dispersion = 1),
    advice = function(ties) hurdle_advice(ties, "gaussian") %||% gaussian_advice(ties, TRUE)
  )
}

hurdle_poisson_family <- function() {
  new_family(
    "count",
    hurdle = TRUE, truth = hurdle_truth, advice = function(ties) hurdle_advice(ties, "poisson")
  )
}

hurdle_truth <- list(hurdle.intercept = 0, hurdle.slope = 1)

hurdle_advice <- function(ties, plain) {
  if (ties$nonzero == ties$observed) {
    c("none is zero", sprintf("Use {.code family = \"%s\"}.", plain))
  }
}
