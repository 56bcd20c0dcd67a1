# Saves fits as they run, so that a killed process loses little.
#
# A file is replaced only by a later state of the run that it holds. That is judged by content, and
# never by name: a fit's `run$history` has a fingerprint of each state that it has come from.

# Saving costs about as much as a look at the diagnostics, so it waits at least this many seconds.
checkpoint_pause <- 10

# Of plain numbers only, whose hash is the same in every process.
fingerprint <- function(fit) {
  numbers <- list(fit$seed, fit$sweeps, fit$run$last, fit$sample$lp, fit$sample$Z.index)
  rlang::hash(as.double(unlist(numbers, use.names = FALSE)))
}

note_state <- function(fit) {
  fit$run$history <- union(fit$run$history, fingerprint(fit))
  fit
}

# Whether `file` is new, or holds a state from which `fit` has come.
may_replace <- function(file, fit = NULL) {
  if (!file.exists(file)) {
    # A link to nothing is still someone's.
    return(Sys.readlink(file) %in% c("", NA))
  }
  saved <- if (!is.null(fit)) tryCatch(readRDS(file), error = identity, warning = identity)
  labels <- function(x) unclass(x$model$network)[c("actors", "times")]
  inherits(saved, c("dlspc", "dlspc_unfinished")) && fingerprint(saved) %in% fit$run$history &&
    identical(labels(saved), labels(fit))
}

with_suffix <- function(file, suffix) {
  stem <- sub("[.][[:alnum:]]+$", "", file)
  paste0(stem, "-", suffix, substring(file, nchar(stem) + 1))
}

# The full path of a file for each of `G`, which means the same in any working folder; NULL without
# a checkpoint. `fit` is the one to be continued, if any.
checkpoint_files <- function(checkpoint, G, fit = NULL) {
  if (is.null(checkpoint)) {
    return(NULL)
  }
  folder <- dirname(checkpoint)
  if (!dir.exists(folder) || file.access(folder, 2) != 0) {
    abort_input("{.arg checkpoint} must be in a folder that exists and can be written to, unlike
                 {.file {folder}}.")
  }
  files <- file.path(normalizePath(folder, "/"), basename(checkpoint))
  if (length(G) > 1) files <- with_suffix(files, paste0("G", G))
  taken <- files[!vapply(files, may_replace, NA, fit)]
  if (length(taken) > 0) {
    abort_input(c(
      "{.arg checkpoint} would overwrite {.file {taken}}.",
      x = if (!is.null(fit)) "It holds neither this fit nor an earlier state of it.",
      i = "Name a new file. To continue a fit that is saved there, use
           {.code update(readRDS(file), checkpoint = file)}."
    ))
  }
  # A link to the fit's own file is followed, so that it stays a link.
  normalizePath(files, "/", mustWork = FALSE)
}

# Saves the running fits if it is time to. Takes and returns the time of the last save.
save_checkpoints <- function(session, running, saved) {
  wanted <- !is.null(session$drafts[[1]]$control$checkpoint)
  if (!wanted || elapsed_seconds() - saved < checkpoint_pause) {
    return(saved)
  }
  for (index in running) {
    fit <- note_state(examine_fit(harvest_fit(index, session)))
    session$drafts[[index]]$run$history <- fit$run$history
    session$drafts[[index]]$control$checkpoint <- write_checkpoint(fit)$control$checkpoint
  }
  elapsed_seconds()
}

# Returns the fit as it was saved. A failure must not cost the fit.
write_checkpoint <- function(fit) {
  file <- fit$control$checkpoint
  if (is.null(file)) {
    return(fit)
  }
  outcome <- tryCatch(replace_file(file, fit), error = identity, warning = identity)
  if (isFALSE(outcome)) {
    beside <- with_suffix(file, basename(tempfile("")))
    fit$control$checkpoint <- beside
    fit <- write_checkpoint(fit)
    warn_input("Something else is now in {.file {file}}, so the checkpoint is {.file {beside}}.")
  } else if (!isTRUE(outcome)) {
    warn_input("The checkpoint {.file {file}} was not written: {conditionMessage(outcome)}")
  }
  fit
}

# By a rename, so that the file is always whole. FALSE if it is not the fit's to replace.
replace_file <- function(file, fit) {
  partial <- tempfile("dlspc", dirname(file))
  on.exit(unlink(partial, expand = FALSE))
  saveRDS(fit, partial, compress = FALSE)
  may_replace(file, fit) && file.rename(partial, file)
}
