reversed <- function(x) aperm(x, c(2, 1, 3))

test_that("Gaussian ties have the bivariate normal likelihood, and their correlation is found", {
  y <- dlspc_simulate(20, 4, 1, mutual = atanh(0.6), missing = 0.1, seed = 1)
  fit <- brief_fit(y ~ mutual(), control = brief_control(100, 100))
  draw <- chosen_draws(fit, 7)
  errors <- as.array(y) - plain_eta(draw)
  rho <- tanh(draw$beta[["mutual"]]) * (!is.na(reversed(errors)) & c(upper.tri(diag(20))))
  centre <- rho * replace(reversed(errors), rho == 0, 0)
  expected <- dnorm(errors, centre, sqrt(draw$dispersion * (1 - rho^2)), log = TRUE)
  expect_equal(fit$sample$lpY[7], sum(expected, na.rm = TRUE), tolerance = 1e-6)
  expect_equal(tanh(coef(fit)[["mutual"]]), 0.6, tolerance = 0.1)
})

test_that("with no space, the coefficient is the log odds ratio of the dyad census", {
  y <- dlspc_simulate(25, 3, 1, family = "bernoulli", intercept = 0, mutual = 2, seed = 1)
  census <- table(as.array(y), reversed(as.array(y)))
  fit <- brief_fit(y ~ mutual(), d = 0, control = brief_control(300, 100))
  expect_equal(coef(fit)[["mutual"]], log(prod(diag(census)) / census[1, 2]^2), tolerance = 0.05)
  density <- mean(as.array(y), na.rm = TRUE)
  expect_equal(plogis(coef(fit)[["(Intercept)"]]), density, tolerance = 0.05)
  found <- gof(fit, GOF = ~reciprocity, nsim = 50, seed = 1)$table
  expect_equal(mean(found$mean), mean(found$observed), tolerance = 0.1)
})

test_that("the reverse tie helps to foretell and to fill in a hidden one", {
  for (family in c("student", "negbinomial")) {
    y <- wide_network(family, mutual = if (family == "student") 1.2 else 4)
    formula <- y ~ mutual() + memory(latent = TRUE)
    with <- auto_fit(formula, family = family, control = brief_control())
    without <- auto_fit(y ~ memory(latent = TRUE), family = family, control = brief_control())
    expect_equal(dlspc_compare(without, with)$model[1], "with")
    expect_methods_work(with)
    expect_questions_answered(with)
  }
})

test_that("mutual() is refused where it has no meaning", {
  expect_input_error(brief_fit(small_network(directed = FALSE) ~ mutual()), "directed ties")
  expect_input_error(brief_fit(dlspc_simulate(c(6, 7), 2, seed = 1) ~ mutual()), "one mode")
  expect_input_error(brief_fit(small_network() ~ mutual(), family = "student"), "latent memory")
})
