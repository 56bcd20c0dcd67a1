# The model in plain R, against which the core is checked.

plain_log_likelihood <- function(state, model) {
  y <- as.array(model$network)
  eta <- plain_eta(state)
  hurdle <- function(nonzero) {
    odds <- state$hurdle.intercept + state$hurdle.slope * eta
    ifelse(y == 0, plogis(-odds, log.p = TRUE), plogis(odds, log.p = TRUE) + nonzero)
  }
  student <- function() {
    dt((y - eta) / sqrt(state$dispersion), state$df, log = TRUE) - log(state$dispersion) / 2
  }
  cells <- switch(model$family,
    gaussian = dnorm(y, eta, sqrt(state$dispersion), log = TRUE),
    student = student(),
    hurdle_student = hurdle(student()),
    bernoulli = ,
    binomial = dbinom(y, c(bridge_trials(model) %||% 1), plogis(eta), log = TRUE),
    ordinal = {
      cuts <- c(-Inf, 0, cumsum(state$cut.gap), Inf)
      category <- match(y, model$categories)
      log(plogis(cuts[category + 1] - eta) - plogis(cuts[category] - eta))
    },
    poisson = dpois(y, exp(eta), log = TRUE),
    negbinomial = dnbinom(y, size = 1 / state$dispersion, mu = exp(eta), log = TRUE),
    hurdle_gaussian = hurdle(dnorm(y, eta, sqrt(state$dispersion), log = TRUE)),
    hurdle_poisson = hurdle(dpois(y, exp(eta), log = TRUE) - log(-expm1(-exp(eta))))
  )
  sum(cells, na.rm = TRUE) / if (model$network$directed) 1 else 2
}

# Ties among two groups of actors, from 2001 on. Binomial ties have five trials.
plain_ties <- function(n = 10, times = 4, family = "gaussian", directed = TRUE, seed = 1,
                       apart = 0.8) {
  withr::local_seed(seed)
  Z <- array(rnorm(n * 2 * times, sd = 0.08 / n), c(n, 2, times))
  Z[, , 1] <- (rnorm(2 * n, sd = 0.25) + c(rep_len(c(0, apart), n), rep(0, n))) / n
  for (t in seq_len(times)[-1]) Z[, , t] <- Z[, , t - 1] + Z[, , t]
  beta <- if (directed) c(1, 2) else c(1.5, 1.5)
  eta <- plain_eta(list(beta = beta, radii = proportions(rgamma(n, 20)), Z = Z))
  eta[is.na(eta)] <- 0
  size <- length(eta)
  values <- switch(family,
    gaussian = rnorm(size, eta, 0.3),
    student = eta + 0.3 * rt(size, 4),
    bernoulli = rbinom(size, 1, plogis(eta)),
    binomial = rbinom(size, 5, plogis(eta)),
    ordinal = findInterval(rlogis(size, eta), c(-1, 0, 1.5)) - 1,
    poisson = rpois(size, exp(eta)),
    negbinomial = rnbinom(size, size = 4, mu = exp(eta)),
    hurdle_gaussian = rbinom(size, 1, plogis(eta)) * rnorm(size, eta, 0.3),
    hurdle_student = rbinom(size, 1, plogis(eta)) * (eta + 0.3 * rt(size, 4)),
    hurdle_poisson = rbinom(size, 1, plogis(eta)) * qpois(runif(size, exp(-exp(eta))), exp(eta))
  )
  actors <- paste0("a", seq_len(n))
  y <- array(as.double(values), dim(eta))
  if (!directed) y <- ifelse(slice.index(y, 1) < slice.index(y, 2), y, aperm(y, c(2, 1, 3)))
  dimnames(y) <- list(actors, actors, 2000 + seq_len(times))
  replace(y, slice.index(y, 1) == slice.index(y, 2), NA)
}
