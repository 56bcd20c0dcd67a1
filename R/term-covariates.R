# A coefficient times a known value of each tie.

covariate_terms <- function() {
  list(
    edgecov = new_term("covariate", pair_arguments, values = read_pair_covariate),
    nodematch = actor_term(
      function(sender, receiver, term) sender == receiver & sender == term$level %||% sender,
      function(attr, diff = FALSE) list(x = attr, diff = check_flag(diff)),
      categories = TRUE, expand = split_matches
    ),
    absdiff = actor_term(
      function(sender, receiver, term) abs(sender - receiver)^term$pow,
      function(attr, pow = 1) {
        pow <- check_number(pow, min = 0, open = TRUE)
        list(x = attr, pow = pow, stem = paste0("absdiff", if (pow != 1) pow))
      }
    ),
    nodecov = actor_term(function(sender, receiver, term) sender + receiver),
    nodeocov = actor_term(function(sender, receiver, term) sender, directed = TRUE, ends = 1),
    nodeicov = actor_term(function(sender, receiver, term) receiver, directed = TRUE, ends = 2),
    nodefactor = factor_term(`+`),
    nodeofactor = factor_term(function(sender, receiver) sender, directed = TRUE, ends = 1),
    nodeifactor = factor_term(function(sender, receiver) receiver, directed = TRUE, ends = 2)
  )
}

pair_arguments <- function(x, attrname = NULL, directed = NULL, others = c("refuse", "drop")) {
  list(
    x = x, attrname = check_column_name(attrname),
    directed = check_flag(directed, allow_null = TRUE),
    others = check_choice(others, c("refuse", "drop"))
  )
}

# A covariate that `combine`s two actors' values, which are numbers unless they are `categories`.
actor_term <- function(combine, arguments = function(attr) list(x = attr), categories = FALSE,
                       ...) {
  values <- function(term, data, net) read_node_covariate(term, data, net, combine, categories)
  new_term("covariate", arguments, values = values, of_actors = TRUE, ...)
}

# A covariate for each of some categories, which `combine`s whether the two actors are in it.
factor_term <- function(combine, ...) {
  actor_term(
    function(sender, receiver, term) combine(sender == term$level, receiver == term$level),
    function(attr, levels = NULL) list(x = attr, levels = levels),
    categories = TRUE, expand = split_factor, ...
  )
}

split_by_level <- function(term, levels) {
  lapply(levels, function(level) {
    term$name <- paste0(term$name, ".", level)
    c(term, list(level = level), flags(follows = level != levels[1]))
  })
}

split_matches <- function(term, net) {
  if (!term$diff) {
    return(list(term))
  }
  found <- node_categories(term, net)
  shared <- found$values[c(apply(found$values, 2, duplicated, incomparables = NA))]
  if (length(shared) == 0) list(term) else split_by_level(term, intersect(found$levels, shared))
}

split_factor <- function(term, net) {
  all <- node_categories(term, net)$levels
  wanted <- term[["levels"]] %||% -1
  by_place <- is.numeric(wanted) && !anyNA(wanted) && all(abs(wanted) <= length(all)) &&
    length(unique(sign(wanted))) == 1
  chosen <- if (by_place) all[wanted] else if (is.character(wanted)) clean_ids(wanted)
  if (length(chosen) == 0 || !all(chosen %in% all) || all(all %in% chosen)) {
    abort_input(c(
      "{.field {term$name}} needs one or more categories, and another to compare them with.",
      x = "Its categories are {.val {some(all, 12)}}.",
      i = if (length(all) > 1) "{.arg levels} takes their names, or places such as {.code -1}."
    ))
  }
  split_by_level(term, unique(chosen))
}
