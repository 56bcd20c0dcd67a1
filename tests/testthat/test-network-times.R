network_at <- function(time, ...) {
  dlspc_network(data.frame(time = time, from = "a", to = "b"), directed = TRUE, ...)
}

test_that("labels are put in order of time", {
  expect_identical(network_at(c("wave10", "wave2", "wave1"))$times, c("wave1", "wave2", "wave10"))
  expect_identical(network_at(factor(c("w10", "w9")))$times, c("w9", "w10"))
  net <- network_at(factor(c("post", "pre"), c("pre", "post")))
  expect_identical(net$times, c("pre", "post"))
  expect_identical(suppressMessages(network_at(c("Feb", "Jan")))$times, c("Jan", "Feb"))
  expect_identical(network_at(c("b", "a"), times = c("b", "a"))$times, c("b", "a"))
})

test_that("a year with no rows is a gap, unless `times` lists it", {
  expect_message(net <- network_at(c(2001, 2002, 2003, 2005)), "unevenly spaced")
  expect_identical(net$gaps, c(1, 1, 2))
  expect_message(net <- network_at(c(2001, 2003), times = 2001:2003), "2 of 6 actor-periods")
  expect_identical(unname(as.array(net)["a", "b", ]), c(1, 0, 1))
  expect_true(all(is.na(as.array(dlspc_network(toy_array(), times = 2001:2004))[, , 4])))
})

test_that("unusable times are refused", {
  expect_input_error(network_at(c("01/02/2020", "02/01/2020")), "as.Date")
  expect_input_error(network_at(1:2, times = 2:1), "earliest to latest")
  expect_input_error(network_at(1:2, times = 5:6), "none of the periods")
  expect_input_error(network_at(1:2, times = c(1, 1)), "repeated")
})

test_that("dates and clock times are labelled as they print", {
  days <- as.Date("2020-02-28") + 0:2
  expect_identical(network_at(days)$times, format(days))
  expect_identical(network_at(as.POSIXct(format(days), tz = "Asia/Tokyo"))$times, format(days))
  hours <- as.POSIXct("2020-01-01", tz = "UTC") + 3600 * 0:2
  expect_identical(future_times(network_at(hours), 1), "2020-01-01 03:00:00")
})

test_that("calendar labels are ordered by the calendar, with true gaps", {
  series <- list(
    c("Nov 2019", "Dec 2019", "Jan 2020", "Apr 2020"),
    c("11/2019", "12/2019", "1/2020", "4/2020"),
    c("Q3 2019", "Q4 2019", "Q1 2020", "Q4 2020"),
    c("2020-W52", "2020-W53", "2021-W01", "2021-W04"),
    c("30 Dec 2019", "31 Dec 2019", "1 Jan 2020", "4 Jan 2020"),
    c("2020-1-8", "2020-1-9", "2020-1-10", "2020-1-13"),
    c("2020-01-01T23:00Z", "2020-01-02T01:00+01:00", "2020-01-01T21:30-03:30", "2020-01-02 04:00"),
    c("February", "March", "April", "July"),
    c("day 8", "day 9", "day 10", "day 13")
  )
  for (labels in series) {
    net <- suppressMessages(network_at(labels[c(3, 1, 4, 2)]))
    expect_identical(net$times, labels)
    expect_identical(net$gaps, c(1, 1, 3))
    waves <- stats::setNames(rep(toy_matrices()[1], 4), labels)
    expect_identical(dlspc_network(waves[sort(labels)])$times, labels)
  }
})

test_that("labels whose order or gaps are in doubt are refused", {
  expect_input_error(network_at(c("pre", "post")), "order of the periods.*`times`")
  expect_input_error(network_at(c("Nov", "Dec", "Jan")), "order of the periods")
  expect_input_error(network_at(c("13/01/2020 00:00", "01/02/2020 00:00")), "as.POSIXct")
  for (codes in list(c(201952, 202001), c(20194, 20201), c(2019.4, 2020.1), c(2019365, 2020001))) {
    expect_input_error(network_at(codes), "year followed by a part")
  }
  expect_input_error(network_at(c(201903, 201904, 202001)), "year followed by a part")
  expect_input_error(network_at(c(122019, 12020)), "cannot be read as dates")
  by_month <- stats::setNames(rep(toy_matrices()[1], 12), sort(month.abb))
  expect_input_error(dlspc_network(by_month), "cannot be read as dates")
  school_year <- month.abb[c(9:12, 1:8)]
  expect_identical(dlspc_network(by_month[school_year])$times, school_year)
})

test_that("hours stay apart, and even, across a change of the clocks", {
  for (day in c("2021-03-28", "2021-10-31")) {
    hours <- as.POSIXct(day, tz = "Europe/Paris") + 3600 * 0:5
    net <- network_at(hours)
    expect_identical(net$gaps, rep(1, 5))
    expect_identical(match_times(hours[5], net$times), 5L)
  }
})
