# The ties p to q and q to r, with the vertices in the order of `ids`, which `attribute` holds.
unnamed_wave <- function(ids, attribute, class) {
  skip_if_not_installed(class)
  ends <- matrix(match(c("p", "q", "q", "r"), ids), 2)
  if (class == "igraph") {
    graph <- igraph::make_graph(c(ends), n = length(ids))
    return(igraph::set_vertex_attr(graph, attribute, value = ids))
  }
  graph <- network::add.edges(network::network.initialize(length(ids)), ends[1, ], ends[2, ])
  network::set.vertex.attribute(graph, attribute, ids)
}

test_that("waves without names are matched by `id`, and never against another attribute", {
  orders <- list(c("p", "q", "r", "s"), c("s", "r", "p", "q"))
  for (class in c("igraph", "network")) {
    net <- dlspc_network(lapply(orders, unnamed_wave, "id", class))
    expect_identical(tie_lines(net), c("1 p q 1", "1 q r 1", "2 p q 1", "2 q r 1"))
    keyed <- lapply(orders, unnamed_wave, "key", class)
    expect_input_error(dlspc_network(keyed), '"key" looks like')
    expect_identical(dlspc_network(keyed[c(1, 1)])$nodes$key, orders[[1]])
  }
  expect_input_error(dlspc_network(lapply(3:4, network::network.initialize)), "differ in number")
})

test_that("a two-mode igraph object is known by its types, and other types are attributes", {
  skip_if_not_installed("igraph")
  visits <- igraph::make_full_bipartite_graph(3, 2)
  expect_equal(dim(dlspc_network(list(visits, visits))), c(3, 2, 2))
  expect_length(dlspc_network(visits, bipartite = FALSE)$actors, 5)
  mixed <- igraph::add_edges(visits, 1:2)
  expect_identical(dlspc_network(mixed)$nodes$type, rep(c(FALSE, TRUE), 3:2))
})
