test_that("an array goes back into each class without loss", {
  skip_if_not_installed("Matrix")
  skip_if_not_installed("igraph")
  skip_if_not_installed("network")
  for (values in list(toy_array(), symmetric_toy_array())) {
    net <- toy_network(values)
    for (class in c("matrix", "sparseMatrix", "igraph", "network")) {
      net$input <- list(class = class, single = FALSE)
      periods <- as_input_class(values, net)
      expect_true(inherits(periods[["2002"]], class))
      expect_identical(as.array(dlspc_network(periods)), values)
    }
    expect_identical(dlspc_network(periods)$nodes[c("id", "sex", "age")], toy_nodes())
  }
})

test_that("the input's own shape and names come back", {
  expect_equal(as_input_class(toy_array(), dlspc_network(toy_ties())), toy_ties())
  expect_identical(as_input_class(unname(toy_array()), toy_network()), toy_array())
  first <- toy_array()[, , 1]
  expect_identical(as_input_class(array(first, c(4, 4, 1)), dlspc_network(first)), first)
  rebuilt <- as_input_class(as.array(sampson), parse_model(sampson)$network)
  expect_identical(rebuilt$nodes, sampson$nodes)
  expect_identical(as.array(rebuilt), as.array(sampson))
})
