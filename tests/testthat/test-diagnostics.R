diagnose <- function(fit) {
  capture.output(table <- unconverged(mcmc.diagnostics(fit)))
  table
}

test_that("the table is the fit's own, and a failure warns", {
  for (fit in small_fits()) expect_equal(diagnose(fit), fit$diagnostics)
  expect_warning(
    expect_output(mcmc.diagnostics(small_fit()), "ESS.tail.*beta\\[in\\].*radii.*together.*trace"),
    class = "dlspc_warning_convergence"
  )
})

test_that("permuted labels and turned positions change nothing", {
  fit <- small_fit()
  second <- fit$sample$chain == 2
  fit$sample <- within(fit$sample, {
    Z.K[second, ] <- 3L - Z.K[second, ]
    Z.var[second, ] <- Z.var[second, 2:1]
    Z.step.var[second, ] <- Z.step.var[second, 2:1]
    Z.mean[second, , ] <- -Z.mean[second, 2:1, 2:1]
    Z[second, , , ] <- -Z[second, , 2:1, ]
  })
  expect_equal(diagnose(fit), small_fit()$diagnostics)
})

test_that("real disagreement warns, even in a fit that had converged", {
  fit <- small_fit()
  fit$converged <- TRUE
  fit$sample$dispersion <- fit$sample$dispersion + fit$sample$chain
  expect_warning(
    capture.output(table <- mcmc.diagnostics(fit)),
    class = "dlspc_warning_convergence"
  )
  expect_gt(table$rhat[table$variable == "dispersion"], 1.5)
})
