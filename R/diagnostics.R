#' Convergence diagnostics
#'
#' Prints the rank-normalised split R-hat and the bulk and tail effective sample sizes (ESS) of a
#' fit's draws, and warns if they fall short of the bounds in [dlspc_control()]. They are computed
#' afresh from `object$sample`. For traces, use `plot(object, what = "trace")`.
#'
#' No quantity depends on how the positions are turned or the clusters numbered. Besides the
#' parameters and the log posterior `lp`, these are followed:
#'
#' | variable | quantity |
#' |---|---|
#' | `distance[a,b,t]` | up to 200 distances, spread over the pairs and times |
#' | `actor.distance[a,b]` | each actor's distance to a fixed partner, at one time |
#' | `tie[a]` | the linear predictor of the strongest tie that each actor sends |
#' | `together[a,b]` | whether each actor is in its partner's cluster |
#' | `own.Z.var[a]`, `own.Z.step.var[a]` | the variances of the cluster that an actor is in |
#'
#' `together` is judged by the absolute error of its probability \eqn{p}, as an even chance with
#' that error would be: its ESS is divided by \eqn{4 p (1 - p)}, up to the number of draws, and the
#' excess of its R-hat over 1 is multiplied by it. Fits of dlspc 0.2.0 and earlier, even when
#' continued, have no `actor.distance` or `tie`.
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
#'   whether it is `global` (not one of the many that belong to actors, pairs or times), its `rhat`,
#'   `ess` and `ess.tail`, whether it is `ok`, and the index of the actor's `partner` if it has one.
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
    Rhat = global$rhat, ESS = global$ess, ESS.tail = global$ess.tail, ok = global$ok,
    row.names = global$variable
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
      Rhat = worst$max.rhat, ESS = worst$min.ess, ESS.tail = worst$min.ess.tail,
      failing = sum(!group$ok), of = nrow(group)
    )
  }))
}
