# Runs `work(fit)` in a process that may map only `megabytes` more. Returns the error, if any,
# once that process has shown that it can still fit.
short_of_memory <- function(megabytes, work) {
  skip_if_not_installed("ps")
  skip_if(Sys.which("prlimit") == "", "prlimit is not installed")
  environment(work) <- globalenv()
  found <- in_new_process("dlspc", megabytes, work, small_fit(), work = function(room, task, fit) {
    limit <- function(bytes) system(sprintf("prlimit --pid %d --as=%s:", Sys.getpid(), bytes))
    limit(format(ps::ps_memory_info()[["vms"]] + room * 2^20, scientific = FALSE))
    error <- tryCatch(suppressWarnings(task(fit)), error = identity)
    limit("unlimited")
    list(error = error, later = suppressWarnings(update(fit, sample.size = 2))$sample)
  })
  expect_identical(found$later, unconverged(update(small_fit(), sample.size = 2))$sample)
  found$error
}

test_that("a task that has no room to start is an error", {
  error <- short_of_memory(40, function(fit) fitted(fit))
  expect_s3_class(error, "dlspc_error_memory")
  expect_identical(conditionCall(error)[[1]], quote(fitted.dlspc))
})

test_that("R survives a first task when it has used nearly all memory itself", {
  error <- short_of_memory(100, function(fit) {
    hoard <- vector("list", 200)
    try(for (k in seq_along(hoard)) hoard[[k]] <- raw(2^20), silent = TRUE)
    dlspc:::rust("unknown")
  })
  expect_s3_class(error, "error")
})

test_that("a task that runs out little by little ends, and gives its memory back", {
  error <- short_of_memory(150, function(fit) simulate(fit, nsim = 1e5, seed = 1))
  expect_s3_class(error, "dlspc_error_memory")
  expect_no_match(conditionMessage(error), "restarts")
})

test_that("a task that asks for far too much at once is an error", {
  error <- short_of_memory(600, function(fit) {
    dlspc_predict(fit, h = 200, nsim = 999, draws.memory = 1e4)
  })
  expect_s3_class(error, "dlspc_error_memory")
  expect_match(conditionMessage(error), "restarts")
})

test_that("a fit that runs out of memory is an error", {
  error <- short_of_memory(120, function(fit) {
    control <- dlspc_control(1e5, 10, 1, sampler = "gibbs", Z.memory = 1e4)
    dlspc_fit(fit$model$network, control = control, seed = 1, auto = FALSE)
  })
  expect_s3_class(error, "dlspc_error_memory")
})
