#' Continue a fit
#'
#' `update()` takes the chains on from where they stopped: after a short warm-up, new draws are
#' added to the old. It continues a fit that has not converged, one read from a checkpoint file (see
#' [dlspc_control()]), or one that `dlspc_recover()` returns.
#'
#' `dlspc_recover()` returns the work of the last call that was cut short, by an interrupt, an error
#' or a lost worker. That is kept until the next fit begins.
#' * [dlspc_fit()] or `update()`: the fit as it stood.
#' * [dlspc_ibic()], or `update()` of its result: a named list of the fits as they stood, which
#'   `dlspc_ibic()` accepts. Workers give back finished fits only.
#' * [dlspc_backtest()]: a list named by period, with the `scores` and the forecast `Y` of each
#'   finished window. If the first was still running in this process, its fit.
#'
#' @param object A fit.
#' @param sample.size Draws to add per chain. If `NULL`, the chains run until they have converged.
#'   Should they need to be thinned more, the old draws then count as warm-up.
#' @param max.sweeps The most sweeps to add per chain when `sample.size` is unset.
#' @param threads,checkpoint As in [dlspc_control()]. The checkpoint may also be a file that holds
#'   `object` or an earlier state of its run, wherever that file has been moved. Any other file is
#'   refused, and so is a later state.
#' @param verbose Whether to show progress.
#' @param ... Not used. To fit another model, call [dlspc_fit()].
#' @return `update()` returns a fit. Among what `dlspc_recover()` returns, a fit that was stopped
#'   before its first draw has class `dlspc_unfinished`, and can only be continued.
#' @examples
#' trade <- dlspc_network(eu_trade, transform = log1p)
#' brief <- dlspc_control(sample.size = 50)
#' short <- suppressWarnings(dlspc_fit(trade, control = brief, auto = FALSE, seed = 1))
#' short$converged
#' update(short)$converged
#' @order 1
#' @importFrom stats update
#' @export
update.dlspc <- function(object, sample.size = NULL, max.sweeps = NULL, threads = NULL,
                         checkpoint = NULL, verbose = interactive(), ...) {
  if (...length() > 0 || inherits(sample.size, "formula")) {
    abort_input(c(
      "{.fn update} continues a fit's chains, and cannot change its model or its other settings.",
      i = "Call {.fn dlspc_fit} for that."
    ))
  }
  handed_back(continue_fit(object, sample.size, max.sweeps, threads, checkpoint, verbose))
}

continue_fit <- function(object, sample.size, max.sweeps, threads, checkpoint, verbose) {
  object <- in_current_format(object)
  old <- object$control
  control <- dlspc_control(
    sample.size = sample.size, interval = old$interval, chains = old$chains, threads = threads,
    sampler = old$sampler, max.sweeps = max.sweeps, Z.memory = old$Z.memory,
    checkpoint = checkpoint, controls = old[["controls"]]
  )
  control$off <- old$off
  check_sample_size(control, object$model, kept = length(object$sample$lp))
  object <- note_state(object)
  control["checkpoint"] <- list(checkpoint_files(checkpoint, object$model$G, object))

  sampled <- intersect(c("sample", "pmean", "mcmc.pmode"), names(object))
  draft <- unclass(object)[c("model", "prior", "seed", "search", "start", "sweeps", "timing")]
  draft <- c(draft, list(control = control, run = object$run, format = fit_format))
  draft$moves <- object$moves
  draft$run$fit <- c(unclass(object)[c(sampled, "sweeps")], object$run["last"])
  draft$run$labels <- object$pmean$Z.K %||% object$run$labels
  draft$run$ess <- if (inherits(object, "dlspc")) worst_mixing(object$diagnostics)$min.ess
  on_progress <- progress_line(check_flag(verbose))
  fit <- sample_alone(draft, on_progress)
  warn_if_unconverged(fit)
  fit
}

#' @rdname update.dlspc
#' @order 1
#' @export
update.dlspc_unfinished <- update.dlspc

#' @export
print.dlspc_unfinished <- function(x, ...) {
  cat("A fit that was stopped before its first draw. Continue it with update().\n")
  invisible(x)
}
