second_fit <- function(y = small_network(), G = 2, seed = 2, ...) {
  brief_fit(y, G = G, seed = seed, ...)
}

test_that("merged chains share one orientation, and can be continued", {
  first <- small_fit()
  other <- second_fit(Z.ref = -first$pmean$Z, control = brief_control(30, chains = 1))
  both <- unconverged(merge(first, other))
  expect_equal(tabulate(both$sample$chain), c(50, 50, 30))
  expect_equal(both$sample$beta, rbind(first$sample$beta, other$sample$beta))
  expect_equal(coef(both), colMeans(both$sample$beta))
  expect_gt(cor(c(colMeans(both$sample$Z[101:130, , , ])), c(first$pmean$Z)), 0.8)
  expect_equal(both$run$last$Z[3, , , ], other$run$last$Z[1, , , ])
  expect_equal(dim(chain_draws(both, "lp")), c(30, 3, 1))

  longer <- unconverged(update(both, sample.size = 10))
  expect_equal(longer$control$chains, 3)
  expect_equal(longer$sample$lp[longer$sample$chain == 3][1:30], other$sample$lp)
  expect_input_error(merge(longer, other), "seed 2")
})

test_that("fits with every kind of term merge, with thinned positions too", {
  for (first in small_fits()) {
    other <- first
    other$seed <- 2L
    both <- unconverged(merge(first, other))
    # Where clusters overlap, the pooled draws may settle on other consensus labels.
    unlabelled <- !startsWith(names(first$pmean), "Z.")
    expect_equal(both$pmean[unlabelled], first$pmean[unlabelled], tolerance = 1e-6)
    expect_equal(rowSums(both$sample$Z.var), rep(rowSums(first$sample$Z.var), 2))
    longer <- unconverged(update(both, sample.size = 2))
    expect_equal(longer$control$chains, 2 * first$control$chains)
  }
})

test_that("default priors are accepted if their scales differ by a tenth at most", {
  rescaled <- function(fit, factor) {
    lengths <- c("Z.mean.var", "Z.var.scale", "Z.step.var.scale")
    fit$prior[lengths] <- lapply(fit$prior[lengths], `*`, factor)
    fit$search$spread <- factor * fit$search$spread
    fit
  }
  other <- second_fit()
  expect_identical(unconverged(merge(small_fit(), rescaled(other, 1.05)))$prior, small_fit()$prior)
  expect_input_error(merge(small_fit(), rescaled(other, 1.2)), "different priors")
})

test_that("unlike fits are refused", {
  fit <- small_fit()
  expect_input_error(merge(fit, fit), "seed 1")
  expect_input_error(merge(fit, second_fit(small_network(seed = 2))), "different data")
  expect_input_error(merge(fit, second_fit(G = 1)), "different models \\(G\\)")
  expect_input_error(merge(fit, second_fit(prior = dlspc_prior(beta.var = 9))), "beta.var")
  expect_input_error(merge(fit, 1), "`y`")
  expect_input_error(merge(fit, fit, verbos = TRUE), "`verbos`")
  expect_input_error(merge(fit), "`y` is missing")
})
