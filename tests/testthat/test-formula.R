test_that("a fit's formula gives the same draws after its data are gone", {
  fit <- local({
    km <- toy_covariate()
    gdp <- matrix(sqrt(1:12), 4, dimnames = dimnames(toy_array())[c(1, 3)])
    y <- km^0.1
    net <- toy_network()
    auto_fit(
      net[1:3] ~ edgecov(km) + nodeocov(gdp) + nodeicov(gdp) + nodematch("sex", diff = TRUE) +
        absdiff(~ log(age), pow = 2) + offset(y),
      family = "poisson"
    )
  })
  formula <- unserialize(serialize(formula(fit), NULL))
  again <- brief_fit(formula, family = "poisson", control = brief_control(20, 30))
  expect_identical(again$sample, fit$sample)
  expect_identical(again$model[c("terms", "covariates")], fit$model[c("terms", "covariates")])
  fewer <- specify_model(update(formula, . ~ . - nodeicov(gdp)), family = "poisson")
  expect_identical(setdiff(names(fit$model$terms), names(fewer$terms)), "nodeicov.gdp")
  expect_input_error(dlspc_fit(update(formula, . ~ . + nodecov(gdp))), "holds a fit's own terms")
})

test_that("fits without a formula have one, which carries their trials", {
  expect_identical(deparse1(formula(small_fit())), "y ~ euclidean(d = 2, G = 2)")
  trials <- list(trials = round(3 * small_covariate() + 4))
  y <- small_network(family = "binomial", fam.par = trials)
  fit <- brief_fit(y, family = "binomial", fam.par = trials)
  expect_identical(brief_fit(formula(fit), family = "binomial")$sample, fit$sample)
})

test_that("a fit of format 1 has a formula", {
  fit <- check_fit(readRDS(test_path("fixtures", "fit-format-1.rds")))
  expect_identical(bridge_model(specify_model(formula(fit))), bridge_model(fit$model))
})
