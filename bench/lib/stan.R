# Builds and runs a Stan program of the same posterior. A `model` is one of the stan-*.R files.

cache <- file.path(Sys.getenv("DLSPC_CACHE"), "stan")

run_tool <- function(command, arguments) {
  log <- tempfile()
  if (system2(command, shQuote(arguments), stdout = log, stderr = log) != 0) {
    stop(command, " failed:\n", paste(utils::tail(readLines(log), 20), collapse = "\n"))
  }
}

# The compiled program. NULL, with a message, if there is none to be had.
executable <- function(model) {
  program <- model$program
  target <- file.path(cache, paste0("peer_", tools::md5sum(program)))
  if (file.exists(target)) {
    return(target)
  }
  home <- Sys.getenv("CMDSTAN", file.path(cache, "conda", "bin", "cmdstan"))
  prefix <- dirname(dirname(home))
  absent <- Sys.getenv("CMDSTAN") == "" && !dir.exists(home)
  from_conda <- absent || dir.exists(file.path(prefix, "conda-meta"))
  if (from_conda && Sys.which("micromamba") == "") {
    return(message("Skipping Stan: install micromamba, or set CMDSTAN to your own CmdStan."))
  }
  dir.create(cache, showWarnings = FALSE, recursive = TRUE)
  if (absent) {
    message("Installing CmdStan in ", prefix)
    run_tool("micromamba", c("create", "-y", "-p", prefix, "-c", "conda-forge", "cmdstan=2.39"))
  }
  message("Compiling the Stan program, which takes a few minutes.")
  file.copy(program, paste0(target, ".stan"), overwrite = TRUE)
  make <- c(
    if (from_conda) c("micromamba", "run", "-p", prefix), "make", "-C", home,
    "STANCFLAGS=--O1", "STAN_NO_RANGE_CHECKS=true", "CXXFLAGS_OPTIM=-march=native", target
  )
  run_tool(make[1], make[-1])
  target
}

# The two actors and the time of each distance that the program reports.
watched <- function(fit) {
  size <- dim(fit$model$network)
  m <- 0:199
  i <- m %% size[1] + 1
  cbind(i, j = (i + (m * 37) %% (size[1] - 1)) %% size[1] + 1, t = m %% size[3] + 1)
}

distance_names <- sprintf("stan.distance[%d]", 1:200)

# Those distances in a fit's own draws.
watched_draws <- function(fit) {
  Z <- fit$sample[["Z"]]
  draws <- apply(watched(fit), 1, function(at) {
    sqrt(rowSums((Z[, at[1], , at[3]] - Z[, at[2], , at[3]])^2))
  })
  `colnames<-`(draws, distance_names)
}

# One chain: its `draws` under this package's names, and the CPU seconds of each phase.
run_chain <- function(model, executable, fit, warm_up, draws, seed) {
  files <- c(data = tempfile(fileext = ".json"), init = tempfile(fileext = ".json"))
  output <- tempfile(fileext = ".csv")
  on.exit(unlink(c(files, output)))
  Map(jsonlite::write_json, model$inputs(fit), files, auto_unbox = TRUE, digits = NA)
  time <- system.time(run_tool(executable, c(
    "sample", paste0("num_warmup=", warm_up), paste0("num_samples=", draws),
    "data", paste0("file=", files[["data"]]), paste0("init=", files[["init"]]),
    "random", sprintf("seed=%d", seed), "output", paste0("file=", output)
  )))
  # Stan reports wall time.
  busy <- (time[["user.child"]] + time[["sys.child"]]) / time[["elapsed"]]
  lines <- readLines(output)
  seconds <- function(phase) {
    line <- grep(sprintf("seconds (%s)", phase), lines, fixed = TRUE, value = TRUE)
    busy * as.numeric(sub(".* (\\S+) seconds.*", "\\1", line))
  }
  table <- utils::read.csv(text = lines, comment.char = "#")
  columns <- c(model$reported(fit), stats::setNames(paste0("distance.", 1:200), distance_names))
  kept <- `colnames<-`(as.matrix(table[columns]), names(columns))
  list(draws = kept, sweeps = draws, warm.up = seconds("Warm-up"), sampling = seconds("Sampling"))
}
