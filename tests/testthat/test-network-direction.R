# Twelve actors whose pairs all have different values.
symmetric_values <- function() {
  values <- outer(1:12, 1:12, function(i, j) 20 * pmin(i, j) + pmax(i, j) + 0.5)
  structure(fill_diagonals(values, NA), dimnames = list(letters[1:12], letters[1:12]))
}

# The same ties as a matrix, a sparse matrix, and lists without and with their zeros.
in_each_form <- function(values) {
  rows <- stats::setNames(as.data.frame.table(values), c("from", "to", "value"))
  rows <- rows[rows$from != rows$to, ]
  forms <- list(values, rows, rows[!rows$value %in% 0, ])
  forms <- c(forms, list(stats::setNames(forms[[3]], c("sender", "receiver", "value"))))
  c(forms, if (rlang::is_installed("Matrix")) list(Matrix::Matrix(values, sparse = TRUE)))
}

expect_settled_by_argument <- function(values, regexp) {
  for (x in in_each_form(values)) {
    expect_input_error(read_quietly(x), paste0("(", regexp, ").*`directed = FALSE`"))
    expect_identical(as.array(read_quietly(x, directed = TRUE))[, , 1], values)
    expect_identical(as.array(read_quietly(x, directed = FALSE))[, , 1], symmetric_values())
  }
}

test_that("symmetric ties are undirected in every form, whatever the rounding", {
  for (error in c(0, 1e-15, 1e-7)) {
    values <- symmetric_values() * (1 + error * upper.tri(diag(12)))
    for (x in in_each_form(values)) {
      net <- read_quietly(x)
      expect_false(net$directed)
      expect_identical(as.array(net)[, , 1], t(as.array(net)[, , 1]))
      expect_equal(as.array(net)[, , 1], symmetric_values(), tolerance = 1e-6)
      expect_true(read_quietly(x, directed = TRUE)$directed)
    }
  }
})

test_that("a triangle is settled by `directed`, also with a few strays", {
  for (half in c(upper.tri, lower.tri)) {
    values <- replace(symmetric_values(), half(diag(12)), 0)
    expect_settled_by_argument(values, "triangle|both ways")
    values[1:2, 1:2] <- symmetric_values()[1:2, 1:2]
    expect_settled_by_argument(values, "triangle|only 1 of 66")
    values <- replace(symmetric_values(), half(diag(12)), NA)
    expect_settled_by_argument(values, "triangle|both ways")
  }
})

test_that("pairs that are each given once, in no order, are settled by `directed`", {
  odd <- outer(1:12, 1:12, function(i, j) xor(i < j, (i + j) %% 2 == 0) & i != j)
  expect_settled_by_argument(replace(symmetric_values(), odd, 0), "both ways")
})

test_that("a triangle keeps its unobserved pairs and its zeros", {
  expected <- symmetric_values()
  expected[1, 2] <- expected[2, 1] <- NA
  expected[1, 3] <- expected[3, 1] <- 0
  for (filler in c(0, NA)) {
    triangle <- replace(expected, lower.tri(expected), filler)
    expect_identical(as.array(dlspc_network(triangle, directed = FALSE))[, , 1], expected)
  }
})

test_that("nearly symmetric ties are settled by `directed`", {
  silent <- symmetric_values()
  silent["c", ] <- NA
  expect_settled_by_argument(silent, "wherever both are observed")
  for (x in in_each_form(replace(symmetric_values(), 2, 3))) {
    expect_input_error(read_quietly(x), "only 1 of 66 tied pairs differ")
    expect_input_error(read_quietly(x, directed = FALSE), "not symmetric.* 22.5.* 3\\.")
  }
})

test_that("ties that plainly differ by direction are directed in every form", {
  for (x in in_each_form(symmetric_values() + 1:12)) expect_true(read_quietly(x)$directed)
  sparse <- withr::with_seed(1, matrix(stats::rbinom(100^2, 1, 0.03), 100))
  expect_true(dlspc_network(sparse)$directed)
  expect_input_error(dlspc_network(sparse, directed = FALSE), "not symmetric")
})

test_that("a pair that is listed both ways, as a tie and as 0, is not symmetric", {
  ties <- data.frame(from = c("a", "b"), to = c("b", "a"), weight = c(2, 0))
  expect_input_error(dlspc_network(ties, directed = FALSE), "is 2, and its reverse is 0")
})

test_that("pairs that are listed both ways only at different times leave the direction open", {
  games <- data.frame(time = 1:2, from = c("a", "b"), to = c("b", "a"))
  expect_input_error(dlspc_network(games), "both ways at one time")
})
