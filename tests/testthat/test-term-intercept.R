test_that("the intercept replaces the sum of two shares, as in plain R", {
  for (directed in c(TRUE, FALSE)) {
    y <- plain_ties(8, 3, "poisson", directed)
    fit <- brief_fit(y ~ intercept(), family = "poisson", control = brief_control(5, 30))
    expect_named(coef(fit), c("in", "out", "(Intercept)"))
    expect_equal(rowSums(fit$sample$beta[, 1:2]), rep(1, 10))
    expect_identical(all(fit$sample$beta[, 1] == 0.5), !directed)
    state <- take_draws(fit$sample, 10, drop = TRUE)
    eta <- plain_eta(state) - 1 + state$beta[[3]]
    plain <- sum(dpois(y, exp(eta), log = TRUE), na.rm = TRUE) / (2 - directed)
    expect_lt(abs(state$lpY - plain), 0.02)
  }
})

test_that("a constant added to Gaussian ties changes the intercept and nothing else", {
  skip_on_cran()
  skip_if_not_installed("posterior")
  y <- sharp_ties()
  draws <- function(shift, seed) {
    found <- sharp_draws(y + shift ~ intercept(), seed = seed)
    found[, "(Intercept)"] <- found[, "(Intercept)"] - shift
    found
  }
  usual <- draws(0, 1)
  expect_same_posterior(usual, draws(-40, 2))
  expect_same_posterior(usual, draws(1e6, 3))
  priors <- lapply(c(0, 1e6), function(shift) unlist(brief_fit(y + shift ~ intercept())$prior))
  moved <- names(priors[[1]]) == "intercept.mean"
  expect_true(all(abs(priors[[2]] - 1e6 * moved - priors[[1]]) <= 0.01 * abs(priors[[1]])))
})

test_that("its prior, start and truth can be set", {
  y <- small_network(intercept = -5, beta = c(1, 3))
  expect_equal(y$truth$beta, c(`in` = 0.25, out = 0.75, `(Intercept)` = -5))
  fit <- brief_fit(
    y ~ intercept(),
    prior = dlspc_prior(intercept.mean = -4, intercept.var = 1e-8),
    user.start = list(beta = c(1, 3, -4))
  )
  expect_equal(coef(fit)[["(Intercept)"]], -4, tolerance = 1e-3)
  expect_null(fit$prior$beta.var)
  expect_input_error(dlspc_prior(intercept.var = 0), "above 0")
  expect_input_error(small_network(intercpt = 1), "`intercpt` is unknown")
})

test_that("every method and plot works, and says what has another meaning", {
  y <- small_network(family = "bernoulli", directed = FALSE, intercept = -0.5)
  undirected <- brief_fit(y ~ intercept())
  for (fit in list(small_fit("intercept"), undirected)) {
    expect_methods_work(fit)
    expect_plots_work(fit)
    expect_identical(dlspc_density(fit)$ratio, rep(NA_real_, 4))
    note <- if (fit$model$network$directed) "shares that sum to one" else "`typical.distance` is"
    expect_output(print(summary(fit)), note)
    draws <- draws_matrix(fit, "beta")
    free <- draws[, !colnames(draws) %in% implied_variables(fit$model), drop = FALSE]
    expect_equal(qr(scale(draws, scale = FALSE))$rank, ncol(free))
  }
})

test_that("the paper's sampler refuses it", {
  gibbs <- dlspc_control(sampler = "gibbs")
  expect_input_error(
    dlspc_fit(sampson ~ intercept(), control = gibbs, auto = FALSE), "cannot fit intercept"
  )
})
