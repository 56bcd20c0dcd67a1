test_that("a fit's arrays are those that the core declares, with their labels", {
  for (fit in small_fits()) {
    labels <- parameter_labels(fit$model)
    expect_setequal(names(fit$pmean), names(labels))
    for (name in names(Filter(length, labels))) {
      value <- fit$pmean[[name]]
      expect_identical(dimnames(value) %||% list(names(value)), labels[[name]])
    }
  }
})

test_that("the variables that are not implied vary freely", {
  for (name in c("terms", "undirected")) {
    fit <- small_fit(name)
    draws <- draws_matrix(fit, tie_parameters(fit$model)[-1])
    free <- !colnames(draws) %in% implied_variables(fit$model)
    expect_equal(qr(scale(draws, scale = FALSE))$rank, sum(free))
    expect_equal(qr(scale(draws[, free]))$rank, sum(free))
  }
})

test_that("a start is checked against the support of each parameter", {
  model <- small_fit("terms")$model
  start <- function(...) check_guide(list(user.start = list(...)), model)$start
  expect_input_error(start(memory.rho = 1), "memory.rho` must be .* below 1")
  expect_input_error(start(periods = 1:3), "periods` must be 4 finite numbers")
  expect_identical(start(sender = stats::setNames(12:1, 12:1)), list(sender = 1:12))
  expect_length(start(hurdle.slope = 1, Z.var = 1), 0)
})
