#' Estimates from a fit
#'
#' `coef()`, `vcov()` and `confint()` give posterior means, covariances and equal-tailed credible
#' intervals. `tidy()` and `glance()` give the same as data frames.
#'
#' `logLik()` is \eqn{\log p(Y \mid \hat X, \hat\psi)}{log p(Y | X, psi)} at the posterior means.
#' Its degrees of freedom leave out the positions, the random effects and the periods' levels, so
#' use [dlspc_ibic()] and not [AIC()] or [BIC()] to compare models.
#'
#' `nobs()` counts the observed ties, an undirected pair once. With plain `memory()` outside the
#' Gaussian family, each pair's first tie is conditioned on and is not counted.
#'
#' @section The table to report:
#' `tidy()` and [summary()][summary.dlspc] have one table of coefficients. Directed ties have the
#' rows `in` and `out`. For undirected ties those are equal, and the table has one row in their
#' place:
#' * `distance`, their common value; or,
#' * with `intercept()`, which fixes both at a half, `typical.distance`: what the root mean square
#'   distance adds to the linear predictor between two actors of the median radius.
#'
#' Two modes count as undirected. With `d = 0` or `bilinear()` there is no such row. Ordered ties
#' add their cut points, such as `1|2`. `coef()`, `vcov()` and `confint()` always have `in` and
#' `out`. To put several fits side by side, give them to `modelsummary::modelsummary()`, with
#' `statistic = "conf.int"` for intervals and `gof_map = "nobs"` to leave the diagnostics out.
#'
#' @param object,x A fit.
#' @param type A point estimate, as in [predict()][predict.dlspc].
#' @param parm Coefficients, by name or position. The names of other parameters work too, such as
#'   `"dispersion"` or `"radii"`. The default is all coefficients.
#' @param level,conf.level The intervals' posterior probability.
#' @param conf.int Whether to give intervals.
#' @param parameters Names from the fit's `sample`, such as `c("beta", "radii")`.
#' @param ... Not used. `tidy()` and `glance()` ignore them, as broom's methods do.
#' @return `tidy()` has a row for each `term`, with its `estimate`, posterior standard deviation
#'   (`std.error`), `conf.low` and `conf.high`. `glance()` has one row, with the model's size, its
#'   log-likelihood, the worst R-hat, ESS and tail ESS, and the residuals' lag-1 correlation.
#' @examples
#' fit <- dlspc_fit(dlspc_simulate(15, times = 4, G = 1, seed = 1), seed = 1)
#' coef(fit)
#' confint(fit, c("in", "dispersion"), level = 0.9)
#' head(tidy(fit, parameters = "radii"))
#' glance(fit)
#' @importFrom stats coef confint vcov nobs logLik
#' @export
coef.dlspc <- function(object, type = "pmean", ...) {
  rlang::check_dots_empty()
  object <- check_fit(object)
  state <- if (identical(type, "post")) object$pmean else chosen_draws(object, type)
  stats::setNames(state$beta, coefficient_names(object$model))
}

#' @rdname coef.dlspc
#' @export
vcov.dlspc <- function(object, ...) {
  stats::cov(check_fit(object)$sample$beta)
}

#' @rdname coef.dlspc
#' @export
confint.dlspc <- function(object, parm, level = 0.95, ...) {
  rlang::check_dots_empty()
  object <- check_fit(object)
  probs <- interval_ends(level)
  beta <- object$sample$beta
  if (missing(parm)) parm <- colnames(beta)
  if (is.numeric(parm) && all(abs(parm) <= ncol(beta) & !is.na(parm))) parm <- colnames(beta)[parm]
  check_parameters(parm, c(colnames(beta), continuous_parameters(object)))
  columns <- lapply(parm, function(name) {
    if (name %in% colnames(beta)) beta[, name, drop = FALSE] else term_draws(object, name)
  })
  limits <- column_quantiles(do.call(cbind, columns), probs)
  colnames(limits) <- sub("%", " %", colnames(limits))
  limits
}

#' @rdname coef.dlspc
#' @export
logLik.dlspc <- function(object, ...) {
  rlang::check_dots_empty()
  object <- check_fit(object)
  found <- query("log_likelihood", object, object$pmean, by_name = TRUE)
  structure(found$value, df = found$df, nobs = found$nobs, class = "logLik")
}

#' @rdname coef.dlspc
#' @export
nobs.dlspc <- function(object, ...) {
  as.integer(attr(logLik(object), "nobs"))
}

#' @importFrom generics tidy
#' @export
generics::tidy

#' @importFrom generics glance
#' @export
generics::glance

#' @rdname coef.dlspc
#' @export
tidy.dlspc <- function(x, conf.int = TRUE, conf.level = 0.95, parameters = "beta", ...) {
  x <- check_fit(x)
  check_parameters(parameters, continuous_parameters(x))
  probs <- interval_ends(conf.level)
  table <- describe_draws(term_draws(x, parameters), probs)
  if ("beta" %in% parameters) table <- rbind(reported_table(table, x, probs), cuts_table(x, probs))
  names(table) <- c("estimate", "std.error", "conf.low", "conf.high")
  if (!check_flag(conf.int)) table <- table[1:2]
  data.frame(term = rownames(table), table, row.names = NULL)
}

#' @rdname coef.dlspc
#' @export
glance.dlspc <- function(x, ...) {
  x <- check_fit(x)
  likelihood <- logLik(x)
  data.frame(
    model_size(x),
    nobs = as.integer(attr(likelihood, "nobs")), logLik = c(likelihood),
    df = attr(likelihood, "df"), converged = x$converged, worst_mixing(x$diagnostics),
    serial.correlation = dlspc_serial(x)$correlation
  )
}

# A table of describe_draws(), and of any further columns, with the distance coefficients as they
# are reported.
reported_table <- function(table, fit, probs) {
  model <- fit$model
  has_distance <- has_space(model) && !is_bilinear(model)
  if (has_two_ways(model$network) && has_distance) {
    return(table)
  }
  first <- rownames(table) == "in"
  if (has_typical_distance(model)) {
    typical <- describe_draws(typical_distance(fit), probs)
    table[first, seq_along(typical)] <- typical
  }
  rownames(table)[first] <- if (has_shares(model)) "typical.distance" else "distance"
  table[rownames(table) != "out" & (!first | has_distance), , drop = FALSE]
}

has_typical_distance <- function(model) {
  has_space(model) && !is_bilinear(model) && has_shares(model) && !has_two_ways(model$network)
}

typical_distance_note <-
  "`typical.distance` is what the root mean square distance adds to the linear predictor."

typical_draws <- 1000

# Its draws, as a column.
typical_distance <- function(fit) {
  draws <- spread_draws(fit, typical_draws)
  Z <- draws[["Z"]]
  n <- ncol(Z)
  centres <- colMeans(aperm(Z, c(2, 1, 3, 4)))
  squares <- 2 * n / (n - 1) * fit$model$d * (rowMeans(Z^2) - rowMeans(centres^2))
  cbind(-sqrt(squares) / apply(draws$radii, 1, stats::median))
}

model_size <- function(fit) {
  model <- fit$model
  data.frame(
    family = model$family, directed = model$network$directed,
    actors = length(model$network$actors), times = length(model$network$times),
    G = model$G, d = model$d, chains = fit$control$chains, draws = length(fit$sample$lp)
  )
}

interval_ends <- function(level, arg = rlang::caller_arg(level)) {
  (1 + c(-1, 1) * check_number(level, 0, 1, open = TRUE, arg = arg)) / 2
}

continuous_parameters <- function(fit) {
  setdiff(sampled_parameters(fit), "Z.K")
}

# Draws under the names that tables use, in which a coefficient goes by its own.
term_draws <- function(fit, parameters) {
  draws <- draws_matrix(fit, parameters)
  coefficients <- colnames(fit$sample$beta)
  at <- match(colnames(draws), paste0("beta[", coefficients, "]"), 0)
  colnames(draws)[at > 0] <- coefficients[at]
  draws
}

# A row for each column of `draws`.
column_quantiles <- function(draws, probs) {
  values <- apply(draws, 2, stats::quantile, probs, names = FALSE, na.rm = TRUE)
  names <- list(colnames(draws), percent_label(probs))
  matrix(values, ncol = length(probs), byrow = TRUE, dimnames = names)
}

describe_draws <- function(draws, probs) {
  data.frame(
    Estimate = colMeans(draws), SD = apply(draws, 2, stats::sd), column_quantiles(draws, probs),
    check.names = FALSE
  )
}
