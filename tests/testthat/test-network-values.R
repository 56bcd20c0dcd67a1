test_that("a transform sees every observed value, in any storage", {
  centre <- function(y) y - mean(y)
  for (x in list(toy_array(), toy_ties())) {
    expect_identical(as.array(dlspc_network(x, transform = log1p)), log1p(toy_array()))
    expect_equal(
      as.array(dlspc_network(x, transform = centre)),
      toy_array() - mean(toy_array(), na.rm = TRUE)
    )
  }
})

test_that("transforms that can be undone are recognised", {
  kind <- function(x, transform) dlspc_network(x, transform = transform)$transform
  expect_identical(kind(toy_ties(), NULL), "identity")
  expect_identical(kind(toy_ties(), "log1p"), "log1p")
  expect_identical(kind(toy_ties(), function(y) log(1 + y)), "log1p")
  expect_identical(kind(eu_trade, log), "log")
  expect_identical(kind(toy_ties(), sqrt), "other")
  expect_identical(kind(dlspc_network(toy_ties(), transform = log1p), log1p), "other")
})

test_that("transforms that fail are refused", {
  expect_input_error(dlspc_network(toy_ties(), transform = log), "turns 0 into -Inf.*log1p")
  expect_input_error(dlspc_network(toy_ties(), transform = mean), "one number for each value")
  expect_input_error(dlspc_network(toy_ties(), transform = 2), "must be a function")
})

test_that("ties are counted alike in both storages", {
  expected <- list(cells = 36, observed = 35, nonzero = 8, min = 0, max = 9, whole = TRUE)
  expect_equal(tie_summary(dlspc_network(toy_array()))[names(expected)], expected)
  expect_equal(tie_summary(dlspc_network(toy_ties()))[names(expected)], expected)
})
