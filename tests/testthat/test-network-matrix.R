test_that("a matrix is one period, and no dimension is dropped", {
  net <- dlspc_network(matrix(c(9L, 1L, 0L, 9L), 2))
  expect_identical(as.array(net), array(c(NA, 1, 0, NA), c(2, 2, 1), list(1:2, 1:2, 1)))
  expect_identical(net$gaps, double())
})

test_that("`nodes` and `times` name an unnamed array", {
  net <- dlspc_network(unname(toy_array()), nodes = toy_nodes(), times = 2001:2003)
  expect_identical(as.array(net), toy_array())
  expect_input_error(dlspc_network(unname(toy_array()), nodes = 1:3), "`nodes` has length 3")
})

test_that("columns are matched to rows by name", {
  expect_identical(as.array(dlspc_network(toy_array()[, 4:1, ])), toy_array())
  renamed <- toy_array()
  colnames(renamed)[4] <- "Xb"
  expect_input_error(dlspc_network(renamed), 'no column for "b"')
})

test_that("an actor who is absent from a wave is unobserved there", {
  waves <- toy_matrices()
  waves[[1]] <- waves[[1]][3:1, 3:1]
  expected <- toy_array()
  expected["b", , 1] <- expected[, "b", 1] <- NA
  expect_identical(as.array(dlspc_network(waves)), expected)
  expect_input_error(dlspc_network(lapply(waves, unname)), "cannot be matched")

  skip_if_not_installed("Matrix")
  net <- dlspc_network(lapply(waves, Matrix::Matrix, sparse = TRUE))
  expect_identical(as.array(net), expected)
  expect_identical(as.array(dlspc_network(net, directed = TRUE)), expected)
})

test_that("symmetric, pattern and dense Matrix objects are read", {
  skip_if_not_installed("Matrix")
  for (sparse in c(TRUE, FALSE)) {
    waves <- lapply(toy_matrices(symmetric_toy_array()), Matrix::Matrix, sparse = sparse)
    expect_identical(as.array(dlspc_network(waves)), symmetric_toy_array())
    expect_false(dlspc_network(waves)$directed)
  }
  pattern <- dlspc_network(Matrix::sparseMatrix(1, 2, dims = c(2, 2)))
  expect_identical(c(as.array(pattern)), c(NA, 0, 1, NA))
})

test_that("malformed arrays are refused", {
  expect_input_error(dlspc_network(array(0, c(3, 4, 4))), "3 rows and 4 columns")
  expect_input_error(dlspc_network(array(0, c(3, 3, 0))), "at least one period")
  expect_input_error(dlspc_network(matrix("a", 2, 2)), "must hold numbers")
  expect_input_error(dlspc_network(toy_array()[c(1, 1, 2), c(1, 1, 2), ]), '"a1" more than once')
  expect_input_error(dlspc_network(toy_array()[, , c(1, 1)]), "repeated name")
})
