#' Pool the chains of several fits
#'
#' Joins fits of one model to the same data, such as runs with different seeds on different
#' machines. The draws are turned and relabelled to agree with the first fit's, and convergence is
#' judged afresh across all chains. [update()][update.dlspc] continues them all, from as
#' many draws each as the shortest has.
#'
#' The fits must have the same prior. The default priors are the same for every seed, but their
#' scale comes from a search, which can end a little elsewhere on another kind of processor or in
#' another version of dlspc. A difference of up to a tenth that arises in this way is accepted, and
#' the result records the first fit's prior.
#'
#' [`auto`][dlspc-auto] chooses the same model for every seed.
#'
#' @param x,y,... Fits.
#' @return A fit, with all the chains.
#' @examples
#' y <- dlspc_simulate(15, times = 4, G = 1, seed = 1)
#' merge(dlspc_fit(y, seed = 1), dlspc_fit(y, seed = 2))
#' @export
merge.dlspc <- function(x, y, ...) {
  if (missing(y)) abort_input("{.arg y} is missing: give two or more fits.")
  fits <- list(x, y, ...)
  args <- c("x", "y", ifelse(nzchar(rlang::names2(list(...))), ...names(), "..."))
  fits <- Map(check_fit, fits, args)
  x <- fits[[1]]
  for (k in seq_along(fits)[-1]) check_poolable(x, fits[[k]], k)
  gather <- function(field) lapply(fits, field)

  x$run$seeds <- check_seeds(unlist(gather(function(fit) fit$run$seeds %||% fit$seed)))
  x$run$last <- bind_states(gather(function(fit) fit$run$last))
  # Resumed chains take their random numbers from the seed and this count, which must be new.
  x$sweeps <- max(unlist(gather(function(fit) fit$sweeps)))
  x$moves <- total_moves(gather(function(fit) fit$moves))
  x$timing <- Reduce(`+`, gather(function(fit) fit$timing))
  x$control$Z.memory <- sum(unlist(gather(function(fit) fit$control$Z.memory)))
  x$control["checkpoint"] <- list(NULL)
  x$run$history <- NULL
  merged <- examine_fit(pool_fits(x, fits))
  warn_if_unconverged(merged)
  merged
}

# `fit` with the chains of `fits`, and estimates and diagnostics taken from their draws.
pool_fits <- function(fit, fits) {
  with_sample(fit, rust(
    "pool",
    model = bridge_model(fit$model, by_name = TRUE),
    fits = lapply(unname(fits), function(part) unclass(part)[c("sample", "pmean", "mcmc.pmode")]),
    threads = min(fit$control$threads, default_threads())
  ))
}

check_poolable <- function(first, other, k) {
  refuse <- function(what, advice) {
    abort_input(c("Fits 1 and {k} cannot be merged: they have different {what}.", i = advice))
  }
  parts <- function(model) c(bridge_model(model), model["G"])
  same <- mapply(identical, parts(first$model), parts(other$model))
  if (!all(same[c("y", "gaps", "directed")])) {
    refuse("data", "Merge fits of one network, with its actors in one order.")
  }
  if (!all(same)) {
    refuse(
      paste0("models (", toString(names(same)[!same]), ")"),
      "To compare models, use {.fn dlspc_ibic}."
    )
  }
  differing <- prior_differences(first, other)
  if (length(differing) > 0) {
    refuse(
      paste0("priors (", toString(differing), ")"),
      "Give the later fits {.code prior = x$prior}, where {.code x} is the first."
    )
  }
}

# The default priors are so wide that a change of a tenth in their scale hardly moves the posterior.
spread_tolerance <- 0.1

prior_differences <- function(first, other) {
  drift <- other$search$spread / first$search$spread
  ratios <- c(1, if (abs(log(drift)) <= log1p(spread_tolerance)) drift)
  agree <- function(a, b) a == b || isTRUE(any(abs(b / a - ratios) < 1e-8))
  names(first$prior)[!mapply(agree, first$prior, other$prior)]
}

check_seeds <- function(seeds) {
  twice <- anyDuplicated(seeds)
  if (twice > 0) {
    abort_input(c(
      "Two of the fits have the seed {seeds[twice]}, so their draws are not independent.",
      i = "Give each fit its own {.arg seed}."
    ))
  }
  seeds
}

# Stacked states, all with positions, one set after another.
bind_states <- function(sets) {
  bound <- lapply(rlang::set_names(names(sets[[1]])), function(name) {
    parts <- lapply(sets, `[[`, name)
    rows <- do.call(rbind, lapply(parts, function(part) matrix(part, NROW(part))))
    if (is.array(parts[[1]])) array(rows, c(nrow(rows), dim(parts[[1]])[-1])) else c(rows)
  })
  bound$Z.index <- seq_along(bound$Z.index)
  bound
}
