test_that("a network is summarised by period, however it is stored", {
  expected <- data.frame(
    time = 2001:2003, observed = c(12, 11, 12), ties = c(4, 2, 2),
    mean = c(22 / 12, 10 / 11, 7 / 12), active = c(4, 3, 4)
  )
  expect_equal(summary(toy_network()), expected)
  expect_equal(summary(dlspc_network(toy_ties())), expected)
  expect_equal(summary(toy_network(symmetric_toy_array()))$ties, c(3, 2, 2))
  expect_error(summary(toy_network(), digit = 2), "digit")
})

test_that("the plot shows the summary, also for one period or an unobserved one", {
  net <- dlspc_network(toy_array(), times = 2001:2004)
  shown <- unlist(summary(net)[c("ties", "mean", "active")], use.names = FALSE)
  expect_equal(layer_of(plot(net), "GeomPoint")$y, shown)
  expect_identical(summary(net)$mean[4], NA_real_)
  expect_drawn(plot(net))
  expect_drawn(plot(net[1]))
})
