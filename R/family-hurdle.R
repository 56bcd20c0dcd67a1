# Ties that are zero, or else follow another family.

hurdle_gaussian_family <- function() {
  new_family(
    "real",
    aliases = "hurdle_normal", hurdle = TRUE, truth = c(hurdle_truth, dispersion = 1),
    advice = function(ties) hurdle_advice(ties, "gaussian") %||% gaussian_advice(ties, TRUE),
    widened = "hurdle_student", purpose = "some amounts are exactly zero"
  )
}

hurdle_student_family <- function() {
  new_family(
    "real",
    hurdle = TRUE, truth = c(hurdle_truth, student_family()$truth),
    advice = function(ties) hurdle_advice(ties, "student") %||% gaussian_advice(ties, TRUE),
    purpose = "some amounts are exactly zero, and some lie far from the rest"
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
