test_that("an ellipse lies at the level's Mahalanobis distance", {
  fit <- small_fit()
  regions <- layer_of(plot(fit, "uncertainty", level = 0.8, rescale = FALSE), "GeomPolygon")
  draws <- fit$sample$Z[, 7, , 4]
  outline <- as.matrix(regions[regions$group == 7, c("x", "y")])
  distances <- stats::mahalanobis(outline, colMeans(draws), stats::cov(draws))
  expect_equal(range(distances), rep(stats::qchisq(0.8, 2), 2))
})

test_that("against time, a region is a band of quantiles", {
  fit <- small_fit()
  bands <- layer_of(plot(fit, "uncertainty", dims = 2, rescale = FALSE), "GeomPolygon")
  expect_equal(
    bands$y[bands$group == 7 & bands$x == 2],
    stats::quantile(fit$sample$Z[, 7, 2, 2], c(0.025, 0.975), names = FALSE)
  )
})

test_that("a cloud holds the draws with their own labels, thinned or not", {
  fit <- small_fit("hurdle")
  cloud <- layer_of(plot(fit, "cloud", dims = 1:2, times = 2, rescale = FALSE), "GeomPoint")
  expect_equal(cloud$y, c(t(fit$sample$Z[, , 2, 2])))
  expect_equal(cloud$colour, dlspc_palette(2)[t(fit$sample$Z.K[fit$sample$Z.index, ])])
})

test_that("rescaling removes differences of size alone", {
  fit <- small_fit()
  fit$sample$Z[] <- outer(seq(0.5, 1.5, length.out = 100), fit$pmean$Z)
  cloud <- layer_of(plot(fit, "cloud"), "GeomPoint")
  expect_equal(cloud$x, rep(unname(fit$pmean$Z[, 1, 4]), 100))
})

test_that("a density's outer band is the circle that holds 90% of a normal law", {
  fit <- small_fit("lagged")
  fit$sample$Z[] <- withr::with_seed(1, stats::rnorm(length(fit$sample$Z)))
  bands <- layer_of(plot(fit, "density", rescale = FALSE), "GeomPolygon")
  outer_band <- bands[bands$group == 1, ]
  expect_equal(mean(outer_band$x^2 + outer_band$y^2), stats::qchisq(0.9, 2), tolerance = 0.2)
})
