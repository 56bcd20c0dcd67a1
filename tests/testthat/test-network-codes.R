binary_waves <- function() {
  ties <- withr::with_seed(1, array(stats::rbinom(128, 1, 0.4), c(8, 8, 2)))
  structure(ties, dimnames = list(LETTERS[1:8], LETTERS[1:8], 2011:2012))
}

test_that("codes among ties are refused with their place, until `na.codes` says what they are", {
  place <- cbind("C", "F", "2012")
  for (code in c(-99, -9, 9, 10, 11, 99, 999)) {
    coded <- replace(binary_waves(), place, code)
    rows <- as.data.frame(dlspc_network(coded, na.codes = NA))
    for (x in list(coded, rows)) {
      expect_input_error(dlspc_fit(x), paste0('"C" to "F" at time 2012 is ', code, ".*na.codes"))
      expect_identical(
        as.array(dlspc_network(x, na.codes = code)),
        fill_diagonals(replace(binary_waves(), place, NA), NA) + 0
      )
      expect_identical(as.array(dlspc_network(x, na.codes = NA))[place], code)
    }
  }
  expect_input_error(dlspc_network(replace(toy_array() / 3, 2, -999)), "is -999")
  expect_input_error(dlspc_network(toy_array(), na.codes = "x"), "`na.codes` must be")
})

test_that("values that only resemble codes are ties", {
  expect_identical(as.array(dlspc_network(toy_array() * 11)), toy_array() * 11)
  expect_identical(as.array(dlspc_network(toy_array() - 9)), toy_array() - 9)
  expect_equal(max(as.array(dlspc_network(replace(binary_waves(), 1, 9))), na.rm = TRUE), 1)
})

test_that("what SPSS marks as missing is unobserved", {
  skip_if_not_installed("haven")
  ties <- toy_ties()
  values <- replace(ties$weight, 6, 50)
  for (missing in list(list(na_values = 50), list(na_range = c(40, Inf)))) {
    ties$weight <- do.call(haven::labelled_spss, c(list(values), missing))
    expect_identical(as.array(dlspc_network(ties)), toy_array())
  }
})

test_that("unlisted pairs may not outrank listed ones", {
  logs <- transform(toy_ties(), weight = log(weight / 6))
  expect_input_error(dlspc_fit(logs), 'count as 0.*"a2" to "a1" at time 2001.*`unlisted`')
  expect_input_error(dlspc_network(logs, transform = function(y) y + 4), "count as 4")
  expect_input_error(dlspc_network(toy_ties(), transform = function(y) 10 - y), "count as 10")
  expect_input_error(dlspc_network(transform(toy_ties(), weight = -weight)), "count as 0")
  for (unlisted in c(NA, -3, 0)) {
    expected <- replace(log(toy_array() / 6), toy_array() %in% 0, unlisted)
    expect_identical(as.array(dlspc_network(logs, unlisted = unlisted)), expected)
  }
  expect_input_error(dlspc_network(toy_array(), unlisted = NA), "`unlisted` is for")
  skip_if_not_installed("igraph")
  expect_input_error(dlspc_network(igraph::graph_from_data_frame(logs[c(2, 3, 1, 4)])), "unlisted")
})

test_that("signed ties, and lists of every pair, need no `unlisted`", {
  signed <- transform(toy_ties(), weight = rep_len(c(1, -1, 2), 9))
  expect_identical(range(as.array(dlspc_network(signed)), na.rm = TRUE), c(-1, 2))
  every <- as.data.frame(dlspc_network(toy_array() - 2.5))
  expect_identical(as.array(dlspc_network(every)), toy_array() - 2.5)
})

test_that("distances need a transform", {
  km <- stats::dist(c(a = 0, b = 1, c = 4))
  expect_input_error(dlspc_fit(list(km, km)), "hold distances.*`transform`")
  expect_identical(as.array(dlspc_network(km, transform = function(y) 5 - y))["a", "c", 1], 1)
  ties <- stats::setNames(toy_ties(), c("year", "from", "to", "distance_km"))
  expect_input_error(dlspc_network(ties, value = "distance_km"), "hold distances")
  as_given <- dlspc_network(ties, value = "distance_km", transform = identity)
  expect_identical(as.array(as_given), toy_array())
})

test_that("a matrix of distances is told from one of closeness", {
  for (km in list(eu_distances, as.matrix(datasets::eurodist))) {
    expect_input_error(dlspc_network(km), "hold distances")
    for (closeness in list(max(km) + 1 - km, 1 / km, exp(-km / 1000))) {
      expect_false(dlspc_network(fill_diagonals(closeness, 0))$directed)
    }
  }
  flows <- fill_diagonals(as.array(dlspc_network(eu_trade))[, , 1], 0)
  expect_false(dlspc_network(log1p(flows + t(flows)))$directed)
})
