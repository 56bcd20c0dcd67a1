# From 0 to 20, not symmetric, for the four periods of the data and a fifth.
totals <- array(round(10 + 10 * sin(seq_len(720)^2)), c(12, 12, 5), list(1:12, 1:12, 1:5))
fam.par <- list(trials = totals)
successes <- small_network(family = "binomial", fam.par = fam.par, missing = 0.05)
binomial <- brief_fit(successes, family = "binomial", fam.par = fam.par)
past <- fill_diagonals(totals[, , 1:4], NA)

test_that("an offset is added as it is, as in plain R", {
  exposure <- log1p(totals)
  y <- small_network(family = "poisson", offset = exposure)
  rates <- function(state) exp(plain_eta(state) + exposure[, , 1:4])
  total <- function(x) sum(x, na.rm = TRUE)
  expect_equal(total(as.array(y)), total(rates(y$truth)), tolerance = 0.05)

  fit <- brief_fit(y ~ offset(exposure), family = "poisson")
  state <- take_draws(fit$sample, 100, drop = TRUE)
  expect_named(coef(fit), c("in", "out"))
  expect_lt(abs(state$lpY - total(dpois(as.array(y), rates(state), log = TRUE))), 0.05)
  expect_equal(c(fitted(fit, type = 100)), c(rates(state)), tolerance = 1e-6)

  ahead <- function(x) dlspc_predict(fit, newdata = list(exposure = x), nsim = 39, seed = 1)$Y
  expect_equal(ahead(exposure + log(3)), 3 * ahead(exposure), tolerance = 1e-6)
  expect_input_error(dlspc_predict(fit), 'future values.*"exposure"')
  expect_input_error(dlspc_fit(y ~ offset(10 * totals), family = "poisson"), "200.*exposure's log")
})

test_that("every method and plot works with offsets, of which there may be several", {
  w <- small_covariate()
  lower <- 0 * w - 20
  fit <- brief_fit(small_network(offset = w + lower) ~ offset(w) + offset(lower) + edgecov(w))
  expect_lt(abs(coef(fit)[["edgecov.w"]]), 0.4)
  expect_lt(abs(mean(residuals(fit), na.rm = TRUE)), 0.2)
  expect_methods_work(fit)
  expect_plots_work(fit)
})

test_that("trials by tie give the binomial likelihood, to which those of 0 add nothing", {
  y <- as.array(successes)
  state <- take_draws(binomial$sample, 100, drop = TRUE)
  chance <- plogis(plain_eta(state))
  expect_lt(abs(state$lpY - sum(dbinom(y, past, chance, log = TRUE), na.rm = TRUE)), 0.05)
  expect_equal(c(fitted(binomial, type = 100)), c(past * chance), tolerance = 1e-6)
  expect_equal(nobs(binomial), sum(!is.na(y) & past > 0))
  hidden <- brief_fit(replace(y, which(past == 0), NA), family = "binomial", fam.par = fam.par)
  expect_identical(hidden$sample, binomial$sample)
})

test_that("simulations, checks and forecasts keep within each tie's trials", {
  expect_true(all(as.array(simulate(binomial, seed = 1)) <= past, na.rm = TRUE))
  density <- subset(gof(binomial, nsim = 20, seed = 1)$table, statistic == "density")
  expect_equal(density$mean, density$observed, tolerance = 0.1)

  ahead <- function(x) dlspc_predict(binomial, newdata = list(trials = x), nsim = 39, seed = 1)
  expect_true(all(ahead(totals)$upper[, , 1] <= totals[, , 5], na.rm = TRUE))
  expect_equal(ahead(2 * totals)$Y, 2 * ahead(totals)$Y)
  expect_equal(ahead(50)$Y[, , 1] * totals[, , 5], 50 * ahead(totals)$Y[, , 1])
  expect_input_error(dlspc_predict(binomial), 'future values.*"trials"')
  expect_input_error(ahead(totals / 2), "whole numbers")
})

test_that("a backtest scores the ties that have trials, against each pair's last share", {
  scores <- unconverged(dlspc_backtest(
    binomial,
    times = 4, window = 1, control = brief_control(), seed = 1
  ))$table
  y <- as.array(successes)
  errors <- (y[, , 4] - y[, , 3] / past[, , 3] * past[, , 4])[which(past[, , 4] > 0)]
  expect_equal(scores$ties, sum(!is.na(errors)))
  expect_equal(scores$MAE.last, mean(abs(errors), na.rm = TRUE))
  expect_true(is.finite(scores$log.score))
})

test_that("trials that do not change serve every method, undirected too", {
  w <- list(trials = totals[, , 1] + t(totals[, , 1]) + 1)
  y <- small_network(family = "binomial", fam.par = w, directed = FALSE)
  fit <- brief_fit(y, family = "binomial", fam.par = w)
  expect_methods_work(fit)
  expect_plots_work(fit)
})

test_that("trials may be a column beside the successes", {
  rows <- expand.grid(sender = 1:12, receiver = 1:12, time = 1:4)
  rows <- cbind(rows, value = c(as.array(successes)), trials = c(past))[!is.na(past), ]
  read <- function(x) specify_model(successes, family = "binomial", fam.par = list(trials = x))
  expect_identical(read(rows)$covariates, binomial$model$covariates)
  expect_input_error(read(cbind(rows[1:3], votes = rows$trials)), 'Call their column "trials"')
})

test_that("impossible trials are refused, and so is the paper's sampler", {
  fit <- function(x, ...) dlspc_fit(successes, family = "binomial", fam.par = list(trials = x), ...)
  expect_input_error(fit(totals - 1), "whole numbers.*-1 for the tie")
  expect_input_error(fit(pmin(totals, 1)), "at time 1 is .* only 1 trial")
  expect_input_error(fit(totals[, , 1:3]), "trials is NA .* at time 4")
  expect_input_error(fit(c(10, 20)), "one number, or values for pairs")
  gibbs <- dlspc_control(sampler = "gibbs")
  expect_input_error(fit(totals, control = gibbs), "cannot fit trials that differ")
  expect_input_error(brief_fit(successes ~ offset(totals), control = gibbs), "cannot fit offset")
  expect_input_error(parse_model(successes ~ trials(totals)), "unknown term")
})
