toy_igraphs <- function() {
  skip_if_not_installed("igraph")
  lapply(split(toy_ties()[-1], toy_ties()$year), igraph::graph_from_data_frame, TRUE, toy_nodes())
}

toy_statnets <- function() {
  skip_if_not_installed("network")
  lapply(toy_matrices(), function(values) {
    network::network(values, ignore.eval = FALSE, names.eval = "weight")
  })
}

test_that("graphs keep their weights, unobserved ties and attributes", {
  expect_identical(as.array(dlspc_network(toy_igraphs())), toy_array())
  expect_identical(dlspc_network(toy_igraphs())$nodes, toy_nodes())
  expect_identical(as.array(dlspc_network(toy_statnets())), toy_array())
  expect_identical(as.array(dlspc_network(toy_statnets(), value = "weight")), toy_array())
  expect_identical(as.array(dlspc_network(toy_statnets(), value = FALSE)), (toy_array() > 0) + 0)
})

test_that("deleted edges do not shift the values of the others", {
  graph <- toy_statnets()[[1]]
  graph <- network::delete.edges(graph, network::get.edgeIDs(graph, 2, 1))
  expected <- toy_array()[, , 1]
  expected[2, 1] <- 0
  expect_identical(as.array(dlspc_network(graph))[, , 1], expected)
})

test_that("graphs are what they declare, and may have no edges", {
  skip_if_not_installed("igraph")
  ring <- dlspc_network(list(igraph::make_ring(4), igraph::make_empty_graph(4, FALSE)))
  expect_false(ring$directed)
  expect_equal(apply(as.array(ring), 3, sum, na.rm = TRUE), c(`1` = 8, `2` = 0))
  expect_true(dlspc_network(igraph::make_ring(4, directed = TRUE, mutual = TRUE))$directed)
  skip_if_not_installed("network")
  expect_identical(sum(as.array(dlspc_network(network::network.initialize(3))), na.rm = TRUE), 0)
})

test_that("attributes that change over time are left out", {
  graphs <- toy_igraphs()
  igraph::V(graphs[[2]])$age <- 1:4
  expect_named(dlspc_network(graphs)$nodes, c("id", "sex"))
})

test_that("multigraphs, mixed lists and unclear weights are refused", {
  graphs <- toy_igraphs()
  twice <- igraph::make_graph(c(1, 2, 2, 1), directed = FALSE)
  expect_input_error(dlspc_network(twice), "more than once.*simplify")
  expect_input_error(dlspc_network(list(twice, graphs[[1]])), "mixes directed and undirected")
  expect_input_error(dlspc_network(graphs, value = "flow"), 'no such edge attribute.*"weight"')
  graphs[[2]] <- igraph::delete_edge_attr(graphs[[2]], "weight")
  expect_input_error(dlspc_network(graphs), "Period 2 .* lacks the edge attribute")
  skip_if_not_installed("network")
  expect_input_error(dlspc_network(network::network.initialize(4, bipartite = 2)), "bipartite")
})

test_that("a networkDynamic object is cut at its periods, and can be rebuilt", {
  skip_if_not_installed("networkDynamic")
  kept <- c("2001", "2003")
  dynamic <- networkDynamic::networkDynamic(
    network.list = unname(toy_statnets()), start = 2001, create.TEAs = TRUE, verbose = FALSE
  )
  net <- dlspc_network(dynamic)
  expect_identical(as.array(net[kept]), toy_array()[, , kept])
  expect_identical(as.array(dlspc_network(dynamic, times = c(2001, 2003))), toy_array()[, , kept])
  expect_silent(rebuilt <- as_input_class(toy_array(), net))
  expect_identical(as.array(dlspc_network(rebuilt)), toy_array())

  rebuilt <- networkDynamic::deactivate.vertices(rebuilt, onset = 2001, terminus = 2002, v = 2)
  expected <- toy_array()
  expected[2, , 1] <- expected[, 2, 1] <- NA
  expect_identical(as.array(dlspc_network(rebuilt)), expected)
})
