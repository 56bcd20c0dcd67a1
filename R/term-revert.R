#' @section Paths that revert to a home:
#' In the paper's model a path is a random walk, so actors drift ever further apart. With
#' `euclidean(d, G, revert = TRUE)`, which needs `intercept()`, an actor keeps returning to its
#' home, which is its mean position over time.
#'
#' * Away from its ends, a path is an AR(1) series about the home, with the coefficient `Z.rho`.
#'   That has a uniform prior, and 1 is the random walk.
#' * Each actor has its own variance of steps, `Z.actor.step.var`. A cluster is a place for homes
#'   (`Z.mean`, `Z.var`) and a mean of those variances (`Z.step.var`).
#' * The radii are nearly equal, which leaves the coefficients `in` and `out` with little to do, and
#'   under discrete ties the configuration's size is bounded: see [dlspc_prior()].
#' * In [dlspc_simulate()], `Z.rho` asks for it.
#'
#' A model is *wide* if it has such paths, a dynamic effect, or a latent memory outside the Gaussian
#' family. No mode is sought for a wide model: its chains begin apart. It needs the default sampler.
#' @name dlspc-terms
NULL

revert_terms <- function() {
  list(revert = new_term("homes", arguments = NULL, check = check_level_free, simulated = "Z.rho"))
}

# The prior of the homes is in units of the linear predictor, which only an intercept fixes.
check_level_free <- function(model) {
  if (!has_term(model, "intercept")) {
    abort_input(c(
      "Paths that revert to a home need a free intercept.",
      i = "Add {.fn intercept} to the formula, or give {.arg intercept} to {.fn dlspc_simulate}."
    ))
  }
}

is_wide <- function(model) {
  isTRUE(model$declared$wide)
}
