test_that("printing shows how the data were understood", {
  expect_output(print(toy_network()), "A directed network of 4 actors at 3 times")
  expect_output(print(toy_network()), "Unobserved: 1 (2.78%)", fixed = TRUE)
  expect_output(print(windsurfers), "An undirected .*binary")
  expect_output(print(dlspc_network(eu_trade, transform = log1p)), "after log1p")
  expect_output(print(dlspc_network(matrix(NA, 2, 2))), "Unobserved: 1 (100%)", fixed = TRUE)
})

test_that("as.data.frame() lists the ties, and an undirected pair once", {
  expect_equal(as.data.frame(toy_network()), toy_ties(), ignore_attr = TRUE)
  expect_identical(nrow(as.data.frame(toy_network(), zeros = TRUE)), 36L)
  ties <- as.data.frame(dlspc_network(symmetric_toy_array()))
  expect_identical(nrow(ties), 8L)
  expect_identical(as.array(dlspc_network(ties, directed = FALSE)), symmetric_toy_array())
})

test_that("periods are chosen by position or label", {
  for (net in list(toy_network(), dlspc_network(toy_ties()))) {
    expect_identical(dim(net), c(4L, 4L, 3L))
    expect_identical(as.array(net[-1]), toy_array()[, , 2:3])
    expect_identical(as.array(net["2002"]), toy_array()[, , 2, drop = FALSE])
    expect_identical(window(net, end = 2002), net[1:2])
  }
  expect_identical(windsurfers[c(1:3, 7)]$gaps, c(1, 1, 4))
  expect_input_error(toy_network()[2002], "positions from 1 to 3")
  expect_input_error(toy_network()[2:1], "in order")
  expect_input_error(toy_network()[, , 1], "one index")
  expect_input_error(window(toy_network(), start = 1999), "`start` must be one of")
})
