# Checks of the parameters that a user gives: as a start, an estimate, a reference or a truth.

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
  size <- c(length(model$network$actors), stored_dimensions(model), length(model$network$times))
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
  check <- function(x) check_by_actor(x, model, arg, function(x) x %in% seq_len(model$G), what)
  if (is.null(x) || !has_changing_labels(model)) {
    return(check(x))
  }
  times <- length(model$network$times)
  if (!NCOL(x) %in% c(1, times)) abort_argument(arg, paste(what, "for one time or for each"), x)
  vapply(seq_len(times), function(t) {
    as.double(check(labels_at(x, min(t, NCOL(x)))))
  }, numeric(length(model$network$actors)))
}

# The parameters on which the ties depend, unlike those of the clusters.
tie_parameters <- function(model) {
  c("Z", setdiff(names(model$declared$arrays), parameters_in_role(model, "clusters")))
}

# Named `values` as the core takes them. Messages put `prefix` before their names. Unless the limits
# are `open`, a value may lie on one.
check_values <- function(values, model, prefix = "", open = TRUE) {
  for (name in names(values)) {
    arg <- paste0(prefix, name)
    values[[name]] <- switch(name,
      Z = check_positions(values[[name]], model, arg),
      Z.K = check_labels(values[[name]], model, arg),
      beta = check_beta(values[[name]], model, arg, open),
      check_declared(values[[name]], name, model, arg, open)
    )
  }
  values
}

check_declared <- function(value, name, model, arg, open) {
  array <- model$declared$arrays[[name]]
  limits <- switch(array$support[1],
    positive = ,
    simplex = c(0, Inf),
    unit = c(0, 1),
    c(-Inf, Inf)
  )
  size <- parameter_sizes(model)[[name]]
  if (length(array$axes) + length(array$columns) == 0) {
    return(check_number(value, limits[1], limits[2], open, arg = arg))
  }
  allowed <- function(x) x > limits[1] & x < limits[2]
  what <- if (limits[1] == 0) "positive numbers" else "finite numbers"
  if (identical(array$axes, "actor")) {
    return(check_by_actor(value, model, arg, allowed, what))
  }
  if (!is.numeric(value) || length(value) != size || !isTRUE(all(allowed(value)))) {
    abort_argument(arg, paste(size, what), value)
  }
  if (identical(array$axes, c("actor", "time"))) {
    rows <- actor_places(rownames(value), model, arg)
    value <- matrix(value, length(rows))[rows, , drop = FALSE]
  }
  value
}

check_beta <- function(beta, model, arg, open) {
  count <- length(coefficient_names(model))
  usable <- is.numeric(beta) && length(beta) == count && all(is.finite(beta))
  if (!usable || ((open || has_shares(model)) && any(beta[1:2] <= 0))) {
    abort_argument(arg, paste(count, "finite numbers, the first two positive"), beta)
  }
  if (!has_two_ways(model$network)) beta[1:2] <- mean(beta[1:2])
  if (has_shares(model)) beta[1:2] <- proportions(beta[1:2])
  beta
}

# The clusters have no bearing on the ties, so a state with another number of them will do.
completed_state <- function(given, fit) {
  usable <- tie_parameters(fit$model)
  unknown <- setdiff(rlang::names2(given), c(names(fit$pmean), "Z.step.var", "lp", "lpY"))
  if (length(unknown) > 0) {
    abort_input(c(
      "The list {.arg type} must name parameters of this model.",
      x = "It has {.val {unknown}}.",
      i = "It may have {.val {usable}}."
    ))
  }
  given <- Filter(Negate(is.null), given[intersect(names(given), usable)])
  replace(fit$pmean, names(given), check_values(given, fit$model, "type$", open = FALSE))
}
