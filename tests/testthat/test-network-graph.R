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

test_that("attributes that change over time are kept by period", {
  graphs <- toy_igraphs()
  igraph::V(graphs[[2]])$age <- 1:4
  expect_named(dlspc_network(graphs)$nodes, c("id", "sex"))
  model <- parse_model(graphs ~ nodeocov("age"))
  expect_identical(model$covariates[[1]]["a2", "b", ], c(`2001` = 41, `2002` = 2, `2003` = 41))
  expect_identical(dlspc_network(graphs)[2:3]$changing$age["b", ], c(`2002` = 4, `2003` = 60))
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
  expect_input_error(dlspc_network(network::network.initialize(4, hyper = TRUE)), "hypergraph")
})

test_that("one graph whose edges carry a wave is a panel, and comes back as one", {
  skip_if_not_installed("igraph")
  skip_if_not_installed("network")
  ties <- toy_ties()[c(2, 3, 1, 4)]
  for (graph in list(
    igraph::graph_from_data_frame(ties, vertices = toy_nodes()),
    network::as.network(ties, vertices = toy_nodes(), multiple = TRUE)
  )) {
    net <- dlspc_network(graph)
    expect_identical(as.array(net), toy_array())
    expect_identical(net$nodes[names(toy_nodes())], toy_nodes())
    expect_identical(as.array(dlspc_network(graph, period = 3))["a1", "b", ], 17)
    expect_identical(as.array(dlspc_network(as_input_class(toy_array(), net))), toy_array())
  }
})

test_that("an edge attribute with an unusual name is not taken for the values", {
  graphs <- lapply(toy_igraphs(), function(graph) {
    graph <- igraph::delete_edge_attr(graph, "weight")
    igraph::set_edge_attr(graph, "since", value = 1990 + seq_len(igraph::ecount(graph)))
  })
  expect_input_error(parse_model(graphs), '"since".*`response = FALSE`')
  expect_true(is_binary(tie_summary(parse_model(graphs, response = FALSE)$network)))
  first <- graphs[[1]]
  expect_input_error(parse_model(toy_network() ~ edgecov(first)), "`attrname = FALSE`")
  expect_identical(sum(parse_model(toy_network() ~ edgecov(first, FALSE))$covariates[[1]]), 4)
})
