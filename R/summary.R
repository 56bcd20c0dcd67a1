#' Summarise a fit
#'
#' Prints the model's size, the estimates, any remarks, and then what bears on trusting them:
#' whether the chains have converged, how many trajectories diverged (see [mcmc.diagnostics()]),
#' whether any search confirmed its best mode, and whether the residuals are serially dependent (see
#' [dlspc_serial()]).
#'
#' A model with reverting paths, moving effects or a latent memory of discrete ties has many single
#' parameters. Its summary leads with the coefficients and the clusters, whose spread and speed it
#' prints in the units of a [map][plot.dlspc], and lists the rest briefly with their meanings.
#'
#' @section Remarks:
#' These are information, and no sign that the fit has failed.
#' * **Outlying ties.** At the posterior means and given the pair's earlier ties, such a tie has a
#'   probability below 0.01 over the number of ties. For a continuous tie, that is its density over
#'   the greatest density. Heavy tails make nothing so unlikely, so a continuous tie also counts if
#'   it is three of the ties' standard deviations from what was expected. Values are on the modelled
#'   scale.
#' * **Covariates that the space competes with** have a correlation with the latent distances of
#'   0.25 or more in size. Positions can stand in for such a covariate, so its coefficient may be
#'   far from that of a regression without them.
#' * **Parameters that are still their prior** have every posterior quartile within a fifth of the
#'   prior's interquartile range of the prior's own. Where there are many single parameters, only
#'   the leading coefficients and the family's own parameters are mentioned.
#'
#' @param object,x A fit, or for `print()` its summary too.
#' @param point.est The estimates to report: any of `"pmean"`, `"mkl"` and `"pmode"`.
#' @param quantiles The posterior quantiles to report.
#' @param digits Significant digits to print.
#' @param ... Not used.
#' @return A list of class `summary.dlspc`:
#' * `size`: one row with the family, direction and counts;
#' * `pmean`, `mkl`, `pmode`: those in `point.est`, as in the fit but each with a `coef.table`.
#'   `pmean`'s has the rows of [tidy()][coef.dlspc], with posterior standard deviations, quantiles,
#'   R-hat and ESS. `pmean` also has the coefficients' `cov` and `cor`;
#' * `parameters`: the same table for the family's parameters and the effects' variances;
#' * `clusters`: each one's `size` by the actors' most frequent last labels, their mean probability
#'   of that label (`certainty`), and the posterior medians of its `spread` \eqn{\tau}{tau} and
#'   `speed`
#'   \eqn{\delta}{delta};
#' * `radii`: every actor's radius and cluster, the largest first;
#' * `at.zero`: the names of the distance coefficients whose posteriors are piled against zero;
#' * `outliers`: every outlying tie, the least likely first, with `from`, `to`, `time`, and its
#'   `observed` and `expected` values;
#' * `overlap`: each `covariate`, its `correlation` with distance, and whether the space `competes`;
#' * `at.prior`: the names of all single parameters that are still their prior;
#' * `divergences`: the number of `trajectories` and of `divergent` ones, and whether that is
#'   `harmful`;
#' * `converged`, `stalled` (whether continuing is unlikely to help), `faults`, `diagnostics`,
#'   `search` and `serial`;
#' * `heading`, `notes`, `remarks`, `verdict` and `wide`: what else is printed.
#' @examples
#' fit <- dlspc_fit(dlspc_simulate(15, times = 4, G = 1, seed = 1), seed = 1)
#' fit
#' summary(fit)
#' summary(fit, quantiles = c(0.05, 0.5, 0.95))$pmean$coef.table
#' @export
summary.dlspc <- function(object, point.est = c("pmean", "mkl"), quantiles = c(0.025, 0.975), ...) {
  rlang::check_dots_empty()
  object <- check_fit(object)
  if (missing(point.est) && is_sparse(object$model)) point.est <- "pmean"
  if (length(point.est) == 0) abort_argument("point.est", "one or more estimates", point.est)
  for (name in point.est) check_choice(name, c("pmean", "mkl", "pmode"), "point.est")
  usable <- is.numeric(quantiles) && isTRUE(all(quantiles >= 0 & quantiles <= 1))
  if (!usable || length(quantiles) == 0) {
    abort_argument("quantiles", "probabilities from 0 to 1", quantiles)
  }
  warn_if_divergent(divergences(object))
  summary <- list(
    size = model_size(object), heading = fit_heading(object),
    parameters = estimates_table(object, parameters_along(object$model), quantiles),
    clusters = clusters_table(object), radii = radii_table(object, quantiles),
    at.zero = piled_at_zero(object),
    notes = c(coefficient_notes(object), misfit = misfit_note(object)),
    converged = object$converged, stalled = is_stalled(object),
    verdict = convergence_verdict(object), divergences = divergences(object),
    faults = if (!object$converged) unname(convergence_faults(object)),
    diagnostics = object$diagnostics, search = object$search, serial = dlspc_serial(object)
  )
  summary$cuts <- cuts_table(object, quantiles)
  remarks <- fit_remarks(object)
  summary$remarks <- remark_sentences(remarks, reported_parameters(object$model))
  summary$wide <- wide_layout(object)
  estimates <- lapply(rlang::set_names(unique(point.est)), point_summary, object, quantiles)
  structure(c(summary, remarks, estimates), class = "summary.dlspc")
}

reported_parameters <- function(model) {
  if (is_wide(model)) {
    family <- parameters_in_role(model, "family")
    c(leading_coefficients(model), family[!is_of_memory(family)])
  } else {
    c(coefficient_names(model), parameters_along(model))
  }
}

point_summary <- function(name, fit, quantiles) {
  state <- chosen_draws(fit, name)
  if (name != "pmean") {
    return(c(state, list(coef.table = data.frame(Estimate = state$beta))))
  }
  c(state, list(
    coef.table = reported_table(estimates_table(fit, "beta", quantiles), fit, quantiles),
    cov = vcov(fit), cor = suppressWarnings(stats::cor(fit$sample$beta))
  ))
}

estimates_table <- function(fit, parameters, quantiles) {
  if (length(parameters) == 0) {
    return(NULL)
  }
  variables <- colnames(draws_matrix(fit, parameters, rows = 1))
  # A second distance coefficient that follows from the first mixes as that does.
  variables[variables %in% setdiff("beta[out]", fit$diagnostics$variable)] <- "beta[in]"
  mixing <- fit$diagnostics[match(variables, fit$diagnostics$variable), ]
  table <- describe_draws(term_draws(fit, parameters), quantiles)
  cbind(table, Rhat = mixing$rhat, ESS = mixing$ess)
}

# A half-normal law has its mean 1.3 standard deviations above zero, and an exponential law 1.
piled_ratio <- 1.5

piled_at_zero <- function(fit) {
  draws <- fit$sample$beta[, 1:2, drop = FALSE]
  names(which(colMeans(draws) < piled_ratio * apply(draws, 2, stats::sd)))
}

coefficient_notes <- function(fit) {
  c(
    if ("in" %in% reported_parameters(fit$model)) c(shares_note(fit$model), bound_note(fit)),
    if (has_typical_distance(fit$model)) typical_distance_note
  )
}

shares_note <- function(model) {
  if (has_shares(model) && has_two_ways(model$network)) "`in` and `out` are shares that sum to one."
}

bound_note <- function(fit) {
  at_zero <- piled_at_zero(fit)
  if (length(at_zero) == 0) {
    return(NULL)
  }
  named <- if (has_two_ways(fit$model$network)) at_zero else "distance"
  paste(c(
    sprintf(
      "The posterior of %s is piled against its bound of zero, so it is no evidence of an effect.",
      paste0("`", named, "`", collapse = " and ")
    ),
    if (length(at_zero) == 2 && !has_shares(fit$model)) {
      "Without intercept(), the closest pairs cannot have a linear predictor below zero."
    }
  ), collapse = " ")
}

# Medians, because a cluster that is sometimes empty takes on its prior's heavy tail.
clusters_table <- function(fit) {
  if (!has_space(fit$model)) {
    return(NULL)
  }
  labels <- factor(labels_at(fit$pmean$Z.K), seq_len(fit$model$G))
  own <- memberships_at(fit)[cbind(seq_along(labels), labels)]
  root <- function(variances) sqrt(apply(variances, 2, stats::median))
  table <- data.frame(
    cluster = seq_len(fit$model$G), size = c(table(labels)),
    certainty = c(tapply(own, labels, mean)), spread = root(fit$sample$Z.var), row.names = NULL
  )
  if (!is.null(fit$sample$Z.step.var)) table$speed <- root(fit$sample$Z.step.var)
  table
}

radii_table <- function(fit, quantiles) {
  table <- data.frame(
    actor = fit$model$network$actors, cluster = labels_at(fit$pmean$Z.K),
    describe_draws(fit$sample$radii, quantiles),
    check.names = FALSE
  )
  data.frame(table[order(-table$Estimate), ], row.names = NULL, check.names = FALSE)
}

fit_heading <- function(fit) {
  model <- fit$model
  size <- model_size(fit)
  fields <- c(
    Network = paste0(network_kind(model$network), ", ", network_extent(model$network)),
    Model = paste0(
      size$family, " ties", sprintf(" (%d trials)", model$trials), ", ", space_phrase(model)
    ),
    Terms = toString(setdiff(names(model$terms), c("communities", "changing", "spaceless"))),
    Draws = cli::pluralize("{big_number(size$draws)} from {size$chains} chain{?s}")
  )
  title <- "Dynamic latent space model with position clusters"
  c(title, field_lines(fields[nzchar(fields)]), choice_lines(model), route_lines(model))
}

#' @rdname summary.dlspc
#' @export
print.dlspc <- function(x, digits = 4, ...) {
  fit <- check_fit(x)
  G <- fit$model$G
  cat(fit_heading(fit), "", "Coefficients (posterior means):", sep = "\n")
  table <- tidy(fit)
  print(stats::setNames(table$estimate, table$term), digits = digits)
  if (G > 1) say(paste("Cluster sizes:", toString(tabulate(labels_at(fit$pmean$Z.K), G))))
  cat("\n")
  serial <- dlspc_serial(fit)
  say(
    convergence_verdict(fit), if (serial$dependent) serial_verdict(serial),
    paste0("See summary(), plot() and ", if (serial$sampled) "dlspc_predict" else "gof", "().")
  )
  invisible(x)
}

shown_radii <- 5

#' @rdname summary.dlspc
#' @export
print.summary.dlspc <- function(x, digits = 4, ...) {
  cat(x$heading, sep = "\n")
  if (is.null(x$wide)) print_estimates(x, digits) else print_wide_estimates(x, digits)
  show_table("Cut points (the lowest is zero)", x$cuts, digits)
  print_remarks(x, digits)
  cat("\n")
  say(x$verdict)
  if (!x$converged) say(paste("-", x$faults), exdent = 2)
  say(divergence_verdict(x$divergences), search_verdict(x$search))
  # One test that passes is no comfort where others have found the model too narrow.
  misleads <- "misfit" %in% names(x$notes) && !x$serial$dependent
  if (x$size$times > 1 && !misleads && !x$serial$sampled) say(serial_verdict(x$serial))
  cat("\n")
  say(paste(
    "See plot(),",
    if (x$serial$sampled) "mcmc.diagnostics() and dlspc_predict()." else
      "gof(), mcmc.diagnostics() and dlspc_serial()."
  ))
  invisible(x)
}

print_estimates <- function(x, digits) {
  show_table("Posterior means", rbind(x$pmean$coef.table, x$parameters), digits)
  if (length(x$notes) > 0) say("", x$notes)
  show_point_estimates(x, digits)
  show_table(
    "Clusters (spread and speed are posterior medians of standard deviations)", x$clusters, digits,
    row.names = FALSE
  )
  show_table("Largest radii", utils::head(x$radii, shown_radii), digits, row.names = FALSE)
}

show_point_estimates <- function(x, digits) {
  show_table("Coefficients of least Kullback-Leibler loss", x$mkl$beta, digits)
  show_table("Coefficients of the draw with the highest posterior density", x$pmode$beta, digits)
}

show_table <- function(title, table, digits, ...) {
  if (!is.null(table)) {
    cat("\n", title, ":\n", sep = "")
    print(round_mixing(table), digits = digits, ...)
  }
}

round_mixing <- function(table) {
  if ("Rhat" %in% colnames(table)) {
    table$Rhat <- sprintf("%.3f", table$Rhat)
    sizes <- startsWith(names(table), "ESS")
    table[sizes] <- round(table[sizes])
  }
  table
}

# NULL if there was no search.
search_verdict <- function(search) {
  if (search$runs == 0) {
    return(NULL)
  }
  sprintf(
    if (search$confirmed) {
      "The search confirmed its best mode: %d of %d runs ended there."
    } else {
      "The search did not confirm its best mode: %d of %d runs ended there, so there may be others."
    },
    search$found, search$runs
  )
}
