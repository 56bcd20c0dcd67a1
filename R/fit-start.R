# The user's own starts and references, and where the chains begin.

check_guide <- function(guide, model) {
  start <- guide$user.start %||% list()
  if (!is.list(start) || (length(start) > 0 && !rlang::is_named(start))) {
    abort_argument("user.start", "a list of starting values, each under its name", start)
  }
  usable <- c(tie_parameters(model), "Z.K")
  # The rest of an estimate is passed over, even if it is of another model.
  unknown <- setdiff(names(start), c(usable, "lp", "lpY"))
  if (length(unknown) > 0) unknown <- setdiff(unknown, known_names()$arrays)
  if (length(unknown) > 0) {
    abort_input(c(
      "{.arg user.start} has {.val {unknown}}, which cannot be set.",
      i = "It may have {.val {usable}}."
    ))
  }
  start <- Filter(Negate(is.null), start[intersect(names(start), usable)])
  list(
    start = check_values(start, model, "user.start$"),
    Z.ref = check_positions(guide$Z.ref, model, "Z.ref"),
    Z.K.ref = check_labels(guide$Z.K.ref, model, "Z.K.ref")
  )
}

# The `optima` at which the chains begin in turn, the `reference` for alignment, and `labels`.
chain_starts <- function(search, guide, model) {
  best <- search$optima[[1]]
  own <- guide$start
  if (!is.null(own[["Z"]]) && is.null(own$radii)) {
    centred <- centre_positions(own[["Z"]])
    own[["Z"]] <- centred * sqrt(search$spread / max(mean(centred^2), .Machine$double.xmin))
  }
  if (!is.null(own$radii) && is.null(own[["Z"]])) own$radii <- own$radii / sum(own$radii)
  if (!is.null(own$Z.K)) {
    own$Z.mean <- matrix(0, model$G, stored_dimensions(model))
    own$Z.var <- own$Z.step.var <- rep(search$spread, model$G)
  }
  reference <- best
  if (!is.null(guide$Z.ref)) reference[["Z"]] <- centre_positions(guide$Z.ref)
  list(
    optima = if (length(own) > 0) list(replace(best, names(own), own)) else search$optima,
    reference = reference,
    labels = guide$Z.K.ref
  )
}
