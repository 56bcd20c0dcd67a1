#' Terms of a model formula
#'
#' A model may be given as a formula in latentnet's style, with the network on the left, such as
#' `trade ~ euclidean(d = 2, G = 2) + edgecov(log_km) + memory()`. With no term but `euclidean()`
#' it is the paper's model; all other terms are additions to the paper. Unless `auto = FALSE`, those
#' that the ties demand are added: see [dlspc-auto]. Terms mean something only inside a formula, so
#' they cannot clash with statnet's.
#'
#' @section The latent space:
#' `euclidean(d, G, revert, clusters, membership)` sets the number of dimensions and of clusters,
#' and what the sections below describe. `G = 0` means one.
#' There is no intercept to drop with `-1`: without `intercept()`, the sum of the two distance
#' coefficients plays its part.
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
#' * `nodefactor(attr, levels)`: for each category, how many of the two actors are in it, with names
#'   such as `"nodefactor.grade.9"`. The first category is left out for comparison: that of a
#'   factor, or else the first in sorted order. `levels` names others to keep, or gives their
#'   places, such as `-2` for all but the second.
#' * `nodeofactor(attr, levels)`, `nodeifactor(attr, levels)`: the same for the sender alone, and
#'   for the receiver.
#'
#' `attr` is the name of an attribute of the network's actors, a formula of such attributes like
#' `~ log(gdp)`, a vector named by actor, or a matrix with a row for each actor and a column for
#' each time. An attribute that changes, from graph to graph or in the `nodes` of
#' [dlspc_network()], is taken period by period.
#'
#' Where an actor's attribute is `NA`, each of its ties takes the term's mean over the actors whose
#' values are known, and a message says so. For `nodematch()` that is the chance of a match. This
#' suits values that are missing at random, and intervals do not allow for the guess. For a category
#' of its own, replace `NA` by a name.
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
#' @examples
#' w <- outer(1:15, 1:15, function(i, j) sin(i * j))
#' y <- dlspc_simulate(15, times = 4, G = 1, covariates = list(w = w), coefficients = 1, seed = 1)
#' coef(dlspc_fit(y ~ euclidean(d = 2) + edgecov(w), seed = 1))
#' @name dlspc-terms
#' @aliases euclidean edgecov nodematch absdiff nodecov nodeocov nodeicov periods rsender rreceiver
#'   rsociality memory nodefactor nodeofactor nodeifactor
NULL

# The dense level of the sampler's curvature grows as the square of n (d + 1).
max_dimensions <- 10
max_coarse_size <- 25000

most_dimensions <- function(model) {
  n <- length(model$network$actors)
  min(n, max_dimensions, if (!is_sparse(model)) max_coarse_size %/% n - 3)
}

# A parsed model with its `family`, any `trials`, and what the core has `declared` of it. `choose`
# is a model_chooser(), and what that changes is recorded in `auto`.
specify_model <- function(y, G = NULL, d = NULL, family = NULL, fam.par = NULL, response = NULL,
                          choose = written_chooser(list(sampler = "hmc"))) {
  if (missing(y)) abort_input("{.arg y} is missing: give a network, or a formula with one.")
  model <- parse_model(y, G, d, response)
  unset <- c(model$unset, if (is.null(family) && length(fam.par) == 0) "family")
  model$unset <- NULL
  ties <- varied_ties(model$network)
  family <- family %||% default_family(ties)
  model <- with_family(model, family, fam.par %||% carried_settings(y, family))
  refuse_ranks(model$network, ties)
  choice <- choose(model, unset)
  model$auto <- choice_record(model, choice)
  model <- checked_model(with_choice(model, choice), ties)
  warn_if_unsuited(model, ties)
  model
}

# Turns data or a formula into a model: `network`, `d`, `G`, `formula` (NULL for plain data),
# `terms`, and as `covariates` the values of those that have any (with one period or with all).
# Where euclidean() sets `G` or `d`, the argument must agree, or be NULL or at its default. `unset`
# names those of "d", "revert" and "space" that were left open.
parse_model <- function(y, G = NULL, d = NULL, response = NULL) {
  is_formula <- inherits(y, "formula")
  terms <- if (is_formula) formula_terms(y) else list()
  data <- if (is_formula) formula_data(y) else y
  network <- model_network(data, response)
  n <- length(network$actors)
  is_space <- names(terms) %in% c("euclidean", "bilinear")
  if (sum(is_space) > 1) abort_input("The formula has two latent spaces: keep one.")
  latent <- if (any(is_space)) terms[[which(is_space)]]
  model <- new_model(
    network,
    d = check_count(latent_setting("d", latent$d, d) %||% 2, min = 0, max = n, arg = "d"),
    G = check_clusters(latent_setting("G", latent$G, G, 1), n),
    # The formula's own environment would be saved with every fit, and all that it holds.
    formula = if (is_formula) rlang::new_formula(y[[2]], y[[3]], globalenv())
  )
  terms <- complete_terms(terms[!is_space], data, network)
  model <- with_terms(model, c(terms, setting_terms(latent, model$d)))
  if (identical(latent$kind, "bilinear")) model$negative <- latent$negative %||% NA
  model$unset <- c(
    if (is.null(latent$d %||% d)) "d", if (is.null(latent$revert) && has_space(model)) "revert",
    if (is.null(latent) && has_space(model)) "space"
  )
  warn_if_unlinked(network)
  model
}

new_model <- function(network, d, G, formula = NULL) {
  list(network = network, d = d, G = G, formula = formula, covariates = list(), terms = list())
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

latent_setting <- function(name, in_formula, argument, default = NULL) {
  if (is.null(in_formula)) {
    return(argument %||% default)
  }
  if (!is.null(argument) && !(is_number(argument) && argument %in% c(default, in_formula))) {
    abort_input(c(
      "{.arg {name}} is {describe_found(argument)}, but {describe_found(in_formula)} in
       the formula.",
      i = "Set it in one place only."
    ))
  }
  in_formula
}

# A path's time modes cost the cube of its length to find, and serial errors its square to store.
max_times <- 500
max_memory_numbers <- 1.25e8

# Refuses a model that cannot be fitted to its ties, and otherwise has the core declare it.
checked_model <- function(model, ties = varied_ties(model$network)) {
  check_support(model, ties)
  model <- with_categories(model, ties)
  check_terms(model)
  check_length(model, max_times)
  model <- declared_model(model)
  if (has_serial_errors(model) && !is_wide(model)) {
    check_length(model, floor(sqrt(max_memory_numbers / length(model$network$actors)) / model$d))
  }
  check_identified(model)
  model
}

check_terms <- function(model) {
  for (term in model$terms) {
    check_term_suits(term, model$network)
    kind_of(term)$check(model)
  }
}

check_length <- function(model, most) {
  times <- length(model$network$times)
  if (times > most) {
    abort_input(c(
      "{.arg y} has {big_number(times)} periods, but this model can be fitted to at most {most}.",
      i = "Merge periods, or choose some with {.fn window}."
    ))
  }
}

# The same model for some of its periods, chosen as in `[.dlspc_network`. Time-varying covariates
# keep their later values in `held_out`, from which forecasts can take them.
subset_model <- function(model, times) {
  checked_model(unchecked_subset(model, times))
}

unchecked_subset <- function(model, times) {
  kept <- period_index(model$network, times)
  later <- which(seq_along(model$network$times) > max(kept))
  varying <- Filter(is_time_varying, model$covariates)
  slices <- function(at) lapply(varying, function(values) values[, , at, drop = FALSE])
  model$network <- model$network[kept]
  model$covariates[names(varying)] <- slices(kept)
  model$held_out <- slices(later)
  model
}

is_time_varying <- function(values) {
  !is.null(dimnames(values)[[3]])
}
