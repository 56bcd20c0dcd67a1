# Lays a term's data out over a network's actors and times.

# Looks up what terms name in the formula's left side, `data`, and replaces each term that has
# several coefficients by a term for each.
complete_terms <- function(terms, data, net) {
  complete <- function(term) {
    if (term$kind == "interaction") {
      return(product_terms(lapply(term$x, complete)))
    }
    if (inherits(term[["x"]], "dlspc_fitted_terms")) {
      return(fitted_terms(term))
    }
    names_matrix <- rlang::is_string(term[["x"]]) && !kind_of(term)$of_actors
    if (names_matrix) term$x <- graph_attribute(data, term)
    kind_of(term)$expand(term, net)
  }
  terms <- as.list(do.call(c, lapply(unname(terms), complete)))
  names(terms) <- vapply(terms, `[[`, "", "name")
  terms <- terms[order(vapply(terms, is_in_product, NA))]
  terms[!(duplicated(names(terms)) & vapply(terms, is_in_product, NA))]
}

# A graph's own matrix follows the order of its vertices.
graph_attribute <- function(data, term) {
  graphs <- if (is_graph(data)) list(data) else if (is_list_of(data, is_graph)) data
  matrices <- lapply(graphs, function(graph) {
    get <- if (inherits(graph, "igraph")) igraph::graph_attr else network::get.network.attribute
    values <- get(graph, term$x)
    ids <- graph_parts(graph, list(arg = "y", bipartite = FALSE))$ids
    if (is.matrix(values) && is.null(dimnames(values)) && all(dim(values) == length(ids))) {
      dimnames(values) <- list(ids, ids)
    }
    values
  })
  if (length(matrices) == 0 || any(lengths(matrices) == 0)) {
    abort_input(c(
      "{.field {term$name}} needs the graph attribute {.val {term$x}} in every graph on the
       formula's left.",
      i = "Or give {.fn {term$kind}} the matrix itself, without quotes."
    ))
  }
  if (length(unique(matrices)) == 1) matrices[[1]] else matrices
}

# An array of senders by receivers with one period, or with the times' names if the data change over
# time. Cells that the data lack are NA. With `positional_times`, unnamed periods are taken in
# order.
covariate_array <- function(term, data, net, positional_times = is_numbered(net$times)) {
  read <- if (inherits(data, "dlspc_laid_out")) read_laid_out else kind_of(term)$values
  source <- read(term, data, net)
  constant <- source$periods == 1 && is.null(source$times)
  index <- if (constant) {
    1
  } else {
    match_covariate(source$times, source$periods, net$times, positional_times, term, "time")
  }
  names <- c(dimnames(net)[1:2], list(if (!constant) net$times))
  values <- array(NA_real_, c(dim(net)[1:2], length(index)), names)
  for (t in which(!is.na(index))) values[, , t] <- source$matrix(index[t])
  values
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

covariate_panel <- function(term, data, net) {
  how <- list(value = term$attrname, arg = term$label, value_arg = "attrname")
  how$bipartite <- has_two_modes(net)
  if (is.data.frame(data) && is.null(find_column(names(data), "time", how))) how$time <- FALSE
  if (is_graph(data) && !inherits(data, "networkDynamic")) data <- list(data)
  panel <- read_panel(data, how)
  if (how$bipartite && is.null(panel$receives)) abort_one_mode(data, term$label)
  panel
}

# Both readers return the number of `periods`, their `times`, and matrix(t) over the actors.
read_pair_covariate <- function(term, data, net) {
  panel <- covariate_panel(term, data, net)
  actors <- unlist(net[["modes"]]) %||% net$actors
  ids <- if (has_actor_names(panel)) unique(unlist(unique(panel$ids)))
  for (size in unique(panel$sizes)) {
    match_covariate(ids, size, actors, is_numbered(actors), term, "actor")
  }
  if (is.null(ids)) panel$ids[] <- list(actors)
  # A bare list of pairs is an indicator. With a value column, a pair left out is unknown.
  bare <- panel$edge_list && is.null(panel$input$columns$value)
  if (bare && !identical(term$others, "drop")) check_known_ids(ids, actors, term)

  given <- function(t) {
    unlisted <- if (panel$edge_list) NA else 0
    values <- if (has_two_modes(net)) {
      two_mode_matrix(panel, t, net, term$label, unlisted)
    } else {
      panel_matrix(panel, t, actors, term$label, unlisted)
    }
    if (bare) replace(values, is.na(values), 0) else values
  }
  both_ways <- !has_two_modes(net) && holds_both_ways(given, panel, term, net)
  period <- function(t) if (both_ways) fill_from_reverse(given(t)) else given(t)
  numbered <- inherits(data, "dlspc_network") && identical(panel$times, "1")
  list(periods = length(panel$ids), times = if (!numbered) panel$times, matrix = period)
}

check_known_ids <- function(ids, actors, term) {
  unknown <- ids[is.na(match_ids(ids, actors, distinct = FALSE))]
  if (length(unknown) > 0) {
    abort_input(c(
      "{.field {term$name}} lists {.val {some(unknown)}}, not among the network's actors.",
      i = "Correct the spelling, or drop such pairs with {.code others = \"drop\"} in
           {.fn {term$kind}}."
    ))
  }
}

# Whether a value that is given one way stands for the reverse too.
holds_both_ways <- function(given, panel, term, net) {
  if (!is.null(term$directed)) {
    return(!term$directed)
  }
  if (!net$directed || isTRUE(panel$directed)) {
    return(!net$directed && panel$edge_list)
  }
  pattern <- tie_pattern(function(t) matrix_pairs(given(t)), length(panel$ids), length(net$actors))
  if (pattern$triangle || (pattern$one_way && panel$edge_list)) {
    abort_input(c(
      "{.field {term$name}} gives its pairs one way only, but the network is directed.",
      i = "Set {.code directed = FALSE} in {.fn {term$kind}} if each holds both ways, or
           {.code directed = TRUE} if only as written."
    ))
  }
  FALSE
}

fill_from_reverse <- function(values) {
  reversed <- t(values)
  blank <- which((is.na(values) | values == 0) & !is.na(reversed))
  values[blank] <- reversed[blank]
  values
}
