test_that("the check matches cor() and Box.test(), and finds errors that persist", {
  fit <- brief_fit(small_network(10, memory.rho = 0.9, memory.share = 0.8))
  errors <- na.omit(matrix(residuals(fit), ncol = 10))
  for (lag in 1:2) {
    serial <- dlspc_serial(fit, lag)
    p <- apply(errors, 1, function(series) Box.test(series, lag, "Ljung-Box")$p.value)
    expect_equal(serial$ljung.box$significant, colSums(outer(p, c(0.05, 0.01, 0.005), `<`)))
    expect_equal(serial$correlation, cor(c(errors[, -1]), c(errors[, -10])), tolerance = 1e-6)
  }
  withr::local_options(width = 100)
  expect_output(print(serial), "132 pairs")
  expect_output(print(summary(fit)), "cannot\\s+be\\s+trusted.\\s+Add\\s+memory")
  expect_input_error(dlspc_serial(fit, 9), "from 1 to 8")
})

test_that("a right model raises no alarm, and one period has nothing to measure", {
  for (fit in small_fits()) expect_false(dlspc_serial(fit)$dependent)
  expect_output(print(dlspc_serial(small_fit("minimal"))), "cannot be measured")
})

test_that("a large correlation among few ties is not called harmless", {
  verdict <- function(correlation) {
    serial_verdict(list(correlation = correlation, dependent = FALSE, memory = FALSE))
  }
  expect_match(verdict(0.3), "too few to be sure")
  expect_match(verdict(0.05), "no cause")
})
