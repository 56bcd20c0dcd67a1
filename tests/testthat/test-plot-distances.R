test_that("each cell is the distance between the actors that label it", {
  fit <- small_fit("named")
  picture <- plot(fit, "distances", times = "wave2")
  names <- ggplot2::layer_scales(picture)$x$labels
  expected <- dlspc_distances(fit)[names, names, "wave2"]
  diag(expected) <- NA
  expect_equal(picture$data$distance, c(expected))
})

test_that("a matrix to compare is matched by name", {
  fit <- small_fit("named")
  other <- 1000 * dlspc_distances(fit)[12:1, c(2:12, 1), 2]
  picture <- plot(fit, "distances", compare = list(Road = other))
  cells <- split(picture$data$distance, picture$data$panel)
  expect_equal(cells$Road, cells[[1]])
  expect_match(picture$labels$caption, "1.00")
  expect_input_error(plot(fit, "distances", compare = other[-1, ]), "`compare` lacks")
  expect_input_error(plot(fit, "distances", compare = diag(3)), "12 x 12")
  expect_input_error(plot(fit, "distances", compare = 0 * other), "positive mean")
})

test_that("the order follows a line", {
  x <- c(5, 1, 9, 2, 10.5, 4.2)
  expect_equal(abs(sum(sign(diff(x[heat_order(abs(outer(x, x, "-")), TRUE)])))), 5)
})
