ties <- plain_ties()

test_that("the checkpoint ends as the fit, changes no draw and is never overwritten", {
  file <- file.path(withr::local_tempdir(), "{x}.rds")
  control <- brief_control(checkpoint = file)
  fit <- brief_fit(ties, control = control)
  expect_identical(readRDS(file), fit)
  expect_identical(fit$sample, brief_fit(ties)$sample)
  expect_input_error(dlspc_fit(ties, control = control, auto = FALSE), "would overwrite .*\\{x\\}")
  longer <- unconverged(update(readRDS(file), sample.size = 5, checkpoint = file))
  expect_identical(readRDS(file), longer)
  expect_identical(list.files(dirname(file)), "{x}.rds")
})

test_that("each G has its own file, in a folder that must exist", {
  folder <- withr::local_tempdir()
  control <- brief_control(checkpoint = file.path(folder, "fit.rds"))
  unconverged(dlspc_ibic(ties, G = 1:2, control = control, seed = 1, auto = FALSE))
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
    dlspc::dlspc_fit(y, control = long, seed = 1, auto = FALSE)
  })
  wait_for_file(file, child)
  expect_true(child$kill())
  saved <- readRDS(file)
  fit <- unconverged(update(saved, sample.size = 20))
  expect_gte(saved$sweeps, 200)
  expect_length(fit$sample$lp, length(saved$sample$lp) + 40)
  expect_equal(fit$pmean$beta, brief_fit(ties)$pmean$beta, tolerance = 0.1)
})

go_on <- function(fit, file, draws = 5) {
  unconverged(update(fit, sample.size = draws, checkpoint = file))
}

expect_kept <- function(fit, file) {
  before <- tools::md5sum(file)
  expect_input_error(go_on(fit, file), "would overwrite")
  expect_identical(tools::md5sum(file), before)
}

test_that("a later state, a sibling, another fit and other files are not replaced", {
  withr::local_dir(withr::local_tempdir())
  first <- brief_fit(ties, control = brief_control(checkpoint = "fit.rds"))
  go_on(first, "fit.rds", 20)
  expect_kept(first, "fit.rds")
  expect_kept(go_on(first, NULL, 40), "fit.rds")

  dir.create("other")
  withr::local_dir("other")
  renamed <- ties
  dimnames(renamed)[1:2] <- list(paste0("b", 1:10))
  others <- list(brief_fit(ties, seed = 2), brief_fit(ties, G = 2), brief_fit(renamed), 1:3)
  for (other in others) {
    saveRDS(other, "fit.rds")
    expect_kept(first, "fit.rds")
  }
  writeLines("notes", "fit.rds")
  expect_kept(first, "fit.rds")
  expect_input_error(go_on(first, "."), "would overwrite")
  saveRDS(first, "fit.rds")
  expect_kept(unconverged(merge(go_on(first, NULL), others[[1]])), "fit.rds")
})

test_that("any earlier state is replaced, wherever its file has gone", {
  withr::local_dir(withr::local_tempdir())
  brief_fit(ties, control = brief_control(checkpoint = "fit.rds"))
  file.rename("fit.rds", "moved.rds")
  go_on(readRDS("moved.rds"), "moved.rds")
  later <- go_on(go_on(readRDS("moved.rds"), NULL), "./moved.rds")
  expect_identical(readRDS("moved.rds"), later)
  expect_length(later$sample$lp, 130)
  expect_identical(list.files(), "moved.rds")

  control <- brief_control(checkpoint = "cut.rds")
  cut <- recovered_from(brief_fit(ties, control = control), "advance_runs", 2)
  expect_s3_class(readRDS("cut.rds"), "dlspc_unfinished")
  later <- go_on(cut, "cut.rds")
  expect_identical(readRDS("cut.rds"), later)
})

test_that("a file saved by an earlier version goes on in place", {
  file <- withr::local_tempfile()
  file.copy(test_path("fixtures", "fit-format-1.rds"), file)
  later <- go_on(readRDS(file), file)
  expect_identical(readRDS(file), later)
})

test_that("a link is followed to the fit's own file only", {
  skip_on_os("windows")
  withr::local_dir(withr::local_tempdir())
  fit <- brief_fit(ties)
  file.symlink("fit.rds", "link.rds")
  expect_input_error(go_on(fit, "link.rds"), "would overwrite")
  saveRDS(fit, "fit.rds")
  later <- go_on(fit, "link.rds")
  expect_identical(readRDS("fit.rds"), later)
})

test_that("a file that appears during the run is left alone, and the fit is saved beside it", {
  withr::local_dir(withr::local_tempdir())
  local_spy("begin_run", writeLines("notes", "fit.rds"))
  control <- brief_control(checkpoint = "fit.rds")
  expect_warning(fit <- brief_fit(ties, control = control), "Something else is now in")
  expect_identical(readLines("fit.rds"), "notes")
  expect_identical(readRDS(fit$control$checkpoint), fit)
  expect_length(list.files(), 2)
})
