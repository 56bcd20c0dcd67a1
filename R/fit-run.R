# Takes fits through their rounds of sampling.
#
# A draft is a fit that is yet to be sampled, or sampled further. Its `run` holds what Rust needs to
# set the chains going. A session holds the packed data and the live chains in Rust.

new_draft <- function(model, prior, control, seed, search, starts, timing) {
  list(
    model = model, prior = prior, control = control, seed = seed,
    search = search[c("spread", "runs", "found", "confirmed")],
    start = name_parameters(search$optima[[1]], replace(model, "G", 1L)),
    sweeps = 0, timing = timing, run = starts, format = fit_format
  )
}

cpu_seconds <- function() {
  sum(proc.time()[c("user.self", "sys.self")])
}

elapsed_seconds <- function() {
  proc.time()[["elapsed"]]
}

open_session <- function(model, threads) {
  session <- new.env(parent = emptyenv())
  session$threads <- threads
  session$pointer <- rust("open", model = bridge_model(model, by_name = TRUE), threads = threads)
  session
}

# Threads that are stranded never unlock the session, so it is given up.
in_session <- function(session, task, ...) {
  if (is.null(session$pointer)) abort_memory(stranded = TRUE)
  rust(
    task,
    session = session$pointer, ..., threads = session$threads,
    on_stranded = function() session$pointer <- NULL
  )
}

# Where there is no room even for this task, R's collector frees the session.
release_session <- function(session) {
  if (!is.null(session$pointer)) {
    tryCatch(in_session(session, "release"), dlspc_error_memory = identity)
    session$pointer <- NULL
  }
}

# A session whose runs were cut short stays open for dlspc_recover().
close_session <- function(session) {
  if (!identical(session, interrupted$session)) release_session(session)
}

run_settings <- function(draft) {
  list(
    control = unclass(draft$control), prior = unclass(draft$prior), G = draft$model$G,
    seed = draft$seed, spread = draft$search$spread, reference = draft$run$reference
  )
}

sample_alone <- function(draft, on_progress = ignore_progress) {
  session <- open_session(draft$model, draft$control$threads)
  on.exit(close_session(session))
  sample_drafts(session, list(draft), on_progress)[[1]]
}

# The fits, which are also kept for dlspc_recover() under the names of `drafts`.
sample_drafts <- function(session, drafts, on_progress) {
  runs <- stats::setNames(seq_along(drafts), names(drafts))
  session$drafts <- lapply(runs, function(k) begin_run(session, drafts[[k]], k))
  session$fits <- vector("list", length(drafts))
  keep_work(lapply(runs, function(k) function() rescued_fit(session, k)), session)
  phases <- rep("warm.up", length(drafts))
  saved <- -Inf
  while (any(phases != "done")) {
    running <- which(phases != "done")
    timed(session, running, phases[running[1]], advance_runs(session, running, on_progress))
    phases <- timed(session, running, "summaries", in_session(session, "close_round"))
    for (k in intersect(running, which(phases == "done"))) {
      session$fits[[k]] <- write_checkpoint(mark_stalled(final_fit(session, k), drafts[[k]]))
    }
    saved <- save_checkpoints(session, which(phases != "done"), saved)
  }
  fits <- stats::setNames(session$fits, names(drafts))
  keep_work(fits)
  fits
}

# A run that will go no further. One that is over gives its draws up when it is harvested, so
# nothing may come between that and storing them.
final_fit <- function(session, index) {
  if (is.null(session$fits[[index]])) {
    suspendInterrupts(session$fits[[index]] <- harvest_fit(index, session, interruptible = FALSE))
  }
  if (is.null(session$fits[[index]]$mkl)) {
    session$fits[[index]] <- examine_fit(session$fits[[index]])
  }
  session$fits[[index]]
}

# The draws matter more than what there is no room to work out from them.
rescued_fit <- function(session, index) {
  tryCatch(final_fit(session, index), dlspc_error_memory = function(cause) {
    fit <- session$fits[[index]] %||% stop(cause)
    warn_input(c(
      "There is not enough memory to add {.field mkl} and {.field serial} to this fit.",
      i = "Save it. With more memory, {.code update(fit, sample.size = 1)} completes it."
    ))
    fit
  })
}

begin_run <- function(session, draft, index) {
  chains <- list(optima = draft$run$optima, fit = draft$run$fit)
  used <- do.call(in_session, c(list(session, "begin"), run_settings(draft), chains))
  draft$prior <- structure(as.list(used$values), names = used$names, class = "dlspc_prior")
  if (is.null(draft$run$fit)) {
    first <- in_session(session, "harvest", run = index)$last
    clusters <- c("Z.K", parameters_in_role(draft$model, "clusters"))
    draft$start[clusters] <- lapply(first[clusters], take_rows, 1, drop = TRUE)
    draft$start <- name_parameters(draft$start, draft$model)
  }
  draft$run[c("optima", "fit")] <- NULL
  draft
}

advance_runs <- function(session, running, on_progress) {
  if (has_workers()) {
    on_progress(away_on_workers)
    for (index in running) advance_on_workers(session, index)
  } else {
    chains <- length(running) * session$drafts[[1]]$control$chains
    in_session(session, "advance", on_progress = function(status) on_progress(status, chains))
  }
}

# Evaluates `work`, and shares its CPU time among the runs that it served.
timed <- function(session, running, phase, work) {
  clock <- cpu_seconds()
  force(work)
  share <- (cpu_seconds() - clock) / length(running)
  for (k in running) {
    session$drafts[[k]]$timing[[phase]] <- session$drafts[[k]]$timing[[phase]] + share
  }
  work
}

# The run as it stands: a fit, or an unfinished one if it has no draws yet.
harvest_fit <- function(index, session, ...) {
  clock <- cpu_seconds()
  fit <- session$drafts[[index]]
  found <- in_session(session, "harvest", run = index, labels = fit$run$labels, ...)
  fit$sweeps <- fit$sweeps + found$sweeps
  fit$run$last <- found$last
  fit$run[c("hopeless", "needed.ess")] <- found[c("hopeless", "needed.ess")]
  if (!is.null(found$sample)) fit$moves <- total_moves(list(fit$moves, as.data.frame(found$moves)))
  fit$control[c("interval", "max.sweeps")] <- found[c("interval", "max.sweeps")]
  fit$timing[["summaries"]] <- fit$timing[["summaries"]] + cpu_seconds() - clock
  if (is.null(found$sample)) structure(fit, class = "dlspc_unfinished") else with_sample(fit, found)
}

# Puts a sample that Rust has pooled into a fit.
with_sample <- function(fit, found) {
  model <- fit$model
  estimates <- list(
    sample = name_parameters(found$sample, model, stacked = TRUE),
    pmean = name_parameters(found$pmean, model),
    mcmc.pmode = name_parameters(found$mcmc.pmode, model),
    converged = found$converged
  )
  ends <- matrix(model$network$actors[found$watched[, 1:2]], ncol = 2)
  colnames(estimates$sample$distance) <-
    paste(ends[, 1], ends[, 2], model$network$times[found$watched[, 3]], sep = ",")
  for (name in intersect(actor_watches, names(found$sample))) {
    colnames(estimates$sample[[name]]) <- model$network$actors
  }
  estimates$diagnostics <-
    diagnostics_table(found$diagnostics, estimates$sample, model, found)
  lengths <- tabulate(found$sample$chain)
  fit$control[c("chains", "sample.size")] <- list(length(lengths), min(lengths))
  fit$control$burnin <- max(0, fit$sweeps - min(lengths) * fit$control$interval)
  structure(c(estimates, fit[setdiff(names(fit), names(estimates))]), class = "dlspc")
}

# The mean ties that these need are accurate enough after this many draws, or cells in all.
examined_draws <- 200
examined_cells <- 5e7

# Adds the `mkl` estimate and the residuals' `serial` dependence.
examine_fit <- function(fit) {
  if (!inherits(fit, "dlspc") || is_sparse(fit$model)) {
    return(fit)
  }
  clock <- cpu_seconds()
  found <- rust(
    "examine",
    model = bridge_model(fit$model, by_name = TRUE), pmean = fit$pmean,
    draws = spread_draws(fit, examined_draws, examined_cells), threads = fit$control$threads
  )
  fit$mkl <- name_parameters(found$mkl, fit$model)
  fit$serial <- found$serial
  fit$timing[["summaries"]] <- fit$timing[["summaries"]] + cpu_seconds() - clock
  fit
}
