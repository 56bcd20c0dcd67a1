#' @section Offsets and trials:
#' `offset(x, attrname, directed, others)` adds a known value to each tie's linear predictor, with
#' no coefficient and no centring. Its arguments are those of `edgecov()`. For counts, the logarithm
#' of an exposure makes the rest of the model one of rates. Those are seldom above 1, so such a
#' model usually needs `intercept()` too.
#'
#' Binomial ties may each have their own number of trials: `fam.par = list(trials = w)`, with `w` in
#' any form that `edgecov()` takes. Of a data frame, the column `trials` is taken. To choose
#' another, or to count the pairs that it leaves out as 0, pass it through [dlspc_network()] first.
#' A tie with no trials must be 0 or `NA`, says nothing of the model, and has a fitted value of 0.
#' So has an unobserved tie whose trials are unknown.
#'
#' Where they change over time, [dlspc_predict()] needs their future values in `newdata`: an
#' offset's under its variable's name, and trials under `trials`. [dlspc_simulate()] takes `offset`.
#' @name dlspc-terms
NULL

offset_terms <- function() {
  list(
    offset = new_term(
      "offset", pair_arguments,
      values = read_pair_covariate, check = check_offsets, shifts = TRUE, simulated = "offset"
    ),
    trials = new_term(NA, arguments = NULL, values = read_trials, check = check_successes)
  )
}

# The exponential of a larger one overflows the samplers' single precision.
max_log_offset <- 80

check_offsets <- function(model) {
  is_logged <- family_of(model)$support != "real"
  limit <- if (is_logged) max_log_offset else max_real_tie
  for (term in Filter(function(term) term$kind == "offset", model$terms)) {
    size <- max(abs(model$covariates[[term$name]]))
    if (size > limit) {
      abort_input(c(
        "{.field {term$name}} reaches {format(size, digits = 4)} in size, but the limit for the
         {.val {model$family}} family is {limit}.",
        i = if (is_logged) "It is added to a log mean or to log-odds, so take an exposure's log."
      ))
    }
  }
}

# Trials are kept as a term's values, so that they are matched, subset and carried forward as those
# are. They hold both ways just if the ties do.
trials_term <- function(trials, network) {
  use_term("trials", list(x = trials, directed = network$directed, others = "drop"))
}

read_trials <- function(term, data, net) {
  if (is_number(data)) {
    data <- array(data, dim(net)[1:2], dimnames(net)[1:2])
  } else if (is.atomic(data) && is.null(dim(data))) {
    abort_argument("trials", "one number, or values for pairs as in `edgecov()`", data)
  }
  if (is.data.frame(data) && "trials" %in% names(data)) term$attrname <- "trials"
  source <- withCallingHandlers(
    read_pair_covariate(term, data, net),
    dlspc_error_input = function(cause) {
      advice <- "Call their column {.val trials}, or read them with {.fn dlspc_network} first."
      abort_input(c("Cannot read {.field trials}.", i = advice), parent = cause)
    }
  )
  replace(source, "matrix", list(function(t) check_trials(source$matrix(t), net)))
}

check_trials <- function(trials, net) {
  trials <- fill_self_ties(trials, net)
  at <- which(trials < 0 | trials != trunc(trials) | trials > .Machine$integer.max)[1]
  if (!is.na(at)) {
    abort_input(c(
      "{.field trials} must be whole numbers from 0 to {big_number(.Machine$integer.max)}.",
      x = "There are {trials[at]} for the tie {describe_tie(at, net)}."
    ))
  }
  trials
}

check_successes <- function(model) {
  net <- model$network
  for (t in seq_along(net$times)) {
    ties <- period_matrix(net, t)
    trials <- period_trials(model, t)
    at <- which(ties > trials)[1]
    if (!is.na(at)) {
      abort_input(c(
        "The tie {describe_tie(at, net, net$times[t])} is {ties[at]}, but has only
         {trials[at]} trial{?s}.",
        i = "Ties must count the successes, and {.field trials} the totals."
      ))
    }
  }
}
