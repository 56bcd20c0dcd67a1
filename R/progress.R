# A callback for rust() that draws a bar, which lasts as long as the frame `.envir`.
progress_bar <- function(verbose, .envir = parent.frame()) {
  if (!verbose) {
    return(NULL)
  }
  labels <- c(
    search = "Searching for the best mode", warm.up = "Warming up", sampling = "Sampling",
    simulation = "Simulating"
  )
  id <- cli::cli_progress_bar(
    format = "{cli::pb_spin} {cli::pb_status} {cli::pb_bar} {cli::pb_percent} | {cli::pb_elapsed}",
    total = 100, auto_terminate = FALSE, .envir = .envir
  )
  function(status) {
    if (status$planned > 0) {
      percent <- 100 * status$done / status$planned
      cli::cli_progress_update(id = id, set = percent, status = labels[[status$phase]])
    }
  }
}
