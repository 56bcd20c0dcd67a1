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

test_that("`times` chooses periods by label, for every kind of fit and of estimate", {
  for (fit in small_fits()) {
    times <- fit$model$network$times
    times <- unique(times[c(1, length(times))])
    for (type in list("post", "mkl", "start", fit$sample$Z.index[2], fit$pmean["radii"])) {
      expect_equal(
        dlspc_distances(fit, type, rev(times)), dlspc_distances(fit, type)[, , times, drop = FALSE]
      )
    }
    last <- times[length(times)]
    expect_equal(
      c(dlspc_distances(fit, "pmean", last)), c(as.matrix(dist(fit$pmean$Z[, , last])))
    )
  }
  expect_input_error(dlspc_distances(small_fit("terms"), times = 2004), '`times` .* not "2004"')
})

test_that("centrality prints its table and a caution", {
  found <- dlspc_centrality(small_fit())
  expect_s3_class(found, "data.frame")
  expect_output(print(head(found)), "radius.*not network centrality")
  expect_false(grepl("centrality", capture_output(print(found[1:2]))))
})
