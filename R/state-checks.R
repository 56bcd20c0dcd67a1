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

# The clusters have no bearing on the ties, so a state with another number of them will do.
completed_state <- function(given, fit) {
  state <- fit$pmean
  unused <- c("Z.K", "Z.pZK", "Z.mean", "Z.var", "Z.step.var", "lp", "lpY")
  if (!rlang::is_named2(given) || !all(names(given) %in% c(names(state), unused))) {
    abort_input(c(
      "The list {.arg type} must name parameters of this model.",
      x = "It has {.val {setdiff(rlang::names2(given), c(names(state), unused))}}.",
      i = "It may have {.val {setdiff(names(state), unused)}}."
    ))
  }
  for (name in setdiff(names(given), unused)) {
    arg <- paste0("type$", name)
    value <- given[[name]]
    size <- length(state[[name]])
    if (name == "Z") {
      value <- check_positions(value, fit$model, arg)
    } else if (name == "radii") {
      value <- check_by_actor(value, fit$model, arg)
    } else if (name %in% c("sender", "receiver", "sociality")) {
      value <- check_by_actor(value, fit$model, arg, is.finite, "finite numbers")
    }
    if (!is.numeric(value) || length(value) != size || !all(is.finite(value))) {
      abort_argument(arg, cli::pluralize("{size} finite number{?s}"), value)
    }
    state[[name]] <- value
  }
  state
}
