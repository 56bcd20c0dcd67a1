test_that("radii are ranked, with intervals on a log scale", {
  fit <- small_fit()
  bars <- layer_of(plot(fit, "radii", level = 0.5), "GeomLinerange")
  ranked <- unname(fit$sample$radii[, order(-fit$pmean$radii)])
  expect_equal(10^bars$x, colMeans(ranked))
  expect_equal(10^bars$xmin, apply(ranked, 2, stats::quantile, 0.25, names = FALSE))
})

test_that("clusters show means, spreads and speeds", {
  fit <- small_fit()
  expected <- with(fit$sample, c(colMeans(Z.mean), colMeans(sqrt(cbind(Z.var, Z.step.var)))))
  expect_equal(layer_of(plot(fit, "clusters"), "GeomPoint")$x, unname(expected))
})

test_that("membership bars have the widths of the probabilities", {
  fit <- small_fit()
  bars <- layer_of(plot(fit, "membership"), "GeomRect")
  widths <- (bars$xmax - bars$xmin)[bars$fill == dlspc_palette(2)[2]]
  expect_equal(sort(widths), sort(unname(fit$pmean$Z.pZK[, 2])))
})

test_that("effects and periods are shown for models that have them", {
  fit <- small_fit("terms")
  points <- layer_of(plot(fit, "effects"), "GeomPoint")
  expect_equal(points$x[points$PANEL == 2], unname(fit$pmean$receiver[order(-fit$pmean$sender)]))
  expect_equal(layer_of(plot(fit, "periods"), "GeomLine")$y, unname(fit$pmean$periods))
  expect_input_error(plot(small_fit(), "effects"), "rsender")
  expect_input_error(plot(small_fit(), "periods"), "Add `periods")
})
