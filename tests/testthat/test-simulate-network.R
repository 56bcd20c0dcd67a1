test_that("the default is the paper's design, and the ties follow the truth", {
  y <- dlspc_simulate(seed = 1)
  truth <- y$truth
  expect_s3_class(y, "dlspc_network")
  expect_equal(dim(y), c(60, 60, 10))
  expect_equal(truth$beta, c(`in` = 1, out = 2))
  expect_equal(unname(sqrt(truth$Z.var)), c(0.3, 0.4, 0.5) / 60)
  expect_equal(unname(sqrt(truth$Z.step.var)), c(0.05, 0.1, 0.2) / 60)
  expect_equal(sum(truth$radii), 1)
  errors <- as.array(y) - plain_eta(truth)
  expect_lt(abs(mean(errors, na.rm = TRUE)), 0.03)
  expect_equal(sd(errors, na.rm = TRUE), 1, tolerance = 0.02)
  expect_setequal(names(truth), setdiff(names(small_fit()$pmean), "Z.pZK"))
})

test_that("steps have their cluster's variance times the gap", {
  y <- dlspc_simulate(
    300, c(0, 1, 2, 6), 2,
    d = 3, Z.K = rep(1:2, 150), Z.step.var = c(1, 9), Z.var = 0, Z.mean = rbind(1:3, 4:6), seed = 1
  )
  Z <- unname(y$truth$Z)
  expect_equal(Z[1:2, , 1], rbind(1:3, 4:6))
  expect_equal(mean((Z[c(TRUE, FALSE), , 2] - Z[c(TRUE, FALSE), , 1])^2), 1, tolerance = 0.25)
  expect_equal(mean((Z[c(FALSE, TRUE), , 4] - Z[c(FALSE, TRUE), , 3])^2), 36, tolerance = 0.25)
})

test_that("each family has its mean, directed or not", {
  means <- list(
    bernoulli = plogis, binomial = function(eta) 5 * plogis(eta), poisson = exp, negbinomial = exp,
    hurdle_gaussian = function(eta) plogis(eta) * eta,
    hurdle_poisson = function(eta) plogis(eta) * exp(eta) / -expm1(-exp(eta))
  )
  for (family in names(means)) {
    for (directed in c(TRUE, FALSE)) {
      y <- dlspc_simulate(
        50, 8, 1,
        family = family, fam.par = if (family == "binomial") list(trials = 5),
        directed = directed, missing = 0.1, seed = 1
      )
      ties <- as.array(y)
      expect_equal(sum(!is.na(ties)), 0.9 * 50 * 49 * 8)
      expect_identical(isSymmetric(ties[, , 2]), !directed)
      expected <- means[[family]](plain_eta(y$truth))[!is.na(ties)]
      expect_equal(mean(ties, na.rm = TRUE), mean(expected), tolerance = 0.05)
    }
  }
})

test_that("covariates, effects, levels and Gaussian memory enter as the model says", {
  w <- outer(1:40, 1:40, function(i, j) sin(i * j + i))
  y <- dlspc_simulate(
    40, 6,
    covariates = list(w = w), coefficients = c(w = 2), sender.var = 1, receiver.var = 1,
    periods.var = 1, memory.rho = 0.8, memory.share = 0.5, dispersion = 2, seed = 1
  )
  truth <- y$truth
  lasting <- 2 * (w - mean(w[row(w) != col(w)])) + outer(truth$sender, truth$receiver, `+`)
  errors <- as.array(y) - plain_eta(truth) - outer(unname(lasting), unname(truth$periods), `+`)
  expect_named(truth$beta, c("in", "out", "edgecov.w"))
  expect_equal(mean(errors^2, na.rm = TRUE), 2, tolerance = 0.06)
  expect_equal(mean(errors[, , -1] * errors[, , -6], na.rm = TRUE), 0.8, tolerance = 0.12)
})

test_that("the previous tie is centred as a fit centres it", {
  y <- dlspc_simulate(80, 8, 1, family = "bernoulli", memory = 3, seed = 1)
  ties <- as.array(y)
  previous <- c(ties[, , -8] - mean(ties[, , -8], na.rm = TRUE))
  fit <- glm(c(ties[, , -1]) ~ previous, binomial, offset = c(plain_eta(y$truth)[, , -1]))
  expect_equal(y$truth$beta[["memory"]], 3)
  expect_lt(max(abs(coef(fit) - c(0, 3))), 0.12)
})

test_that("a seed fixes the draws and leaves R's generator alone", {
  withr::local_seed(5)
  before <- .Random.seed
  expect_identical(small_network(missing = 0.2), small_network(missing = 0.2))
  expect_identical(.Random.seed, before)
  first <- withr::with_seed(1, dlspc_simulate(5))
  expect_identical(withr::with_seed(1, dlspc_simulate(5)), first)
  expect_false(identical(dlspc_simulate(5), first))
})

test_that("the truth does not pass to other networks or to fits", {
  y <- small_network()
  expect_null(y[1:2]$truth)
  expect_null(window(y, start = 2)$truth)
  expect_null(dlspc_network(y, transform = abs)$truth)
  expect_null(small_fit()$model$network$truth)
  y$nodes$age <- 1:12
  expect_identical(y$truth, small_network()$truth)
})
