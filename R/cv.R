#' Cross-validate a fit
#'
#' Hides each of several folds of the ties in turn, fits the model to the rest, and scores the
#' hidden ties by their log predictive density. [dlspc_compare()] and `loo::loo_compare()` compare
#' the results. Under a [future::plan()], the folds run on [its workers][dlspc-parallel].
#'
#' @section What is hidden:
#' * `"ties"` hides single ties, at single times. It asks how well the model fills in gaps.
#' * `"pairs"` hides pairs whole, in both directions and at all times. It asks how well the model
#'   foretells a pair that it has never seen, which `memory()` cannot help with. It is the sharper
#'   test of the space and the covariates.
#'
#' The folds depend only on the data and `seed`. Each hidden tie is scored by itself. Under
#' `memory()` it is predicted from those of its pair's earlier ties that are not hidden. To score
#' whole periods, use [dlspc_backtest()].
#'
#' @section How a fold is fitted:
#' Two chains begin where the fit's own ended, so that they keep its layout, and forget the hidden
#' ties in a full warm-up. They are short and are not checked for convergence: predictions settle
#' long before the slowest parameter does. A fold has the fit's model and prior, whose choice and
#' scale have seen all the ties.
#'
#' @section Standard errors:
#' A pair's ties depend on each other, so their scores are summed, and standard errors come from the
#' spread of those sums over the pairs. They leave out the dependence between pairs that share an
#' actor, and so are somewhat small.
#'
#' @param fit From [dlspc_fit()].
#' @param folds The number of folds.
#' @param holdout What to hide: see below.
#' @param seed A whole number that fixes the folds and the draws. Keep it the same for fits that are
#'   to be compared.
#' @param verbose Whether to show progress.
#' @return A list of class `dlspc_cv`, which is also one of the loo package's `kfold` objects:
#' * `estimates`: `elpd_kfold`, the sum of the log scores, with its standard error. Larger is
#'   better;
#' * `pointwise`: that sum for each pair;
#' * `log.score`: each tie's, as an array like the ties';
#' * `folds`, `holdout`, `seed`, and whether the fit had `converged`.
#' @examples
#' fit <- dlspc_fit(dlspc_simulate(15, times = 4, G = 1, seed = 1), seed = 1)
#' dlspc_cv(fit)
#' @export
dlspc_cv <- function(fit, folds = 5, holdout = c("ties", "pairs"), seed = 1,
                     verbose = interactive()) {
  fit <- check_fit(fit)
  network <- fit$model$network
  holdout <- check_choice(holdout, c("ties", "pairs"))
  seed <- resolve_seed(seed)
  check_flag(verbose)
  fold <- assign_folds(network, folds, holdout, seed)
  indices <- rlang::set_names(seq_len(folds), paste("fold", seq_len(folds)))
  start <- fold_start(fit, seed)
  scores <- if (has_workers()) {
    on_workers(indices, score_fold, fit$model, fold, start, keep = FALSE)
  } else {
    lapply(indices, function(k) {
      if (verbose) inform_input("Fold {k} of {folds}.")
      score_fold(k, fit$model, fold, start)
    })
  }
  log.score <- array(NA_real_, dim(network), dimnames(network))
  for (k in indices) log.score[which(fold == k)] <- scores[[k]]
  pointwise <- cbind(elpd_kfold = pair_totals(log.score, network))
  estimates <- rbind(elpd_kfold = c(Estimate = sum(pointwise), SE = total_error(pointwise)))
  basis <- prediction_basis(fit$model)
  structure(
    list(
      estimates = estimates, pointwise = pointwise, log.score = log.score,
      folds = as.integer(folds), holdout = holdout, seed = seed, converged = fit$converged,
      basis = basis
    ),
    K = as.integer(folds), yhash = basis[[1]],
    class = c("dlspc_cv", "kfold", "loo")
  )
}

# The fold of each observed tie, as an array.
assign_folds <- function(network, folds, holdout, seed) {
  check_all_pairs(network)
  observed <- !is.na(as.array(network))
  both_ways <- !has_two_modes(network) && (holdout == "pairs" || !network$directed)
  units <- if (holdout == "pairs") rowSums(observed, dims = 2) > 0 else observed
  folds <- check_count(folds, min = 2, max = max(2, min(sum(units) %/% (1 + both_ways), max_folds)))
  fold <- dealt_cells(units, network, both_ways, folds, seed)
  replace(array(fold, dim(observed)), !observed, NA)
}

# Puts each of these `cells` at random in one of so many even `groups`, and its reverse with it if
# they go `both_ways`. The result does not depend on the actors' order.
dealt_cells <- function(cells, network, both_ways, groups, seed) {
  cells <- in_name_order(cells, network)
  reversed <- function(x) aperm(x, c(2, 1, 3)[seq_along(dim(x))])
  if (both_ways) cells <- (cells | reversed(cells)) & c(upper.tri(diag(nrow(cells))))
  count <- sum(cells)
  dealt <- rep_len(seq_len(groups), count)[seeded_sample(count, count, seed)]
  dealt <- replace(0L * cells, cells, dealt)
  in_name_order(if (both_ways) dealt + reversed(dealt) else dealt, network, back = TRUE)
}

max_folds <- 100
fold_chains <- 2
# A fold's chain keeps draws for this share of a chain of the fit's sweeps, within these limits. At
# most `scored` of them all are used.
fold_draws <- c(share = 0.3, least = 100, most = 1000, scored = 400)

# What the core needs to set a fold's chains going.
fold_start <- function(fit, seed) {
  chains <- min(fold_chains, length(fit$run$last$Z.index))
  draws <- min(max(fold_draws[["share"]] * fit$sweeps, fold_draws[["least"]]), fold_draws[["most"]])
  fit$control <- dlspc_control(
    sample.size = round(draws), chains = chains, Z.memory = fit$control$Z.memory,
    sampler = "hmc",
    threads = min(fit$control$threads, default_threads())
  )
  fit$seed <- seed
  c(run_settings(fit), list(last = take_draws(fit$run$last, seq_len(chains))))
}

# The scores of the ties in fold `k`, in the order of their cells.
score_fold <- function(k, model, fold, start) {
  bridged <- bridge_model(model, by_name = TRUE)
  bridged$y <- as.array(model$network)
  cells <- which(fold == k)
  hidden <- replace(array(NA_real_, dim(fold)), cells, bridged$y[cells])
  bridged$y[cells] <- NA
  scores <- do.call(rust, c(start, list(
    "fold",
    model = bridged, hidden = hidden, fold = k, scored = fold_draws[["scored"]],
    threads = start$control$threads
  )))
  in_name_order(scores, model$network, back = TRUE)[cells]
}

# The sum of each observed pair's scores, with the pairs in the order of the actors' names.
pair_totals <- function(scores, network) {
  both_ways <- function(x) {
    sums <- in_name_order(rowSums(x, na.rm = TRUE, dims = 2), network)
    if (has_two_ways(network)) sums <- sums + t(sums)
    sums[has_two_modes(network) | upper.tri(sums)]
  }
  both_ways(scores)[both_ways(!is.na(as.array(network))) > 0]
}

total_error <- function(parts) {
  sqrt(length(parts)) * stats::sd(parts)
}

# What fits must share for their scores to be of the same thing, named by the fault.
prediction_basis <- function(model) {
  basis <- comparison_basis(model)
  lapply(basis[grep("different (data|scales)", names(basis))], rlang::hash)
}

#' @export
print.dlspc_cv <- function(x, ...) {
  say(
    sprintf("Cross-validation in %d folds of %s.", x$folds, holdout_names[[x$holdout]]),
    sprintf(
      "The log scores sum to %.1f (standard error %.1f), over %s pairs. A tie's mean is %.4g.",
      x$estimates[1], x$estimates[2], big_number(nrow(x$pointwise)),
      mean(x$log.score, na.rm = TRUE)
    ),
    if (!x$converged) "The fit had not converged."
  )
  invisible(x)
}

holdout_names <- c(ties = "single ties", pairs = "whole pairs")
