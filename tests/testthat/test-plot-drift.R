wide <- wide_fit(control = brief_control(20, 30, Z.memory = 0.05))

test_that("drifts are drawn over time, with intervals from the stored draws", {
  picture <- plot(wide, "drift", actors = c("2", "7"), level = 0.5)
  band <- layer_of(picture, "GeomRibbon")
  band <- band[band$PANEL == 2 & band$group == 2, ]
  expected <- apply(wide$sample$receiver.drift[, "7", ], 2, stats::quantile, 0.75)
  expect_equal(band$ymax, unname(expected))
  expect_input_error(plot(small_fit("terms"), "drift"), "dynamic = TRUE")
})

test_that("of many actors, those that move most are named", {
  wide$pmean$sender.drift["9", ] <- c(-9, 9, -9, 9)
  picture <- plot(wide, "drift")
  expect_length(levels(picture$data$name), 6)
  expect_identical(levels(picture$data$name)[1], "9")
  expect_equal(range(layer_of(picture, "GeomLine")$y), c(-9, 9))
})

test_that("where paths revert, points grow with both effects and with the radius", {
  for (name in c("sender", "receiver", "radii")) {
    fit <- wide
    fit$pmean[c("sender", "receiver", "radii")] <- list(rep(0, 12), rep(0, 12), rep(1 / 12, 12))
    fit$pmean[[name]][5] <- 0.5
    expect_identical(which.max(plot(fit)$data$size), 5L)
  }
  expect_match(plot(wide)$labels$caption, "homes")
})

test_that("a wide fit's default traces are few, and have the worst", {
  table <- wide$diagnostics
  shown <- choose_traces(NULL, table)
  expect_length(shown, 12)
  expect_true(which.max(table$rhat) %in% shown)
})
