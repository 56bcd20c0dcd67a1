# Attributes that change over time, from a table with a row for each actor and time.

# `nodes` as the `lasting` attributes, and a list of actor x time matrices of the `changing` ones.
spread_nodes <- function(nodes, time) {
  is_long <- is.data.frame(nodes) && ncol(nodes) > 1 && anyDuplicated(clean_ids(nodes[[1]])) > 0
  how <- list(time = if (is_long && rlang::is_string(time, names(nodes))) time, arg = "nodes")
  column <- if (is_long) find_column(names(nodes)[-1], "time", how)
  if (is.null(column)) {
    return(list(lasting = nodes))
  }
  nodes <- as.data.frame(nodes)
  ids <- actor_ids(nodes[[1]], "nodes")
  times <- time_labels(nodes[[column]])
  check_actor_times(ids, times)
  places <- list(unique(ids), unique(times))
  cells <- cbind(match(ids, places[[1]]), match(times, places[[2]]))
  found <- list(lasting = stats::setNames(data.frame(places[[1]]), names(nodes)[1]))
  for (name in setdiff(names(nodes)[-1], column)) {
    values <- plain_vector(nodes[[name]])
    known <- which(!is.na(values))
    first <- values[known][match(places[[1]], ids[known])]
    if (all(values[known] == first[cells[known, 1]])) {
      found$lasting[[name]] <- first
    } else {
      blank <- matrix(NA, length(places[[1]]), length(places[[2]]), dimnames = places)
      found$changing[[name]] <- replace(blank, cells, as.vector(values))
    }
  }
  found
}

check_actor_times <- function(ids, times) {
  at <- which(is.na(ids) | is.na(times) | duplicated(data.frame(ids, times)))[1]
  if (!is.na(at)) {
    abort_input(c(
      "{.arg nodes} must have at most one row for each actor and time, and name both.",
      x = "Row {at} is for {.val {ids[at]}} at {.val {times[at]}}."
    ))
  }
}

with_changing <- function(net, changing) {
  for (name in names(changing)) {
    values <- changing[[name]]
    columns <- match_ids(net$times, colnames(values))
    if (all(is.na(columns))) {
      abort_input(c(
        "{.arg nodes} has none of the network's times.",
        x = "It has {.val {some(colnames(values))}}, in place of {.val {some(net$times)}}."
      ))
    }
    net$changing[[name]] <- `colnames<-`(values[net$actors, columns, drop = FALSE], net$times)
  }
  net
}
