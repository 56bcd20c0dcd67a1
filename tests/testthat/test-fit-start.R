ties <- plain_ties()
fit <- brief_fit(ties, G = 2)

test_that("wrong starts and references are named", {
  start <- function(...) dlspc_fit(ties, G = 2, user.start = list(...))
  expect_input_error(start(Z = matrix(1:18, 9)), "user.start\\$Z` must .*10 x 2.*not a 9 x 2")
  expect_input_error(start(Z = matrix(0, 10, 2)), "distinct, finite")
  expect_input_error(start(radii = 1:9), "user.start\\$radii` must be 10 positive")
  expect_input_error(start(beta = c(1, -1)), "first two positive")
  expect_input_error(start(dispersion = 0), "user.start\\$dispersion")
  expect_input_error(start(Z.K = rep(3, 10)), "labels from 1 to 2")
  expect_input_error(start(radius = 1), "\"radius\", which cannot be set")
  expect_input_error(start(1), "each under its name")
  expect_input_error(dlspc_fit(ties, Z.ref = diag(3)), "`Z.ref` must be")
  expect_input_error(dlspc_fit(ties, Z.K.ref = 1), "`Z.K.ref` must be")
})

test_that("chains begin at the user's start, which leaves the prior alone", {
  start <- replace(fit$pmean, "radii", list(rev(proportions(fit$pmean$radii * (1:10)^2))))
  control <- brief_control(1, 0, sampler = "gibbs", interval = 1)
  begun <- brief_fit(ties, G = 2, user.start = start, control = control)
  expect_gt(cor(begun$sample$radii[1, ], start$radii[rownames(ties)]), 0.95)
  expect_identical(begun$prior, fit$prior)
})

test_that("any one part of a start will do", {
  for (name in c("Z", "radii", "beta", "dispersion", "Z.K")) {
    begun <- brief_fit(ties, G = 2, user.start = fit$pmean[name])
    expect_equal(begun$pmean$beta, fit$pmean$beta, tolerance = 0.1)
  }
})

test_that("references set the orientation and the numbering", {
  mirrored <- fit$pmean[["Z"]][, 2:1, ]
  turned <- brief_fit(ties, G = 2, Z.ref = mirrored, Z.K.ref = 3 - fit$mcmc.pmode$Z.K)
  expect_gt(cor(c(turned$pmean[["Z"]]), c(mirrored)), 0.99)
  expect_gt(mean(turned$pmean$Z.K == 3 - fit$pmean$Z.K), 0.7)
})
