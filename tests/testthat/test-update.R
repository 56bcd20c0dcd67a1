ties <- plain_ties()
fit <- brief_fit(ties, G = 2)

test_that("new draws follow each chain's old ones", {
  longer <- unconverged(update(fit, sample.size = 30))
  old <- c(1:50, 81:130)
  expect_equal(longer$sample$chain, rep(1:2, each = 80))
  expect_equal(longer$sample$beta[old, ], fit$sample$beta)
  expect_equal(longer$sample[["Z"]][old, , , ], fit$sample[["Z"]], tolerance = 1e-5)
  expect_equal(longer$pmean[["Z"]], colMeans(longer$sample[["Z"]]), tolerance = 1e-5)
  expect_false(any(longer$sample$lp[-old] %in% fit$sample$lp))
  expect_gt(longer$sweeps, fit$sweeps + 29)
  expect_identical(longer$prior, fit$prior)
  expect_identical(unconverged(update(fit, sample.size = 30))$sample, longer$sample)
})

test_that("without a size, the chains run on until they have converged", {
  expect_true(update(brief_fit(ties, control = brief_control(chains = 4)))$converged)
})

test_that("update() refuses other changes, and formats from the future", {
  expect_input_error(update(fit, G = 3), "cannot change its model")
  expect_input_error(update(fit, . ~ . + memory()), "cannot change its model")
  expect_input_error(update(replace(fit, "format", 99)), "has format 99")
})

test_that("a finished fit leaves nothing to recover", {
  brief_fit(ties)
  expect_input_error(dlspc_recover(), "nothing to recover")
})
