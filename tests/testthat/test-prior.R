test_that("each bad hyperparameter is named", {
  for (name in known_names()$hyperparameters) {
    bad <- if (endsWith(name, ".mean")) Inf else -1
    expect_input_error(do.call(dlspc_prior, rlang::set_names(list(bad), name)), name)
  }
  expect_input_error(dlspc_prior(beta.variance = 1), "`beta.variance` is unknown")
  expect_input_error(dlspc_prior(Z.var.scale = 0), "above 0")
  expect_input_error(dlspc_prior(Z.mean.var = Inf), "finite")
  expect_output(print(dlspc_prior(beta.var = Inf, dispersion.shape = 0)), "beta.var +Inf")
})

test_that("defaults follow the search's scale", {
  fit <- brief_fit()
  s2 <- mean(centre_positions(fit$start[["Z"]])^2)
  used <- unlist(fit$prior[c("Z.mean.var", "Z.var.scale", "Z.step.var.scale")])
  expect_equal(unname(used) / s2, c(4, 0.5, 1e-4), tolerance = 1e-5)
  expect_identical(fit$prior$beta.var, Inf)
})

test_that("a fit records the hyperparameters that its model has, which no seed changes", {
  fit <- brief_fit(prior = dlspc_prior(hurdle.slope.var = 1))
  expect_false("hurdle.slope.var" %in% names(fit$prior))
  expect_identical(brief_fit(seed = 2)$prior, fit$prior)
  expect_setequal(setdiff(names(formals(dlspc_prior)), known_names()$hyperparameters), "...")
})

test_that("a sharp prior holds its parameter", {
  prior <- dlspc_prior(
    dispersion.shape = 1e6, dispersion.scale = 0.5e6, Z.var.shape = 1e4, Z.var.scale = 30
  )
  fit <- brief_fit(prior = prior)
  expect_equal(fit$pmean$dispersion, 0.5, tolerance = 0.02)
  expect_equal(1000 * fit$pmean$Z.var[[1]], 3, tolerance = 0.02)
  expect_identical(fit$prior$Z.var.scale, 30)
})
