# Actors' ids: cleaning, ordering and matching them, and the table of their attributes.

# Ids as text without surrounding space; blanks become NA.
clean_ids <- function(x) {
  distinct <- unique(x)
  text <- if (is.numeric(x)) sprintf("%.15g", as.double(distinct)) else as.character(distinct)
  text <- trimws(enc2utf8(text), whitespace = "[\\h\\v]")
  text[is.na(distinct) | text == ""] <- NA
  text[match(x, distinct)]
}

# Ids that must name one actor each.
check_ids <- function(x, arg, hint = NULL) {
  if (is.null(x)) {
    return(NULL)
  }
  ids <- clean_ids(x)
  if (anyNA(ids)) {
    abort_input("Actor {which(is.na(ids))[1]} of {.arg {arg}} has no name: give each one.")
  }
  if (anyDuplicated(ids)) {
    abort_input(c(
      "{.arg {arg}} names {.val {some(unique(ids[duplicated(ids)]))}} more than once.",
      i = "Give each actor one name of its own.",
      i = hint
    ))
  }
  ids
}

# Unlike tolower(), this is the same in every locale.
fold_case <- function(x) {
  chartr("A-Z", "a-z", x)
}

# The order of numbers by size, or of text with "a2" before "a10", the same in every locale.
natural_order <- function(x) {
  numbers <- parse_numbers(x)
  if (!anyNA(numbers)) {
    return(order(numbers, x, method = "radix"))
  }
  padded <- gsub("([0-9]+)", paste0(strrep("0", 20), "\\1"), fold_case(x))
  order(gsub("0*([0-9]{20})", "\\1", padded), x, method = "radix")
}

# Matches exactly or else in any letter case. If `ids` are `distinct` actors, no two of them may
# match the same one.
match_ids <- function(ids, actors, distinct = TRUE) {
  index <- match(ids, actors)
  open <- which(is.na(index))
  if (length(open) > 0) {
    folded <- fold_case(actors)
    unclear <- folded[duplicated(folded)]
    index[open] <- match(fold_case(ids[open]), folded, incomparables = unclear)
    if (distinct) index[intersect(open, which(index %in% index[duplicated(index)]))] <- NA
  }
  index
}

# The places among `actors` of those whom an argument names.
find_actors <- function(x, actors, arg) {
  if (!is.atomic(x) || length(x) == 0) abort_argument(arg, "names of actors", x)
  places <- match_ids(clean_ids(x), actors, distinct = FALSE)
  if (anyNA(places)) {
    abort_input(c(
      "{.arg {arg}} has {.val {some(unique(as.character(x)[is.na(places)]))}}, not among the
       actors.",
      i = "They are {.val {some(actors, 12)}}."
    ))
  }
  places
}

# Everyone in a panel: in the order of a period that has them all, or else sorted.
panel_actors <- function(panel) {
  if (panel$edge_list) {
    actors <- usual_spellings(panel$ids[[1]], panel$mentions)
    return(actors[natural_order(actors)])
  }
  lists <- unique(c(list(panel$actors), panel$ids))
  actors <- unique(unlist(lists))
  if (!any(vapply(lists, function(ids) anyDuplicated(fold_case(ids)) > 0, NA))) {
    actors <- usual_spellings(actors, tabulate(match(unlist(panel$ids), actors), length(actors)))
  }
  complete <- Find(function(ids) length(ids) == length(actors), lists)
  actors[if (is.null(complete)) natural_order(actors) else match_ids(complete, actors)]
}

# Of ids that differ only in letter case, keeps the one that is mentioned most.
usual_spellings <- function(ids, mentions) {
  ids <- ids[order(-mentions, ids, method = "radix")]
  rare <- duplicated(fold_case(ids))
  if (any(rare)) {
    inform_input(c(
      "Merged ids that differ from another only in letter case: {.val {some(ids[rare])}}.",
      i = "If they are different actors, list them all in {.arg nodes}."
    ))
  }
  ids[!rare]
}

# `nodes` as a data frame with clean ids first.
check_nodes <- function(nodes) {
  if (is.null(nodes)) {
    return(NULL)
  }
  hint <- if (is.data.frame(nodes)) {
    "The ids are taken from the first column. If they are the row names, give
     {.code cbind(id = rownames(nodes), nodes)}."
  }
  if (is.atomic(nodes) && length(dim(nodes)) < 2) nodes <- data.frame(id = unname(nodes))
  if (!is.data.frame(nodes) || ncol(nodes) == 0 || nrow(nodes) < 2) {
    abort_argument("nodes", "at least 2 ids, or a data frame with them in its first column", nodes)
  }
  nodes <- as.data.frame(nodes)
  nodes[[1]] <- check_ids(nodes[[1]], "nodes", hint)
  nodes
}

# The user's attributes come first, then any others that the input carries.
node_table <- function(actors, nodes, attributes) {
  table <- nodes %||% stats::setNames(data.frame(actors), names(attributes)[1] %||% "id")
  extra <- setdiff(names(attributes)[-1], names(table))
  if (length(extra) > 0) {
    table[extra] <- attributes[match_ids(actors, attributes[[1]]), extra, drop = FALSE]
  }
  rownames(table) <- NULL
  table
}

report_other_actors <- function(panel, actors) {
  ids <- unique(unlist(unique(panel$ids)))
  others <- ids[is.na(match_ids(ids, actors, distinct = FALSE))]
  if (length(others) == length(ids)) {
    abort_input(c(
      "{.arg nodes} names none of the actors in {.arg x}.",
      x = "{.arg nodes} has {.val {some(actors)}}, but {.arg x} has {.val {some(ids)}}.",
      i = "Put the ids that {.arg x} uses in the first column of {.arg nodes}."
    ))
  }
  if (length(others) > 0) {
    inform_input(
      "Dropped the ties of {length(others)} actor{?s} not in {.arg nodes}: {.val {some(others)}}."
    )
  }
}

report_totals <- function(actors) {
  totals <- actors[fold_case(actors) %in% c("world", "wld", "w00", "total")]
  if (length(totals) > 0) {
    warn_input(c(
      "{.val {totals}} look{?s/} like a total, but will be fitted as an actor.",
      i = "List the real actors in {.arg nodes}, and the rest are dropped."
    ))
  }
}

# `absent` is n x T, and TRUE where an edge list has no row from or to an actor.
report_absent_actors <- function(absent, actors, times) {
  places <- which(absent, arr.ind = TRUE)
  if (nrow(places) > 0) {
    inform_input(c(
      "There are no rows for {big_number(sum(absent))} of {big_number(length(absent))}
       actor-periods, such as {.val {actors[places[1, 1]]}} at time {times[places[1, 2]]}, so their
       ties count as 0.",
      i = "If an actor had not yet joined or had left, set {.code absent = \"unobserved\"} in
           {.fn dlspc_network}."
    ))
  }
}
