# Lays a term's data out over a network's actors and times.

# An n x n x 1 array, or n x n x T with the times' names if the data change over time. Cells that
# the data lack are NA. With `positional_times`, unnamed periods are taken in order.
covariate_array <- function(term, data, net, positional_times = is_numbered(net$times)) {
  read <- if (term$kind == "edgecov") read_pair_covariate else read_node_covariate
  source <- read(term, data, net)
  n <- length(net$actors)
  constant <- source$periods == 1 && (is.null(source$times) || identical(source$times, "1"))
  index <- if (constant) {
    1
  } else {
    match_covariate(source$times, source$periods, net$times, positional_times, term, "time")
  }
  names <- list(net$actors, net$actors, if (!constant) net$times)
  values <- array(NA_real_, c(n, n, length(index)), names)
  for (t in which(!is.na(index))) values[, , t] <- source$matrix(index[t])
  values
}

is_numbered <- function(names) {
  identical(names, as.character(seq_along(names)))
}

# For each of the network's `wanted` actors or times, its place among the covariate's, or NA.
match_covariate <- function(names, count, wanted, positional, term, what) {
  if (!is.null(names)) {
    index <- match_ids(wanted, names)
    if (all(is.na(index))) {
      abort_input(c(
        "{.field {term$name}} has none of the {what}s that are needed.",
        x = "It has {.val {some(names)}}, in place of {.val {some(wanted)}}."
      ))
    }
    return(index)
  }
  if (!positional || count != length(wanted)) {
    abort_input(c(
      "{.field {term$name}} does not name its {what}s, so they cannot be matched.",
      x = if (count != length(wanted)) "It has {count}, in place of {length(wanted)}.",
      i = "Name them {.val {some(wanted)}}, in the order that it has them."
    ))
  }
  seq_len(count)
}

# Both readers return the number of `periods`, their `times`, and matrix(t) over the actors.
read_pair_covariate <- function(term, data, net) {
  columns <- list(value = term$attrname)
  if (is.data.frame(data)) {
    columns$time <- find_column(names(data), NULL, "time", term$label) %||% FALSE
  }
  panel <- read_panel(data, columns, arg = term$label)
  ids <- if (has_actor_names(panel)) unique(unlist(unique(panel$ids)))
  for (size in unique(panel$sizes)) {
    match_covariate(ids, size, net$actors, is_numbered(net$actors), term, "actor")
  }
  if (is.null(ids)) panel$ids[] <- list(net$actors)

  period <- function(t) {
    values <- panel_matrix(panel, t, net$actors, term$label, if (panel$edge_list) NA else 0)
    if (!panel$edge_list) {
      return(values)
    }
    if (!net$directed) values <- ifelse(is.na(values), t(values), values)
    # A bare list of pairs is an indicator. With a value column, a pair left out is unknown.
    if (is.null(panel$input$columns$value)) replace(values, is.na(values), 0) else values
  }
  list(periods = length(panel$ids), times = panel$times, matrix = period)
}

read_node_covariate <- function(term, data, net) {
  values <- node_values(term, data, net)
  rows <- match_covariate(
    check_ids(rownames(values), term$label), nrow(values), net$actors, is_numbered(net$actors),
    term, "actor"
  )
  combine <- switch(term$kind,
    nodematch = `==`,
    absdiff = function(sender, receiver) abs(sender - receiver)^term$pow,
    nodecov = `+`,
    nodeocov = function(sender, receiver) sender,
    nodeicov = function(sender, receiver) receiver
  )
  list(
    periods = ncol(values),
    times = if (ncol(values) > 1) check_period_names(colnames(values), term$label),
    matrix = function(t) outer(values[rows, t], values[rows, t], combine)
  )
}

# An actor x time matrix.
node_values <- function(term, data, net) {
  if (rlang::is_string(data)) data <- node_attribute(data, net, term)
  if (is.null(data) || !is.atomic(data) || length(dim(data)) > 2) {
    abort_input(c(
      "{.field {term$name}} must have a value for each actor, but is {describe_found(data)}.",
      i = "Give an attribute's name, a vector named by actor, or an actor x time matrix."
    ))
  }
  if (term$kind != "nodematch" && !is.numeric(data) && !is.logical(data)) {
    abort_input(c(
      "{.field {term$name}} must be numbers, but is {describe_found(data)}.",
      i = "Use {.fn nodematch} for categories."
    ))
  }
  values <- as.matrix(data)
  if (is.character(values)) values[] <- clean_ids(c(values)) else storage.mode(values) <- "double"
  values
}

node_attribute <- function(name, net, term) {
  attributes <- names(net$nodes)[-1]
  if (!name %in% attributes) {
    abort_input(c(
      "{.field {term$name}} needs the attribute {.val {name}}, which the network lacks.",
      i = if (length(attributes) > 0) "It has {.val {some(attributes, 20)}}.",
      i = "Add attributes with {.arg nodes} in {.fn dlspc_network}."
    ))
  }
  stats::setNames(net$nodes[[name]], net$actors)
}
