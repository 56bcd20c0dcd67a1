test_that("checks return canonical values", {
  expect_identical(check_count(3), 3L)
  expect_null(check_count(NULL, allow_null = TRUE))
  expect_identical(check_number(1L, min = 0, max = 1), 1)
  expect_identical(check_choice(c("a", "b"), c("a", "b")), "a")
  expect_identical(check_choice("b", c("a", "b")), "b")
})

test_that("checks name the argument, what was expected and what was found", {
  chains <- 2.5
  expect_input_error(check_count(chains), "`chains` must be a whole number of at least 1, not 2.5")
  expect_input_error(check_count(1e10, arg = "k"), "from 1 to 2,147,483,647")
  expect_input_error(check_number(1, 0, 1, open = TRUE, arg = "level"), "above 0 and below 1")
  expect_input_error(check_number(NA_real_, arg = "k"), "finite number, not NA")
  expect_input_error(check_flag("yes", arg = "k"), 'TRUE or FALSE, not "yes"')
  expect_input_error(check_choice("{c}", c("a", "b"), "k"), 'one of "a", "b", not "\\{c\\}"')
  expect_input_error(check_class(1, "dlspc", "dlspc_fit", arg = "fit"), "result of `dlspc_fit")
})
