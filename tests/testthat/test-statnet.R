test_that("a saved fit gives the same results in a new process, beside broom", {
  read <- function(fit) {
    list(
      tidy(fit), glance(fit), summary(fit), confint(fit), residuals(fit), simulate(fit, seed = 1),
      gof(fit, nsim = 5, seed = 1), dlspc_distances(fit), dlspc_density(fit), dlspc_serial(fit, 2),
      tidy(lm(dist ~ speed, datasets::cars))$term
    )
  }
  skip_if_not_installed("broom")
  fit <- small_fit("terms")
  expect_identical(in_new_process(c("dlspc", "broom"), read, fit), read(fit))
  expect_identical(in_new_process(c("broom", "dlspc"), read, fit), read(fit))
})

# A package with ergm's generics, and methods for a class of its own.
install_mock_ergm <- function(library) {
  source <- withr::local_tempdir()
  dir.create(file.path(source, "R"))
  generics <- c("gof", "mcmc.diagnostics")
  writeLines(c("Package: ergm", "Version: 0.1"), file.path(source, "DESCRIPTION"))
  writeLines(
    sprintf("export(%1$s)\nS3method(%1$s, default)\nS3method(%1$s, ergmm)", generics),
    file.path(source, "NAMESPACE")
  )
  code <- "%1$s <- function(object, ...) UseMethod('%1$s')
    %1$s.default <- function(object, ...) stop('no method in ergm')
    %1$s.ergmm <- function(object, ...) list(...)"
  writeLines(sprintf(code, generics), file.path(source, "R", "generics.R"))
  callr::rcmd("INSTALL", c("-l", library, source), fail_on_status = TRUE)
}

test_that("the generics serve both packages, whichever is attached last", {
  skip_on_cran()
  skip_if_not_installed("callr")
  library <- withr::local_tempdir()
  install_mock_ergm(library)
  withr::local_libpaths(library, "prefix")
  use <- function(fit) {
    theirs <- structure(list(), class = "ergmm")
    list(
      class(gof(fit, nsim = 2)), class(mcmc.diagnostics(fit)), gof(theirs, nsim = 3),
      mcmc.diagnostics(theirs, burnin = TRUE), tryCatch(gof(1), error = conditionMessage)
    )
  }
  expected <- list(
    "dlspc_gof", "data.frame", list(nsim = 3), list(burnin = TRUE), "no method in ergm"
  )
  expect_identical(in_new_process(c("dlspc", "ergm"), use, small_fit()), expected)
  expect_identical(in_new_process(c("ergm", "dlspc"), use, small_fit()), expected)
})

test_that("ergm's own fits are still checked", {
  skip_if_not_installed("ergm")
  use <- function(fit) {
    data(florentine, package = "ergm", envir = environment())
    theirs <- ergm::ergm(get("flomarriage") ~ edges)
    c(inherits(gof(theirs, GOF = ~degree), "gof"), inherits(gof(fit, nsim = 2), "dlspc_gof"))
  }
  expect_true(all(in_new_process(c("dlspc", "ergm"), use, small_fit())))
  expect_true(all(in_new_process(c("ergm", "dlspc"), use, small_fit())))
})

test_that("without ergm, anything but a fit is refused", {
  refuse <- function() {
    lapply(c(gof, mcmc.diagnostics), function(generic) tryCatch(generic(1), error = identity))
  }
  for (error in in_new_process("dlspc", refuse)) expect_s3_class(error, "dlspc_error_input")
})
