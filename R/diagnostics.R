#' Convergence diagnostics
#'
#' Prints the rank-normalised split R-hat and the bulk effective sample size (ESS) of a fit's draws,
#' and warns if they fall short of the bounds in [dlspc_control()]. They are computed afresh from
#' `object$sample`. For traces, use `plot(object, what = "trace")`.
#'
#' No quantity depends on how the positions are turned or the clusters numbered: distances stand for
#' the positions, and `own.Z.var` and `own.Z.step.var` are the variances of the cluster that an
#' actor is in at each draw.
#'
#' It also counts the Hamiltonian trajectories that diverged: those whose energy grew by more than
#' 1,000, as in Stan. They are rejected, so a few do no harm. More than 1% get a warning of class
#' `dlspc_warning_divergence`. The fit's `moves` has the counts.
#'
#' ergm has a generic of this name. Either one works on the fits of both packages.
#'
#' @param object A fit.
#' @param ... Not used.
#' @return Invisibly, a data frame with a row for each `variable`: its `parameter` and `index`,
#'   whether it is `global` (not one of the many that belong to actors, pairs or times), its `rhat`
#'   and `ess`, and whether it is `ok`.
#' @examples
#' fit <- dlspc_fit(dlspc_simulate(15, times = 4, G = 1, seed = 1), seed = 1)
#' table <- mcmc.diagnostics(fit)
#' table[which.min(table$ess), ]
#' @rdname mcmc.diagnostics
#' @export
mcmc.diagnostics.dlspc <- function(object, ...) {
  rlang::check_dots_empty()
  object <- check_fit(object)
  fit <- pool_fits(object, list(object))
  table <- fit$diagnostics
  global <- table[table$global, ]
  say(cli::pluralize(
    "{fit$control$chains} chain{?s} of {big_number(fit$control$sample.size)} draws"
  ))
  cat("\n")
  print(round_mixing(data.frame(
    Rhat = global$rhat, ESS = global$ess, ok = global$ok, row.names = global$variable
  )))
  cat("\nThe worst of each group:\n")
  print(round_mixing(worst_by_group(table[!table$global, ])))
  cat("\n")
  say(
    convergence_verdict(fit), divergence_verdict(divergences(fit)),
    "For traces, see plot(fit, what = \"trace\")."
  )
  warn_if_divergent(divergences(fit))
  if (!fit$converged) warn_if_unconverged(fit)
  invisible(table)
}

worst_by_group <- function(table) {
  groups <- split(table, in_order(sub("\\[.*", "", table$variable)))
  do.call(rbind, lapply(groups, function(group) {
    worst <- worst_mixing(group)
    data.frame(
      Rhat = worst$max.rhat, ESS = worst$min.ess, failing = sum(!group$ok), of = nrow(group)
    )
  }))
}
