test_that("replicates have the fit's means, and its unobserved ties", {
  for (fit in small_fits()) {
    replicate <- simulate(fit, seed = 1)
    expect_identical(is.na(as.array(replicate)), is.na(as.array(fit$model$network)))
  }
  fit <- small_fit()
  replicates <- simulate(fit, 200, seed = 1)
  average <- Reduce(`+`, lapply(replicates$networks, as.array)) / 200
  expect_lt(max(abs(average - fitted(fit)), na.rm = TRUE), 0.5)
  expect_output(print(replicates), "200 simulated")
})

test_that("replicates come in the input's class", {
  expect_s3_class(simulate(small_fit()), "dlspc_network")
  y <- small_network(family = "bernoulli")
  expect_identical(dimnames(simulate(brief_fit(as.array(y)))), dimnames(y))
  ties <- setNames(as.data.frame(y), c("year", "sender", "receiver", "weight"))
  expect_named(simulate(brief_fit(ties), 2)[[2]], names(ties))
})

test_that("a seed fixes the replicates and leaves R's generator alone", {
  fit <- small_fit()
  withr::local_seed(1)
  before <- .Random.seed
  expect_identical(simulate(fit, 2, seed = 3), simulate(fit, 2, seed = 3))
  expect_identical(.Random.seed, before)
  expect_false(identical(simulate(fit), simulate(fit)))
  exact <- simulate(fit, type = list(dispersion = 1e-20))
  expect_equal(as.array(exact), predict(fit, type = "pmean"))
  expect_input_error(simulate(fit, 0), "`nsim`")
})

test_that("imputation keeps the observed ties and fills in the rest", {
  for (fit in list(small_fit("terms"), small_fit("undirected"), wide_fit("negbinomial"))) {
    ties <- as.array(fit$model$network)
    filled <- as.array(simulate(fit, impute = TRUE, seed = 1))
    expect_equal(filled[!is.na(ties)], ties[!is.na(ties)])
    expect_equal(which(is.na(filled)), which(slice.index(ties, 1) == slice.index(ties, 2)))
  }
})

test_that("an imputed tie has the normal law given its pair's ties before and after it", {
  y <- small_network(3, memory.rho = 0.9, memory.share = 0.8)
  ties <- as.array(y)
  ties[1, 2, 2] <- NA
  fit <- brief_fit(ties ~ memory(), control = brief_control(5, 5))
  draws <- vapply(simulate(fit, 1000, seed = 1, type = y$truth, impute = TRUE), `[`, 0, 1, 2, 2)
  eta <- plain_eta(y$truth)[1, 2, ]
  shared <- 0.8 * 0.9^abs(outer(1:3, 1:3, "-")) + 0.2 * diag(3)
  weights <- solve(shared[-2, -2], shared[-2, 2])
  expect_lt(abs(mean(draws) - eta[2] - sum(weights * (ties[1, 2, ] - eta)[-2])), 0.07)
  expect_equal(var(draws), 1 - sum(weights * shared[-2, 2]), tolerance = 0.15)
})
