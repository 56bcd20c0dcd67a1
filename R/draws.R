#' Draws for the posterior and coda packages
#'
#' `posterior::as_draws()` and its relatives, and `coda::as.mcmc.list()`, keep the chains apart.
#' `coda::as.mcmc()` puts them one after another.
#'
#' Variables are named like `beta[in]`, `radii[DEU]` and `Z[DEU,Z1,2019]`. The draws are aligned and
#' relabelled, but a spare cluster's label never settles, so judge convergence by
#' [mcmc.diagnostics()]. If [merge()][merge.dlspc] has left chains of different lengths, each gives
#' its latest draws, as many as the shortest has.
#'
#' Without `parameters`, `coda::as.mcmc.list()` leaves out the variables that follow from the rest,
#' since `coda::gelman.diag()` cannot work with them: the last actor's radius, the last period's
#' level, and any distance coefficient that is fixed or follows from the other. Parameters that are
#' named come whole, and may then need that function's `multivariate = FALSE`.
#'
#' @param x A fit.
#' @param parameters Names from the fit's `sample`. The default is all but the positions `Z`, the
#'   effects' drifts, the labels `Z.K`, and the `distance`, `actor.distance` and `tie` that the
#'   diagnostics follow. With `"Z"` or a drift, only draws whose positions were stored are returned.
#' @param ... Not used.
#' @return A `draws` object of the format asked for (`draws_array` from `as_draws()`), an
#'   `mcmc.list` or an `mcmc` object.
#' @examples
#' fit <- dlspc_fit(dlspc_simulate(15, times = 4, G = 1, seed = 1), seed = 1)
#' if (requireNamespace("posterior", quietly = TRUE)) {
#'   summary(posterior::as_draws(fit, parameters = c("beta", "dispersion")))
#' }
#' if (requireNamespace("coda", quietly = TRUE)) {
#'   coda::effectiveSize(coda::as.mcmc.list(fit, parameters = "beta"))
#' }
#' @name dlspc-draws
#' @method as_draws dlspc
#' @rawNamespace S3method(posterior::as_draws, dlspc)
as_draws.dlspc <- function(x, parameters = NULL, ...) {
  rlang::check_dots_empty()
  x <- check_fit(x)
  posterior::as_draws_array(chain_draws(x, parameters))
}

#' @rdname dlspc-draws
#' @method as_draws_array dlspc
#' @rawNamespace S3method(posterior::as_draws_array, dlspc)
as_draws_array.dlspc <- as_draws.dlspc

#' @rdname dlspc-draws
#' @method as_draws_df dlspc
#' @rawNamespace S3method(posterior::as_draws_df, dlspc)
as_draws_df.dlspc <- function(x, ...) posterior::as_draws_df(as_draws.dlspc(x, ...))

#' @rdname dlspc-draws
#' @method as_draws_matrix dlspc
#' @rawNamespace S3method(posterior::as_draws_matrix, dlspc)
as_draws_matrix.dlspc <- function(x, ...) posterior::as_draws_matrix(as_draws.dlspc(x, ...))

#' @rdname dlspc-draws
#' @method as_draws_list dlspc
#' @rawNamespace S3method(posterior::as_draws_list, dlspc)
as_draws_list.dlspc <- function(x, ...) posterior::as_draws_list(as_draws.dlspc(x, ...))

# Built from the arrays, since an actor's name may hold the commas at which posterior splits.
#' @rdname dlspc-draws
#' @method as_draws_rvars dlspc
#' @rawNamespace S3method(posterior::as_draws_rvars, dlspc)
as_draws_rvars.dlspc <- function(x, parameters = NULL, ...) {
  rlang::check_dots_empty()
  x <- check_fit(x)
  parameters <- exported_parameters(x, parameters)
  rows <- balanced_rows(x, parameters)
  arrays <- lapply(rlang::set_names(parameters), parameter_rows, x$sample, c(rows))
  posterior::as_draws_rvars(lapply(arrays, posterior::rvar, nchains = ncol(rows)))
}

#' @rdname dlspc-draws
#' @method as.mcmc.list dlspc
#' @rawNamespace S3method(coda::as.mcmc.list, dlspc)
as.mcmc.list.dlspc <- function(x, parameters = NULL, ...) {
  rlang::check_dots_empty()
  x <- check_fit(x)
  draws <- chain_draws(x, parameters)
  if (is.null(parameters)) {
    draws <- draws[, , !dimnames(draws)[[3]] %in% implied_variables(x$model), drop = FALSE]
  }
  coda::mcmc.list(lapply(asplit(draws, 2), coda::mcmc))
}

#' @rdname dlspc-draws
#' @method as.mcmc dlspc
#' @rawNamespace S3method(coda::as.mcmc, dlspc)
as.mcmc.dlspc <- function(x, parameters = NULL, ...) {
  rlang::check_dots_empty()
  x <- check_fit(x)
  coda::mcmc(draws_matrix(x, exported_parameters(x, parameters)))
}

sampled_parameters <- function(fit) {
  setdiff(names(fit$sample), c("Z.index", "chain"))
}

exported_parameters <- function(fit, parameters) {
  available <- sampled_parameters(fit)
  if (is.null(parameters)) available <- available[!travels_with_positions(available)]
  parameters <- parameters %||% setdiff(available, c("Z.K", watched_arrays))
  unique(check_parameters(parameters, available))
}

check_parameters <- function(x, available, arg = rlang::caller_arg(x)) {
  if (!is.character(x) || length(x) == 0 || !all(x %in% available)) {
    abort_input(c(
      "{.arg {arg}} must name parameters of this fit, not
       {describe_found(if (is.character(x) && length(x) > 0) setdiff(x, available)[1] else x)}.",
      i = "Choose from {.val {some(available, 40)}}."
    ))
  }
  x
}

# The draws that have all of `parameters`.
complete_rows <- function(fit, parameters) {
  if (any(travels_with_positions(parameters))) fit$sample$Z.index else seq_along(fit$sample$lp)
}

# The latest such draws, with a column for each chain.
balanced_rows <- function(fit, parameters) {
  rows <- complete_rows(fit, parameters)
  chains <- split(rows, fit$sample$chain[rows])
  do.call(cbind, lapply(chains, utils::tail, min(lengths(chains))))
}

parameter_rows <- function(name, sample, rows) {
  take_rows(sample[[name]], if (travels_with_positions(name)) match(rows, sample$Z.index) else rows)
}

# Draws x variables.
draws_matrix <- function(fit, parameters, rows = complete_rows(fit, parameters)) {
  do.call(cbind, lapply(unique(parameters), function(name) {
    values <- parameter_rows(name, fit$sample, rows)
    if (is.array(values)) {
      indices <- expand.grid(dimnames(values)[-1], stringsAsFactors = FALSE)
      name <- paste0(name, "[", do.call(paste, c(unname(indices), sep = ",")), "]")
    }
    matrix(values, length(rows), dimnames = list(NULL, name))
  }))
}

# Iterations x chains x variables.
chain_draws <- function(fit, parameters) {
  parameters <- exported_parameters(fit, parameters)
  rows <- balanced_rows(fit, parameters)
  draws <- draws_matrix(fit, parameters, c(rows))
  array(draws, c(dim(rows), ncol(draws)), list(NULL, NULL, colnames(draws)))
}
