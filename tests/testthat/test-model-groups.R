test_that("groups are linked through others, and through any period", {
  values <- array(NA, c(5, 5, 2))
  values[cbind(c(1, 5, 2), c(3, 3, 4), c(1, 2, 2))] <- 0
  expect_identical(linked_groups(dlspc_network(values, directed = TRUE)), c(1L, 2L, 1L, 2L, 1L))
  expect_identical(linked_groups(toy_network()), rep(1L, 4))
})

test_that("nothing is predicted between groups that no observed pair links", {
  across <- outer(1:12 > 5, 1:12 > 5, `!=`)
  values <- replace(as.array(small_network()), across, NA)
  expect_warning(fit <- brief_fit(values), "2\\s+groups", class = "dlspc_warning_unlinked")
  forecast <- dlspc_predict(fit, seed = 1)
  blank <- function(x) unname(is.na(x))
  draws <- aperm(forecast$draws, c(2, 3, 1, 4))[, , , 1]
  for (ties in list(fitted(fit), forecast$Y, forecast$upper, draws)) {
    expect_identical(blank(ties[, , dim(ties)[3]]), across | diag(12) == 1)
  }
  expect_identical(blank(dlspc_distances(fit)[, , 1]), across)
  expect_equal(summary(forecast)$total$value, sum(forecast$Y, na.rm = TRUE))
  expect_match(plot(fit)$labels$caption, "No\\s+observed\\s+pair")
  expect_drawn(plot(fit, what = "distances"))
  expect_drawn(plot(forecast))
})
