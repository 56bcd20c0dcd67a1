test_that("the true model comes first, and loo agrees on the figures", {
  w <- small_covariate()
  y <- small_network(covariates = list(w = w), coefficients = 1)
  true <- brief_fit(y ~ edgecov(w))
  plain <- brief_fit(y)
  found <- dlspc_compare(plain, flat = brief_fit(y ~ edgecov(w), d = 0), true, folds = 3)
  expect_equal(found$model[1], "true")
  expect_setequal(found$model, c("plain", "flat", "true"))
  expect_true(all(found$elpd_diff[-1] < -2 * found$se_diff[-1]))
  expect_output(print(found), "3 folds of single ties")
  expect_equal(layer_of(plot(found), "GeomPointrange")$x, found$elpd_diff)
  again <- dlspc_compare(attr(found, "cv")$true, plain)
  expect_equal(again$elpd, found$elpd[found$model != "flat"])

  skip_if_not_installed("loo")
  theirs <- loo::loo_compare(attr(found, "cv"))
  expect_equal(unname(theirs[, "elpd_diff"]), found$elpd_diff)
  expect_equal(unname(theirs[, "se_diff"]), found$se_diff)
})

test_that("the order of the actors changes no score", {
  ties <- as.array(small_network())
  found <- dlspc_compare(brief_fit(ties), brief_fit(ties[12:1, 12:1, ]), folds = 2)
  expect_equal(found$elpd_diff, c(0, 0))
})

test_that("scores of different things are not compared", {
  fit <- small_fit()
  counts <- small_fit("lagged")
  expect_input_error(dlspc_compare(fit), "two or more")
  expect_input_error(dlspc_compare(fit, small_fit("terms")), "different data")
  expect_input_error(dlspc_compare(counts, brief_fit(counts$model$network)), "different scales")
  expect_input_error(dlspc_compare(dlspc_cv(fit, 2), dlspc_cv(fit, 2, seed = 2)), "different folds")
})
