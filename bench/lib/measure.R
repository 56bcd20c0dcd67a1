# Time, memory and convergence.

quiet_messages <- paste0("dlspc_message_", c("input", "auto", "sparse"))

# The `value` of `work`, its `cpu` and `wall` seconds, and the text of the package's `warning`s.
clocked <- function(work) {
  warnings <- character()
  keep <- function(condition) {
    warnings <<- c(warnings, gsub("\\s+", " ", cli::ansi_strip(conditionMessage(condition))))
    invokeRestart("muffleWarning")
  }
  time <- system.time(withCallingHandlers(
    suppressMessages(value <- work, classes = quiet_messages),
    dlspc_warning_convergence = keep, dlspc_warning_family = keep
  ))
  list(
    value = value, cpu = time[["user.self"]] + time[["sys.self"]], wall = time[["elapsed"]],
    warning = paste(warnings, collapse = " ")
  )
}

# The columns that describe a clocked fit.
fit_columns <- function(run) {
  fit <- run$value
  data.frame(
    cpu.s = run$cpu, search.s = fit$timing[["search"]], wall.s = run$wall, sweeps = fit$sweeps,
    worst_mixing(fit$diagnostics), converged = fit$converged
  )
}

# Calls a function of a file of bench/ in a new R process, whose peak memory is then its own.
isolated <- function(file, name, ...) {
  callr::r(function(file, name, ...) {
    source("bench/import.R")
    get("import")(file)[[name]](...)
  }, list(file, name, ...))
}

proc_megabytes <- function(file, field) {
  line <- grep(paste0("^", field, ":"), readLines(file), value = TRUE)
  as.numeric(gsub("\\D", "", line)) * 1024 / 1e6
}

peak_megabytes <- function() {
  proc_megabytes("/proc/self/status", "VmHWM")
}

free_megabytes <- function() {
  proc_megabytes("/proc/meminfo", "MemAvailable")
}
