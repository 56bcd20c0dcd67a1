signed_network <- function(n = 12, ...) {
  dlspc_simulate(
    n, 4, 2,
    family = "ordinal", fam.par = list(levels = c(-2, -1, 0, 1)), cut.gap = c(1, 2),
    intercept = 3.5, ..., seed = 1
  )
}

test_that("an ordinal fit has the proportional odds likelihood, and recovers the cuts", {
  y <- signed_network(30, missing = 0.1)
  fit <- brief_fit(y ~ intercept(), G = 2, family = "ordinal", control = brief_control(150, 150))
  draw <- chosen_draws(fit, 7)
  eta <- plain_eta(draw) - 1 + draw$beta[["(Intercept)"]]
  cuts <- c(-Inf, 0, cumsum(draw$cut.gap), Inf)
  category <- as.array(y) + 3
  chances <- plogis(cuts[category + 1] - eta) - plogis(cuts[category] - eta)
  expect_equal(fit$sample$lpY[7], sum(log(chances), na.rm = TRUE), tolerance = 1e-6)
  found <- utils::tail(tidy(fit), 2)
  expect_equal(found$term, c("-1|0", "0|1"))
  expect_lt(max(abs(found$estimate - c(1, 3)) / found$std.error), 3)
  expect_output(print(summary(fit)), "Cut points")
})

test_that("with no space, the estimates are those of MASS::polr()", {
  w <- small_covariate() - mean(small_covariate()[diag(12) == 0])
  y <- signed_network(covariates = list(w = w), coefficients = 1)
  fit <- brief_fit(y ~ edgecov(w), d = 0, family = "ordinal", control = brief_control(400, 200))
  plain <- MASS::polr(factor(c(as.array(y))) ~ rep(c(w), 4))
  expected <- c(-plain$zeta[1], coef(plain), plain$zeta[-1] - plain$zeta[1])
  expect_lt(max(abs(tidy(fit)$estimate - expected) / tidy(fit)$std.error), 0.4)
})

test_that("`auto` takes signed ties as ordered, and the fit has every method", {
  y <- signed_network(missing = 0.1, memory.gain = 0.6, sender.var = 2)
  fit <- auto_fit(y, G = 2)
  expect_equal(fit$model$family, "ordinal")
  expect_true(has_serial_errors(fit$model))
  expect_methods_work(fit)
  expect_plots_work(fit)
  expect_questions_answered(fit)
  expect_setequal(na.omit(c(dlspc_predict(fit, seed = 1)$draws)), c(-2, -1, 0, 1))
})

test_that("ties that are not a few ordered values are refused", {
  many <- round(10 * as.array(small_network()))
  expect_input_error(brief_fit(many, family = "ordinal"), "at most 11 categories")
  expect_input_error(brief_fit(small_network(), family = "ordinal"), "whole numbers")
  levels <- list(levels = -1:1)
  expect_input_error(brief_fit(signed_network(), family = "ordinal", fam.par = levels), "-2")
})

test_that("ranks and ranked nominations are refused, and the advice works", {
  ranks <- t(apply(-as.array(small_network())[, , 1], 1, rank, na.last = "keep"))
  for (ties in list(ranks, ranks * (ranks <= 4))) {
    expect_input_error(brief_fit(ties), "are the ranks")
    bands <- dlspc_network(ties, transform = function(y) (y > 0) * ((y <= 3) + (y <= 6)))
    expect_equal(brief_fit(bands, family = "ordinal")$model$categories, c(0, 1, 2))
  }
})
