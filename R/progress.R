# One line that follows a whole call. How long a fit will run is not known in advance, so the line
# counts steps on from round to round, where a bar would have to start again.

# A callback for rust(), whose line lasts as long as the frame `.envir`. `chains` share the steps.
progress_line <- function(verbose, .envir = parent.frame()) {
  if (!verbose) {
    return(ignore_progress)
  }
  id <- cli::cli_progress_bar(
    format = "{cli::pb_spin} {cli::pb_status} | {cli::pb_elapsed}", .envir = .envir
  )
  earlier <- 0
  function(status, chains = 1) {
    if (status$planned > 0) {
      steps <- earlier + c(status$done, status$planned) %/% chains
      if (status$finished && status$phase != "search") earlier <<- steps[2]
      text <- progress_text(status$phase, big_number(steps))
      cli::cli_progress_update(id = id, status = text, force = status$phase == "workers")
    }
  }
}

ignore_progress <- function(...) NULL

# Workers report nothing until they have finished.
away_on_workers <- list(phase = "workers", done = 0, planned = 1, finished = FALSE)

progress_text <- function(phase, steps) {
  open_ended <- paste(steps[1], "of at least", steps[2])
  switch(phase,
    search = paste("Searching for the best mode: climb", open_ended),
    warm.up = paste("Warming up: sweep", open_ended),
    sampling = paste("Sampling: sweep", open_ended),
    workers = "Sampling on the workers",
    simulation = paste("Simulating: network", steps[1], "of", steps[2])
  )
}
