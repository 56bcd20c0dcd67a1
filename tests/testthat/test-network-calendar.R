test_that("even series have unit gaps and are continued in their own style", {
  series <- list(
    c("2018", "2019", "2020", "2021"),
    c("0.1", "0.2", "0.3", "0.4"),
    c("2004-11", "2004-12", "2005-01", "2005-02"),
    c("200411", "200412", "200501", "200502"),
    c("2004Q2", "2004Q3", "2004Q4", "2005Q1"),
    c("2020-01-15", "2020-02-15", "2020-03-15", "2020-04-15"),
    c("2019-11-30", "2019-12-31", "2020-01-31", "2020-02-29"),
    c("2019-01-01", "2020-01-01", "2021-01-01", "2022-01-01"),
    c("2020-02-14", "2020-02-21", "2020-02-28", "2020-03-06"),
    c("2008-9", "2009-10", "2010-11", "2011-12"),
    c("1996/97", "1997/98", "1998/99", "1999/00"),
    c("2010-2011", "2011-2012", "2012-2013", "2013-2014"),
    c("Oct 2019", "Nov 2019", "Dec 2019", "Jan 2020"),
    c("Q2 2019", "Q3 2019", "Q4 2019", "Q1 2020"),
    c("2019H1", "2019H2", "2020H1", "2020H2"),
    c("2019-W50", "2019-W51", "2019-W52", "2020-W01"),
    c("wave7", "wave8", "wave9", "wave10"),
    c("t01", "t02", "t03", "t04")
  )
  for (labels in series) {
    expect_identical(time_gaps(labels), c(1, 1, 1))
    expect_identical(future_times(list(times = labels[1:3]), 1), labels[4])
  }
})

test_that("uneven numbers and dates have gaps, and other labels do not", {
  expect_identical(time_gaps(c("0", "2", "4", "10")), c(1, 1, 3))
  expect_identical(time_gaps(c("2004-01", "2004-02", "2004-03", "2004-06")), c(1, 1, 3))
  expect_identical(time_gaps(c("wave1", "wave2", "wave9")), c(1, 1))
  expect_identical(future_times(list(times = c("pre", "post")), 2), c("post+1", "post+2"))
  expect_identical(future_times(list(times = "2009-10"), 1), "2009-11")
  expect_identical(future_times(list(times = "1"), 2), c("2", "3"))
})
