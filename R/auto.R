#' How the default fit chooses its model
#'
#' The paper's model is too narrow for most real panels: its chains then fail to converge, or its
#' intervals are too narrow. With `auto = TRUE`, the default, [dlspc_fit()], [dlspc_ibic()] and
#' [dlspc_backtest()] therefore choose a family, and widen the model if the ties demand it. A
#' message of class `dlspc_message_auto` says what was added and why. The fit keeps that in
#' `model$auto`, and [formula()][formula.dlspc] writes the whole model out. With `auto = FALSE`,
#' exactly what is written is fitted, and [summary()][summary.dlspc] says if it does not suit.
#'
#' @section The family:
#' If neither `family` nor `fam.par` is given, the first of these that applies is taken.
#'
#' | ties | family | in a widened model |
#' |---|---|---|
#' | 0 or 1 | `"bernoulli"` | the same |
#' | counts | `"negbinomial"` | the same |
#' | other whole numbers, with at most 11 values | `"ordinal"` | the same |
#' | amounts, of which 2% or more are zero | `"hurdle_gaussian"` | `"hurdle_student"` |
#' | any others | `"gaussian"` | `"student"` |
#'
#' Counts are whole numbers, none negative, that are skewed to the right, and whose median apart
#' from the zeros is at most 1,000. No transform is ever chosen: raw amounts get a warning that
#' advises `log1p`.
#'
#' @section When the model is widened:
#' It is widened at once if there are two modes, if most ties are zero and the family is discrete or
#' has a hurdle, or if 95% of continuous ties are negative and the model has no `intercept()` or
#' `offset()`. Otherwise one short chain of the model as written is run, with one cluster and a
#' fixed seed, so that the choice depends on neither `G` nor `seed`. The model is widened if the two
#' distance coefficients are then pressed against zero, or if the standardised residuals show one of
#' these patterns, with a standard score above 4. In a borderline case it stays narrow and
#' [summary()][summary.dlspc], which sees the full fit, may still find a pattern: then write the
#' terms below in the formula.
#'
#' | pattern | size that matters |
#' |---|---|
#' | correlation with the pair's next residual, or with the reverse tie's | 0.1 |
#' | mean square, for whole numbers | 1.25 |
#' | kurtosis, for the Gaussian family | 4 |
#' | variance of their means by actor or by time, over what chance gives | 2 |
#' | the same by actor and time | 1.25 |
#'
#' @section When the space is bilinear:
#' If the formula names no space and there is one mode of 15 or more actors, the pairs' mean ties
#' are put on the scale of the linear predictor and doubly centred. Distances would give that matrix
#' only positive eigenvalues. If the largest in size is negative, and twice as large as the sixth,
#' the model is widened, with `bilinear()` in place of `euclidean()`. In less plain cases, fit both
#' and use [dlspc_compare()]. The [sparse route][dlspc-sparse] keeps to distances.
#'
#' @section What is added:
#' All of the following, since each part would otherwise be bent to do the others' work. They are
#' described in [dlspc-terms].
#' * `euclidean(d = 6, revert = TRUE)`. With fewer than 12 actors `d` is half their number,
#'   but at least 2. In an exact fit it also falls as the number passes 2,777, to bound the memory.
#' * `intercept()`.
#' * `rsender(dynamic = TRUE)` and `rreceiver(dynamic = TRUE)`, or for undirected ties
#'   `rsociality(dynamic = TRUE)`. At a single time they are not dynamic.
#' * `periods()`, unless there is one time or a covariate is collinear with it.
#' * `memory(latent = TRUE)`, if some pair is observed twice.
#'
#' @section What you set stands:
#' That holds for the space, `d`, `revert`, `family`, and any term as you wrote it: `rsender()`
#' stays constant over time, and with `memory()` Gaussian ties stay Gaussian. Positions in
#' `user.start` or `Z.ref` set `d`. Nothing is added under `sampler = "gibbs"`, or if
#' `user.start$beta` has no place for the intercept.
#' @examples
#' trade <- window(dlspc_network(eu_trade, transform = log1p), start = 2013)
#' brief <- dlspc_control(sample.size = 50, burnin = 100, chains = 1)
#' fit <- suppressWarnings(dlspc_fit(trade, control = brief, seed = 1))
#' formula(fit)
#' fit$model$auto$additions
#' @name dlspc-auto
NULL

# What specify_model() takes as `choose`, from dlspc_fit()'s `arguments`.
model_chooser <- function(arguments) {
  check_class(arguments$prior, "dlspc_prior", arg = "prior")
  check_class(arguments$control, "dlspc_control", arg = "control")
  if (!check_flag(arguments[["auto"]], arg = "auto")) {
    return(written_chooser(arguments$control))
  }
  function(model, unset) choose_model(model, unset, arguments)
}

written_chooser <- function(control) {
  function(model, unset) as_written(with_route(model, control))
}

as_written <- function(model) {
  c(model[c("family", "d")], negative = chosen_signs(model), list(route = route_of(model)))
}

# A choice: the `family`, `d`, `negative` if the space is bilinear, its `route`,
# the `terms` to add, and any `evidence` that called for them. `unset` names those of "family", "d",
# "revert" and "space" that the user left open.
choose_model <- function(model, unset, arguments) {
  ties <- varied_ties(model$network)
  start <- if (is.list(arguments$user.start)) arguments$user.start
  if ("family" %in% unset) model$family <- suitable_family(ties)
  model <- with_route(model, arguments$control)
  given <- ncol(start[["Z"]] %||% arguments$Z.ref)
  if (!is.null(given)) {
    given <- given / (1 + has_paired_axes(model))
    if ("d" %in% unset && given %in% seq_len(most_dimensions(model))) model$d <- as.integer(given)
    unset <- setdiff(unset, c("d", "space"))
  }
  check_range(model, ties)
  plain <- as_written(model)
  if (identical(arguments$control$sampler, "gibbs")) {
    return(plain)
  }
  wide <- widest_choice(model, unset)
  if (length(wide$terms) == 0 || !has_room(start[["beta"]], with_choice(model, wide))) {
    return(plain)
  }
  rivalry <- if ("space" %in% unset && !is_sparse(model)) evidence_of_rivalry(model)
  evidence <- c(rivalry, evidence_in_ties(model, ties)) %||%
    evidence_in_fit(pilot_fit(with_choice(model, plain), ties, arguments))
  if (length(evidence) == 0) {
    return(plain)
  }
  model[c("family", "d")] <- wide[c("family", "d")]
  if (!is.null(rivalry)) model$negative <- NA
  c(wide, negative = chosen_signs(model), list(evidence = evidence))
}

has_room <- function(beta, model) {
  if (is.null(beta)) {
    return(TRUE)
  }
  model <- with_categories(model, tie_summary(model$network))
  length(beta) == length(coefficient_names(declared_model(model)))
}

with_choice <- function(model, choice) {
  model[c("family", "d")] <- choice[c("family", "d")]
  model$negative <- choice[["negative"]]
  model[names(choice$route)] <- choice$route
  with_terms(model, choice$terms)
}

# Groups of actors have room to pass one another in this many dimensions. Ten mix no better.
wide_dimensions <- 6L
actors_per_dimension <- 2L

widest_choice <- function(model, unset) {
  n <- length(model$network$actors)
  d <- min(wide_dimensions, max(2L, n %/% actors_per_dimension), most_dimensions(model))
  # Plain memory() means another thing outside the Gaussian family.
  has_plain_memory <- has_term(model, "memory") && !isTRUE(model$terms[["memory"]]$latent)
  lacks_memory <- has_plain_memory || !is_observed_twice(model$network)
  keeps_family <- !"family" %in% unset || (model$family == "gaussian" && has_plain_memory) ||
    (has_term(model, "mutual") && lacks_memory)
  list(
    family = if (keeps_family) model$family else family_of(model)$widened %||% model$family,
    d = if ("d" %in% unset) as.integer(d) else model$d,
    route = route_of(model), terms = lacking_terms(model, unset)
  )
}

lacking_terms <- function(model, unset) {
  over_time <- length(model$network$times) > 1
  effects <- if (model$network$directed) c("rsender", "rreceiver") else "rsociality"
  terms <- c(
    if ("revert" %in% unset) list(use_term("revert")),
    list(use_term("intercept")),
    if (!has_term(model, "rsociality")) lapply(effects, use_term, flags(dynamic = over_time)),
    if (over_time && is_identified(with_terms(model, list(use_term("periods"))))) {
      list(use_term("periods"))
    },
    if (is_observed_twice(model$network)) list(use_term("memory", flags(latent = TRUE)))
  )
  Filter(function(term) !has_term(model, term$kind), terms)
}

# Residuals settle long before the chain has converged.
pilot_sweeps <- c(burnin = 100, sample.size = 50)

pilot_fit <- function(model, ties, arguments) {
  model$G <- 1L
  model$terms[["mutual"]] <- NULL
  model <- checked_model(model, ties)
  control <- do.call(
    dlspc_control,
    c(as.list(pilot_sweeps), chains = 1, arguments$control["threads"])
  )
  # The pilot is not work that dlspc_recover() should return.
  on.exit(keep_work(NULL))
  suppressWarnings(
    fit_models(model, 1L, arguments$prior, control, seed = 1, verbose = FALSE)[[1]],
    classes = "dlspc_warning_convergence"
  )
}
