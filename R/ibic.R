#' Choose the number of clusters
#'
#' Fits a model for each value of `G`, or takes fits that exist, and compares them by the paper's
#' integrated Bayesian information criterion (IBIC). The smallest is best. All values of `G` share
#' one [choice of model][dlspc-auto], one set of starts and one scale for the priors, and run side
#' by side on threads or on [other machines][dlspc-parallel].
#'
#' @section The criteria:
#' With \eqn{\hat X}{X} the posterior mean positions, IBIC has a part for the ties and a part for
#' the positions:
#' \deqn{[-2 \log p(Y \mid \hat X, \hat\psi_1) + d_1 \log n_Y] +
#'   [-2 \log p(\hat X \mid \hat\psi_2) + d_2 \log n_X].}{
#'   [-2 log p(Y | X, psi_1) + d_1 log n_Y] + [-2 log p(X | psi_2) + d_2 log n_X].}
#' \eqn{\psi_1}{psi_1} holds the \eqn{d_1} free parameters of the ties (\eqn{n + 2} for directed
#' Gaussian ties with no other terms), and \eqn{n_Y} counts the observed ties. \eqn{\psi_2}{psi_2}
#' holds the clusters' means and two variances, with the labels summed out; \eqn{d_2 = G (d + 2)},
#' or \eqn{G (d + 1)} at a single time, and \eqn{n_X = n T d}.
#'
#' * `"plugin"` is the paper's form, taken at the posterior means of all parameters. On real data it
#'   tends to fall with every added cluster: slow actors' mean paths are almost flat, so a cluster
#'   of them has a step variance as small as the prior allows.
#' * `"marginal"`, the default, is an addition to the paper. It replaces
#'   \eqn{p(\hat X \mid \hat\psi_2)}{p(X | psi_2)} by
#'   \deqn{\max_{\psi_2} \prod_i \int \frac{L_i(x_i)}{L_i(\hat x_i)} p(x_i \mid \psi_2) \, dx_i,}{
#'     the maximum over psi_2 of the product over actors of E[L_i(x_i) / L_i(mean x_i)],}
#'   where \eqn{L_i} is the likelihood of actor \eqn{i}'s path, to second order about its posterior
#'   mean. The paths' estimation error is thus integrated out.
#'
#' The paper compares IBIC with DIC, which it does not define. Here DIC is
#' \eqn{2 \bar D - D(\hat X, \hat\psi_1)}{2 mean(D) - D(X, psi_1)}, with
#' \eqn{D = -2 \log p(Y \mid X, \psi_1)}{D = -2 log p(Y | X, psi_1)}.
#'
#' Random effects and the periods' levels are not free parameters. They are integrated out by
#' Laplace's method, and only their variances count in \eqn{d_1}.
#'
#' IBIC rests on approximations and on Monte Carlo estimates, so a model within 10 of the best is
#' reported as too close to call.
#'
#' @section Wide models:
#' In a wide model (see [dlspc-terms]) the positions are too loosely fixed to be plugged in, so both
#' parts take another form.
#' * `Y` is DIC plus \eqn{d_1 \log n_Y}{d_1 log n_Y}. It estimates the same number at every `G`,
#'   with Monte Carlo error, so fits that differ only in `G` all get the mean of their values.
#' * `Z` alone decides `G`. It is minus twice the log of the ratio of the likelihoods with `G`
#'   clusters and with one, plus \eqn{d_2 \log n_X}{d_2 log n_X}.
#'
#' Communities share one speed and are a mixture of the actors' homes alone, so their \eqn{d_2} is
#' \eqn{G (d + 1) + 1} and their \eqn{n_X} is \eqn{n}, as in latentnet. Where labels change, each
#' draw's own stand for all that do, and one actor's changes count for a factor of at most \eqn{n}.
#'
#' A wide fit can therefore be compared only with other wide fits.
#'
#' @section Fits that can be compared:
#' They must explain the same ties in the same number of dimensions. Their terms may differ, and so
#' may their families, among those for whole numbers or among the continuous ones with no hurdle.
#' Plain `memory()` outside the Gaussian family leaves the first period unexplained, so such a fit
#' can only be compared with others like it.
#' [dlspc_compare()] compares any models of the same ties, by cross-validation.
#'
#' @section Loosely fixed positions:
#' Averaging positions that the ties fix only loosely shrinks their distances, and the posterior
#' means may then fit worse than an average draw. If that is so for any model, all criteria of all
#' models are taken at the fits' `mkl` estimates, a departure from the paper. The result's
#' `estimate` says which was used.
#'
#' @param y A network or a formula, as in [dlspc_fit()]; or a fit, or a list of fits.
#' @param G The numbers of clusters to try. They replace any `G` in a formula.
#' @param ... Other arguments of [dlspc_fit()], by name.
#' @param method The form of IBIC by which to choose.
#' @return A list of class `dlspc_ibic`, with [methods][dlspc_ibic-methods] to print and plot it:
#'   * `table`: a row for each model, with `G`, `IBIC`, its parts `Y` and `Z`, `IBIC.plugin`, `DIC`,
#'     and whether the fit has `converged`;
#'   * `G` and `best`: the chosen number of clusters, and its fit;
#'   * `fits`: all fits, in the order of the rows;
#'   * `method`, and the `estimate` at which the criteria were taken.
#' @examples
#' trade <- dlspc_network(eu_trade, transform = log1p)
#' choice <- dlspc_ibic(window(trade, start = 2012), G = 1:2, auto = FALSE, seed = 1)
#' choice
#' plot(choice)
#' dlspc_ibic(choice$fits, method = "plugin")$table
#' @export
dlspc_ibic <- function(y, G = 1:4, ..., method = c("marginal", "plugin")) {
  if (missing(y)) abort_input("{.arg y} is missing: give a network, a formula or a list of fits.")
  method <- check_choice(method, c("marginal", "plugin"))
  fits <- given_fits(y)
  if (is.null(fits)) {
    fits <- fit_candidates(y, G, fit_arguments(list(...), except = "G"))
    return(handed_back(compare_fits(fits, method)))
  }
  if (!missing(G) || ...length() > 0) {
    abort_input(c(
      "{.arg y} is already fitted, so {.arg method} is the only other argument that applies.",
      i = "Put several fits in one list, or give the network to fit it afresh."
    ))
  }
  check_comparable(fits, method)
  compare_fits(fits, method)
}

compare_fits <- function(fits, method) {
  loose <- vapply(fits, function(fit) c(logLik(fit)) < mean(fit$sample$lpY), NA)
  estimate <- if (any(loose) && !is_sparse(fits[[1]]$model)) "mkl" else "pmean"
  found <- lapply(unname(fits), fit_criteria, estimate)
  Y <- stats::ave(vapply(found, `[[`, 0, "Y"), ties_part_groups(fits))
  table <- do.call(rbind, Map(criteria_row, unname(fits), found, Y, method))
  own <- rlang::names2(fits)
  names(fits) <- rownames(table) <- make.unique(ifelse(own == "", paste0("G", table$G), own))
  best <- which.min(table$IBIC)
  choice <- list(table = table, G = table$G[best], best = fits[[best]], fits = fits)
  structure(c(choice, method = method, estimate = estimate), class = "dlspc_ibic")
}

# A wide model's gain over one cluster is a mean over this many draws.
criteria_draws <- 200

fit_criteria <- function(fit, estimate) {
  draws <- if (is_wide(fit$model)) spread_draws(fit, criteria_draws) else fit[[estimate]]
  lpY <- mean(fit$sample$lpY)
  query("criteria", fit, draws, estimate = fit[[estimate]], lpY = lpY, by_name = TRUE)
}

# For each fit, the first whose part for the ties estimates the same number: wide fits that differ
# only in G share one.
ties_part_groups <- function(fits) {
  keys <- lapply(fits, function(fit) {
    list(fit$model[c("family", "terms", "covariates")], fit$model$trials, fit$prior)
  })
  vapply(seq_along(fits), function(k) {
    if (is_wide(fits[[k]]$model)) Position(function(key) identical(key, keys[[k]]), keys) else k
  }, 0L)
}

criteria_row <- function(fit, found, Y, method) {
  Z <- found[[if (method == "marginal") "Z" else "Z.plugin"]]
  data.frame(
    G = fit$model$G, IBIC = Y + Z, Y = Y, Z = Z, IBIC.plugin = Y + found$Z.plugin,
    DIC = found$DIC, converged = fit$converged
  )
}

fit_candidates <- function(y, G, arguments) {
  model <- specify_model(
    y, NULL, arguments$d, arguments$family, arguments$fam.par, arguments$response,
    model_chooser(arguments)
  )
  if (!is.numeric(G) || length(G) == 0) abort_argument("G", "one or more whole numbers", G)
  G <- sort(unique(vapply(G, check_clusters, 0L, length(model$network$actors))))
  guide <- arguments[c("user.start", "Z.ref", "Z.K.ref")]
  if (length(G) > 1 && (!is.null(guide$Z.K.ref) || "Z.K" %in% names(guide$user.start))) {
    abort_input(c(
      "Labels in {.arg Z.K.ref} or {.arg user.start$Z.K} suit one value of {.arg G} only.",
      i = "Leave them out."
    ))
  }
  announce_choice(model, G = NULL)
  model$G <- max(G)
  if (!has_space(model)) check_nothing_placed(model)
  if (!is.null(model$formula)) model$formula[[3]] <- without_G(model$formula[[3]], model)
  fit_models(model, G, arguments$prior, arguments$control, arguments$seed, arguments$verbose, guide)
}

# The right side of a formula that serves every value of G.
without_G <- function(terms, model) {
  if (rlang::is_call(terms, c("euclidean", "bilinear"))) {
    space_call(model, G = NULL)
  } else if (rlang::is_call(terms, c("+", "-", "("))) {
    as.call(lapply(terms, without_G, model))
  } else {
    terms
  }
}

# A list of fits, or NULL if `y` is data.
given_fits <- function(y) {
  classes <- c("dlspc", "dlspc_unfinished")
  if (inherits(y, classes)) y <- list(y)
  if (!rlang::is_bare_list(y) || !any(vapply(y, inherits, NA, classes))) {
    return(NULL)
  }
  Map(check_fit, y, sprintf("y[[%d]]", seq_along(y)))
}

# What fits must share for their likelihoods to be of the same thing, named by the fault.
comparison_basis <- function(model, prior = NULL) {
  network <- model$network
  list(
    "are of different data" = list(
      network_kind(network), as.double(network$gaps), named_ties(network)
    ),
    "have different numbers of dimensions" = model$d,
    "have families whose likelihoods are on different scales" =
      c(family_of(model)$support == "real", has_continuous_ties(model)),
    "explain different periods, as `memory()` takes the first as given" = has_lag(model),
    "have criteria of different forms, as only one model is wide" = is_wide(model),
    "are neither both exact, nor both sparse with the same terms, priors and controls" =
      if (is_sparse(model)) list(model[c("family", "terms", "covariates")], route_of(model), prior)
  )
}

# A network too large for an array must have its actors in one order.
named_ties <- function(network) {
  if (has_room_for_pairs(network)) {
    c(in_name_order(as.array(network), network)) + 0
  } else {
    listed_network(network)
  }
}

# Priors whose scales differ by more than this factor move the plug-in form noticeably.
prior_scale_tolerance <- 1.1

check_comparable <- function(fits, method) {
  first <- comparison_basis(fits[[1]]$model, fits[[1]]$prior)
  for (k in seq_along(fits)[-1]) {
    own <- comparison_basis(fits[[k]]$model, fits[[k]]$prior)
    faults <- names(first)[!mapply(identical, first, own)]
    if (length(faults) > 0) {
      abort_input(c(
        "Fits 1 and {k} in {.arg y} cannot be compared: they {faults[1]}.",
        i = if (faults[1] == names(first)[1]) {
          "Give {.fn dlspc_ibic} the network and the values of {.arg G} to get fits that can."
        } else {
          "Use {.fn dlspc_compare}, or compare their forecasts with {.fn dlspc_backtest} on each."
        }
      ))
    }
  }
  scales <- vapply(fits, function(fit) fit$prior[["Z.step.var.scale"]] %||% 1, 0)
  if (method == "plugin" && max(scales) > prior_scale_tolerance * min(scales)) {
    warn_input(c(
      "The fits' priors differ in {.arg Z.step.var.scale}, on which the plug-in IBIC depends.",
      i = "Use {.code method = \"marginal\"}, or fit all values of {.arg G} in one call."
    ))
  }
}
