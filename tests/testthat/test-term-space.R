test_that("with no space, the coefficients are those of a regression", {
  w <- small_covariate()
  y <- small_network(covariates = list(w = w), coefficients = 1)
  fit <- brief_fit(y ~ euclidean(d = 0) + edgecov(w), control = brief_control(500, 200))
  centred <- rep(c(w - mean(w[row(w) != col(w)])), 4)
  plain <- summary(lm(c(as.array(y)) ~ centred))$coefficients
  found <- tidy(fit)
  expect_equal(found$term, c("(Intercept)", "edgecov.w"))
  expect_lt(max(abs(found$estimate - plain[, 1]) / plain[, 2]), 0.25)
  expect_equal(found$std.error, unname(plain[, 2]), tolerance = 0.15)
  expect_output(print(fit), "no latent space")
  expect_equal(dlspc_predict(fit, seed = 1)$Y[2, 1, 1], fitted(fit)[2, 1, 1], tolerance = 0.1)
  for (ask in list(plot, dlspc_clusters, dlspc_movement, dlspc_distances, dlspc_animate)) {
    expect_input_error(ask(fit), "needs a latent space")
  }
})
