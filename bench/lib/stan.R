# Builds and runs the Stan program of the same posterior.

cache <- file.path(Sys.getenv("DLSPC_CACHE"), "stan")

program_file <- function() {
  data <- Sys.getenv("DLSPC_DATA")
  Sys.getenv("DLSPC_PEER_STAN", if (data == "") "" else file.path(dirname(data), "peer.stan"))
}

run_tool <- function(command, arguments) {
  log <- tempfile()
  if (system2(command, shQuote(arguments), stdout = log, stderr = log) != 0) {
    stop(command, " failed:\n", paste(utils::tail(readLines(log), 20), collapse = "\n"))
  }
}

# The compiled program. NULL, with a message, if there is none to be had.
executable <- function() {
  program <- program_file()
  if (!file.exists(program)) {
    return(message("Skipping Stan: set DLSPC_PEER_STAN to the Stan program of this model."))
  }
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

# The program's `data` and `init`, from a finished fit's posterior means. Lengths are in units of
# the radii's geometric mean, and paths are in the cosine basis.
inputs <- function(fit) {
  state <- fit$pmean
  times <- dim(state[["Z"]])[3]
  unit <- exp(mean(log(state$radii)))
  radii <- state$radii / unit
  centre <- apply(state[["Z"]], 2, mean)
  Z <- sweep(state[["Z"]], 2, centre) / unit
  home <- rowMeans(Z, dims = 2)
  means <- sweep(state$Z.mean, 2, centre) / unit
  step_variance <- state$Z.step.var / unit^2

  modes <- seq_len(times - 1)
  cosine <- sqrt(2 / times) * cos(pi * outer(modes, seq_len(times) - 0.5) / times)
  slope <- outer(state$beta[["out"]] / radii, state$beta[["in"]] / radii, `+`)
  diag(slope) <- 0
  curvature <- rowSums(slope^2 + t(slope)^2) / (2 * state$dispersion)
  precision <- outer(2 - 2 * cos(pi * modes / times), step_variance[state$Z.K], `/`)
  noncentre <- precision / sweep(precision, 2, curvature, `+`)
  size <- exp(sweep(noncentre, 2, log(step_variance[state$Z.K]) / 2, `*`))

  y <- aperm(as.array(fit$model$network), c(3, 1, 2))
  prior <- fit$prior
  list(
    data = list(
      n = length(radii), T = times, G = fit$model$G, y = replace(y, is.na(y), 0),
      omega2 = prior$Z.mean.var, tau_shape = prior$Z.var.shape, tau_scale = prior$Z.var.scale,
      delta_shape = prior$Z.step.var.shape, delta_scale = prior$Z.step.var.scale,
      frame = t(home), noncentre = noncentre, guess = state$Z.K
    ),
    init = list(
      home_x = home[, 1], home_y = home[, 2], log_r = log(radii),
      raw_x = cosine %*% t(Z[, 1, ]) / size, raw_y = cosine %*% t(Z[, 2, ]) / size,
      mu_x = means[, 1], mu_y = means[, 2],
      log_tau2 = log(state$Z.var / unit^2), log_delta2 = log(step_variance),
      log_top = log(sum(state$beta)), share = state$beta[["in"]] / sum(state$beta),
      log_sigma2 = log(state$dispersion)
    )
  )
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
run_chain <- function(executable, fit, warm_up, draws, seed) {
  files <- c(data = tempfile(fileext = ".json"), init = tempfile(fileext = ".json"))
  output <- tempfile(fileext = ".csv")
  on.exit(unlink(c(files, output)))
  Map(jsonlite::write_json, inputs(fit), files, auto_unbox = TRUE, digits = NA)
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
  kept <- as.matrix(table[grep("^(beta_|sigma2|radius|distance)", names(table))])
  colnames(kept) <- c(
    "beta[in]", "beta[out]", "dispersion", sprintf("radii[%s]", fit$model$network$actors),
    distance_names
  )
  list(draws = kept, sweeps = draws, warm.up = seconds("Warm-up"), sampling = seconds("Sampling"))
}
