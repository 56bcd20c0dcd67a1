ties <- plain_ties()

# A fit's chains, values of G and a backtest's windows, each of which goes to the workers.
shared_work <- function() {
  unconverged(list(
    fit = brief_fit(ties, G = 2)[c("sample", "pmean", "diagnostics")],
    ibic = dlspc_ibic(ties, G = 1:2, control = brief_control(), seed = 1, auto = FALSE)$table,
    backtest = dlspc_backtest(ties, control = brief_control(), seed = 1, auto = FALSE)
  ))
}

test_that("workers give the same results as this process, and leave its generator alone", {
  skip_without_processes("future")
  at_home <- shared_work()
  local_plan(future::multisession, workers = 2)
  withr::local_seed(1)
  before <- .Random.seed
  expect_identical(shared_work(), at_home)
  expect_identical(.Random.seed, before)
  expect_input_error(dlspc_backtest(ties ~ memory(), times = 2002:2003), "cannot be fitted")
})

test_that("batch jobs give the same results", {
  skip_without_processes("future.batchtools")
  at_home <- shared_work()
  withr::local_dir(withr::local_tempdir())
  withr::local_options(future.wait.interval = 0.05)
  local_plan(future.batchtools::batchtools_local)
  expect_identical(shared_work(), at_home)
})

# Two new workers, each of which is killed as it finishes a `fit` for which `doomed` holds.
local_doomed_workers <- function(doomed, .envir = parent.frame()) {
  local_plan(future::multisession, workers = 2, .envir = .envir)
  tracer <- bquote(if (.(substitute(doomed))) tools::pskill(Sys.getpid(), tools::SIGKILL))
  arm <- bquote({
    package <- asNamespace("dlspc")
    suppressMessages(trace("examine_fit", quote(.(tracer)), print = FALSE, where = package))
    Sys.getpid()
  })
  armed <- lapply(1:2, function(k) future::future(arm, substitute = FALSE, globals = FALSE))
  expect_length(unique(future::value(armed)), 2)
}

test_that("a worker that is lost in dlspc_ibic() is named, and the other fits are kept", {
  skip_without_processes("future")
  at_home <- brief_fit(ties)
  local_doomed_workers(fit$model$G == 2)
  error <- expect_error(
    dlspc_ibic(ties, G = 1:4, control = brief_control(), seed = 1, auto = FALSE),
    class = "dlspc_error_worker"
  )
  expect_match(gsub("\\s+", " ", conditionMessage(error)), 'of 4 tasks .* "G2".*dlspc_recover')
  expect_identical(conditionCall(error)[[1]], quote(dlspc_ibic))
  kept <- dlspc_recover()
  expect_false("G2" %in% names(kept))
  expect_identical(kept$G1$sample, at_home$sample)
  expect_identical(rownames(dlspc_ibic(kept)$table), names(kept))
})

test_that("a worker that is lost in a backtest leaves the other window's scores", {
  skip_without_processes("future")
  backtest <- function(times) {
    dlspc_backtest(ties, times = times, control = brief_control(), seed = 1, auto = FALSE)
  }
  at_home <- unconverged(backtest(2004))
  local_doomed_workers(length(fit$model$network$times) == 2)
  expect_error(backtest(2003:2004), '"2003"', class = "dlspc_error_worker")
  expect_named(dlspc_recover(), "2004")
  expect_identical(dlspc_recover()[["2004"]]$scores, at_home$table)
})

test_that("workers save checkpoints in this process's working folder, not in their own", {
  skip_without_processes("future")
  withr::local_dir(withr::local_tempdir())
  local_plan(future::multisession, workers = 2)
  future::value(lapply(1:2, function(k) future::future(getwd())))
  writeLines("notes", "fit-G1.rds")
  dir.create("inner")
  control <- brief_control(checkpoint = "fit.rds")
  withr::with_dir(
    "inner", unconverged(dlspc_ibic(ties, G = 1:2, control = control, seed = 1, auto = FALSE))
  )
  expect_identical(list.files("inner"), c("fit-G1.rds", "fit-G2.rds"))
  expect_identical(readLines("fit-G1.rds"), "notes")
})

test_that("an interrupt keeps what has come back from the workers", {
  skip_without_processes("future")
  at_home <- lapply(c(G1 = 1, G2 = 2, G3 = 3, G4 = 4), function(G) brief_fit(ties, G = G)$sample)
  local_plan(future::multisession, workers = 2)
  # The third task waits for a free worker, so one has finished before the fourth.
  kept <- recovered_from(
    dlspc_ibic(ties, 1:4, control = brief_control(), seed = 1, auto = FALSE), "launch", 4
  )
  expect_gte(length(kept), 1)
  expect_identical(lapply(kept, `[[`, "sample"), at_home[names(kept)])
})

test_that("future's limit on the size of globals does not stop a fit", {
  skip_without_processes("future")
  at_home <- brief_fit(ties)
  withr::local_options(future.globals.maxSize = 5000)
  local_plan(future::multisession, workers = 2)
  expect_identical(brief_fit(ties)$sample, at_home$sample)
})
