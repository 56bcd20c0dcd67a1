#' Threads and other machines
#'
#' On one machine, chains run on threads: see `threads` in [dlspc_control()]. Under a
#' [future::plan()] other than `sequential`, work goes to that plan's workers:
#' * the chains of [dlspc_fit()], one round at a time, with the diagnostics read at home;
#' * each value of `G` in [dlspc_ibic()];
#' * each window of [dlspc_backtest()], and each fold of [dlspc_cv()].
#'
#' The search for the best mode runs at home, except in a backtest. Every worker needs the same
#' version of dlspc, and uses `threads` threads.
#'
#' One seed gives the same draws on any number of threads or workers, provided that the processors
#' have the same vector instructions. Other processors round differently, and so give other draws
#' from the same posterior.
#'
#' If a worker is lost, the error has class `dlspc_error_worker`. After that or an interrupt,
#' [dlspc_recover()] returns what was finished: for `dlspc_fit()`, the fit as it stood after its
#' last whole round.
#'
#' The data go to the workers whatever their size: future's limit on globals does not apply.
#'
#' @section Slurm:
#' The template that comes with the future.batchtools package passes each of `resources` to
#' `sbatch` as the option of that name. A template of your own may use other names.
#' ```r
#' future::plan(
#'   future.batchtools::batchtools_slurm,
#'   resources = list(`cpus-per-task` = 4, mem = "8G", time = "01:00:00")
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

# The data travel in the future's expression, since the plan limits the size of its globals.
launch <- function(work, arguments) {
  values <- list2env(list(work = work, arguments = arguments), parent = baseenv())
  task <- rlang::new_function(NULL, quote(do.call(work, arguments)), values)
  future::future(as.call(list(task)), substitute = FALSE, globals = FALSE, seed = NULL)
}

# The pause between looks at the workers is this share of the time so far, and at most a second.
worker_patience <- 0.05

# lapply() over named items on the plan's workers. `work` must be a function of this package. If
# some item fails, the error is raised once the others have finished. With `keep`, the results that
# have arrived are left for dlspc_recover(); without it, the caller has left something.
on_workers <- function(items, work, ..., keep = TRUE) {
  attempt <- function(expr) tryCatch(expr, error = identity)
  results <- list()
  are <- function(class) vapply(results, inherits, NA, class)
  finished <- function() results[!are(c("Future", "error"))]
  gather <- function() {
    for (k in which(are("Future"))) {
      waiting <- isFALSE(attempt(future::resolved(results[[k]])))
      if (!waiting) results[[k]] <<- attempt(future::value(results[[k]]))
    }
  }
  on.exit(if (keep && length(finished()) > 0) keep_work(finished()))
  began <- elapsed_seconds()
  for (name in names(items)) {
    results[[name]] <- attempt(launch(work, list(items[[name]], ...)))
    gather()
  }
  while (any(are("Future"))) {
    Sys.sleep(min(1, worker_patience * (elapsed_seconds() - began)))
    gather()
  }
  if (any(are("error"))) abort_workers(results, are("error"), !keep || length(finished()) > 0)
  results
}

abort_workers <- function(results, failed, recoverable) {
  cause <- results[failed][[1]]
  if (inherits(cause, "dlspc_error_input")) stop(cause)
  cli::cli_abort(
    c(
      "{sum(failed)} of {length(failed)} task{?s} did not come back from the workers:
       {.val {some(names(results)[failed])}}.",
      x = "{conditionMessage(cause)}",
      i = if (recoverable) "{.code dlspc_recover()} returns what was finished.",
      i = "Set the plan again before you go on. If a worker ran out of memory, use fewer of them."
    ),
    class = "dlspc_error_worker", call = entry_call()
  )
}

# Sends one run's chains through their next round.
advance_on_workers <- function(session, index) {
  draft <- session$drafts[[index]]
  sent <- in_session(session, "send_chains", run = index)
  settings <- c(run_settings(draft), threads = session$threads)
  names(sent) <- paste("chain", seq_along(sent))
  chains <- on_workers(sent, advance_chain, draft$model, settings, keep = FALSE)
  in_session(session, "receive_chains", run = index, chains = chains)
}

advance_chain <- function(chain, model, settings) {
  arguments <- list("advance_chain", model = bridge_model(model, by_name = TRUE), chain = chain)
  do.call(rust, c(arguments, settings))
}
