# Saves fits as they run, so that a killed process loses little.

# Saving costs about as much as a look at the diagnostics, so it waits at least this many seconds.
checkpoint_pause <- 10

# One new file for each of `G`; NULL without a checkpoint.
checkpoint_files <- function(checkpoint, G) {
  if (is.null(checkpoint)) {
    return(NULL)
  }
  files <- checkpoint
  if (length(G) > 1) {
    stem <- sub("[.][[:alnum:]]+$", "", checkpoint)
    files <- paste0(stem, "-G", G, substring(checkpoint, nchar(stem) + 1))
  }
  if (file.access(dirname(checkpoint), 2) != 0) {
    abort_input("{.arg checkpoint} must be in a folder that exists and can be written to, unlike
                 {.file {dirname(checkpoint)}}.")
  }
  if (any(file.exists(files))) {
    abort_input(c(
      "{.arg checkpoint} would overwrite {.file {files[file.exists(files)]}}.",
      i = "Continue that fit with {.code update(readRDS(file), checkpoint = file)}, or name a new
           file."
    ))
  }
  files
}

# Saves the running fits if it is time to. Takes and returns the time of the last save.
save_checkpoints <- function(session, running, saved) {
  now <- function() proc.time()[["elapsed"]]
  if (is.null(session$drafts[[1]]$control$checkpoint) || now() - saved < checkpoint_pause) {
    return(saved)
  }
  for (index in running) write_checkpoint(examine_fit(harvest_fit(index, session)))
  now()
}

# The file is replaced by a rename, so it is always whole. A failure must not cost the fit.
write_checkpoint <- function(fit) {
  file <- fit$control$checkpoint
  if (!is.null(file)) {
    partial <- tempfile(basename(file), dirname(file))
    on.exit(unlink(partial))
    failed <- function(cause) {
      warn_input("The checkpoint {.file {file}} was not written: {conditionMessage(cause)}")
    }
    tryCatch(
      {
        saveRDS(fit, partial, compress = FALSE)
        file.rename(partial, file)
      },
      error = failed,
      warning = failed
    )
  }
  fit
}
