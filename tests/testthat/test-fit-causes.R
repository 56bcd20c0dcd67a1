# The warning about a fit in which the first quantity of `parameter` fails, and no other.
warning_about <- function(name = "plain", parameter = "radii", rhat = 2, sweeps = 2300,
                          confirmed = TRUE, sampler = "hmc", beta = c(1, 2),
                          fit = small_fit(name)) {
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
  expect_match(warning_about(confirmed = FALSE), "many modes.*`auto = TRUE`")
})

test_that("a run that gave up early is not told that more sweeps may do", {
  fit <- small_fit("plain")
  fit$run$stalled <- TRUE
  fit$diagnostics$ok[1] <- FALSE
  fit$diagnostics$rhat[1] <- 1e15
  fit$sweeps <- 450
  text <- gsub("\\s+", " ", conditionMessage(expect_warning(warn_if_unconverged(fit))))
  expect_match(text, "R-hat is over 100.*unlikely to help")
  expect_false(grepl("more sweeps", text))
})

test_that("a long run gets a cause and a remedy, also when its mode was confirmed", {
  expect_match(warning_about(), "confirmed its best mode, yet.*`auto = TRUE`")
  expect_match(warning_about(rhat = 1.03), "move slowly")
  expect_match(warning_about(parameter = "Z.step.var"), "clusters open.*smaller `G`")
  expect_match(warning_about(parameter = "together"), "clusters open")
  expect_match(warning_about("terms"), "persistent errors.*`auto = TRUE`")
  expect_match(warning_about("undirected", beta = 0.01), "against zero.*Add intercept")
})

test_that("a wide fit is not told of modes, memory or sparse ties", {
  said <- warning_about(fit = wide_fit("bernoulli"), beta = 0.01, confirmed = FALSE)
  expect_match(said, "chains disagree.*trace")
  expect_false(grepl("mode|persistent|intercept|auto", said))
})

test_that("a wide fit whose chains have parted is told over what", {
  fit <- wide_fit("bernoulli")
  expect_match(warning_about(fit = fit, parameter = "Z.rho"), "how long moves last")
  expect_match(warning_about(fit = fit, parameter = "Z.rho", rhat = 1.2), "too slowly")
  fit$diagnostics$ok <- FALSE
  fit$diagnostics$rhat <- ifelse(fit$diagnostics$parameter == "together", 2, 1.2)
  fit$run$stalled <- TRUE
  expect_match(unlist(likely_cause(fit)), "partition")
})

test_that("one cluster is never too many", {
  expect_false(grepl("smaller", warning_about("minimal", "Z.var")))
})

# A fit after `sweeps`, whose least ESS is `ess`, as a run would leave it.
finished <- function(sweeps, ess, before = list(sweeps = 0), hopeless = FALSE) {
  fit <- replace(small_fit(), "sweeps", sweeps)
  fit$diagnostics[c("rhat", "ess")] <- list(1.05, ess)
  fit$run$hopeless <- hopeless
  mark_stalled(fit, before)
}

test_that("a run is stalled if it was given up, or was continued without gain", {
  expect_true(is_stalled(finished(11500, 11, hopeless = TRUE)))
  expect_false(is_stalled(finished(11500, 11)))
  expect_false(is_stalled(finished(11500, NA_real_)))
  before <- list(sweeps = 2300, run = list(ess = 150))
  expect_true(is_stalled(finished(4600, 160, before)))
  expect_false(is_stalled(finished(4600, 290, before)))
  expect_false(is_stalled(finished(2400, 150, before)))
})

test_that("nothing advises continuing a stalled fit", {
  fit <- finished(11500, 11, hopeless = TRUE)
  choice <- dlspc_ibic(fit)
  said <- list(
    conditionMessage(expect_warning(warn_if_unconverged(fit))), capture_output(print(fit)),
    capture_output(print(summary(fit))), capture_output(print(choice))
  )
  for (text in gsub("\\s+", " ", said)) {
    expect_match(text, "unlikely to help")
    expect_false(grepl("update|more sweeps", text))
  }
})

test_that("update() judges its gain by the fit that it was given", {
  fit <- small_fit()
  fit$run$stalled <- TRUE
  fit$diagnostics$ess <- 399
  expect_true(is_stalled(unconverged(update(fit, sample.size = 2))))
  fit$diagnostics$ess <- 0.1
  expect_false(is_stalled(unconverged(update(fit, sample.size = 2))))
})
