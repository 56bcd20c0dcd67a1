ties <- plain_ties()

test_that("the diagnostics are those of the posterior package", {
  skip_if_not_installed("posterior")
  fit <- brief_fit(ties, G = 2, control = brief_control(200, 150))
  rows <- which(fit$diagnostics$parameter != "together")
  table <- fit$diagnostics[rows, ]
  chains <- lapply(rows, function(k) matrix(diagnosed_draws(fit, k), 200))
  each <- function(measure) suppressWarnings(sapply(chains, measure))
  expect_lt(max(abs(table$rhat - each(posterior::rhat))), 1e-3)
  expect_lt(max(abs(table$ess / each(posterior::ess_bulk) - 1)), 0.02)
  expect_lt(max(abs(table$ess.tail / each(posterior::ess_tail) - 1)), 0.02)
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
  expect_match(faults[["v"]], "usable: the coefficients, the dispersion, the clusters' variances, ")
  expect_match(faults[3], "Not converged: the radii, the distances and maps.$")
  expect_warning(warn_if_unconverged(fit), "some\\s+estimates")
  fit$diagnostics$ok <- FALSE
  expect_false("v" %in% names(convergence_faults(fit)))
})

test_that("every actor is watched under its own name, whatever their order", {
  fit <- small_fit("named")
  actors <- fit$model$network$actors
  table <- fit$diagnostics
  pairs <- table[table$parameter == "actor.distance", ]
  expect_identical(pairs$variable, sprintf("actor.distance[%s,%s]", actors, actors[pairs$partner]))
  expect_identical(table$variable[table$parameter == "tie"], sprintf("tie[%s]", actors))
  expect_identical(table$partner[table$parameter == "together"], pairs$partner)
  Z <- fit$sample$Z[1, , , ]
  distances <- sqrt(apply((Z - Z[pairs$partner, , ])^2, c(1, 3), sum))
  expect_lt(max(apply(abs(distances - fit$sample$actor.distance[1, ]), 1, min)), 1e-6)
  ties <- as.array(fit$model$network)["x,y", , ]
  eta <- predict(fit, type = 1, scale = "link")["x,y", , ]
  expect_equal(fit$sample$tie[[1, "x,y"]], eta[which.max(ties)], tolerance = 1e-5)
})

test_that("sharing a cluster is judged by the absolute error of its chance", {
  skip_if_not_installed("posterior")
  fit <- small_fit()
  fit$sample$Z.K[] <- 1L
  fit$sample$Z.K[, 1] <- rep(c(1L, 2L, 1L, 2L, 1L), c(20, 10, 40, 15, 15))
  fit <- pool_fits(fit, list(fit))
  table <- fit$diagnostics
  row <- which(table$parameter == "together" & table$index == 1)
  shared <- matrix(diagnosed_draws(fit, row), 50)
  expect_equal(mean(shared), 0.75)
  expect_equal(table$ess[row], posterior::ess_bulk(shared) / 0.75, tolerance = 0.02)
  settled <- table$parameter == "together" & table$index != 1 & table$partner != 1
  expect_true(all(table$rhat[settled] == 1 & table$ess[settled] == 100))
})

test_that("ties and coefficients can stand while clusters, or one coefficient, do not", {
  fit <- small_fit("undirected")
  fit$diagnostics$ok <- fit$diagnostics$parameter != "together"
  faults <- toString(convergence_faults(fit))
  expect_match(faults, "Not converged: which actors share a cluster.*usable: the coeff.*tie probab")
  fit <- small_fit("terms")
  fit$diagnostics$ok <- fit$diagnostics$variable != "beta[edgecov.w]"
  expect_match(toString(convergence_faults(fit)), "converged: `edgecov.w`.*usable: the other coef")
})
