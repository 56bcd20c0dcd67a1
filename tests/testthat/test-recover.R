ties <- plain_ties()
whole <- lapply(c(G1 = 1, G2 = 2), function(G) brief_fit(ties, G = G))
results <- function(fit) unclass(fit)[c("sample", "pmean", "mkl", "serial")]
compare <- function(...) {
  dlspc_ibic(ties, G = 1:2, control = brief_control(...), seed = 1, auto = FALSE)
}

test_that("a fit whose chains have finished is kept whole at every later step", {
  for (step in c("final_fit", "examine_fit", "write_checkpoint", "warn_if_unconverged")) {
    expect_identical(results(recovered_from(brief_fit(ties), step)), results(whole$G1))
  }
  expect_identical(results(dlspc_recover()), results(whole$G1))
})

test_that("an interrupt waits while a finished run gives up its draws", {
  skip_on_os("windows")
  # The first harvest reads the chains' starts, and has no `labels`.
  local_spy("rust_start", if (name == "harvest" && "labels" %in% names(arguments)) {
    tools::pskill(Sys.getpid(), tools::SIGINT)
  })
  expect_s3_class(tryCatch(brief_fit(ties), interrupt = identity), "interrupt")
  expect_identical(results(dlspc_recover()), results(whole$G1))
})

test_that("a comparison keeps its fits while it finishes them and takes their criteria", {
  for (step in c("write_checkpoint", "criteria_row")) {
    kept <- recovered_from(compare(), step)
    expect_identical(lapply(kept, results), lapply(whole, results))
  }
  expect_identical(dlspc_ibic(kept)$table, unconverged(compare())$table)
})

test_that("a comparison that is being continued keeps each fit as it stood", {
  choice <- dlspc_ibic(whole)
  draws <- function(...) {
    kept <- recovered_from(update(choice, sample.size = 10), ...)
    vapply(kept, function(fit) length(fit$sample$lp), 0)
  }
  expect_equal(draws("advance_runs", 2), c(G1 = 120, G2 = 100))
  expect_equal(draws("open_session", 2), c(G1 = 120, G2 = 100))
  expect_equal(draws("advance_runs", 4), c(G1 = 120, G2 = 120))
  expect_equal(draws("criteria_row"), c(G1 = 120, G2 = 120))
})

test_that("a backtest keeps its finished windows", {
  ties <- plain_ties(times = 5)
  backtest <- function() dlspc_backtest(ties, control = brief_control(), seed = 1, auto = FALSE)
  table <- unconverged(backtest())$table
  for (step in c("open_session", "begin_run", "forecast_ties")) {
    kept <- recovered_from(backtest(), step, 3)
    expect_named(kept, c("2003", "2004"))
    expect_identical(rbind(kept[[1]]$scores, kept[[2]]$scores), table[1:2, ])
  }
  expect_named(recovered_from(backtest(), "warn_if_windows_unconverged"), as.character(2003:2005))
})

test_that("work outlasts calls that fail before they sample, and a warning made an error", {
  kept <- recovered_from(brief_fit(ties), "advance_runs")
  expect_s3_class(kept, "dlspc_unfinished")
  expect_input_error(update(dlspc_ibic(whole), sample.size = -1), "`sample.size`")
  expect_identical(recovered_from(update(kept), "open_session"), kept)
  tryCatch(dlspc_fit(ties, control = brief_control(), seed = 1, auto = FALSE), warning = identity)
  expect_identical(results(dlspc_recover()), results(whole$G1))
})

test_that("draws are recovered even if there is no room to examine them", {
  local_spy("spread_draws", abort_memory(FALSE))
  expect_error(brief_fit(ties), class = "dlspc_error_memory")
  expect_warning(kept <- dlspc_recover(), "not enough memory")
  expect_identical(kept$sample, whole$G1$sample)
})

test_that("a new fit that is stopped in its search is not mistaken for the one before", {
  recovered_from(brief_fit(ties), "advance_runs")
  expect_input_error(recovered_from(brief_fit(ties, G = 2), "open_session"), "nothing to recover")
})

test_that("calls that return leave nothing to recover", {
  for (call in list(compare, function() update(dlspc_ibic(whole), sample.size = 1))) {
    unconverged(call())
    expect_input_error(dlspc_recover(), "nothing to recover")
  }
})
