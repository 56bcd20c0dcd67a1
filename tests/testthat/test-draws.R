test_that("posterior gets the chains apart, and agrees on R-hat", {
  skip_if_not_installed("posterior")
  fit <- small_fit("named")
  draws <- posterior::as_draws(fit)
  expect_equal(dim(draws)[1:2], c(50, 2))
  expect_equal(c(draws[, 2, "radii[{x}]"]), fit$sample$radii[51:100, "{x}"])
  expect_equal(
    posterior::rhat(posterior::extract_variable_matrix(draws, "beta[in]")),
    fit$diagnostics$rhat[fit$diagnostics$variable == "beta[in]"],
    tolerance = 1e-4
  )
  expect_equal(mean(posterior::as_draws_rvars(fit)$radii), fit$pmean$radii, ignore_attr = TRUE)
  for (convert in c(posterior::as_draws_df, posterior::as_draws_matrix, posterior::as_draws_list)) {
    expect_equal(posterior::variables(convert(fit, parameters = "lp")), "lp")
  }
  expect_input_error(posterior::as_draws(fit, parameters = "z"), "`parameters`")
})

test_that("thinned positions come with their own draws' parameters", {
  skip_if_not_installed("posterior")
  fit <- small_fit("hurdle")
  draws <- posterior::as_draws_df(fit, parameters = c("lp", "Z", "distance"))
  expect_equal(draws$lp, fit$sample$lp[fit$sample$Z.index])
  expect_equal(draws$`Z[5,Z3,2]`, fit$sample$Z[, 5, 3, 2])
})

test_that("coda gets every fit", {
  skip_if_not_installed("coda")
  for (fit in small_fits()) {
    chains <- coda::as.mcmc.list(fit)
    expect_equal(coda::nchain(chains), fit$control$chains)
    expect_equal(as.matrix(chains)[, "beta[out]"], fit$sample$beta[, "out"])
    expect_equal(c(coda::as.mcmc(fit, parameters = "lp")), fit$sample$lp)
  }
  expect_equal(coda::varnames(coda::as.mcmc.list(fit, parameters = "lp")), "lp")
})

test_that("coda's multivariate diagnostic works on the default variables", {
  skip_if_not_installed("coda")
  for (name in c("plain", "undirected", "terms")) {
    fit <- small_fit(name)
    chains <- coda::as.mcmc.list(fit)
    expect_equal(qr(scale(as.matrix(chains)), tol = 1e-5)$rank, coda::nvar(chains))
    expect_true(is.finite(coda::gelman.diag(chains, autoburnin = FALSE)$mpsrf))
    expect_equal(coda::nvar(coda::as.mcmc.list(fit, parameters = "radii")), 12)
  }
})
