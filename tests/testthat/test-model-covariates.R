without_diagonal <- function(values) {
  replace(values, diag(nrow(values)) == 1, 0)
}

only_covariate <- function(formula) {
  parse_model(formula)$covariates[[1]]
}

test_that("edgecov() matches by name in every form, with senders in rows", {
  net <- toy_network()
  km <- toy_covariate()
  pairs <- stats::setNames(as.data.frame.table(km), c("from", "to", "value"))
  for (x in list(km, km[4:1, c(2, 1, 4, 3)], pairs[16:1, ])) {
    values <- only_covariate(net ~ edgecov(x))
    expect_identical(dim(values), c(4L, 4L, 1L))
    expect_identical(values[, , 1], without_diagonal(km))
  }
  expect_named(parse_model(net ~ edgecov(cbind(pairs, h = 1:16), "h"))$covariates, "edgecov.h")
  expect_input_error(parse_model(net ~ edgecov(pairs[-2, ])), 'NA for the tie from "a2" to "a1"')
  expect_input_error(parse_model(net ~ edgecov(pairs[c(1:16, 2), ])), "more than once")
  expect_identical(sum(only_covariate(net ~ edgecov(pairs[2:3, 1:2], directed = TRUE))), 2)
})

test_that("covariates that change over time are matched by time", {
  km <- toy_covariate()
  yearly <- list(`2003` = 3 * km, `2000` = km, `2002` = 2 * km, `2001` = km)
  values <- only_covariate(toy_network() ~ edgecov(yearly))
  expect_identical(values["a2", "a1", ], c(`2001` = 4, `2002` = 8, `2003` = 12))
  expect_identical(only_covariate(toy_network() ~ edgecov(simplify2array(yearly))), values)
  expect_input_error(parse_model(toy_network() ~ edgecov(yearly[-1])), "at time 2003")
  expect_input_error(parse_model(toy_network() ~ edgecov(unname(yearly[-2]))), "name its times")
})

test_that("only an unnamed network takes unnamed covariates", {
  km <- unname(toy_covariate())
  expect_input_error(parse_model(toy_network() ~ edgecov(km)), "edgecov.km does not name its")
  expect_input_error(parse_model(toy_network() ~ nodecov(1:4)), "does not name its actors")
  unnamed <- unname(toy_array())
  expect_identical(unname(only_covariate(unnamed ~ edgecov(km))[, , 1]), without_diagonal(km))
  expect_input_error(parse_model(unnamed ~ edgecov(km[-1, -1])), "has 3, in place of 4")
})

test_that("node terms have statnet's names and values", {
  wealth <- c(b = 8, a10 = 1, a2 = 2, a1 = 4, other = 0)
  model <- parse_model(
    toy_network() ~ nodematch("sex") + absdiff("age") + absdiff("age", pow = 2) +
      nodecov(wealth) + nodeocov("age") + nodeicov("age")
  )
  expect_identical(
    vapply(model$covariates, function(values) values["a1", "a10", 1], 0),
    c(
      nodematch.sex = 1, absdiff.age = 5, absdiff2.age = 25, nodecov.wealth = 5,
      nodeocov.age = 30, nodeicov.age = 25
    )
  )
  sex <- factor(c(b = "m", a10 = "f", a2 = "m", a1 = "f"))
  expect_identical(only_covariate(toy_network() ~ nodematch(sex)), model$covariates$nodematch.sex)
  expect_input_error(parse_model(toy_network() ~ nodecov("sex")), "must be numbers")
  expect_input_error(parse_model(toy_network() ~ nodecov("size")), 'lacks.*"sex" and "age"')
})

test_that("an undirected network takes each pair of a table once", {
  pairs <- data.frame(t(utils::combn(toy_nodes()$id, 2)), km = 1:6)
  names(pairs)[1:2] <- c("from", "to")
  expect_input_error(parse_model(symmetric_toy_array() ~ edgecov(pairs)), '"km".*`attrname`')
  values <- only_covariate(symmetric_toy_array() ~ edgecov(pairs, "km"))[, , 1]
  expect_identical(values["b", ], c(a1 = 3, a2 = 5, a10 = 6, b = 0))
})

test_that("pairs that are given one way need `directed` if the ties have a direction", {
  net <- toy_network()
  once <- data.frame(from = c("a1", "a1", "a2"), to = c("a2", "b", "a10"))
  triangle <- only_covariate(net ~ edgecov(once, directed = TRUE))[, , 1]
  expect_identical(which(triangle == 1), c(5L, 10L, 13L))
  for (x in list(once, triangle)) {
    expect_input_error(parse_model(net ~ edgecov(x)), "one way only.*`directed = FALSE`")
    mirrored <- only_covariate(net ~ edgecov(x, directed = FALSE))
    expect_identical(mirrored[, , 1], triangle + t(triangle))
  }
})

test_that("a bare list of pairs may name others only if they are to be dropped", {
  net <- toy_network()
  pairs <- data.frame(from = c("a1", "b", "a1", "a3"), to = c("b", "a1", "a3", "a1"))
  expect_input_error(parse_model(net ~ edgecov(pairs)), '"a3", not among.*others = "drop"')
  expect_identical(sum(only_covariate(net ~ edgecov(pairs, others = "drop"))), 2)
})

test_that("terms take formulas and split by level, as in ergm", {
  model <- parse_model(toy_network() ~ nodecov(~ log(age)) + nodematch(~sex, diff = TRUE))
  expect_identical(
    vapply(model$covariates, function(values) values["a2", "b", 1], 0),
    c(`nodecov.log(age)` = log(41) + log(60), nodematch.sex.f = 0, nodematch.sex.m = 1)
  )
  expect_input_error(parse_model(toy_network() ~ nodecov(~height)), '"height", which the network')
})

test_that("edgecov() finds a graph's own matrix by name", {
  skip_if_not_installed("network")
  graphs <- lapply(toy_matrices(), function(values) {
    network::set.network.attribute(network::network(values), "km", unname(toy_covariate()))
  })
  expect_identical(only_covariate(graphs ~ edgecov("km"))[, , 1], without_diagonal(toy_covariate()))
  expect_input_error(parse_model(graphs ~ edgecov("miles")), 'graph attribute "miles"')
})

test_that("64-bit attributes are numbers", {
  skip_if_not_installed("bit64")
  nodes <- transform(toy_nodes(), gdp = bit64::as.integer64(1:4 * 1e10))
  values <- only_covariate(dlspc_network(toy_array(), nodes = nodes) ~ nodecov("gdp"))
  expect_identical(values["a1", "b", 1], 5e10)
})
