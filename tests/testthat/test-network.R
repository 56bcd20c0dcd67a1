test_that("arrays, lists and data frames give one array, with senders in rows", {
  expected <- toy_array()
  expect_identical(as.array(dlspc_network(expected)), expected)
  expect_identical(as.array(dlspc_network(toy_ties())), expected)
  expect_identical(as.array(dlspc_network(toy_ties()[9:1, 4:1])), expected)
  expect_identical(as.array(dlspc_network(rev(toy_matrices()))), expected)
  expect_identical(dlspc_network(toy_network()), toy_network())
})

test_that("`nodes` and `times` choose and order in the same way for every form", {
  nodes <- c("b", "a1", "a2")
  for (x in list(toy_array(), toy_ties(), toy_matrices(), dlspc_network(toy_ties()))) {
    expect_message(
      expect_message(net <- dlspc_network(x, nodes = nodes, times = 2001:2002), "a10"),
      "2003"
    )
    expect_identical(as.array(net), toy_array()[nodes, nodes, 1:2])
  }
})

test_that("a network that is read again keeps its attributes and transform", {
  net <- dlspc_network(toy_ties(), nodes = toy_nodes(), transform = log1p)
  again <- dlspc_network(net, directed = TRUE)
  expect_identical(again$nodes, toy_nodes())
  expect_identical(again$transform, "log1p")
  expect_identical(as.array(again), log1p(toy_array()))
})

test_that("input that is not a network is refused", {
  expect_input_error(dlspc_network(), "`x` is missing")
  expect_input_error(dlspc_network(1:3), "numeric vector of length 3")
  expect_input_error(dlspc_network(list()), "list of length 0")
  expect_input_error(dlspc_network(matrix(0)), "at least 2 actors")
  expect_input_error(dlspc_network(toy_array(), value = "w"), "`value` names a column")
  expect_input_error(dlspc_network(toy_array(), directed = NA), "`directed` must be")
})

test_that("input past the size limit is refused with the memory that it would need", {
  nodes <- c(toy_nodes()$id, 1:5996)
  expect_input_error(
    read_quietly(toy_ties(), nodes = nodes, unlisted = NA), "6,000 actors.*4.3 GB"
  )
  expect_input_error(dlspc_network(toy_array(), nodes = 1:4000, times = 1:100), "64 GB")
  expect_input_error(dlspc_network(toy_ties(), nodes = 1:46001), "limit is 46,000 actors")
  expect_input_error(dlspc_network(toy_ties(), nodes = 1:40000, times = 1:2501), "100,000,000")
  long <- read_quietly(toy_ties(), nodes = nodes, times = 2001:2500)
  expect_input_error(dlspc_fit(long), "too large.*over 2,500,000 actors times periods")
})

test_that("the real panels are read whole", {
  undirected <- c("alliances", "primary_school", "windsurfers")
  for (panel in c(undirected, "arms", "coleman", "enron", "knecht", "sampson")) {
    ties <- shared_data(panel)
    nodes <- shared_data(panel, "nodes.csv")
    directed <- !panel %in% undirected
    values <- as.array(suppressMessages(dlspc_network(ties, nodes = nodes, directed = directed)))
    cells <- sapply(ties[c(2, 3, 1)], as.character)
    expect_identical(rownames(values), as.character(nodes[[1]]))
    expect_equal(values[cells], ties$value)
    expect_equal(sum(values, na.rm = TRUE), sum(ties$value, na.rm = TRUE) * (2 - directed))
  }
  expect_equal(as.array(dlspc_network(shared_data("trade54")))["CHN", "USA", "2018"], 5.009e8,
    tolerance = 1e-3
  )
  expect_identical(dim(dlspc_network(shared_data("trade_all", "edges.csv.gz"))), c(206L, 206L, 10L))
  messages <- dlspc_network(shared_data("collegemsg"), transform = log1p)
  expect_identical(dim(messages), c(1899L, 1899L, 7L))
  expect_lt(as.numeric(utils::object.size(messages)), 1e6)
})
