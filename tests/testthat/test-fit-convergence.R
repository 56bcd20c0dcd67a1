ties <- plain_ties()

test_that("the diagnostics are those of the posterior package", {
  skip_if_not_installed("posterior")
  fit <- brief_fit(ties, G = 2, control = brief_control(200, 150))
  chains <- lapply(seq_len(nrow(fit$diagnostics)), function(k) matrix(diagnosed_draws(fit, k), 200))
  ess <- suppressWarnings(sapply(chains, posterior::ess_bulk))
  expect_lt(max(abs(fit$diagnostics$rhat - sapply(chains, posterior::rhat))), 1e-3)
  expect_lt(max(abs(fit$diagnostics$ess / ess - 1)), 0.02)
  expect_true(all(c("beta[in]", "radii[a10]", "own.Z.var[a1]") %in% fit$diagnostics$variable))
})

test_that("by default the chains run until they have converged", {
  expect_no_warning(fit <- dlspc_fit(ties, seed = 1, auto = FALSE))
  expect_true(fit$converged)
  expect_gte(min(fit$diagnostics$ess), 400)
  expect_lte(max(fit$diagnostics$rhat[fit$diagnostics$global]), 1.01)
})

test_that("chains that stop short warn, and say what to do", {
  run <- function(...) dlspc_fit(ties, control = dlspc_control(...), seed = 1, auto = FALSE)
  expect_warning(run(sample.size = 30), "update\\(fit\\)", class = "dlspc_warning_convergence")
  expect_warning(run(sample.size = 1), "too few draws")
  expect_warning(
    capped <- run(sampler = "gibbs", burnin = 50, interval = 1, max.sweeps = 600),
    class = "dlspc_warning_convergence"
  )
  expect_false(capped$converged)
  expect_lte(capped$sweeps, 600)
})

test_that("chains that agree after an unconfirmed search say how to check", {
  fit <- replace(small_fit(), "converged", TRUE)
  fit$search$confirmed <- FALSE
  expect_message(warn_if_unconverged(fit), "`seed`", class = "dlspc_message_input")
})

test_that("the faults name the actors involved, and tick the results that are usable", {
  fit <- small_fit("named")
  table <- fit$diagnostics
  failing <- grepl("^radii\\[x,y|^distance.*[[,]x,y,", table$variable)
  fit$diagnostics[c("ok", "rhat")] <- list(!failing, 1 + failing / 5)
  faults <- convergence_faults(fit)
  expect_match(faults[2], 'most involved: "x,y", ')
  expect_match(faults[["v"]], "usable: the coefficients, the dispersion, the clusters' variances.$")
  expect_warning(warn_if_unconverged(fit), "some\\s+estimates")
  fit$diagnostics$ok <- FALSE
  expect_false("v" %in% names(convergence_faults(fit)))
})
