test_that("distances match dist()", {
  fit <- small_fit("named")
  each <- apply(fit$sample$Z[, , , 2], 1, function(Z) as.matrix(dist(Z)))
  expect_equal(c(dlspc_distances(fit)[, , 2]), rowMeans(each))
  expect_equal(dlspc_distances(fit, "pmean")[, , 2], as.matrix(dist(fit$pmean$Z[, , 2])))
  expect_equal(dim(dlspc_distances(small_fit("minimal"))), c(12, 12, 1))
  expect_input_error(dlspc_distances(1), "dlspc_fit")
})

test_that("density is the mean linear predictor", {
  fit <- small_fit()
  found <- dlspc_density(fit, "mkl")
  expect_equal(found$density, apply(plain_eta(fit$mkl), 3, mean, na.rm = TRUE))
  expect_equal(found$ratio, found$density / sum(fit$mkl$beta))
  for (fit in small_fits()) expect_identical(dlspc_density(fit)$time, fit$model$network$times)
})

test_that("central actors are nearer than average to the centre", {
  fit <- small_fit("terms")
  found <- dlspc_centrality(fit, 2002, radius = 0.1)
  distance <- sqrt(rowSums(scale(fit$pmean$Z[, , "2002"], scale = FALSE)^2))
  expect_setequal(found$actor[found$place == "central"], names(which(distance < mean(distance))))
  expect_setequal(found$actor[found$size == "large"], names(which(fit$pmean$radii > 0.1)))
  expect_equal(found$radius, unname(fit$pmean$radii[found$actor]))
  expect_equal(nrow(dlspc_centrality(small_fit("minimal"))), 12)
  expect_input_error(dlspc_centrality(fit, 2004), "`time`")
})

test_that("the distances at some times are those of the whole array", {
  for (fit in small_fits()) {
    times <- unique(c(1, dim(fit$model$network)[3]))
    expect_equal(distances_at(fit, times), dlspc_distances(fit)[, , times, drop = FALSE])
  }
})
