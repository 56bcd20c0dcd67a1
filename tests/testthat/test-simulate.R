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
