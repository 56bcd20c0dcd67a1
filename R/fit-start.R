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

# The places of the network's actors among a value's `names`, if it has any.
actor_places <- function(names, model, arg) {
  actors <- model$network$actors
  places <- if (is.null(names)) seq_along(actors) else match_ids(actors, names)
  if (anyNA(places)) {
    abort_input(c(
      "{.arg {arg}} lacks {.val {some(actors[is.na(places)])}}.",
      i = "Name it by the network's actors, or leave it unnamed and in their order."
    ))
  }
  places
}

check_positions <- function(Z, model, arg) {
  if (is.null(Z)) {
    return(NULL)
  }
  size <- c(length(model$network$actors), model$d, length(model$network$times))
  fits <- identical(dim(Z), size) || identical(dim(Z), size[1:2])
  if (!is.numeric(Z) || !fits || !all(is.finite(Z)) || stats::var(c(Z)) == 0) {
    shapes <- paste(paste(size[1:2], collapse = " x "), "or", paste(size, collapse = " x "))
    abort_argument(arg, paste("distinct, finite positions in a", shapes, "array"), Z)
  }
  array(as.double(Z), size)[actor_places(rownames(Z), model, arg), , , drop = FALSE]
}

check_by_actor <- function(x, model, arg, allowed = function(x) x > 0, what = "positive numbers") {
  if (is.null(x)) {
    return(NULL)
  }
  n <- length(model$network$actors)
  if (!is.numeric(x) || length(x) != n || !all(is.finite(x) & allowed(x))) {
    abort_argument(arg, paste(n, what), x)
  }
  unname(x[actor_places(names(x), model, arg)])
}

check_labels <- function(x, model, arg) {
  what <- paste("labels from 1 to", model$G)
  check_by_actor(x, model, arg, function(x) x %in% seq_len(model$G), what)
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

centre_positions <- function(Z) {
  sweep(Z, 2, apply(Z, 2, mean))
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
