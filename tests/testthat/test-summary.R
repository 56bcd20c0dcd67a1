test_that("the tables are taken from the draws", {
  fit <- small_fit("terms")
  found <- summary(fit, point.est = c("pmean", "pmode"), quantiles = 0.5)
  expect_equal(found$pmean$coef.table$`50%`, unname(apply(fit$sample$beta, 2, median)))
  expect_equal(found$pmode$coef.table$Estimate, unname(fit$mcmc.pmode$beta))
  expect_null(found$mkl)
  expect_equal(found$parameters["memory.rho", "Estimate"], mean(fit$sample$memory.rho))
  expect_equal(found$clusters$size, tabulate(fit$pmean$Z.K, 2))
  expect_equal(found$clusters$speed[2], sqrt(median(fit$sample$Z.step.var[, 2])))
  expect_equal(found$clusters$certainty[1], mean(fit$pmean$Z.pZK[fit$pmean$Z.K == 1, 1]))
  expect_equal(found$radii$actor, names(sort(-fit$pmean$radii)))
  expect_input_error(summary(fit, point.est = "mle"), "`point.est`")
  expect_input_error(summary(fit, quantiles = 95), "`quantiles`")
})

test_that("every fit prints its family, direction and lack of convergence", {
  for (fit in small_fits()) {
    direction <- if (fit$model$network$directed) " directed" else " undirected"
    pattern <- paste(direction, fit$model$family, "NOT converged", sep = ".*")
    expect_output(print(fit), pattern)
    # Such short warm-ups leave divergences.
    found <- suppressWarnings(summary(fit))
    expect_output(print(found), paste0(pattern, ".*quantities fail.*search"))
  }
})

test_that("convergence and an unconfirmed mode are stated", {
  fit <- small_fit()
  fit$converged <- TRUE
  fit$search[c("confirmed", "found", "runs")] <- list(FALSE, 1, 16)
  expect_output(print(summary(fit)), "have converged.*did not confirm its best mode: 1 of 16")
})

test_that("a fit with one draw can be read", {
  fit <- brief_fit(small_network(), G = 2, control = brief_control(1, chains = 1))
  expect_output(print(summary(fit)), "too few draws")
  expect_output(unconverged(mcmc.diagnostics(fit)), "1 chain of 1 draw")
  expect_identical(glance(fit)$max.rhat, NA_real_)
})

test_that("a coefficient that is piled against zero is noted", {
  noted <- function(name, draws) {
    fit <- small_fit(name)
    fit$sample$beta[, 1:2] <- c(draws, stats::qnorm(stats::ppoints(100), 3))
    gsub("\\s+", " ", capture_output(print(summary(fit))))
  }
  piled <- stats::qexp(stats::ppoints(100))
  expect_match(noted("plain", piled), "of `in` is piled against")
  expect_false(grepl("piled", noted("plain", piled + 2)))
  expect_output(print(summary(small_fit())), "speed are posterior medians")
})
