# Wide models, and their likelihoods in plain R.

# Ties drawn from every component of the wide model, a tenth of them unobserved.
wide_network <- function(family = "gaussian", directed = TRUE, times = 4, ...) {
  effects <- if (directed) c("sender", "receiver") else "sociality"
  variances <- rlang::rep_named(c(paste0(effects, ".var"), paste0(effects, ".step.var")), list(0.1))
  real <- families()[[family]]$support == "real"
  memory <- if (real) list(memory.rho = 0.8, memory.share = 0.7) else list(memory.gain = 0.3)
  rlang::exec(
    small_network, times,
    family = family, fam.par = wide_trials(family), directed = directed, missing = 0.1,
    intercept = 1.5, Z.rho = 0.6, periods.var = 0.1, !!!variances, !!!memory, ...
  )
}

wide_trials <- function(family) {
  if (family == "binomial") list(trials = 5)
}

wide_formula <- function(y) {
  space <- y ~ euclidean(G = 2, revert = TRUE) + intercept() + periods() + memory(latent = TRUE)
  if (y$directed) {
    update(space, . ~ . + rsender(dynamic = TRUE) + rreceiver(dynamic = TRUE))
  } else {
    update(space, . ~ . + rsociality(dynamic = TRUE))
  }
}

wide_fit <- function(family = "gaussian", directed = TRUE, times = 4, ...,
                     control = brief_control(20, 30)) {
  formula <- wide_formula(wide_network(family, directed, times))
  brief_fit(formula, family = family, fam.par = wide_trials(family), ..., control = control)
}

# Of directed ties.
plain_wide_eta <- function(state) {
  eta <- plain_eta(state) - 1 + state$beta[["(Intercept)"]]
  for (t in seq_along(state$periods)) {
    sent <- state$sender + state$sender.drift[, t]
    received <- state$receiver + state$receiver.drift[, t]
    eta[, , t] <- eta[, , t] + outer(sent, received, `+`) + state$periods[[t]]
  }
  eta
}

# One pair's errors, at `times` counted in median gaps.
plain_error_density <- function(errors, times, state) {
  seen <- !is.na(errors)
  if (!any(seen)) {
    return(0)
  }
  lags <- abs(outer(times[seen], times[seen], "-"))
  shared <- state$memory.share * state$memory.rho^lags + (1 - state$memory.share) * (lags == 0)
  root <- t(chol(state$dispersion * shared))
  z <- forwardsolve(root, errors[seen])
  k <- length(z) - 1
  df <- state[["df"]]
  later <- if (is.null(df)) {
    sum(dnorm(z[-1], log = TRUE))
  } else {
    lgamma((df + k) / 2) - lgamma(df / 2) - k / 2 * log(df * pi) -
      (df + k) / 2 * log1p(sum(z[-1]^2) / df)
  }
  dnorm(z[1], log = TRUE) + later - sum(log(diag(root)))
}

# One pair's binary ties, or with a `memory.floor` its Poisson counts.
plain_surprise_density <- function(y, eta, times, state) {
  floor <- state$memory.floor
  gains <- c(state$memory.gain, state$memory.lasting) * if (is.null(floor)) 6 else 2
  level <- c(0, 0)
  total <- 0
  for (t in seq_along(y)) {
    if (t > 1) level[1] <- level[1] * state$memory.decay^(times[t] - times[t - 1])
    if (is.na(y[t])) next
    m <- if (is.null(floor)) plogis(eta[t] + sum(level)) else exp(eta[t] + sum(level))
    total <- total + log(if (is.null(floor)) dbinom(y[t], 1, m) else dpois(y[t], m))
    level <- level + gains * if (is.null(floor)) y[t] - m else 2 * (y[t] - m) / (y[t] + m + floor)
  }
  total
}
