ties <- plain_ties()

test_that("the checkpoint ends as the fit, changes no draw and is never overwritten", {
  file <- file.path(withr::local_tempdir(), "{x}.rds")
  control <- brief_control(checkpoint = file)
  fit <- brief_fit(ties, control = control)
  expect_identical(readRDS(file), fit)
  expect_identical(fit$sample, brief_fit(ties)$sample)
  expect_input_error(dlspc_fit(ties, control = control), "would overwrite .*\\{x\\}")
  longer <- unconverged(update(readRDS(file), sample.size = 5, checkpoint = file))
  expect_identical(readRDS(file), longer)
  expect_identical(list.files(dirname(file)), "{x}.rds")
})

test_that("each G has its own file, in a folder that must exist", {
  folder <- withr::local_tempdir()
  control <- brief_control(checkpoint = file.path(folder, "fit.rds"))
  unconverged(dlspc_ibic(ties, G = 1:2, control = control, seed = 1))
  expect_identical(list.files(folder), c("fit-G1.rds", "fit-G2.rds"))
  expect_identical(readRDS(file.path(folder, "fit-G2.rds"))$model$G, 2L)
  expect_input_error(checkpoint_files(file.path(folder, "no", "a.rds"), 1), "folder that exists")
})

test_that("a checkpoint that cannot be written costs only a warning", {
  fit <- list(control = list(checkpoint = file.path(tempfile(), "fit.rds")))
  expect_warning(kept <- write_checkpoint(fit), "was not written")
  expect_identical(kept, fit)
})

test_that("a checkpoint survives a killed process", {
  skip_without_processes("callr")
  file <- file.path(withr::local_tempdir(), "fit.rds")
  child <- local_child(y = ties, file = file, function(y, file) {
    long <- dlspc::dlspc_control(1e5, 200, 20, 2, checkpoint = file)
    dlspc::dlspc_fit(y, control = long, seed = 1)
  })
  wait_for_file(file, child)
  expect_true(child$kill())
  saved <- readRDS(file)
  fit <- unconverged(update(saved, sample.size = 20))
  expect_gte(saved$sweeps, 200)
  expect_length(fit$sample$lp, length(saved$sample$lp) + 40)
  expect_equal(fit$pmean$beta, brief_fit(ties)$pmean$beta, tolerance = 0.1)
})
