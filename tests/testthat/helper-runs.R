# Runs in other processes.

# Other processes load the installed package, not the sources.
skip_without_processes <- function(...) {
  skip_on_cran()
  for (package in c(...)) skip_if_not_installed(package)
  skip_if(length(find.package("dlspc", .libPaths(), quiet = TRUE)) == 0, "dlspc is not installed")
}

local_plan <- function(..., .envir = parent.frame()) {
  old <- future::plan(...)
  withr::defer(future::plan(old), .envir)
}

local_child <- function(work, ..., .envir = parent.frame()) {
  environment(work) <- globalenv()
  child <- callr::r_bg(work, list(...))
  withr::defer(child$kill(), .envir)
  child
}

# Runs `work` in a new R process, after attaching `packages` in turn, dlspc as this process did.
in_new_process <- function(packages, work, ...) {
  skip_on_cran()
  skip_if_not_installed("callr")
  environment(work) <- globalenv()
  callr::r(function(packages, path, work, ...) {
    for (package in packages) {
      if (package != "dlspc") {
        library(package, character.only = TRUE)
      } else if (dir.exists(file.path(path, "Meta"))) {
        library(dlspc, lib.loc = dirname(path))
      } else {
        pkgload::load_all(path, compile = FALSE, export_all = FALSE, helpers = FALSE)
      }
    }
    work(...)
  }, list(packages, getNamespaceInfo("dlspc", "path"), work, ...))
}

wait_for_file <- function(file, child, seconds = 120) {
  deadline <- Sys.time() + seconds
  while (!file.exists(file) && child$is_alive() && Sys.time() < deadline) Sys.sleep(0.01)
  if (!file.exists(file)) stop("The child wrote no file: ", child$read_error())
}

# Builds and draws a plot, which must raise no warning or message.
expect_drawn <- function(plot) {
  withr::local_pdf(NULL)
  expect_s3_class(plot, "ggplot")
  expect_silent(ggplot2::ggplotGrob(plot))
}

# What is recovered when `expr` is interrupted as the internal function `name` returns for the
# `nth` time.
recovered_from <- function(expr, name, nth = 1) {
  calls <- 0
  count <- function() if ((calls <<- calls + 1) == nth) rlang::interrupt()
  do.call(local_spy, list(name, as.call(list(count)), environment()))
  expect_s3_class(tryCatch(unconverged(expr), interrupt = identity), "interrupt")
  dlspc_recover()
}
