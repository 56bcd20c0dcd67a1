#' Latent distances
#'
#' The distances \eqn{D_{ijt} = \|x_{it} - x_{jt}\|}{D_ijt = |x_it - x_jt|} between actors, in the
#' units in which the radii sum to one.
#'
#' @param fit From [dlspc_fit()].
#' @param type `"post"` gives each distance's posterior mean. `"pmean"` gives the distances between
#'   the posterior mean positions, which tend to be shorter. The other types of
#'   [predict()][predict.dlspc] work too.
#' @param times The labels of the periods, such as `2019`. The default is all. In a large network,
#'   fewer save time and memory.
#' @param level If given, the probability of central intervals.
#' @param actors The names of two or more actors. The default is all, which may be up to 5,000.
#' @return An n x n x `times` array with a zero diagonal, in order of time. It is `NA` between
#'   groups of actors that no observed pair links. With a `level`, a list of three such arrays:
#'   `estimate`, `lower` and `upper`.
#' @seealso [dlspc_movement()] for their changes.
#' @examples
#' fit <- dlspc_fit(dlspc_simulate(15, times = 4, G = 1, seed = 1), seed = 1)
#' dlspc_distances(fit, times = 4)[1:4, 1:4, ]
#' @export
dlspc_distances <- function(fit, type = "post", times = NULL, level = NULL, actors = NULL) {
  fit <- check_placed(fit)
  level <- check_interval_level(level, type)
  network <- fit$model$network
  kept <- match_times(times %||% network$times, network$times)
  places <- if (is.null(actors)) seq_along(network$actors) else choose_actors(actors, fit)
  if (length(places) < 2) abort_argument("actors", "two or more actors", actors)
  names <- list(network$actors[places], network$actors[places], network$times[kept])
  chosen <- list(actors = names[[1]], times = names[[3]])
  check_all_pairs(chosen, "Unless `actors` names fewer, this")
  draws <- chosen_draws(fit, type)
  found <- query_paths("fitted", fit, draws, kept, places, scale = "distance", level = level)
  group <- linked_groups(network)
  drop_intervals(lapply(found, function(distances) {
    distances <- fill_diagonals(blank_unlinked(distances, group, list(places, places)), 0)
    structure(distances, dimnames = names)
  }))
}

# Runs a task that needs only the positions of some `actors` at the `kept` times, in the paper's
# model for those.
query_paths <- function(task, fit, draws, kept, actors, ...) {
  network <- fit$model$network
  blank <- list(actors = network$actors[actors], times = network$times[kept], directed = FALSE)
  blank$gaps <- time_gaps(blank$times)
  blank$array <- array(NA_real_, lengths(blank[c("actors", "actors", "times")]))
  blank <- structure(blank, class = "dlspc_network")
  fit$model <- c(new_model(blank, stored_dimensions(fit$model), 1), family = "poisson")
  Z <- draws[["Z"]]
  stacked <- length(dim(Z)) == 4
  count <- if (stacked) nrow(Z) else 1
  draws$Z <- if (stacked) Z[, actors, , kept, drop = FALSE] else Z[actors, , kept, drop = FALSE]
  draws$radii <- matrix(draws$radii, count)[, actors]
  draws$beta <- rep(1, 2 * count)
  draws$Z.K <- rep(1, length(draws$radii))
  draws$Z.step.var <- draws$Z.var
  query(task, fit, draws, ...)
}

#' Density of the network by time
#'
#' The paper's density at time \eqn{t} is the mean of the linear predictor
#' \eqn{\eta_{ijt}}{eta_ijt} over all pairs \eqn{i \ne j}{i != j}, observed or not. If all actors
#' were in one spot it would be \eqn{\beta_{in} + \beta_{out}}{beta_in + beta_out}, and the realized
#' density ratio is the density over that sum.
#'
#' The density is on the scale of the link, so it is a mean tie only in the Gaussian family, and it
#' can be negative. It includes any covariates, effects and levels, which are additions to the
#' paper. With `intercept()` or `offset()`, its zero is arbitrary and so the ratio is `NA`.
#'
#' @inheritParams dlspc_distances
#' @param type Which estimate to use, as in [predict()][predict.dlspc].
#' @return A data frame with the columns `time`, `density` and `ratio`.
#' @examples
#' fit <- dlspc_fit(dlspc_simulate(15, times = 4, G = 1, seed = 1), seed = 1)
#' dlspc_density(fit)
#' @export
dlspc_density <- function(fit, type = "post") {
  fit <- check_fit(fit)
  density <- colMeans(pair_means(fit, type, "link"), na.rm = TRUE, dims = 2)
  ratio <- if (is_shifted(fit$model)) NA_real_ else density / sum(coef(fit, type)[1:2])
  data.frame(time = names(density), density, ratio, row.names = NULL)
}

#' Central and peripheral actors
#'
#' Sorts the actors as in the paper's Table 8. An actor is central if its posterior mean position is
#' nearer than average to the mean of all actors' positions, and peripheral otherwise.
#'
#' This is a place on the map, and **not network centrality**. An actor with a large radius has
#' strong ties from anywhere, and may lie at the edge. One with a small radius and few ties may end
#' up in the middle. For how well connected an actor is, see its radius or sum its ties.
#'
#' @inheritParams dlspc_distances
#' @param time The label of a period, such as `2019`. The default is the last.
#' @param radius Radii above this count as large. The default is their mean, \eqn{1 / n}. The paper
#'   takes 0.01 for its 54 countries.
#' @return A data frame with a row for each actor: `actor`, `cluster`, `radius`, `distance` from the
#'   mean position, `size` (large or small) and `place` (central or peripheral). It is sorted by
#'   size, place and then radius. Its class `dlspc_centrality` only adds a caution to its print.
#' @examples
#' fit <- dlspc_fit(dlspc_simulate(15, times = 4, G = 1, seed = 1), seed = 1)
#' actors <- dlspc_centrality(fit)
#' head(actors)
#' table(actors$size, actors$place)
#' @export
dlspc_centrality <- function(fit, time = NULL, radius = NULL) {
  fit <- check_placed(fit)
  times <- fit$model$network$times
  period <- if (is.null(time)) length(times) else match_time(time, times)
  radii <- fit$pmean$radii
  radius <- check_number(radius, 0, 1, allow_null = TRUE) %||% mean(radii)
  distance <- sqrt(rowSums(centre_positions(fit$pmean[["Z"]][, , period, drop = FALSE])^2))
  actors <- data.frame(
    actor = names(radii), cluster = labels_at(fit$pmean$Z.K, period), radius = radii,
    distance = distance,
    size = factor(radii > radius, c(TRUE, FALSE), c("large", "small")),
    place = factor(distance < mean(distance), c(TRUE, FALSE), c("central", "peripheral"))
  )
  actors <- data.frame(actors[order(actors$size, actors$place, -radii), ], row.names = NULL)
  structure(actors, class = c("dlspc_centrality", "data.frame"))
}

#' @export
print.dlspc_centrality <- function(x, ...) {
  NextMethod()
  if ("place" %in% names(x)) {
    say("", "`place` is on the map, not network centrality: actors with few ties can be central.")
  }
  invisible(x)
}
