#' Terms of a model formula
#'
#' A model may be given as a formula in latentnet's style, with the network on the left, such as
#' `trade ~ euclidean(d = 2, G = 2) + edgecov(log_km) + memory()`. With no term but `euclidean()`
#' it is the paper's model; all other terms are additions to the paper. Terms mean something only
#' inside a formula, so they cannot clash with statnet's.
#'
#' @section The latent space:
#' `euclidean(d, G)` sets the number of dimensions and of clusters. `G = 0` means one cluster.
#' There is no intercept to drop with `-1`: the sum of the two distance coefficients plays its part.
#'
#' @section Covariates:
#' Each adds \eqn{\gamma (w_{ijt} - \bar w)}{gamma (w_ijt - mean(w))} to the linear predictor of
#' the tie from \eqn{i} to \eqn{j}. Its coefficient is in the covariate's own units, and is named
#' as in statnet, such as `"edgecov.log_km"` or `"nodematch.sex"`.
#'
#' * `edgecov(x, attrname, directed, others)`: a value for each pair, with senders in rows. `x` is
#'   a matrix, an array or list with one matrix for each time, a data frame of pairs, a graph, or
#'   the name of a graph attribute of the graphs on the formula's left. `attrname` names the column
#'   or edge attribute with the values, as `value` does in [dlspc_network()]; with `FALSE`, each
#'   listed pair is 1.
#' * `nodematch(attr, diff = FALSE)`: 1 if the two actors have the same value. With `diff = TRUE`
#'   each value that two actors share has its own coefficient, such as `"nodematch.sex.f"`.
#' * `absdiff(attr, pow = 1)`: the absolute difference of their values, to a power.
#' * `nodecov(attr)`: the sum of their values.
#' * `nodeocov(attr)`, `nodeicov(attr)`: the sender's value, and the receiver's.
#'
#' `attr` is the name of an attribute of the network's actors, a formula of such attributes like
#' `~ log(gdp)`, a vector named by actor, or a matrix with a row for each actor and a column for
#' each time. A vertex attribute that changes from graph to graph is taken period by period.
#'
#' Covariates are matched to actors and times by name, and may cover more of them than the network
#' does. Only a network without names takes covariates without names. A covariate must be known
#' wherever a tie is observed, must vary, and must not be a combination of the others.
#'
#' @section Lists of pairs:
#' If the ties are directed and `x` gives its pairs one way only, `directed` must say whether each
#' holds both ways (`FALSE`) or only as written (`TRUE`).
#'
#' In a list without values, a pair that is left out is 0, so a misspelt name would pass unseen. An
#' id that is not among the actors is therefore an error, unless `others = "drop"`.
#'
#' @section Other terms:
#' * `periods()` adds a level \eqn{\alpha_t}{alpha_t} for each time. The levels sum to zero and
#'   follow a random walk.
#' * `rsender()` and `rreceiver()` add \eqn{u_i} and \eqn{v_j}, normal random effects of the sender
#'   and the receiver, for directed ties.
#' * `rsociality()` adds \eqn{u_i + u_j}, with one effect for what an actor sends and receives.
#' * `memory()`: for Gaussian ties, each pair's error is an AR(1) series plus white noise. Errors
#'   \eqn{k} median gaps apart have covariance \eqn{\sigma^2 s \rho^k}{sigma^2 s rho^k}, where
#'   \eqn{s} is `memory.share` and \eqn{\rho}{rho} is `memory.rho`. For other families, the previous
#'   tie (`log1p` of a count) is a covariate. On real trade data the persistent errors take
#'   over much of the positions' work: the posterior then has many modes and the positions do not
#'   converge, though the forecasts are good. Forecast with it, and draw maps without it.
#' @examples
#' w <- outer(1:15, 1:15, function(i, j) sin(i * j))
#' y <- dlspc_simulate(15, times = 4, G = 1, covariates = list(w = w), coefficients = 1, seed = 1)
#' coef(dlspc_fit(y ~ euclidean(d = 2) + edgecov(w), seed = 1))
#' @name dlspc-terms
#' @aliases euclidean edgecov nodematch absdiff nodecov nodeocov nodeicov periods rsender rreceiver
#'   rsociality memory
NULL

# Turns data or a formula into a model: `network`, `d`, `G`, `formula` (NULL for plain data),
# `covariates` (n x n x 1 or n x n x T arrays, named by coefficient), their `terms`, and a flag for
# each of `flag_terms`. Where euclidean() sets `G` or `d`, the argument must agree, or be NULL or
# at its default.
parse_model <- function(y, G = NULL, d = NULL, response = NULL) {
  is_formula <- inherits(y, "formula")
  terms <- if (is_formula) formula_terms(y) else list()
  data <- if (is_formula) formula_data(y) else y
  network <- model_network(data, response)
  n <- length(network$actors)
  kinds <- vapply(terms, `[[`, "", "kind")
  latent <- terms[["euclidean"]]
  covariates <- complete_terms(terms[kinds %in% names(covariate_terms)], data, network)

  model <- list(
    network = network,
    d = check_count(latent_setting("d", latent$d, d, 2), max = n, arg = "d"),
    G = check_clusters(latent_setting("G", latent$G, G, 1), n),
    # The formula's own environment would be saved with every fit, and all that it holds.
    formula = if (is_formula) rlang::new_formula(y[[2]], y[[3]], globalenv()),
    covariates = lapply(covariates, function(term) covariate_array(term, term$x, network)),
    terms = lapply(covariates, function(term) term[names(term) != "x"])
  )
  model[names(flag_terms)] <- as.list(flag_terms %in% kinds)
  check_model(model)
  model$covariates <- Map(usable_covariate, model$covariates, model$terms, list(network))
  check_identified(model)
  warn_if_unlinked(network)
  model
}

model_network <- function(y, response) {
  check_column_name(response)
  if (inherits(y, "dlspc_network") && is.null(response)) {
    y$input <- list(class = "dlspc_network")
    return(y)
  }
  read_ties(y, list(value = response), arg = "y", value_arg = "response")
}

# 0 is latentnet's way to ask for one cluster.
check_clusters <- function(G, n) {
  max(1L, check_count(G, min = 0, max = n))
}

latent_setting <- function(name, in_formula, argument, default) {
  if (is.null(in_formula)) {
    return(argument %||% default)
  }
  if (!is.null(argument) && !(is_number(argument) && argument %in% c(default, in_formula))) {
    abort_input(c(
      "{.arg {name}} is {describe_found(argument)}, but {describe_found(in_formula)} in
       {.fn euclidean}.",
      i = "Set it in one place only."
    ))
  }
  in_formula
}

used_flag_terms <- function(model) {
  flag_terms[unlist(model[names(flag_terms)])]
}

check_model <- function(model) {
  used <- c(used_flag_terms(model), vapply(model$terms, `[[`, "", "kind"))
  refuse <- function(terms, reason, advice) {
    found <- intersect(used, terms)
    if (length(found) > 0) abort_input(c("{.fn {found[1]}} needs {reason}.", i = advice))
  }
  if (length(model$network$times) == 1) {
    refuse(c("periods", "memory"), "two or more periods, but the network has one", "Leave it out.")
  }
  if (model$memory && max(rowSums(!is.na(as.array(model$network)), dims = 2)) < 2) {
    refuse("memory", "a pair that is observed twice, but the network has none", "Leave it out.")
  }
  if (!model$network$directed) {
    refuse(
      c("rsender", "rreceiver", "nodeocov", "nodeicov"),
      "directed ties, but the network is undirected",
      "Use {.fn rsociality} for a random effect, and {.fn nodecov} for an attribute."
    )
  }
}

# The same model for some of its periods, chosen as in `[.dlspc_network`. Time-varying covariates
# keep their later values in `held_out`, from which forecasts can take them.
subset_model <- function(model, times) {
  kept <- period_index(model$network, times)
  later <- which(seq_along(model$network$times) > max(kept))
  varying <- Filter(is_time_varying, model$covariates)
  slices <- function(at) lapply(varying, function(values) values[, , at, drop = FALSE])
  model$network <- model$network[kept]
  model$covariates[names(varying)] <- slices(kept)
  model$held_out <- slices(later)
  check_model(model)
  check_identified(model)
  model
}

is_time_varying <- function(values) {
  !is.null(dimnames(values)[[3]])
}

# The model's covariates for the next h periods. `newdata` is a list named by coefficient
# ("edgecov.gdp") or by variable ("gdp"), with each entry in any form that its term takes.
future_covariates <- function(model, h, newdata = NULL) {
  check_newdata(newdata, model$terms)
  future <- model$network
  future$times <- future_times(future, h)
  Map(function(values, term) {
    given <- newdata[[term$name]] %||% newdata[[term$label]]
    if (!is.null(given)) {
      return(future_covariate(given, term, future))
    }
    if (!is_time_varying(values)) {
      return(values)
    }
    held_out <- model$held_out[[term$name]]
    if (is.null(held_out) || dim(held_out)[3] < h) {
      abort_input(c(
        "{.field {term$name}} changes over time, so a forecast needs its future values.",
        i = "Give them for {.val {some(future$times)}} in the list {.arg newdata}, under the name
             {.val {term$label}}."
      ))
    }
    held_out[, , seq_len(h), drop = FALSE]
  }, model$covariates, model$terms)
}

# Every pair is forecast, so every pair's value is needed.
future_covariate <- function(given, term, future) {
  values <- covariate_array(term, given, future, positional_times = TRUE)
  usable_covariate(values, term, future, needed = function(t) diag(length(future$actors)) == 0)
}

check_newdata <- function(newdata, terms) {
  if (length(newdata) == 0) {
    return(invisible())
  }
  if (!is.list(newdata) || is.data.frame(newdata) || !rlang::is_named(newdata)) {
    abort_argument("newdata", "a list of future covariates, each under its name", newdata)
  }
  labels <- unique(vapply(terms, `[[`, "", "label"))
  unknown <- setdiff(names(newdata), c(labels, names(terms)))
  if (length(unknown) > 0) {
    abort_input(c(
      "{.arg newdata} has {.val {unknown}}, which the model does not use.",
      i = if (length(labels) > 0) "Its covariates are {.val {labels}}." else "It has no covariates."
    ))
  }
}
