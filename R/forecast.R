#' Forecast ties and positions
#'
#' Forecasts every tie, observed or not, for the periods after the last. They are one median gap
#' apart. For fitted values of the periods in the data, use `predict()`. Ties between groups of
#' actors that no observed pair links are `NA`, and are left out of sums.
#'
#' @section Methods:
#' `"posterior"`, the default, is the posterior predictive distribution, an addition to the paper.
#' Each draw's positions take a step for each period,
#' \deqn{x_{i,t+1} \sim N(x_{it}, \delta_{C_i}^2 I),}{x_i,t+1 ~ N(x_it, delta^2 I),}
#' or with `revert = TRUE` a step that is pulled towards home, and the ties are then drawn from
#' their family. Dynamic effects, changing labels and the levels of `periods()` move on too, and
#' `memory()` carries each pair's past forward.
#' A fit to a single time knows nothing of steps, so its actors stay where they are. Intervals are
#' central, and for whole numbers they cover more than `level`.
#'
#' `"weighted"` is the paper's estimator, and has no intervals. It holds every actor at
#' \eqn{\hat x_i}{m_i}, the posterior mean of its last position, and averages over draws \eqn{l}:
#' \deqn{\hat y_{ij} = \sum_l w_{ij}^l E(y_{ij} \mid \hat x_i, \hat x_j, \psi^l), \qquad
#'   w_{ij}^l \propto N(\hat x_i; x_{iT}^l, \delta_{C_i}^{2\,l} I) \,
#'   N(\hat x_j; x_{jT}^l, \delta_{C_j}^{2\,l} I).}{
#'   y_ij = sum_l w_l E(y_ij | m_i, m_j, psi_l),
#'   w_l proportional to N(m_i; x_iT, delta^2 I) N(m_j; x_jT, delta^2 I) in draw l.}
#' The weights can fall on a single draw. With `memory()`, each period's mean is carried forward in
#' place of its tie. Where positions are uncertain their means lie too close together, so in a
#' [widened model][dlspc-auto] the actors are held at the `mkl` estimate instead.
#'
#' For Bernoulli ties `Y` is the probability of a tie. `lower` and `upper` bound the tie itself and
#' not that probability, so they are nearly always 0 and 1, and are neither printed nor plotted.
#'
#' @section Ties weaken with the horizon:
#' Under `"posterior"` in the paper's model, expected ties fall from each period to the next, and
#' most for the closest pairs. Actors take independent steps with nothing to pull them back, so two
#' of them are expected to drift apart: in \eqn{h} periods their mean squared distance grows by
#' \eqn{h d (\delta_{C_i}^2 + \delta_{C_j}^2)}{h d (delta_i^2 + delta_j^2)}. The fall comes from the
#' random walk, and is not a trend found in the data. It is steep where steps are large beside the
#' distances, so keep `h` small there. With `revert = TRUE`, as in a widened model, actors keep near
#' their homes and the forecast levels off. `"weighted"` holds the actors still.
#'
#' @section The data's own units:
#' `scale = "original"` undoes a `log` or `log1p` given to [dlspc_network()], and `Y` is then a
#' median amount, not a mean: the mean of a heavy-tailed amount is ruled by its few largest draws,
#' and may not exist. The posterior method undoes the transform in every draw and takes the median
#' of the draws' centres, which hardly depends on the seed. Under a hurdle, a draw's centre is zero
#' unless a tie is more likely than not, and is then that of the non-zero amounts, which exceeds the
#' median of amounts and zeros together. The weighted method undoes the transform of its point
#' forecast. Undoing `log1p` can give values between -1 and 0.
#'
#' Medians do not add up to the median of a total, which `draws` can give. Under heavy tails a few
#' extreme draws rule a total, and the upper end of its interval can be absurdly large.
#'
#' @param fit The result of [dlspc_fit()].
#' @param h The number of periods to forecast.
#' @param level The probability of the intervals, at most 0.999.
#' @param method See Methods.
#' @param newdata Future values of covariates, in a list named by variable (`"gdp"`) or by
#'   coefficient (`"nodecov.gdp"`), each in any form that [its term][dlspc-terms] takes. Those that
#'   change over time must be given; others keep their values unless they are. The same holds for
#'   offsets, and for `trials` that were given by tie.
#' @param scale Whether to forecast the ties as they were `"modelled"`, or in their `"original"`
#'   units.
#' @param seed As in [dlspc_fit()].
#' @param ... Not used.
#' @param pairs Which ties to forecast: `"all"`; a matrix or data frame with the names of senders in
#'   its first column and of receivers in its second; or, for binary ties or counts that are mostly
#'   zero, a number of the strongest. Those are the likeliest not to be zero in the first period.
#'   They are sought among the pairs that have had a tie, the most active actors' pairs, and a
#'   sample of those two or three ties apart, so a strong new tie can be missed. The default is all,
#'   or for a [sparse fit][dlspc-sparse] as many as the busiest period has ties, from 100 to
#'   100,000.
#' @param nsim The number of predictive draws. By default about 2,000, falling to about 120 for the
#'   largest networks. If the fit stored fewer positions, each is stepped forward several times. The
#'   weighted method takes each stored draw once: by default all, unless the network is large.
#' @param draws.memory Megabytes for the draws that are returned. `Y` and the intervals use all
#'   `nsim`.
#' @return A list of class `dlspc_prediction`, with [methods][dlspc_prediction-methods] to print,
#'   summarise and plot it:
#'   * `Y`, `lower`, `upper`: the mean of each tie, or its median if a transform was undone, and its
#'     interval (n x n x h, senders in rows);
#'   * `Z`: the last period's posterior mean positions, repeated (n x d x h). It leaves out any pull
#'     towards home;
#'   * `draws`: predictive draws of the whole network (draws x n x n x h), from which totals and
#'     other functions of many ties get intervals; `NULL` for the weighted method;
#'   * `level`, `method`, `scale`, `nsim`, and the `family` and `network` that were fitted.
#'
#'   Unless all ties were forecast, it also has `pairs`, a data frame with `from` and `to`, and one
#'   index for its rows takes the place of the two for senders and receivers. Binary ties and
#'   counts without a hurdle then also have `nonzero`, the chance of a tie. Where counts are very
#'   uncertain it is far steadier than their mean, which a few draws can rule.
#' @seealso [dlspc_backtest()] for how good the forecasts are.
#' @examples
#' trade <- dlspc_network(eu_trade, transform = log1p)
#' fit <- dlspc_fit(window(trade, start = 2012), seed = 1)
#' forecast <- dlspc_predict(fit, h = 2, scale = "original", seed = 1)
#' forecast
#' head(as.data.frame(forecast))
#' plot(forecast)
#' @export
dlspc_predict <- function(fit, h = 1, level = 0.95, method = c("posterior", "weighted"),
                          newdata = NULL, scale = c("modelled", "original"), seed = NULL, ...,
                          pairs = NULL, nsim = NULL, draws.memory = 128) {
  rlang::check_dots_empty()
  fit <- check_fit(fit)
  network <- fit$model$network
  method <- check_choice(method, c("posterior", "weighted"))
  scale <- check_choice(scale, c("modelled", "original"))
  weighted <- method == "weighted"
  wanted <- wanted_ties(pairs, fit$model)
  count <- forecast_tie_count(wanted, network)
  h <- check_horizon(h, count, fit$model)
  level <- check_level(level)
  undo <- undone_transform(network, scale)
  nsim <- forecast_size(fit, h, level, weighted, nsim, count)
  room <- check_number(draws.memory, min = 0) * 2^20 / 8
  kept <- min(nsim, room %/% (count * h))

  found <- forecast_ties(
    fit, rep(1, h), level, nsim, resolve_seed(seed), newdata,
    undo = if (weighted) "identity" else undo, kept = kept, pmean = if (weighted) held_state(fit),
    wanted = wanted
  )
  if (weighted) found$Y <- inverse_transforms[[undo]](found$Y)
  times <- future_times(network, h)
  ties <- if (length(wanted) > 0) {
    listed_forecast(found, wanted, network, times)
  } else {
    whole_forecast(found, c(dimnames(network)[1:2], list(times)))
  }
  Z <- fit$pmean[["Z"]][, , rep(length(network$times), h), drop = FALSE]
  dimnames(Z)[[3]] <- times
  settings <- list(
    level = level, method = method, scale = scale, nsim = nsim, family = fit$model$family,
    network = network
  )
  structure(c(ties, list(Z = Z), settings, converged = fit$converged), class = "dlspc_prediction")
}

whole_forecast <- function(found, names) {
  if (!is.null(found$draws)) dimnames(found$draws) <- c(list(NULL), names)
  c(lapply(found[c("Y", "lower", "upper")], `dimnames<-`, names), list(draws = found$draws))
}

held_state <- function(fit) {
  chosen_draws(fit, if (is_wide(fit$model)) "mkl" else "pmean")
}

# `gaps` has the time before each period, in median gaps. `...` may hold `pmean` for the weighted
# method, or an `outcome` to score. `wanted` is from wanted_ties().
forecast_ties <- function(fit, gaps, level, nsim, seed, newdata = NULL, undo = "identity",
                          kept = 0, wanted = list(), ...) {
  covariates <- future_covariates(fit$model, length(gaps), newdata)
  found <- query(
    "forecast", fit, spread_draws(fit, nsim),
    nsim = nsim, gaps = gaps, level = level, seed = seed,
    covariates = with_products(covariates, fit$model$terms),
    trials = bridge_trials(fit$model, covariates), undo = undo, kept = kept,
    pairs = wanted[["pairs"]], strongest = wanted$strongest, ...
  )
  if (length(wanted) > 0) {
    return(found)
  }
  group <- linked_groups(fit$model$network)
  ties <- c("Y", "lower", "upper")
  ends <- tie_ends(fit$model$network)
  found[ties] <- lapply(found[ties], blank_unlinked, group, ends)
  found$draws <- blank_unlinked(found$draws, group, ends, NROW(found$draws))
  found
}

# A forecast takes about 60 bytes for each tie and period while it is made, and an actor's paths as
# much as so many ties.
max_forecast_cells <- 4e7
path_cells <- 300
max_horizon <- 1000

check_horizon <- function(h, ties, model) {
  # Every actor's path is drawn, however few ties are wanted.
  ties <- max(ties, is_sparse(model) * path_cells * length(model$network$actors))
  h <- check_count(h, max = max_horizon)
  if (ties * h > max_forecast_cells) {
    abort_input(c(
      "{.arg h} is too large: {h} periods of {big_number(length(model$network$actors))} actors
       would need about {signif(60 * ties * h / 1e9, 2)} GB of memory.",
      i = "The most for this network is {max_forecast_cells %/% ties}."
    ))
  }
  h
}

check_level <- function(level) {
  check_number(level, 0, 1, open = TRUE)
  check_number(level, max = 0.999)
}

undone_transform <- function(network, scale) {
  undo <- if (scale == "original") network$transform else "identity"
  if (!undo %in% names(inverse_transforms)) {
    abort_input(c(
      "{.code scale = \"original\"} undoes {.fn log} or {.fn log1p}, but the network has another
       transform.",
      i = "Forecast on the modelled scale, and undo it yourself in {.code $draws}."
    ))
  }
  undo
}

# Whether a forecast's `Y` holds medians.
has_medians <- function(forecast) {
  undone_transform(forecast$network, forecast$scale) != "identity"
}

# The fewest draws whose extremes enclose a further one with probability `level`.
draws_for_interval <- function(level) {
  ceiling(2 / (1 - level) - 1e-6) - 1
}

# The default number of draws takes seconds: it visits this many ties, and copies this many
# coordinates. Its limits are one short of a multiple of 40, which makes 95% intervals exact.
forecast_budget <- c(ties = 2e8, coordinates = 2e7)
forecast_draws <- c(least = 119, most = 1999)

forecast_size <- function(fit, h, level, weighted = FALSE, nsim = NULL,
                          pairs = prod(dim(fit$model$network)[1:2])) {
  n <- length(fit$model$network$actors)
  times <- length(fit$model$network$times)
  d <- stored_dimensions(fit$model)
  cost <- c(pairs * (h + has_term(fit$model, "memory") * times), n * d * (h + times))
  least <- if (weighted) 1 else draws_for_interval(level)
  most <- if (weighted) Inf else forecast_draws[["most"]]
  affordable <- min(forecast_budget %/% cost)
  default <- max(min(affordable, most), forecast_draws[["least"]], least)
  limit <- max(default, min(1e5, 10 * forecast_budget[["coordinates"]] %/% cost[2]))
  nsim <- check_count(nsim, least, limit, allow_null = TRUE) %||% default
  if (weighted) min(nsim, length(fit$sample$Z.index)) else nsim
}
