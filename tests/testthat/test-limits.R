test_that("too many periods are refused before any work", {
  y <- array(rep_len(c(1, 2, 4, 7, 3), 9 * 501), c(3, 3, 501))
  expect_error(dlspc_fit(y), "at most 500", class = "dlspc_error_input")
  long <- array(rep_len(c(1, 2, 4, 7, 3, 5, 9), 144 * 400), c(12, 12, 400))
  expect_input_error(dlspc_fit(long ~ memory(), d = 10, auto = FALSE), "at most 322")
})

test_that("forecast labels keep pace with a median gap that is not whole", {
  y <- array(rep_len(c(1, 2, 4, 7), 27), c(3, 3, 3), list(NULL, NULL, c(2000, 2001, 2005)))
  expect_identical(future_times(dlspc_network(y), 4), c("2007", "2010", "2012", "2015"))
})

test_that("continuing merged chains of unequal length keeps every draw and judges the latest", {
  y <- dlspc_network(eu_trade, transform = log1p)[1:3]
  run <- function(draws, seed) {
    unconverged(
      dlspc_fit(y, control = dlspc_control(draws, 100, chains = 2), seed = seed, auto = FALSE)
    )
  }
  merged <- unconverged(merge(run(120, 1), run(20, 2)))
  fit <- unconverged(update(merged, sample.size = 30))
  expect_identical(tabulate(fit$sample$chain), c(150L, 150L, 50L, 50L))
  skip_if_not_installed("posterior")
  latest <- vapply(split(fit$sample$lp, fit$sample$chain), utils::tail, numeric(50), 50)
  expect_equal(fit$diagnostics$rhat[fit$diagnostics$variable == "lp"], posterior::rhat(latest))
})

test_that("criteria are taken at the mkl estimate when posterior means fit worse than a draw", {
  y <- dlspc_network(eu_trade, transform = log1p)[1:3]
  fit <- unconverged(
    dlspc_fit(y, control = dlspc_control(100, 200, chains = 2), seed = 1, auto = FALSE)
  )
  expect_identical(dlspc_ibic(fit)$estimate, "pmean")
  fit$pmean$Z <- 0.7 * fit$pmean$Z
  choice <- dlspc_ibic(fit)
  expect_identical(choice$estimate, "mkl")
  expect_gt(choice$table$DIC, -2 * mean(fit$sample$lpY))
})
