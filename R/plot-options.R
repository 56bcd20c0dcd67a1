# Reads the plot arguments that choose actors, times, estimates, labels and colours.

choose_actors <- function(x, fit, arg = "actors") {
  actors <- fit$model$network$actors
  if (is.null(x)) {
    return(if (is_sparse(fit$model)) busiest_actors(fit$model$network) else seq_along(actors))
  }
  if (!is.logical(x)) {
    return(unique(find_actors(x, actors, arg)))
  }
  if (length(x) != length(actors) || anyNA(x) || !any(x)) {
    abort_argument(arg, paste("names, or", length(actors), "logical values with some TRUE"), x)
  }
  which(x[actor_places(names(x), fit$model, arg)])
}

choose_times <- function(x, fit, default = length(fit$model$network$times)) {
  if (is.null(x)) default else match_times(x, fit$model$network$times)
}

choose_dims <- function(dims, d) {
  dims <- dims %||% seq_len(min(d, 2))
  if (!is.numeric(dims) || !length(dims) %in% 1:2 || !all(dims %in% seq_len(d)) ||
        anyDuplicated(dims)) {
    abort_argument("dims", paste("one or two different numbers from 1 to", d), dims)
  }
  dims
}

# The state that a map shows. Views of the whole posterior are drawn around its mean.
choose_state <- function(what, fit) {
  if (is.list(what)) {
    return(own_state(what, fit))
  }
  if (is.numeric(what)) {
    place <- check_count(what, max = length(fit$sample$Z.index))
    return(take_draws(fit$sample, place, drop = TRUE))
  }
  chosen_draws(fit, if (what %in% names(point_estimates)) what else "pmean")
}

own_state <- function(what, fit) {
  model <- fit$model
  means <- what[["Z.mean"]]
  if (is.null(what[["Z"]])) abort_input("A list in {.arg what} needs the positions {.field Z}.")
  d <- stored_dimensions(model)
  if (!is.null(means) && (!is.numeric(means) || !identical(dim(means)[-1], d))) {
    abort_argument("what$Z.mean", paste("a G x", d, "matrix"), means)
  }
  model$G <- nrow(means) %||% model$G
  variances <- what[["Z.var"]]
  if (!is.null(variances) && (!is.numeric(variances) || length(variances) != model$G)) {
    abort_argument("what$Z.var", paste(model$G, "variances"), variances)
  }
  list(
    Z = check_positions(what[["Z"]], model, "what$Z"),
    radii = check_by_actor(what[["radii"]], model, "what$radii") %||% fit$pmean$radii,
    Z.K = check_labels(what[["Z.K"]], model, "what$Z.K") %||% fit$pmean$Z.K,
    Z.mean = means, Z.var = variances
  )
}

is_attribute <- function(x, fit) {
  rlang::is_string(x, names(fit$model$network$nodes))
}

# Text for each actor, empty for those without a label. `ranked` are the actors on show, with the
# most deserving first.
choose_labels <- function(labels, fit, ranked, panels) {
  actors <- fit$model$network$actors
  labelled <- function(places, text = actors[places]) {
    replace(character(length(actors)), places, ifelse(is.na(text), "", as.character(text)))
  }
  if (is.null(labels)) {
    limits <- if (panels > 2) c(all = 20, some = 8) else c(all = 60, some = 20)
    labelled(if (length(ranked) <= limits[["all"]]) ranked else ranked[seq_len(limits[["some"]])])
  } else if (rlang::is_bool(labels)) {
    labelled(if (labels) ranked else integer())
  } else if (is_attribute(labels, fit)) {
    labelled(seq_along(actors), fit$model$network$nodes[[labels]])
  } else if (!is.logical(labels) && rlang::is_named(labels)) {
    places <- find_actors(names(labels), actors, "labels")
    if (anyDuplicated(places)) abort_input("{.arg labels} names an actor twice.")
    labelled(places, labels)
  } else if (is_label_text(labels, actors)) {
    labelled(seq_along(actors), labels)
  } else {
    labelled(choose_actors(labels, fit, "labels"))
  }
}

# The actors' own names, in whatever order, choose them and do not rename them.
is_label_text <- function(labels, actors) {
  is.atomic(labels) && !is.logical(labels) && length(labels) == length(actors) &&
    !(is.character(labels) && setequal(labels, actors))
}

are_colours <- function(x) {
  is.character(x) && !anyNA(x) &&
    all(tolower(x) %in% grDevices::colours() | grepl("^#([[:xdigit:]]{2}){3,4}$", x))
}

# As in base graphics, numbers stand for the colours of palette().
check_colours <- function(x, count, arg) {
  if (is.numeric(x) && all(x %in% seq_along(grDevices::palette()))) x <- grDevices::palette()[x]
  if (!are_colours(x) || length(x) < count) {
    abort_argument(arg, if (count == 1) "a colour" else paste(count, "colours"), x)
  }
  unname(x[seq_len(count)])
}

scale_clusters <- function(G, cluster.col) {
  colours <- check_colours(cluster.col %||% dlspc_palette(G), G, "cluster.col")
  scale_groups(as.character(seq_len(G)), "Cluster", colours)
}

# What each actor is coloured by under `vertex.col`, and the `scale` for those `values`.
choose_colouring <- function(vertex.col, fit) {
  nodes <- fit$model$network$nodes
  if (rlang::is_string(vertex.col, as.character(names(fit$model$network[["changing"]])))) {
    abort_input(c(
      "{.arg vertex.col} is {.val {vertex.col}}, which changes over time.",
      i = "Give one period's values: a column of that matrix in the network's {.field changing}."
    ))
  }
  name <- if (is_attribute(vertex.col, fit)) vertex.col
  values <- if (is.null(name)) vertex.col else nodes[[name]]
  if (is.null(name) && length(values) == 1 && (are_colours(values) || is.numeric(values))) {
    values <- rep(check_colours(values, 1, "vertex.col"), nrow(nodes))
  }
  if (!is.atomic(values) || length(values) != nrow(nodes)) {
    abort_input(c(
      "{.arg vertex.col} must be a colour, a node attribute's name or {nrow(nodes)} values, not
       {describe_found(vertex.col)}.",
      i = "The attributes are {.val {some(names(nodes), 20)}}."
    ))
  }
  values <- unname(values[actor_places(names(values), fit$model, "vertex.col")])
  both <- c("colour", "fill")
  if (is.null(name) && are_colours(values)) {
    scale <- ggplot2::scale_colour_identity(aesthetics = both)
  } else if (is.numeric(values)) {
    scale <- ggplot2::scale_colour_viridis_c(name = name, end = 0.9, aesthetics = both)
  } else {
    values <- factor(values)
    scale <- ggplot2::scale_discrete_manual(
      both,
      values = dlspc_palette(nlevels(values)), name = name, na.value = "grey60", drop = FALSE,
      labels = shorten
    )
  }
  list(values = values, scale = scale)
}
