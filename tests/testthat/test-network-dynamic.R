skip_if_not_installed("networkDynamic")

dynamic_of <- function(...) {
  suppressMessages(networkDynamic::networkDynamic(..., verbose = FALSE))
}

# Three waves, of which the second only loses a tie.
plain_waves <- function() {
  lapply(list(cbind(1:2, 2:3), cbind(1, 2), cbind(3, 1)), function(ends) {
    network::add.edges(network::network.initialize(3), ends[, 1], ends[, 2])
  })
}

wave_lines <- function(times) {
  paste(times[c(1, 1, 2, 3)], c("1 2", "2 3", "1 2", "3 1"), 1)
}

test_that("every wave is a period, however the waves were timed", {
  waves <- plain_waves()
  expect_identical(tie_lines(dlspc_network(dynamic_of(network.list = waves))), wave_lines(0:2))
  at <- c(5, 6, 9.5)
  for (termini in list(at, at + 1, c(6, 9.5, 20))) {
    dynamic <- dynamic_of(network.list = waves, onsets = at, termini = termini)
    expect_identical(tie_lines(dlspc_network(dynamic)), wave_lines(at))
  }
  dynamic <- network::set.network.attribute(dynamic, "net.obs.period", list(
    observations = lapply(at, rep, 2), mode = "discrete", time.increment = 0, time.unit = "day"
  ))
  expect_identical(tie_lines(dlspc_network(dynamic)), wave_lines(at))
})

test_that("spells run to their ends, as in a table of them", {
  spells <- data.frame(onset = c(3, 3, 4), terminus = c(8, 5, 6), tail = 1:3, head = c(2, 3, 1))
  net <- dlspc_network(dynamic_of(edge.spells = spells))
  expect_identical(summary(net)$ties, c(2, 3, 2, 1, 1))
  expect_identical(as.array(net), as.array(read_quietly(spells, directed = TRUE)))
})

test_that("irregular events are counted or summed by `period`, and never dropped in silence", {
  at <- sqrt(1:30)
  events <- data.frame(onset = at, terminus = at, tail = 1:5, head = c(2:5, 1), weight = 1:30)
  counted <- dynamic_of(edge.spells = events[1:4])
  expect_input_error(dlspc_network(counted), "list of events.*`period`")
  expect_message(dlspc_network(counted, times = 1:2), "Dropped 28 spells")
  summed <- dynamic_of(edge.spells = events, create.TEAs = TRUE, edge.TEA.names = "weight")
  totals <- function(x) unname(apply(as.array(dlspc_network(x, period = 2)), 3, sum, na.rm = TRUE))
  expect_identical(totals(counted), c(3, 12, 15))
  expect_equal(totals(summed), c(sum(1:3), sum(4:15), sum(16:30)))

  declare <- function(x, end) {
    network::set.network.attribute(network::network.copy(x), "net.obs.period", list(
      observations = list(c(0, end)), mode = "discrete", time.increment = end, time.unit = "day"
    ))
  }
  expect_input_error(dlspc_network(declare(counted, 5)), "6 spells outside.*`period`")
  expect_input_error(dlspc_network(declare(summed, 6)), "more than one value.*`period`")
})

test_that("vertices without names keep their numbers while others are inactive", {
  dynamic <- dynamic_of(network.list = plain_waves())
  dynamic <- networkDynamic::deactivate.vertices(dynamic, onset = 2, terminus = 3, v = 2)
  dynamic <- network::delete.vertex.attribute(dynamic, "vertex.names")
  last <- as.array(dlspc_network(dynamic))[, , "2"]
  expect_identical(unname(last), rbind(c(NA, NA, 0), NA, c(1, NA, NA)))
})

test_that("a vertex attribute that changes is kept by period", {
  dynamic <- dynamic_of(network.list = plain_waves())
  dynamic <- networkDynamic::activate.vertex.attribute(dynamic, "rank", 1:3, 0, 2)
  dynamic <- networkDynamic::activate.vertex.attribute(dynamic, "rank", 4:6, 2, 3)
  expect_equal(unname(dlspc_network(dynamic)$changing$rank), cbind(1:3, 1:3, 4:6))
})

test_that("values and unobserved actors are read, and can be rebuilt", {
  kept <- c("2001", "2003")
  waves <- lapply(unname(toy_matrices()), network::network, ignore.eval = FALSE, names.eval = "y")
  dynamic <- dynamic_of(network.list = waves, start = 2001, create.TEAs = TRUE)
  net <- dlspc_network(dynamic)
  expect_identical(as.array(net[kept]), toy_array()[, , kept])
  expect_identical(as.array(read_quietly(dynamic, times = c(2001, 2003))), toy_array()[, , kept])
  expect_silent(rebuilt <- as_input_class(toy_array(), net))
  expect_identical(as.array(dlspc_network(rebuilt)), toy_array())

  rebuilt <- networkDynamic::deactivate.vertices(rebuilt, onset = 2001, terminus = 2002, v = 2)
  expected <- toy_array()
  expected[2, , 1] <- expected[, 2, 1] <- NA
  expect_identical(as.array(dlspc_network(rebuilt)), expected)
})
