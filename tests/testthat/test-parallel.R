ties <- plain_ties()

# A fit's chains, values of G and a backtest's windows, each of which goes to the workers.
shared_work <- function() {
  unconverged(list(
    fit = brief_fit(ties, G = 2)[c("sample", "pmean", "diagnostics")],
    ibic = dlspc_ibic(ties, G = 1:2, control = brief_control(), seed = 1)$table,
    backtest = dlspc_backtest(ties, control = brief_control(), seed = 1)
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

test_that("a lost worker gives a clear error, and finished fits are kept", {
  skip_without_processes("future")
  at_home <- brief_fit(ties)
  # The worker that is given two clusters ends itself.
  work <- function(G, y, control) {
    if (G == 2) tools::pskill(Sys.getpid(), tools::SIGKILL)
    suppressWarnings(dlspc::dlspc_fit(y, G, control = control, seed = 1))
  }
  environment(work) <- globalenv()
  local_plan(future::multisession, workers = 2)
  expect_error(
    on_workers(1:2, work, ties, brief_control(), names = c("G1", "G2")),
    "1 of 2 tasks did not come back",
    class = "dlspc_error_worker"
  )
  expect_named(dlspc_recover(), "G1")
  expect_identical(dlspc_recover()$G1$sample, at_home$sample)
})
