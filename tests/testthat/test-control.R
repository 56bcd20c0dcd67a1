test_that("threads default to two, or to mc.cores", {
  withr::local_options(mc.cores = NULL)
  expect_identical(dlspc_control()$threads, 2L)
  withr::local_options(mc.cores = 1)
  expect_identical(dlspc_control()$threads, 1L)
  withr::local_options(mc.cores = "many")
  expect_input_error(dlspc_control(), "mc.cores")
})

test_that("each bad setting is named", {
  for (name in names(formals(dlspc_control))) {
    expect_input_error(do.call(dlspc_control, rlang::set_names(list(-1), name)), name)
  }
})

test_that("a run has the length that was asked for", {
  fit <- brief_fit(control = dlspc_control(sample.size = 7, burnin = 20, interval = 3, chains = 3))
  expect_equal(fit$sample$chain, rep(1:3, each = 7))
  expect_equal(fit$sweeps, 20 + 7 * 3)
})

test_that("a sample too large for memory is refused before it is made", {
  control <- dlspc_control(sample.size = 1e6, chains = 100)
  expect_input_error(dlspc_fit(plain_ties(), control = control), "100,000,000 draws .* GB")
})

test_that("printing shows what is left to the sampler", {
  expect_output(print(dlspc_control(chains = 3)), "burnin +\\(automatic\\).*chains +3")
})
