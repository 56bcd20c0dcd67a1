test_that("errors keep the user's text and name the function that was called", {
  ties <- data.frame(from = "{x} 95%", to = "%s}", value = 1:2)
  error <- expect_error(dlspc_network(ties), class = "dlspc_error_input")
  expect_match(conditionMessage(error), "{x} 95%", fixed = TRUE)
  expect_match(conditionMessage(error), "%s}", fixed = TRUE)
  expect_identical(conditionCall(error)[[1]], quote(dlspc_network))
})

test_that("values are described briefly", {
  expect_identical(describe_found(1:3), "a numeric vector of length 3")
  expect_identical(describe_found(array(0, 2:4)), "a 2 x 3 x 4 numeric array")
  expect_identical(describe_found("a"), '"a"')
  expect_identical(describe_found(sum), "an object of class <function>")
})
