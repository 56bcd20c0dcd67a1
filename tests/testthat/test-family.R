model_of <- function(values, family = NULL, fam.par = NULL) {
  specify_model(dlspc_network(values), family = family, fam.par = fam.par)
}

expect_advice <- function(object, regexp) {
  expect_warning({{ object }}, regexp, class = "dlspc_warning_family")
}

test_that("the default follows the data", {
  expect_identical(model_of(sampson)$family, "bernoulli")
  expect_silent(model <- model_of(dlspc_network(eu_trade, transform = log1p)))
  expect_identical(model$family, "gaussian")
})

test_that("latentnet's spellings work, in any case", {
  expect_identical(model_of(sampson, "Bernoulli.logit")$family, "bernoulli")
  expect_identical(model_of(toy_array(), "POISSON")$family, "poisson")
  expect_identical(model_of(sign(toy_array()) + 0.5, "normal")$family, "gaussian")
  expect_identical(model_of(toy_array(), "Hurdle.Poisson")$family, "hurdle_poisson")
  expect_identical(model_of(toy_array(), "binomial", list(trials = 9))$trials, 9L)
  expect_input_error(model_of(sampson, "gamma"), 'one of "gaussian".*not "gamma"')
  expect_input_error(model_of(sampson, stats::poisson()), "one name")
})

test_that("impossible values are refused", {
  expect_input_error(model_of(toy_array(), "bernoulli"), "from 0 to 1.*from 0 to 9")
  expect_input_error(model_of(toy_array() / 2, "poisson"), "fractional")
  expect_input_error(model_of(toy_array() - 1, "negbinomial"), "from -1 to 8")
  expect_input_error(model_of(toy_array() * 1e12, "poisson"), "9e\\+12")
  expect_input_error(model_of(toy_array(), "binomial", list(trials = 8)), "from 0 to 8")
  expect_input_error(model_of(toy_array(), "binomial"), "number of trials")
  expect_input_error(model_of(toy_array(), "poisson", list(trials = 8)), "only for the binomial")
  expect_input_error(model_of(0 * symmetric_toy_array() + 3), "Every observed tie in `y` is 3")
  expect_input_error(model_of(NA * toy_array()), "no observed ties")
  expect_input_error(model_of(toy_array() - 11.5), "intercept.*y \\+ 12")
})

test_that("a family that does not suit gets advice", {
  expect_advice(model_of(eu_trade), "log1p")
  expect_advice(model_of(toy_array()), "hurdle_gaussian")
  expect_advice(model_of(sampson, "gaussian"), "bernoulli")
  expect_advice(model_of(toy_array() + 1, "hurdle_poisson"), "none is zero")
  expect_silent(model_of(toy_array()^6, "poisson"))
})

test_that("the real panels get advice only when they need it", {
  expect_advice(model_of(shared_data("trade54")), "log1p")
  expect_silent(model_of(dlspc_network(shared_data("trade54"), transform = log1p)))
  arms <- dlspc_network(shared_data("arms"), transform = log1p)
  expect_advice(model_of(arms), "hurdle_gaussian")
  expect_silent(model_of(arms, "hurdle_gaussian"))
  expect_no_warning(model_of(shared_data("enron"), "poisson"))
})

test_that("ranks are refused, unless a transform has reversed them", {
  ranks <- array(outer(1:6, 1:6, function(i, j) (j - i) %% 6), c(6, 6, 2))
  ranks[1, , 2] <- NA
  resolve <- function(...) specify_model(dlspc_network(...))
  expect_input_error(resolve(ranks), "are the ranks")
  expect_no_warning(resolve(ranks, transform = function(y) 6 - y))
  expect_no_warning(resolve(replace(ranks, cbind(2, 3, 2), 2)))
})

test_that("a refusal names a tie that the family cannot produce", {
  expect_input_error(
    model_of(toy_array(), "binomial", list(trials = 8)), '"a1" to "b" at time 2001 is 9.*na.codes'
  )
})

test_that("latentnet's prior for the normal family is the dispersion's", {
  fam.par <- list(prior.var = 3, prior.var.df = 4)
  fit <- brief_fit(family = "normal", fam.par = fam.par)
  expect_identical(c(fit$prior$dispersion.shape, fit$prior$dispersion.scale), c(2, 6))
  expect_input_error(
    brief_fit(fam.par = fam.par, prior = dlspc_prior(dispersion.shape = 1)), "one place only"
  )
})
