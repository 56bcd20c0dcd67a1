# The user's own starts and references, and where the chains begin.

check_guide <- function(guide, model) {
  start <- guide$user.start %||% list()
  if (!is.list(start) || (length(start) > 0 && !rlang::is_named(start))) {
    abort_argument("user.start", "a list of starting values, each under its name", start)
  }
  usable <- c("Z", "radii", "beta", "dispersion", "Z.K")
  ignored <- c(
    "Z.mean", "Z.var", "Z.step.var", "Z.pZK", "lpY", "lp", "hurdle.intercept", "hurdle.slope",
    "memory.rho", "memory.share",
    outer(c("sender", "receiver", "sociality", "periods"), c("", ".var"), paste0)
  )
  unknown <- setdiff(names(start), c(usable, ignored))
  if (length(unknown) > 0) {
    abort_input(c(
      "{.arg user.start} has {.val {unknown}}, which cannot be set.",
      i = "It may have {.val {usable}}."
    ))
  }
  list(
    start = list(
      Z = check_positions(start[["Z"]], model, "user.start$Z"),
      radii = check_by_actor(start[["radii"]], model, "user.start$radii"),
      beta = check_start_beta(start[["beta"]], model),
      dispersion = check_number(start[["dispersion"]], 0, Inf, TRUE, TRUE, "user.start$dispersion"),
      Z.K = check_labels(start[["Z.K"]], model, "user.start$Z.K")
    ),
    Z.ref = check_positions(guide$Z.ref, model, "Z.ref"),
    Z.K.ref = check_labels(guide$Z.K.ref, model, "Z.K.ref")
  )
}

check_start_beta <- function(beta, model) {
  count <- length(coefficient_names(model))
  usable <- is.numeric(beta) && length(beta) == count && all(is.finite(beta)) && all(beta[1:2] > 0)
  if (!is.null(beta) && !usable) {
    abort_argument("user.start$beta", paste(count, "numbers, the first two positive"), beta)
  }
  if (!is.null(beta) && !model$network$directed) beta[1:2] <- mean(beta[1:2])
  beta
}

# The `optima` at which the chains begin in turn, the `reference` for alignment, and `labels`.
chain_starts <- function(search, guide, model) {
  best <- search$optima[[1]]
  own <- Filter(Negate(is.null), guide$start)
  if (!is.null(own[["Z"]]) && is.null(own$radii)) {
    centred <- centre_positions(own[["Z"]])
    own[["Z"]] <- centred * sqrt(search$spread / max(mean(centred^2), .Machine$double.xmin))
  }
  if (!is.null(own$radii) && is.null(own[["Z"]])) own$radii <- own$radii / sum(own$radii)
  if (!is.null(own$Z.K)) {
    own$Z.mean <- matrix(0, model$G, model$d)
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
