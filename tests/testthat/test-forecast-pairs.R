test_that("named pairs get the forecasts that they have among all ties", {
  for (name in c("terms", "undirected")) {
    fit <- small_fit(name)
    pairs <- data.frame(from = c("3", "1", "12"), to = c("1", "7", "2"))
    all <- dlspc_predict(fit, h = 1, seed = 1)
    some <- dlspc_predict(fit, h = 1, pairs = pairs, seed = 1)
    expect_equal(c(some$Y), all$Y[, , 1][as.matrix(pairs)])
    expect_identical(some$pairs, pairs)
    expect_identical(dim(some$draws), c(nrow(all$draws), 3L, 1L))
    expect_equal(colMeans(some$draws), some$Y, tolerance = 0.2)
    expect_identical(as.data.frame(some)[c("from", "to")], pairs)
    expect_output(print(some), "A forecast of 3 ties")
    expect_s3_class(plot(some), "ggplot")
    expect_input_error(plot(some, pairs = cbind("5", "6")), "not forecast")
    expect_input_error(summary(some), "needs all ties")
    expect_input_error(plot(some, "matrix"), "needs all ties")
  }
  expect_input_error(dlspc_predict(small_fit("plain"), pairs = 5), "binary ties or counts")
  expect_input_error(dlspc_predict(fit, pairs = cbind("1", "x")), "not among the actors")
})

test_that("a count's chance of a tie is that of its draws", {
  found <- dlspc_predict(small_fit("lagged"), h = 2, pairs = cbind(1:11, 2:12), seed = 1)
  expect_lt(max(abs(colMeans(found$draws > 0) - found$nonzero)), 0.05)
  expect_gt(sd(found$nonzero), 0.1)
})
