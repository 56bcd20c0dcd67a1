# The cost of sweeps alone: one chain from a simulation's truth, with no search and no summaries.

measure <- import("lib/measure")

# Simulating has a process of its own, so that it does not set the peak of memory.
save_simulation <- function(n, times, file) {
  saveRDS(dlspc_simulate(n, times, seed = 1), file, compress = FALSE)
}

time_sweeps <- function(file, threads, warm_up, sweeps) {
  idle <- measure$peak_megabytes()
  network <- readRDS(file)
  truth <- network$truth
  draft <- list(
    model = specify_model(network, G = 3, family = "gaussian"), prior = dlspc_prior(), seed = 1L,
    control = dlspc_control(sweeps, warm_up, chains = 1, threads = threads),
    search = list(spread = mean(centre_positions(truth[["Z"]])^2)), run = list(reference = truth)
  )
  session <- open_session(draft$model, threads)
  on.exit(close_session(session))
  do.call(in_session, c(list(session, "begin", optima = list(truth)), run_settings(draft)))

  warming <- measure$clocked(in_session(session, "advance"))
  cpu <- wall <- 0
  while (in_session(session, "close_round") != "done") {
    round <- measure$clocked(in_session(session, "advance"))
    cpu <- cpu + round$cpu
    wall <- wall + round$wall
  }
  data.frame(
    warm.up.s = warming$cpu, sweep.ms = 1000 * cpu / sweeps, sweep.wall.ms = 1000 * wall / sweeps,
    peak.MB = measure$peak_megabytes() - idle
  )
}

# A row for each of `threads`.
sweep_cost <- function(n, times, warm_up, sweeps, threads = 1) {
  file <- tempfile(fileext = ".rds")
  on.exit(unlink(file))
  measure$isolated("lib/sweep", "save_simulation", n, times, file)
  do.call(rbind, lapply(threads, function(count) {
    measure$isolated("lib/sweep", "time_sweeps", file, count, warm_up, sweeps)
  }))
}
