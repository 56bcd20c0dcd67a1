test_that("simulated errors follow Student's law", {
  y <- dlspc_simulate(40, 5, family = "student", dispersion = 0.25, df = 2.5, seed = 1)
  errors <- stats::na.omit(c(as.array(y) - plain_eta(y$truth)))
  expect_gt(stats::ks.test(errors / 0.5, "pt", 2.5)$p.value, 1e-4)
  expect_input_error(small_network(family = "student", df = 0), "`df` must be .* above 0")
  expect_input_error(small_network(df = 4), "has no `df`")
})

test_that("outliers hardly move the fit, and IBIC prefers it to the Gaussian", {
  clean <- dlspc_simulate(15, 4, 1, dispersion = 0.05, seed = 1)
  y <- as.array(clean)
  outlying <- which(!is.na(y))[seq(7, 800, by = 40)]
  y[outlying] <- y[outlying] + c(-10, 10)
  fits <- lapply(c(normal = "gaussian", heavy = "student"), function(x) brief_fit(y, family = x))
  error <- function(fit) sqrt(mean((fitted(fit) - plain_eta(clean$truth))^2, na.rm = TRUE))
  expect_lt(error(fits$heavy), error(fits$normal) / 2)
  expect_lt(fits$heavy$pmean$df, 4)
  expect_identical(dlspc_ibic(fits)$best$model$family, "student")
  expect_identical(rownames(summary(fits$heavy)$parameters), c("dispersion", "df"))
})

test_that("the prior of the degrees of freedom can be set", {
  fit <- brief_fit(family = "student", prior = dlspc_prior(df.shape = 7e4, df.rate = 1e4))
  expect_equal(fit$pmean$df, 7, tolerance = 0.02)
  expect_input_error(dlspc_prior(df.scale = 1), "`df.scale` is unknown.*`df.rate`")
})

test_that("forecasts of amounts lie inside their intervals, and hardly depend on the seed", {
  amounts <- dlspc_network(exp(plain_ties(family = "student")), transform = log)
  fit <- brief_fit(amounts, family = "student")
  expect_no_warning(first <- dlspc_predict(fit, scale = "original", seed = 1))
  second <- dlspc_predict(fit, scale = "original", seed = 2)
  expect_true(all(first$lower < first$Y & first$Y < first$upper, na.rm = TRUE))
  change <- log(first$Y / second$Y) / log(first$upper / first$lower)
  expect_lt(max(abs(change), na.rm = TRUE), 0.05)
})

test_that("the paper's sampler refuses it", {
  expect_input_error(
    dlspc_fit(
      plain_ties(), family = "student", control = dlspc_control(sampler = "gibbs"), auto = FALSE
    ),
    "cannot fit the student family"
  )
})
