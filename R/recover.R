# Keeps the work of a call until that call has returned.
#
# A call hands its work over as it goes, so that nothing has to be rescued once it is cut short.

interrupted <- new.env(parent = emptyenv())

# Replaces what is kept. `work` lists results, and functions that take a run out of `session`.
keep_work <- function(work, session = NULL) {
  earlier <- interrupted$session
  interrupted$work <- work
  interrupted$session <- session
  if (!identical(earlier, session)) release_session(earlier)
}

# For the last line of a call whose `result` holds all its work.
handed_back <- function(result) {
  force(result)
  # An interrupt that is pending must strike while the work is still kept.
  Sys.sleep(0)
  keep_work(NULL)
  result
}

# lapply() over named items that each make a fit, which displaces the work kept for the others. That
# is put back on leaving. If `results` begins with an entry for each item, a fit that is cut short
# replaces its item's.
lapply_keeping <- function(items, work, results = list()) {
  before <- interrupted$work
  on.exit({
    now <- interrupted$work
    displaced <- is.null(now) || !identical(now, before)
    running <- displaced && length(now) == 1 && is.null(names(now)) && name %in% names(results)
    if (running) results[[name]] <- now[[1]]
    if (displaced && length(results) > 0) keep_work(results, if (running) interrupted$session)
  })
  for (name in names(items)) {
    results[[name]] <- work(items[[name]])
    keep_work(results)
  }
  results
}

#' @rdname update.dlspc
#' @order 2
#' @export
dlspc_recover <- function() {
  if (length(interrupted$work) == 0) {
    abort_input("There is nothing to recover: no fit was cut short.")
  }
  work <- lapply(interrupted$work, recovered)
  failed <- vapply(work, inherits, NA, "error")
  if (all(failed)) stop(work[[1]])
  if (any(failed)) {
    warn_input(c(
      "{.val {names(work)[failed]}} could not be recovered.",
      x = "{conditionMessage(work[failed][[1]])}"
    ))
  } else {
    keep_work(work)
  }
  if (is.null(names(work))) work[[1]] else work[!failed]
}

# A result, or the error that stands in its way.
recovered <- function(item) {
  if (is.function(item)) tryCatch(item(), error = identity) else item
}
