with_divergent <- function(fit, count) {
  fit$moves[fit$moves$move == "hamiltonian", c("proposed", "divergent")] <- list(2000, count)
  fit
}

test_that("each move is tallied over the chains, and over continued and merged runs", {
  fit <- small_fit()
  trajectories <- function(fit) fit$moves$sweeps[fit$moves$move == "hamiltonian"]
  expect_named(fit$moves, c("move", "sweeps", "proposed", "accepted", "divergent", "seconds"))
  expect_true(all(fit$moves$accepted + fit$moves$divergent <= fit$moves$proposed))
  expect_equal(trajectories(fit), 100)
  expect_equal(trajectories(unconverged(update(fit, sample.size = 5))), 110)
  expect_equal(trajectories(unconverged(merge(fit, replace(fit, "seed", 2L)))), 200)
})

test_that("a move that is switched off stays off", {
  control <- brief_control()
  control$off <- c("rigid", "relocate")
  fit <- unconverged(update(brief_fit(small_network(), G = 2, control = control), sample.size = 2))
  expect_setequal(setdiff(small_fit()$moves$move, fit$moves$move), control$off)
  expect_output(print(fit$control), "off +rigid *, relocate")
})

test_that("divergent trajectories get a line, and a warning only above 1%", {
  withr::local_options(width = 100)
  expect_output(print(summary(with_divergent(small_fit(), 0))), "None of 2,000 trajectories")
  few <- expect_no_warning(summary(with_divergent(small_fit(), 20)))
  expect_output(print(few), "20 of 2,000 trajectories diverged, which is too few")
  many <- with_divergent(small_fit(), 50)
  expect_warning(summary(many), "2.5%", class = "dlspc_warning_divergence")
  expect_output(
    unconverged(expect_warning(mcmc.diagnostics(many), class = "dlspc_warning_divergence")),
    "50 of 2,000"
  )
})

test_that("the paper's sampler has no trajectories to report", {
  fit <- brief_fit(control = brief_control(5, 5, sampler = "gibbs"))
  expect_no_match(capture_output(print(summary(fit))), "trajector")
})
