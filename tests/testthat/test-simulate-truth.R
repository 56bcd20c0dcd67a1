test_that("given parameters are kept, and matched by name", {
  w <- small_covariate()
  truth <- small_network(
    beta = c(out = 3, `in` = 4), radii = 1:12, covariates = list(a = w, b = t(w)),
    coefficients = c(b = 1, a = 2)
  )$truth
  expect_equal(truth$beta, c(`in` = 4, out = 3, edgecov.a = 2, edgecov.b = 1))
  expect_equal(unname(truth$radii), 1:12 / 78)
  expect_equal(range(sqrt(small_network(G = 5)$truth$Z.step.var)), c(0.05, 0.2) / 12)
})

test_that("bad parameters are named", {
  expect_input_error(dlspc_simulate(1), "`n`")
  expect_input_error(small_network(times = 0), "`times`")
  expect_input_error(small_network(G = 13), "`G`")
  expect_input_error(small_network(beta = -1), "`beta`")
  expect_input_error(small_network(beta = 1:2, directed = FALSE), "`beta` must be one number")
  expect_input_error(small_network(Z.mean = diag(3)), "2 x 2 matrix")
  expect_input_error(small_network(Z.var = 1:3), "`Z.var`")
  expect_input_error(small_network(Z.K = rep(3, 12)), "labels from 1 to 2")
  expect_input_error(small_network(covariates = list(w = diag(12))), "`coefficients`")
  expect_input_error(small_network(covariates = diag(12)), "`covariates`")
  expect_input_error(small_network(memory.rho = 0.5), "`memory.share`")
  expect_input_error(small_network(memory = 0.5), "memory.rho")
  expect_input_error(small_network(family = "poisson", memory = 2), "`memory`")
  expect_input_error(small_network(family = "poisson", dispersion = 2), "has no `dispersion`")
  expect_input_error(small_network(1, periods.var = 1), "two or more periods")
  expect_input_error(small_network(sender.var = 1, directed = FALSE), "needs directed")
  expect_input_error(small_network(missing = 2), "`missing`")
})
