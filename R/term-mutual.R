#' @section Reciprocity:
#' `mutual()` makes a pair's two directions at one time depend on each other, beyond what their
#' linear predictors share. Each direction by itself keeps its law, so no other parameter changes
#' its meaning. The coefficient `"mutual"` is:
#' * for binary ties, counts and ties behind a hurdle, the log odds ratio between the two ties' not
#'   being zero, as in ergm;
#' * for other continuous ties, Fisher's z of the correlation between their errors, which is its
#'   `tanh()`. Under `memory()` those are the one-step errors, and in Student's family the two
#'   directions share their volatility.
#'
#' Its normal prior has `mutual.var` in [dlspc_prior()], by default 9 or, for z, 0.8. In
#' [dlspc_simulate()] it is `mutual`. Simulations, imputations and [dlspc_cv()] use the reverse tie.
#' Fitted values and forecasts are of each direction by itself, so a forecast's intervals for sums
#' of ties are somewhat narrow. It is not for trials or ordered ties, and in Student's families it
#' needs `memory(latent = TRUE)`. [`auto`][dlspc-auto] does not add it.
#' @name dlspc-terms
#' @aliases mutual
NULL

mutual_terms <- function() {
  list(mutual = new_term("mutual", directed = TRUE, check = check_mutual, simulated = "mutual"))
}

check_mutual <- function(model) {
  if (has_two_modes(model$network)) abort_term("mutual", "one mode, but the network has two")
  if (model$family %in% c("binomial", "ordinal")) {
    need <- paste("another family than", model$family)
    abort_term("mutual", need, "Leave it out, or set {.arg family}.")
  }
  if (endsWith(model$family, "student") && !isTRUE(model$terms[["memory"]]$latent)) {
    advice <- "Add {.code memory(latent = TRUE)}, or use {.code family = \"gaussian\"}."
    abort_term("mutual", "a latent memory in Student's families", advice)
  }
}
