# The warning about a fit in which the first quantity of `parameter` fails, and no other.
warning_about <- function(name = "plain", parameter = "radii", rhat = 2, sweeps = 2300,
                          confirmed = TRUE, sampler = "hmc", beta = c(1, 2)) {
  fit <- small_fit(name)
  failing <- match(parameter, fit$diagnostics$parameter)
  fit$diagnostics$ok <- seq_len(nrow(fit$diagnostics)) != failing
  fit$diagnostics$rhat <- ifelse(fit$diagnostics$ok, 1, rhat)
  fit$sweeps <- sweeps
  fit$search$confirmed <- confirmed
  fit$control$sampler <- sampler
  fit$pmean$beta[1:2] <- beta
  warning <- expect_warning(warn_if_unconverged(fit), "update", class = "dlspc_warning_convergence")
  gsub("\\s+", " ", conditionMessage(warning))
}

test_that("modes are blamed only after a run that is long enough to tell", {
  expect_match(warning_about(sweeps = 40, confirmed = FALSE), "run was short")
  expect_match(warning_about(sampler = "gibbs", confirmed = FALSE), "run was short")
  expect_match(warning_about(confirmed = FALSE), "many modes.*Leaving out actors")
})

test_that("a long run gets a cause and a remedy, also when its mode was confirmed", {
  expect_match(warning_about(), "confirmed its best mode, yet.*trace")
  expect_match(warning_about(rhat = 1.03), "move slowly")
  expect_match(warning_about(parameter = "Z.step.var"), "clusters have not.*smaller `G`")
  expect_match(warning_about("terms"), "persistent errors.*draw maps without")
  expect_match(warning_about("undirected", beta = 0.01), "against zero.*Merge the periods")
})

test_that("one cluster is never too many", {
  expect_false(grepl("smaller", warning_about("minimal", "Z.var")))
})
