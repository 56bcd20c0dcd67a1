#' Score forecasts against periods that the fit has not seen
#'
#' For each target period, fits the model to earlier periods only, forecasts one period ahead as
#' [dlspc_predict()] does, and scores that forecast beside the plainest rival: repeating each pair's
#' last observed value. This is an addition to the paper. Under a [future::plan()], the windows run
#' on [its workers][dlspc-parallel], with the same results.
#'
#' @section Scores:
#' Both forecasts are scored on the modelled scale, and on the same ties: those observed in the
#' target period and at least once in its window. With \eqn{y} a tie and \eqn{\hat y}{m} its
#' forecast mean,
#' * `RMSE` and `MAE` are the root mean square and the mean size of \eqn{y - \hat y}{y - m};
#' * `coverage` is the share of ties inside their intervals, which for whole numbers should exceed
#'   `level`;
#' * `interval.score` is the intervals' mean width plus `2 / (1 - level)` times the mean amount by
#'   which they miss: smaller is better. For the 90% interval score, set `level = 0.9`;
#' * `log.score` is the mean log predictive density or probability of \eqn{y}: larger is better;
#' * for the Bernoulli family, `Brier` is the mean of \eqn{(y - \hat y)^2}{(y - m)^2}, and `AUC` is
#'   the chance that a tie has a higher forecast than a non-tie. `AP` is the average precision: for
#'   each tie, the share of ties among the pairs with a forecast as high, averaged over the ties.
#'
#' With trials by tie, the rival repeats each pair's last share of successes, and ties with no
#' trials are not scored.
#'
#' Standard errors come from a jackknife that leaves out each of 20 groups of pairs, from all
#' windows at once. They allow for a pair's errors persisting. They describe the periods that were
#' scored, and not how much others might differ.
#'
#' @section What a window sees:
#' Its search, priors and chains see no later tie: it is the fit that [dlspc_fit()] gives for those
#' periods with the same model and seed. [`auto`][dlspc-auto] chooses that model once, from the
#' first window alone. A forecast takes the target period's covariates, offsets and trials as known,
#' so lag any that would not be. A `transform` has already been applied to the whole network, so it
#' should treat each tie alone. Where times are unevenly spaced, the forecast spans the gap to its
#' target: steps have that much more variance, and a latent memory fades that much further.
#'
#' @param y A network or a formula, as in [dlspc_fit()]; or a fit, whose data and model are taken.
#'   Its `prior`, `control` and `seed` are not, since the first two have seen the later periods.
#' @param ... Other arguments of [dlspc_fit()], by name, except its starts and references.
#' @param times The labels of the periods to forecast, such as `2015:2019`. The default is the last
#'   five that have observed ties and enough periods before them: `window`, or else two.
#' @param window The number of periods in each fit. If `NULL`, all earlier ones.
#' @param level The probability of the intervals.
#' @return A list of class `dlspc_backtest`, with [methods][dlspc_backtest-methods] to print,
#'   summarise and plot it:
#'   * `table`: a row for each target `time`, with its window's `start` and `end`, the number of
#'     `ties` scored, the model's scores, those of repeating the last value (`RMSE.last` and so on),
#'     and whether the fit has `converged`;
#'   * `se`: the standard errors of those scores, by `time`. `replicates` has what they come from;
#'   * `Y`: the forecast means (n x n x targets);
#'   * `auto`: what was added to the model, as in a fit's `model$auto`;
#'   * `level`, `window` and `seed`.
#' @examples
#' trade <- dlspc_network(eu_trade, transform = log1p)
#' scores <- dlspc_backtest(trade, times = 2016, window = 5, auto = FALSE, seed = 1)
#' scores
#' plot(scores)
#' @export
dlspc_backtest <- function(y, ..., times = NULL, window = NULL, level = 0.95) {
  fitted <- !missing(y) && inherits(y, "dlspc")
  settled <- if (fitted) c("G", "d", "family", "fam.par", "response", "auto")
  arguments <- fit_arguments(list(...), except = c("user.start", "Z.ref", "Z.K.ref", settled))
  window <- check_count(window, allow_null = TRUE)
  model <- if (fitted) {
    check_fit(y)$model
  } else {
    specify_model(
      y, arguments$G, arguments$d, arguments$family, arguments$fam.par, arguments$response,
      first_window_chooser(model_chooser(arguments), times, window)
    )
  }
  check_all_pairs(model$network)
  if (!fitted) announce_choice(model)
  targets <- backtest_targets(model$network, times, window)
  settings <- list(
    prior = check_class(arguments$prior, "dlspc_prior", arg = "prior"),
    control = check_class(arguments$control, "dlspc_control", arg = "control"),
    window = window, level = check_level(level), seed = resolve_seed(arguments$seed)
  )
  if (!is.null(settings$control$sampler)) model <- with_route(model, settings$control)
  if (!is.null(settings$control$checkpoint)) {
    abort_input("A backtest keeps no fits, so {.arg control} cannot have a {.arg checkpoint}.")
  }
  verbose <- check_flag(arguments$verbose, arg = "verbose")
  labels <- model$network$times[targets]
  names(targets) <- labels
  keep_work(NULL)
  results <- if (length(targets) > 1 && has_workers()) {
    on_workers(targets, score_window, model, settings)
  } else {
    lapply_keeping(targets, function(target) score_window(target, model, settings, verbose))
  }

  table <- do.call(rbind, lapply(unname(results), `[[`, "scores"))
  warn_if_windows_unconverged(labels, lapply(results, `[[`, "failure"))
  names <- c(dimnames(model$network)[1:2], list(labels))
  Y <- array(unlist(lapply(results, `[[`, "Y"), use.names = FALSE), lengths(names), names)
  handed_back(structure(
    c(
      list(table = table, Y = Y, auto = model[["auto"]]),
      backtest_errors(lapply(unname(results), `[[`, "replicates"), table),
      settings[c("level", "window", "seed")]
    ),
    class = "dlspc_backtest"
  ))
}

# The same chooser, shown only the periods that the first target's fit will see.
first_window_chooser <- function(choose, times, window) {
  function(model, unset) {
    periods <- window_periods(min(backtest_targets(model$network, times, window)), window)
    in_window(model, periods, choose(unchecked_subset(model, periods), unset))
  }
}

window_periods <- function(target, window) {
  utils::tail(seq_len(target - 1), window %||% target)
}

default_targets <- 5

backtest_targets <- function(network, times, window) {
  before <- window %||% if (is.null(times)) 2 else 1
  later <- which(seq_along(network$times) > before)
  usable <- Filter(function(t) any(observed_cells(network, t)), later)
  if (length(usable) == 0) {
    abort_input(c(
      "{.arg y} has no observed period with {before} earlier one{?s} to fit.",
      i = "It has {length(network$times)} period{?s}. A backtest needs more than {.arg window}."
    ))
  }
  if (is.null(times)) {
    return(utils::tail(usable, default_targets))
  }
  usable[match_times(times, network$times[usable])]
}

# One window's row of `scores`, their jackknife `replicates`, its forecast `Y`, and the likely cause
# of any `failure` to converge.
score_window <- function(target, model, settings, verbose = FALSE) {
  network <- model$network
  earlier <- window_periods(target, settings$window)
  past <- in_window(model, earlier, subset_model(model, earlier))
  if (verbose) inform_input("Forecasting {.val {network$times[target]}}.")
  fit <- suppressMessages(classes = "dlspc_message_input", suppressWarnings(
    fit_models(past, past$G, settings$prior, settings$control, settings$seed, verbose)[[1]],
    classes = "dlspc_warning_convergence"
  ))
  outcome <- as.array(network[target])
  nsim <- forecast_size(fit, 1, settings$level)
  gap <- target_gap(network, past$network, target)
  found <- forecast_ties(fit, gap, settings$level, nsim, settings$seed, outcome = outcome)

  trials <- period_trials(model, target)
  last <- last_observed(past) * trials
  known <- !is.na(c(outcome)) & !is.na(last) & trials > 0
  cells <- which(known & distinct_cells(network))
  score <- function(cells) window_scores(cells, outcome, found, last, model, settings$level)
  group <- pair_groups(network)[cells]
  replicates <- lapply(seq_len(jackknife_groups), function(k) score(cells[group != k]))
  times <- time_column(network$times)
  scores <- data.frame(
    time = times[target], start = times[earlier[1]], end = times[target - 1], ties = length(cells),
    as.list(score(cells)), converged = fit$converged
  )
  list(
    scores = scores, replicates = do.call(rbind, replicates),
    Y = fill_self_ties(found$Y[, , 1], network),
    failure = if (!fit$converged) likely_cause(fit)
  )
}

# The time from a window's last period to its target, in the window's own median gaps.
target_gap <- function(network, past, target) {
  last <- length(past$gaps)
  if (last == 0) 1 else past$gaps[[last]] * network$gaps[[target - 1]] / network$gaps[[target - 2]]
}

# A few periods may fail a check that the whole network passes.
in_window <- function(model, periods, work) {
  withCallingHandlers(
    work,
    dlspc_error_input = function(cause) {
      abort_input(
        "The window {.val {some(model$network$times[periods])}} cannot be fitted. Change
         {.arg times} or {.arg window}.",
        parent = cause
      )
    }
  )
}

# Each pair's last observed tie, per trial.
last_observed <- function(model) {
  share <- function(t) period_matrix(model$network, t) / period_trials(model, t)
  periods <- rev(seq_along(model$network$times))
  last <- share(periods[1])
  for (t in periods[-1]) {
    gaps <- which(is.na(last))
    last[gaps] <- share(t)[gaps]
  }
  last
}

# One, unless the ties have trials of their own.
period_trials <- function(model, t) {
  trials <- model$covariates[["trials"]]
  if (is.null(trials)) 1 else covariate_matrix(trials, t)
}

warn_if_windows_unconverged <- function(labels, failures) {
  failed <- which(lengths(failures) > 0)
  if (length(failed) > 0) {
    first <- failures[[failed[1]]]
    warn_input(
      c(
        "The chains have not converged in {length(failed)} of {length(labels)} window{?s}: for
         {.val {some(labels[failed])}}.",
        x = "For {.val {labels[failed[1]]}}: {first$cause}",
        i = "Let them run longer with {.arg control}, or look closer with {.fn dlspc_fit} on those
             windows.",
        i = first$remedy
      ),
      class = "dlspc_warning_convergence"
    )
  }
}
