# Reads the actors' attributes that a term uses.

read_node_covariate <- function(term, data, net, combine, categories) {
  values <- node_values(term, data, net, categories)
  rows <- node_rows(values, term, net)
  values <- values[rows, , drop = FALSE]
  # An actor who is not named at all may be misspelt, and so stays a gap.
  unknown <- is.na(values) & !is.na(rows)
  ends <- tie_ends(net)
  unknown[!used_actors(term, net), ] <- FALSE
  report_unknown(unknown, term, net)
  period <- function(t) {
    by_end <- function(x) lapply(ends, function(actors) x[actors, t])
    ties <- outer(values[ends[[1]], t], values[ends[[2]], t], combine, term)
    with_expected(ties, by_end(unknown), by_end(!is.na(values)))
  }
  list(
    periods = ncol(values),
    times = if (ncol(values) > 1) check_period_names(colnames(values), term$label), matrix = period
  )
}

# Whether the term reads each actor's value.
used_actors <- function(term, net) {
  seq_along(net$actors) %in% unlist(tie_ends(net)[kind_of(term)$ends])
}

# Gives the ties of `unknown` actors their means over the `known` actors who could take their place.
# Each is a list, for the rows and for the columns.
with_expected <- function(ties, unknown, known) {
  if (any(unknown[[2]]) && any(known[[2]])) {
    ties[, unknown[[2]]] <- rowMeans(ties[, known[[2]], drop = FALSE])
  }
  if (any(unknown[[1]]) && any(known[[1]])) {
    means <- colMeans(ties[known[[1]], , drop = FALSE])
    ties[unknown[[1]], ] <- rep(means, each = sum(unknown[[1]]))
  }
  ties
}

# Of the terms that one attribute is split into, only the first speaks.
report_unknown <- function(unknown, term, net) {
  actors <- net$actors[rowSums(unknown) > 0]
  if (length(actors) > 0 && !all(unknown) && !isTRUE(term$follows)) {
    inform_input(c(
      "{.field {term$label}} is missing for {length(actors)} actor{?s}: {.val {some(actors)}}.",
      i = "In {.fn {term$kind}}, each of their ties takes its mean over the values that are known."
    ))
  }
}

node_rows <- function(values, term, net) {
  ids <- check_ids(rownames(values), term$label)
  match_covariate(ids, nrow(values), net$actors, is_numbered(net$actors), term, "actor")
}

node_data <- function(term, data, net) {
  if (rlang::is_string(data)) data <- node_attribute(data, net, term)
  if (rlang::is_formula(data, lhs = FALSE)) data <- node_expression(data, net, term)
  if (is.null(data) || !is.atomic(data) || length(dim(data)) > 2) {
    abort_input(c(
      "{.field {term$name}} must have a value for each actor, but is {describe_found(data)}.",
      i = "Give an attribute's name, a vector named by actor, or an actor x time matrix."
    ))
  }
  data
}

# An actor x time matrix.
node_values <- function(term, data, net, categories) {
  data <- node_data(term, data, net)
  if (!categories && !is.numeric(data) && !is.logical(data)) {
    abort_input(c(
      "{.field {term$name}} must be numbers, but is {describe_found(data)}.",
      i = "Use {.fn nodematch} or {.fn nodefactor} for categories."
    ))
  }
  rows <- NROW(data)
  names <- if (is.matrix(data)) dimnames(data) else list(names(data), NULL)
  if (!is.null(dim(data))) dim(data) <- NULL
  values <- if (categories) clean_ids(data) else as_numbers(data, term$label)
  if (categories && !is.factor(data)) check_categories(values, term)
  matrix(values, rows, dimnames = names)
}

check_categories <- function(values, term) {
  distinct <- unique(values[!is.na(values)])
  keys <- id_key(distinct)
  alike <- distinct[keys %in% keys[duplicated(keys)][1]]
  if (length(alike) > 0) {
    abort_input(c(
      "{.field {term$name}} has the categories {.val {alike}}, which differ only in spelling.",
      i = "Spell them alike if they are one category, or make the attribute a factor if not."
    ))
  }
}

# The network's actors' categories: their `values` by time, and the `levels` among those, in order.
node_categories <- function(term, net) {
  values <- node_values(term, term$x, net, categories = TRUE)
  values <- values[node_rows(values, term, net)[used_actors(term, net)], , drop = FALSE]
  found <- unique(values[!is.na(values)])
  given <- clean_ids(as.character(levels(node_data(term, term$x, net))))
  list(values = values, levels = intersect(c(given, found[natural_order(found)]), found))
}

node_expression <- function(formula, net, term) {
  used <- all.vars(formula)
  outside <- vapply(used, exists, NA, environment(formula))
  used <- used[used %in% c(names(net$nodes)[-1], names(net[["changing"]])) | !outside]
  attributes <- lapply(rlang::set_names(used), node_attribute, net, term)
  values <- eval(formula[[2]], attributes, environment(formula))
  unnamed <- is.null(dim(values)) && is.null(names(values)) && length(values) == length(net$actors)
  if (unnamed && length(used) > 0) names(values) <- net$actors
  values
}

node_attribute <- function(name, net, term) {
  attributes <- c(names(net$nodes)[-1], names(net[["changing"]]))
  if (!name %in% attributes) {
    abort_input(c(
      "{.field {term$name}} needs the attribute {.val {name}}, which the network lacks.",
      i = if (length(attributes) > 0) "It has {.val {some(attributes, 20)}}.",
      i = "Add attributes with {.arg nodes} in {.fn dlspc_network}."
    ))
  }
  if (!name %in% names(net$nodes)) {
    return(net$changing[[name]])
  }
  stats::setNames(net$nodes[[name]], net$actors)
}
