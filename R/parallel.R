#' Threads and other machines
#'
#' On one machine, chains run on threads: see `threads` in [dlspc_control()]. Under a
#' [future::plan()] other than `sequential`, work goes to that plan's workers:
#' * the chains of [dlspc_fit()], one round at a time, with the diagnostics read at home;
#' * each value of `G` in [dlspc_ibic()];
#' * each window of [dlspc_backtest()].
#'
#' The search for the best mode runs at home, except in a backtest. Every worker needs the same
#' version of dlspc, and uses `threads` threads.
#'
#' One seed gives the same draws on any number of threads or workers, provided that the processors
#' have the same vector instructions. Other processors round differently, and so give other draws
#' from the same posterior.
#'
#' If a worker is lost, the error has class `dlspc_error_worker`, and [dlspc_recover()] returns what
#' was finished: for `dlspc_fit()`, the fit as it stood after its last whole round; for
#' `dlspc_ibic()`, a list of the finished fits, which `dlspc_ibic()` accepts; and for
#' `dlspc_backtest()`, a list with the `scores` and the forecast `Y` of each finished window.
#'
#' @section Slurm:
#' With the future.batchtools package and a template for the cluster:
#' ```r
#' future::plan(
#'   future.batchtools::batchtools_slurm,
#'   template = "slurm.tmpl",
#'   resources = list(ncpus = 4, memory = "8G", walltime = 3600)
#' )
#' choice <- dlspc_ibic(y, G = 1:6, control = dlspc_control(threads = 4), seed = 1)
#' ```
#' A single fit submits one job per chain and round, so on a queue it pays to send whole fits, as
#' `dlspc_ibic()` does.
#' @examples
#' \donttest{
#' if (requireNamespace("future", quietly = TRUE)) {
#'   y <- dlspc_simulate(15, times = 4, G = 1, seed = 1)
#'   before <- future::plan(future::multisession, workers = 2)
#'   print(dlspc_ibic(y, G = 1:2, control = dlspc_control(threads = 1), seed = 1))
#'   future::plan(before)
#' }
#' }
#' @name dlspc-parallel
NULL

# Nobody can have set a plan without loading future.
has_workers <- function() {
  isNamespaceLoaded("future") && !inherits(future::plan(), "sequential")
}

# lapply() on the plan's workers. `work` must be a function of this package. If some item fails, the
# error is raised once the others have finished, and dlspc_recover() returns their results.
# A `resumable` caller keeps something to recover even if every item fails.
on_workers <- function(items, work, ..., names, resumable = FALSE) {
  attempt <- function(expr) tryCatch(expr, error = identity)
  launch <- function(item) {
    globals <- list(work = work, arguments = list(item, ...))
    call <- quote(do.call(work, arguments))
    attempt(future::future(call, substitute = FALSE, globals = globals, seed = NULL))
  }
  limit <- options(future.globals.maxSize = Inf)
  on.exit(options(limit))
  futures <- lapply(items, launch)
  results <- lapply(futures, function(x) if (inherits(x, "error")) x else attempt(future::value(x)))
  failed <- vapply(results, inherits, NA, "error")
  if (!any(failed)) {
    return(results)
  }
  cause <- results[failed][[1]]
  interrupted$results <- if (!all(failed)) stats::setNames(results, names)[!failed]
  if (inherits(cause, "dlspc_error_input")) stop(cause)
  cli::cli_abort(
    c(
      "{sum(failed)} of {length(items)} task{?s} did not come back from the workers:
       {.val {some(names[failed])}}.",
      x = "{conditionMessage(cause)}",
      i = if (!all(failed) || resumable) "{.code dlspc_recover()} returns what was finished.",
      i = "Set the plan again before you go on. If a worker ran out of memory, use fewer of them."
    ),
    class = "dlspc_error_worker", call = entry_call()
  )
}

# Sends one run's chains through their next round.
advance_on_workers <- function(session, index) {
  draft <- session$drafts[[index]]
  sent <- in_session(session, "send_chains", run = index)
  settings <- c(run_settings(draft), round = sent$round, threads = session$threads)
  chains <- on_workers(
    sent$chains, advance_chain, draft$model, settings,
    names = paste("chain", seq_along(sent$chains)), resumable = TRUE
  )
  in_session(session, "receive_chains", run = index, chains = chains)
}

advance_chain <- function(chain, model, settings) {
  arguments <- list("advance_chain", model = bridge_model(model, by_name = TRUE), chain = chain)
  do.call(rust, c(arguments, settings))
}
