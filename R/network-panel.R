# A panel is the user's input behind one interface, before any large copy is made.
#
#   ids         for each period, the names of its actors, or NULL if it has none
#   sizes       for each period, its number of actors
#   times       the periods' labels, or NULL
#   period(t)   a matrix if `dense`; else list(from, to, value), with indices into ids[[t]]
#   edge_list   whether only ties are listed, so that whoever is not mentioned has none
#   complete    whether a pair that is not listed is known to be 0, as in a sparse matrix
#   directed    what the input declares, or NULL
#   oriented    whether it says that rows send to columns, though not that the ties are directed
#   repeats     "refused"; or, for events, "summed", or "mirrored" if each is listed both ways
#   distances   whether the input says that its values are distances
#   attributes  a data frame of actors' attributes with the ids first, or NULL
#   changing    those that change: a list of matrices, with the rows of `attributes` and a column
#               for each period
#   actors      everyone, in order, if the input says so apart from its periods
#   receives    with two modes: for each period, whether each of its actors is a receiver
#   transform   the name of what has been done to the values already
#   input       what as_input_class() needs to rebuild the input's class
new_panel <- function(ids, times, period, input, sizes = lengths(ids), dense = FALSE,
                      edge_list = FALSE, complete = FALSE, directed = NULL, oriented = TRUE,
                      repeats = "refused", distances = FALSE, attributes = NULL, changing = NULL,
                      actors = NULL, receives = NULL, transform = "identity") {
  mget(names(formals(new_panel)))
}

# `how` holds the arguments of dlspc_network() that were given; `arg`, by which errors refer to
# `x`; and `value_arg`, by which they refer to `value`.
read_panel <- function(x, how) {
  if (is.data.frame(x)) {
    return(read_frame(x, how))
  }
  refuse_columns(how, c("from", "to"), x)
  if (inherits(x, "networkDynamic")) {
    refuse_columns(how, "time", x)
    return(read_dynamic(x, how))
  }
  if (is_graph(x)) {
    return(read_graph(x, how))
  }
  refuse_columns(how, c("time", "period"), x)
  if (is_list_of(x, is_graph)) {
    return(read_graphs(x, how))
  }
  refuse_columns(how, "value", x)
  if (inherits(x, "dlspc_network")) {
    read_network(x)
  } else if (is_matrix(x) || is_list_of(x, is_matrix)) {
    read_matrices(if (is_matrix(x)) list(x) else x, is_matrix(x), how)
  } else if (is.array(x) && length(dim(x)) == 3) {
    read_array(x, how)
  } else {
    abort_input(c(
      "{.arg {how$arg}} must hold a network's ties, but is {describe_found(x)}.",
      i = "Give an n x n x T array, a data frame of ties, or a list with one matrix, {.cls network}
           or {.cls igraph} object for each time, all of one kind."
    ))
  }
}

is_list_of <- function(x, test) {
  is.list(x) && length(x) > 0 && all(vapply(x, test, NA))
}

refuse_columns <- function(how, roles, x) {
  role <- Find(function(role) !is.null(how[[role]]), roles)
  if (!is.null(role)) {
    abort_input(c(
      "{.arg {role_argument(role, how)}} {if (role == 'period') 'bins' else 'names'} a column, but
       {.arg {how$arg}} is {describe_found(x)}, which has none.",
      i = "Leave it out."
    ))
  }
}

read_network <- function(net) {
  dense <- is_dense(net) && !has_two_modes(net)
  present <- function(t) if (is_dense(net)) seq_along(net$actors) else which(net$present[, t])
  period <- function(t) {
    if (is_dense(net)) {
      return(if (dense) period_matrix(net, t) else rectangle_ties(period_matrix(net, t)))
    }
    ties <- net$ties[[t]]
    place <- function(end) match(end(ties$cell, length(net$actors)), present(t))
    list(from = place(cell_sender), to = place(cell_receiver), value = ties$value)
  }
  ids <- unlist(net[["modes"]]) %||% net$actors
  own <- identical(ids, net$actors)
  periods <- seq_along(net$times)
  new_panel(
    ids = lapply(periods, function(t) ids[present(t)]),
    receives = if (has_two_modes(net)) lapply(periods, function(t) present(t) > nrow(net)),
    times = net$times, period = period, input = net$input, dense = dense,
    complete = TRUE, directed = net$directed, attributes = if (own) net$nodes,
    actors = net$actors,
    changing = net[["changing"]], transform = net$transform
  )
}

# Gives a panel that has no names those of `actors` and `times`, or else numbers.
name_panel <- function(panel, actors, times) {
  if (!has_actor_names(panel)) {
    n <- unique(panel$sizes)
    if (length(n) > 1 || !all(vapply(panel$ids, is.null, NA))) {
      abort_input(c(
        "The periods of {.arg x} cannot be matched: they differ in size or in having names.",
        i = "Name the actors in every period."
      ))
    }
    panel$ids <- rep(list(positional_names(actors, n, "nodes", "actors")), length(panel$ids))
    if (!is.null(panel$attributes)) panel$attributes[[1]] <- panel$ids[[1]]
  }
  panel$times <- panel$times %||% positional_names(times, length(panel$ids), "times", "periods")
  panel
}

has_actor_names <- function(panel) {
  !any(vapply(panel$ids, is.null, NA))
}

positional_names <- function(given, count, arg, what) {
  if (!is.null(given) && length(given) != count) {
    abort_input(c(
      "{.arg {arg}} has length {length(given)}, but the unnamed {what} of {.arg x} number {count}.",
      i = "Give one name for each, or name the {what} in {.arg x}."
    ))
  }
  given %||% as.character(seq_len(count))
}

# Period t of a panel as a matrix over `actors`, with NA for those whom the period lacks.
panel_matrix <- function(panel, t, actors, arg = "x", unlisted = 0) {
  ids <- panel$ids[[t]]
  values <- panel$period(t)
  if (panel$dense && identical(ids, actors)) {
    return(values)
  }
  index <- match_ids(ids, actors, distinct = !panel$edge_list)
  if (panel$dense) {
    rows <- match(seq_along(actors), index)
    return(values[rows, rows, drop = FALSE])
  }
  placed <- matrix(NA_real_, length(actors), length(actors))
  known <- index[!is.na(index)]
  placed[known, known] <- unlisted
  cells <- cbind(index[values$from], index[values$to])
  kept <- which(cells[, 1] != cells[, 2])
  cells <- cells[kept, , drop = FALSE]
  check_listed_once(cells[, 1], cells[, 2], actors, panel$times[t], arg)
  placed[cells] <- values$value[kept]
  placed
}
