# Keeps the work of a fit that was cut short.

interrupted <- new.env(parent = emptyenv())

keep_interrupted <- function(session) {
  interrupted$session <- session
}

forget_interrupted <- function() {
  if (!is.null(interrupted$session)) in_session(interrupted$session, "release")
  interrupted$session <- interrupted$results <- NULL
}

#' @rdname update.dlspc
#' @order 2
#' @export
dlspc_recover <- function() {
  session <- interrupted$session
  if (!is.null(session)) {
    fits <- lapply(seq_along(session$drafts), function(k) examine_fit(harvest_fit(k, session)))
    forget_interrupted()
    interrupted$results <- if (length(fits) == 1) fits[[1]] else fits
  }
  interrupted$results %||% abort_input("There is nothing to recover: no fit was cut short.")
}
