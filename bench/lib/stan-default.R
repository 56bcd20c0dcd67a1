# What default.stan, the default model of binary ties, takes and reports.

program <- "bench/default.stan"

# The program's `data` and `init`, from a finished fit. It begins at one draw's homes and effects.
inputs <- function(fit) {
  state <- fit$mcmc.pmode
  prior <- fit$prior
  n <- length(state$radii)
  law <- function(stem, unit = 1) {
    unname(unlist(prior[paste0(stem, c(".shape", ".scale", ".ceiling"))])) * c(1, unit, unit)
  }
  variances <- c(state$sender.var, state$receiver.var)
  spreads <- vapply(fit$sample[c("sender", "receiver")], apply, numeric(n), 2, stats::var)
  noncentre <- pmin(sweep(spreads, 2, c(fit$pmean$sender.var, fit$pmean$receiver.var), `/`), 1)
  y <- aperm(as.array(fit$model$network), c(3, 1, 2))
  list(
    data = list(
      n = n, T = nrow(y), G = fit$model$G, d = fit$model$d, y = replace(y, is.na(y), 0),
      concentration = prior$radii.concentration, intercept_var = prior$intercept.var,
      mean_var = prior$Z.mean.var * n^2, periods_shape = prior$periods.var.shape,
      periods_scale = prior$periods.var.scale, place_law = law("Z.var", n^2),
      step_law = law("Z.step.var", n^2), effect_law = law("effect.var"),
      drift_law = law("effect.step.var"), noncentre = noncentre
    ),
    init = list(
      home = rowMeans(state[["Z"]], dims = 2) * n, mu = state$Z.mean * n,
      log_speed = log(state$Z.actor.step.var * n^2), log_place = log(state$Z.var * n^2),
      log_step = log(state$Z.step.var * n^2), log_effect_var = log(variances),
      raw_effect = cbind(state$sender, state$receiver) / t(sqrt(variances)^t(noncentre)),
      log_drift_var = log(c(state$sender.step.var, state$receiver.step.var)),
      log_periods_var = log(state$periods.var), intercept = state$beta[["(Intercept)"]]
    )
  )
}

# Stan's columns, under this package's names.
reported <- function(fit) {
  actors <- fit$model$network$actors
  ends <- c("sender", "receiver")
  c(
    "beta[in]" = "beta_in", "beta[(Intercept)]" = "intercept", Z.rho = "rho",
    periods.var = "periods_var", memory.decay = "decay", memory.gain = "gain",
    memory.lasting = "lasting",
    stats::setNames(
      outer(c("effect_var", "drift_var", "drift_rho"), 1:2, paste, sep = "."),
      outer(c("var", "step.var", "rho"), ends, function(part, end) paste(end, part, sep = "."))
    ),
    stats::setNames(
      outer(seq_along(actors), 1:2, sprintf, fmt = "effect.%d.%d"),
      sprintf("%s[%s]", rep(ends, each = length(actors)), actors)
    )
  )
}
