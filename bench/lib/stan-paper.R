# What peer.stan, the paper's Gaussian model, takes and reports.

program <- "bench/peer.stan"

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

# Stan's columns, under this package's names.
reported <- function(fit) {
  actors <- fit$model$network$actors
  c(
    "beta[in]" = "beta_in", "beta[out]" = "beta_out", dispersion = "sigma2",
    stats::setNames(paste0("radius.", seq_along(actors)), sprintf("radii[%s]", actors))
  )
}
