ties <- plain_ties()

test_that("a panic on a worker thread is an R error, and later fits work", {
  before <- brief_fit(ties)
  session <- open_session(before$model, 2)
  expect_error(in_session(session, "harvest", run = 7), "Internal", class = "dlspc_error_core")
  close_session(session)
  expect_identical(brief_fit(ties)$sample, before$sample)
})

test_that("unknown tasks and malformed arguments are R errors", {
  expect_error(rust("%s {x}"), "task", class = "dlspc_error_core")
  fit <- brief_fit(ties)
  expect_error(query("log_likelihood", fit, replace(fit$pmean, "radii", 1)), "radii")
})

test_that("an interrupt stops every thread at once, and loses nothing", {
  skip_without_processes("callr", "ps")
  skip_on_os("windows")
  folder <- withr::local_tempdir()
  child <- local_child(y = ties, folder = folder, function(y, folder) {
    library(dlspc)
    threads <- function() ps::ps_num_threads(ps::ps_handle())
    long <- dlspc_control(1e5, 100, 20, 2, checkpoint = file.path(folder, "running"))
    idle <- threads()
    stopped <- tryCatch(
      dlspc_fit(y, control = long, seed = 1, auto = FALSE), interrupt = function(e) Sys.time()
    )
    Sys.sleep(0.2)
    extra <- threads() - idle
    recovered <- dlspc_recover()
    list(
      stopped = stopped, extra = extra, recovered = recovered,
      continued = update(recovered, sample.size = 2),
      another = dlspc_fit(y, control = dlspc_control(50, 60, chains = 2), seed = 1, auto = FALSE)
    )
  })
  wait_for_file(file.path(folder, "running"), child)
  Sys.sleep(1)
  sent <- Sys.time()
  child$interrupt()
  child$wait(120000)
  found <- child$get_result()
  expect_lt(as.double(found$stopped - sent, units = "secs"), 1)
  expect_equal(found$extra, 0)
  expect_gte(found$recovered$sweeps, 100)
  expect_length(found$continued$sample$lp, length(found$recovered$sample$lp) + 4)
  expect_identical(found$another$sample, brief_fit(ties)$sample)
})

test_that("fits finish in forked processes, after a fit in their parent", {
  skip_on_cran()
  skip_on_os("windows")
  draws <- function(seed) brief_fit(ties, seed = seed)$sample
  at_home <- lapply(1:2, draws)
  expect_identical(parallel::mclapply(1:2, draws, mc.cores = 2), at_home)
})
