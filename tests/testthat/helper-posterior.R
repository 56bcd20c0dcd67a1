# For showing that two sets of draws are of one posterior.

# A small problem with one clear mode.
sharp_ties <- function() {
  as.array(dlspc_simulate(10, 3, 1, beta = c(1, 2), dispersion = 0.1, seed = 3))
}

sharp_draws <- function(y, control = brief_control(1000, 300, interval = 3), seed = 1) {
  sample <- brief_fit(y, control = control, seed = seed)$sample
  first <- sqrt(rowSums((sample[["Z"]][, 1, , 1] - sample[["Z"]][, 2, , 1])^2))
  cbind(sample$beta, dispersion = sample$dispersion, sample$radii, distance = first)
}

# Means and standard deviations agree within their Monte Carlo errors, which must be small.
expect_same_posterior <- function(first, second) {
  each <- function(draws, estimate) apply(draws, 2, function(x) estimate(matrix(x, ncol = 2)))
  for (pair in list(c(mean, posterior::mcse_mean), c(stats::sd, posterior::mcse_sd))) {
    error <- sqrt(each(first, pair[[2]])^2 + each(second, pair[[2]])^2)
    expect_lt(max(abs(each(first, pair[[1]]) - each(second, pair[[1]])) / error), 4.5)
    expect_lt(max(error / each(first, stats::sd)), 0.15)
  }
}
