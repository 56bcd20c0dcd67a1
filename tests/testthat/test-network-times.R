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
