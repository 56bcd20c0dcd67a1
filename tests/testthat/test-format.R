# The fixture was saved by version 0.1.0. It stands for users' files, so it is never rewritten.
file <- normalizePath(test_path("fixtures", "fit-format-1.rds"))

test_that("a fit of format 1 opens whole, and its numbers mean what they did", {
  saved <- readRDS(file)
  expect_identical(saved$format, 1L)
  expect_setequal(names(saved), names(small_fit("terms")))
  expect_setequal(names(saved$sample), names(small_fit("terms")$sample))
  last <- take_draws(saved$sample, 20, drop = TRUE)
  expect_equal(query("log_likelihood", saved, last)$value, saved$sample$lpY[20], tolerance = 1e-4)
  found <- every_method(saved)
  expect_equal(found$diagnostics[c("rhat", "ess")], saved$diagnostics[c("rhat", "ess")])
  expect_equal(found$update$beta[c(1:10, 13:22), ], saved$sample$beta)
})

test_that("it gives the same results in a new process, where it can be drawn and continued", {
  use <- function(file, every_method, views) {
    fit <- readRDS(file)
    grDevices::pdf(NULL)
    for (what in views) print(plot(fit, what))
    every_method(fit)
  }
  saved <- readRDS(file)
  environment(every_method) <- globalenv()
  found <- in_new_process("dlspc", use, file, every_method, views_of(saved))
  expect_equal(found, every_method(saved))
})
