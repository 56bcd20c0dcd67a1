#' Large sparse networks
#'
#' An exact fit visits every pair at every time. With `dlspc_control(sampler = "sparse")` it visits
#' only a sample of the pairs that never have a tie, so that time and memory grow with the ties and
#' with actors times periods. The result is approximate, and says so.
#'
#' If it can fit the model, this route is the default past the exact one's limits of 5,000 actors
#' and 1e9 cells (senders times receivers times periods). Within them it must be asked for.
#'
#' @section What it fits:
#' Binary ties or counts (`"bernoulli"`, `"poisson"` and `"negbinomial"`), of which most are zero,
#' in one mode or two: up to 46,000 actors, 2.5 million actors times periods and ten million ties.
#' The space is `euclidean()`, with any clusters. All terms can be used but plain `memory()`, for
#' which `memory(latent = TRUE)` stands in. Covariates are stored for every pair, and so only up to
#' 5,000 actors.
#'
#' @section What is approximate:
#' * **The likelihood.** It is a case-control likelihood (Raftery et al. 2012). Every pair that ever
#'   has a tie is kept, and a number of `controls` that you can set in [dlspc_control()]. Those are
#'   drawn mostly among actors who are active at the same time. Each kept pair counts by its
#'   probability given that it was kept. The sample does not depend on `seed`.
#' * **The sampler.** A trajectory's error in energy is judged per coordinate, so that its steps
#'   need not shrink as the network grows.
#'
#' The error can be large. On two real panels, with as few controls as a large network gets, the log
#' score of hidden ties was 7% and 9% worse than the exact fit's, and the intercept was too high.
#' On the second, ties were expected 1.8 times as often, and the effects' variances were under half
#' the exact ones. A covariate's interval was off by up to half its width. So use such a fit to rank
#' ties and to draw maps, and not for the level of a probability or the size of a variance. To see
#' whether a result holds, fit again with many times the `controls`. The package's
#' `docs/validation.md` has the measurements.
#'
#' @section How long it runs:
#' The chains stop when they have converged, or at a cap on their work, and the usual warning then
#' says which results stand. For tens of thousands of actors that cap is some minutes away, and
#' comes long before convergence. Such a fit can rank ties and draw maps, but its intervals cannot
#' be trusted. [update()][update.dlspc] continues it.
#'
#' @section What can be asked of the fit:
#' * [summary()][summary.dlspc], [coef()][coef.dlspc], [dlspc_clusters()] and the other summaries of
#'   parameters work at any size. Outlying ties are sought among the kept pairs. Past 5,000 actors
#'   the clusters have no matrix `together`.
#' * [dlspc_predict()] forecasts the strongest ties, or any `pairs` that you name.
#' * [plot()][plot.dlspc] shows the 300 actors with the most ties, or any `actors` that you name, as
#'   does [dlspc_animate()]. [dlspc_distances()] takes `actors` too.
#' * [logLik()][coef.dlspc] and `nobs()` are those of the kept pairs, so they compare only with
#'   other sparse fits of the same ties. [dlspc_ibic()] compares values of `G`, but not terms.
#' * There is no `mkl` estimate, and no test of serial dependence.
#' * What needs every pair, such as `fitted()`, `gof()`, `simulate()` and [dlspc_backtest()], works
#'   up to 5,000 actors and 1e9 cells, and is refused beyond.
#' @references Raftery, Niu, Hoff and Yeung (2012). Fast inference for the latent space network
#'   model using a case-control approximate likelihood. *Journal of Computational and Graphical
#'   Statistics* 21, 901-919.
#' @examples
#' ties <- expand.grid(from = 1:200, time = 1:3)
#' ties$to <- (ties$from + (ties$from + ties$time) %% 3) %% 200 + 1
#' ring <- dlspc_network(ties, directed = FALSE)
#' brief <- dlspc_control(50, burnin = 50, chains = 1, sampler = "sparse")
#' fit <- suppressWarnings(dlspc_fit(ring, control = brief, seed = 1))
#' dlspc_predict(fit, pairs = 20, seed = 1)
#' @name dlspc-sparse
NULL

is_sparse <- function(model) {
  isTRUE(model[["sparse"]])
}

# These keep a sparse fit within a large machine's memory.
max_sparse_paths <- 2.5e6
max_sparse_ties <- 1e7
max_controls <- 5e7
sparse_families <- c("bernoulli", "poisson", "negbinomial")

# What the sparse route cannot fit in this model, in words, or NULL.
sparse_obstacle <- function(model) {
  ties <- tie_summary(model$network)
  if (!model$family %in% sparse_families) {
    sprintf("the \"%s\" family", model$family)
  } else if (zero_share(ties) <= 0.5) {
    "ties of which most are not zero"
  } else if (ties$nonzero > max_sparse_ties) {
    paste("over", big_number(max_sparse_ties), "ties")
  } else if (length(model$network$actors) * length(model$network$times) > max_sparse_paths) {
    paste("over", big_number(max_sparse_paths), "actors times periods")
  } else if (is_bilinear(model)) {
    "`bilinear()`"
  } else if (has_term(model, "memory") && !isTRUE(model$terms[["memory"]]$latent)) {
    "`memory()` without `latent = TRUE`"
  }
}

# Marks a model as `sparse`, with any number of `controls`, if it takes that route under `control`.
with_route <- function(model, control) {
  sampler <- control[["sampler"]]
  network <- model$network
  is_beyond <- !has_room_for_pairs(network)
  wanted <- identical(sampler, "sparse") || (is.null(sampler) && is_beyond)
  obstacle <- if (wanted || is_beyond) sparse_obstacle(model)
  if (!is.null(sampler) && wanted && !is.null(obstacle)) {
    abort_input(c(
      "{.code sampler = \"sparse\"} cannot fit {obstacle}.",
      i = "It is for binary ties and counts that are mostly zero: see
           {.code help(\"dlspc-sparse\")}."
    ))
  }
  model$sparse <- if (wanted && is.null(obstacle)) TRUE
  model$controls <- if (is_sparse(model)) control[["controls"]]
  if (!is_sparse(model)) {
    check_fit_size(network, "y", if (is.null(obstacle)) {
      "Leave {.arg sampler} unset for an approximate fit."
    } else {
      paste0("The approximate route for larger networks cannot fit ", obstacle, ".")
    })
  }
  check_count(model$d, min = 0, max = most_dimensions(model), arg = "d")
  model
}

route_of <- function(model) {
  model[intersect(c("sparse", "controls"), names(model))]
}

# Refuses work on every pair of a network that only the sparse route can fit.
check_all_pairs <- function(network, what = "This") {
  if (!has_room_for_pairs(network)) {
    abort_input(c(
      "{what} needs every pair of {big_number(length(network$actors))} actors, but the limit is
       {big_number(max_actors)} actors and {big_number(max_cells)} cells.",
      i = "{.code help(\"dlspc-sparse\")} lists what works at this size."
    ))
  }
}

route_lines <- function(model) {
  if (is_sparse(model)) {
    c(
      "This fit is approximate: it samples the pairs that have no tie. Its intercept and its tie",
      "probabilities can be far too high. See help(\"dlspc-sparse\")."
    )
  }
}

# Megabytes for the stored positions, and the draws that they must hold on the sparse route.
usual_position_memory <- 96
least_sparse_draws <- 48

# Gives a control the settings that follow from the route.
settled_control <- function(control, model) {
  sizes <- parameter_sizes(model)
  draw <- 8 * sum(sizes[travels_with_positions(names(sizes))]) / 1e6
  control$sampler <- if (is_sparse(model)) "sparse" else control$sampler %||% "hmc"
  control$chains <- control$chains %||% if (is_sparse(model)) 2L else 4L
  control$Z.memory <- control$Z.memory %||%
    max(usual_position_memory, is_sparse(model) * ceiling(least_sparse_draws * draw + 1))
  control
}

# Those that a sparse fit's plots show by default.
shown_actors <- 300

busiest_note <- function(model) {
  if (is_sparse(model) && length(model$network$actors) > shown_actors) {
    sprintf("The %d actors with the most ties", shown_actors)
  }
}

busiest_actors <- function(network) {
  n <- length(network$actors)
  counts <- vapply(seq_along(network$times), function(t) {
    ties <- period_ties(network, t)
    tabulate(unlist(ties[!is.na(ties$value), c("from", "to")], use.names = FALSE), n)
  }, integer(n))
  sort(utils::head(order(-rowSums(counts)), shown_actors))
}
