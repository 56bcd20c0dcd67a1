events_at <- function(time, period, ...) {
  read_quietly(data.frame(time, from = "a", to = "b", ...), period = period, directed = TRUE)
}

counts_at <- function(...) {
  net <- events_at(...)
  expect_identical(net$gaps, rep(1, length(net$times) - 1))
  stats::setNames(as.array(net)["a", "b", ], net$times)
}

test_that("dated events are counted by calendar periods, empty ones included", {
  dates <- as.Date(c("2021-01-03", "2020-12-28", "2021-01-04", "2021-03-31"))
  for (time in list(dates, format(dates), factor(dates), as.POSIXct(paste(dates, "23:30")))) {
    expect_identical(counts_at(time, "year"), c(`2020` = 1, `2021` = 3))
    expect_identical(counts_at(time, "quarter"), c(`2020Q4` = 1, `2021Q1` = 3))
    expect_identical(
      counts_at(time, "month"), c(`2020-12` = 1, `2021-01` = 2, `2021-02` = 0, `2021-03` = 1)
    )
    expect_identical(counts_at(time[1:3], "week"), c(`2020-12-28` = 2, `2021-01-04` = 1))
    expect_identical(counts_at(time[1:3], "2 weeks"), c(`2020-12-28` = 3))
    expect_length(counts_at(time, "day"), 94)
  }
  expect_identical(counts_at(dates[1:3], 7), counts_at(dates[1:3], as.difftime(1, units = "weeks")))
  months <- c("Nov 2020", "Dec 2020", "Jan 2021")
  expect_identical(counts_at(months, "year"), c(`2020` = 2, `2021` = 1))
})

test_that("values are summed, after codes are taken out", {
  expect_identical(counts_at(c(1, 2, 3), 2, weight = c(0.5, 2, 4)), c(`1` = 2.5, `3` = 4))
  expect_identical(counts_at(c(1, 2, 3), 2, weight = c(NA, 2, 4)), c(`1` = NA, `3` = 4))
  expect_input_error(events_at(1:3, 2, weight = c(-99, 2, 4)), "na.codes")
})

test_that("widths start at the first whole number, or else at a multiple", {
  expect_identical(counts_at(2001:2010, 5), c(`2001` = 5, `2006` = 5))
  expect_identical(counts_at(c(12.5, 20, 39.9), 10), c(`10` = 1, `20` = 1, `30` = 1))
  expect_identical(counts_at(c(0.1, 0.2, 0.3), 0.1), c(`0.1` = 1, `0.2` = 1, `0.3` = 1))
})

test_that("days follow the times' own zone, and hours pass through a change of the clocks", {
  late <- as.POSIXct(c("2021-06-30 23:30", "2021-07-01 00:30"), tz = "Pacific/Auckland")
  expect_identical(counts_at(late, "month"), c(`2021-06` = 1, `2021-07` = 1))
  night <- as.POSIXct("2021-11-07 00:20", tz = "America/New_York") + 1800 * 0:7
  expect_identical(unname(counts_at(night, "hour")), c(2, 2, 2, 2))
  expect_identical(unname(counts_at(night[1:2], "15 minutes")), c(1, 0, 1))
})

test_that("undirected events count once, however they are listed", {
  calls <- data.frame(time = 1:3, from = c("a", "b", "a"), to = c("b", "a", "b"))
  read <- function(x, ...) tie_lines(read_quietly(x, period = 5, ...))
  expect_identical(read(calls), c("1 a b 2", "1 b a 1"))
  expect_identical(read(calls, directed = FALSE), "1 a b 3")
  mirrored <- rbind(calls, transform(calls, from = to, to = from))
  expect_identical(read(mirrored, directed = FALSE), "1 a b 3")
  expect_identical(read(mirrored), "1 a b 3")
})

test_that("a list of events asks for `period`", {
  mails <- withr::with_seed(1, data.frame(
    from = sample(9, 200, TRUE), to = sample(9, 200, TRUE), time = sample(1e7, 200)
  ))
  expect_input_error(dlspc_network(mails), "list of events.*`period`")
  mails$time <- .POSIXct(mails$time, "UTC")
  expect_input_error(dlspc_fit(mails), "list of events.*`period`")
  net <- read_quietly(mails, period = "month")
  expect_equal(sum(as.array(net), na.rm = TRUE), sum(mails$from != mails$to))
})

test_that("a period that does not suit the times is refused", {
  today <- as.Date("2020-01-01")
  expect_input_error(events_at(1:3, "month"), "plain numbers")
  expect_input_error(events_at(today, "hour"), "times are dates")
  expect_input_error(events_at(as.POSIXct(today), 60), "needs a unit")
  expect_input_error(events_at(today, "fortnight"), "`period` must be")
  expect_input_error(events_at(c(1, 1e9), 1), "choose a longer")
  expect_input_error(events_at(c("01/02/2020", "03/02/2020"), "month"), "as.Date")
  expect_input_error(dlspc_network(toy_ties()[1:4, -1], period = 1), "needs the time")
  expect_input_error(dlspc_network(toy_array(), period = 1), "`period` bins a column")
})
