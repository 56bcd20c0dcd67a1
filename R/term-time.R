#' @section Periods and memory:
#' `periods()` adds a level \eqn{\alpha_t}{alpha_t} for each time. The levels sum to zero and follow
#' a random walk.
#'
#' `memory(latent = TRUE)` lets a pair's ties persist, while \eqn{\eta}{eta} remains what a pair
#' with no history would have.
#' * Continuous ties: each pair's error is an AR(1) series plus white noise. Errors \eqn{k} median
#'   gaps apart have covariance \eqn{\sigma^2 s \rho^k}{sigma^2 s rho^k}, where \eqn{s} is
#'   `memory.share` and \eqn{\rho}{rho} is `memory.rho`. In Student's families pairs also differ in
#'   volatility: after a pair's first tie, the variances of its one-step errors share a factor,
#'   which is inverse gamma with `df` degrees of freedom.
#' * Whole numbers: a tie follows its family at \eqn{\eta + f + l}{eta + f + l}, where the pair's
#'   own \eqn{f} and \eqn{l} start at zero. Its surprise is \eqn{y - p} if it is binary or a share
#'   of trials, and \eqn{2 (y - m) / (y + m + c)} if it is a count, where \eqn{m} is the exponential
#'   of that sum and \eqn{c} is `memory.floor`. The surprise times \eqn{k} `memory.gain` is added to
#'   \eqn{f}, which then shrinks by the factor `memory.decay` in each median gap, and times \eqn{k}
#'   `memory.lasting` to \eqn{l}. \eqn{k} is 6, or 2 for counts.
#' * Continuous ties behind a hurdle have both: the second for whether there is a tie, and the first
#'   for its amount.
#'
#' `memory.floor` has a gamma prior, with `memory.floor.shape` and `memory.floor.rate` in
#' [dlspc_prior()], both 2 by default. The others are uniform from 0 to 1. In [dlspc_simulate()],
#' any of them asks for the term. `memory.decay`, `memory.gain`, `memory.lasting` and `memory.floor`
#' are 0.5, 0.2, 0.05 and 1 by default.
#'
#' Plain `memory()` is the same for Gaussian ties. In the other families it takes the previous tie
#' (`log1p` of a count) as a covariate.
#' @name dlspc-terms
NULL

time_terms <- function() {
  surprises <- list(memory.decay = 0.5, memory.gain = 0.2, memory.lasting = 0.05, memory.floor = 1)
  list(
    periods = new_term("periods", over_time = TRUE, simulated = "periods.var"),
    memory = new_term(
      "memory", function(latent = FALSE) flags(latent = check_flag(latent)),
      sent = function(term) if (isTRUE(term$latent)) "latent_memory" else "memory",
      over_time = TRUE, check = check_observed_twice,
      simulated = c("memory", "memory.rho", "memory.share", names(surprises)),
      asked = function(present) flags(latent = !"memory" %in% present),
      truth = surprises
    )
  )
}

check_observed_twice <- function(model) {
  if (!is_observed_twice(model$network)) {
    abort_term("memory", "a pair that is observed twice, but the network has none")
  }
}

# The core makes memory() a coefficient of the previous tie, or else a state of each pair.
has_lag <- function(model) {
  "memory" %in% coefficient_names(model)
}

has_serial_errors <- function(model) {
  has_term(model, "memory") && !has_lag(model)
}
