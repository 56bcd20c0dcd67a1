test_that("each type of prediction matches plain R", {
  fit <- small_fit()
  draw <- function(k) plain_eta(take_draws(fit$sample, k, drop = TRUE))
  expect_equal(unname(predict(fit)), Reduce(`+`, lapply(1:100, draw)) / 100)
  expect_equal(unname(predict(fit, type = 7)), draw(7))
  states <- list(pmean = fit$pmean, mkl = fit$mkl, pmode = fit$mcmc.pmode, start = fit$start)
  for (type in names(states)) {
    expect_equal(unname(predict(fit, type = type)), plain_eta(states[[type]]))
  }
  truth <- small_network(G = 3)$truth
  expect_equal(unname(predict(fit, type = truth)), plain_eta(truth))
  expect_equal(predict(fit, type = fit$pmean["beta"]), predict(fit, type = "pmean"))
})

test_that("the scales of a hurdle fit agree", {
  fit <- small_fit("hurdle")
  eta <- predict(fit, type = "pmean", scale = "link")
  chance <- plogis(fit$pmean$hurdle.intercept + fit$pmean$hurdle.slope * eta)
  expect_equal(predict(fit, type = "pmean", scale = "nonzero"), chance)
  expect_equal(predict(fit, type = "pmean"), chance * eta)
})

test_that("unobserved ties are predicted, and have no residual", {
  for (fit in small_fits()) {
    ties <- as.array(fit$model$network)
    expect_identical(dimnames(fitted(fit)), dimnames(ties))
    expect_equal(sum(is.na(fitted(fit))), 12 * dim(ties)[3])
    expect_equal(residuals(fit), ties - fitted(fit))
  }
})

test_that("bad requests are explained", {
  fit <- small_fit()
  expect_input_error(predict(fit, type = "mle"), "`type`")
  expect_input_error(predict(fit, type = 101), "from 1 to 100")
  expect_input_error(predict(fit, type = list(beta = 1)), "2 finite numbers")
  expect_input_error(predict(fit, type = list(bta = 1)), "bta")
  expect_input_error(predict(fit, scale = "nonzero"), "hurdle")
  expect_input_error(predict(fit, newdata = 1), "dlspc_predict")
  expect_error(predict(fit, tpye = "mkl"), class = "rlib_error_dots_nonempty")
  thinned <- small_fit("hurdle")
  expect_input_error(predict(thinned, type = setdiff(1:100, thinned$sample$Z.index)[1]), "stored")
})
