# Who the actors are, and the table of their attributes.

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
  lists <- unique(c(list(panel$actors), panel$ids))
  actors <- unique(unlist(lists))
  rosters <- if (panel$edge_list) list(panel$actors) else lists
  complete <- Find(function(ids) length(ids) == length(actors), rosters)
  if (is.null(complete)) check_spellings(actors, rosters)
  complete %||% actors[natural_order(actors)]
}

# Ids that look alike may be one actor or two, unless one of the `rosters` has both.
check_spellings <- function(ids, rosters) {
  keys <- id_key(ids)
  alike <- keys %in% keys[duplicated(keys)]
  for (spellings in split(ids[alike], keys[alike])) {
    if (!any(vapply(rosters, function(roster) all(spellings %in% roster), NA))) {
      abort_input(c(
        "The ids {.val {some(spellings)}} differ only in letter case, spacing, final punctuation or
         the way a number is written.",
        i = "List the actors in {.arg nodes} of {.fn dlspc_network}: one of these if they are the
             same actor, and each if they are not."
      ))
    }
  }
}

# An edge list in which nobody both sends and receives is how two-mode data are written. With one
# actor on a side, or nobody named twice on one, the list is too small to show that.
check_one_mode <- function(from, to, arg) {
  pairs <- !duplicated(from + as.double(max(from)) * to)
  sides <- c(length(unique(from)), length(unique(to)))
  if (!any(from %in% to) && min(sides) > 1 && sum(pairs) > max(sides)) {
    abort_two_modes("none of its {sides[1]} senders is among its {sides[2]} receivers", arg)
  }
}

abort_two_modes <- function(sign, arg, .envir = parent.frame()) {
  sign <- cli::format_inline(sign, .envir = .envir)
  abort_input(c(
    "{.arg {arg}} looks like a two-mode (bipartite) network: {sign}.",
    i = "If it is one, set {.code bipartite = TRUE} in {.fn dlspc_network}. If any two of its actors
         could have had a tie, set {.code bipartite = FALSE}."
  ))
}

# `nodes` as a data frame with clean ids first.
check_nodes <- function(nodes) {
  if (is.null(nodes)) {
    return(NULL)
  }
  hint <- if (is.data.frame(nodes)) {
    "The ids are taken from the first column. If they are the row names, give
     {.code cbind(id = rownames(nodes), nodes)}. Attributes that change over time need a
     column {.field time}."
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
  table
}

# The attributes that change, each as an actor x time matrix.
changing_table <- function(panel, actors, times) {
  if (length(panel$changing) > 0) {
    rows <- match_ids(actors, panel$attributes[[1]])
    lapply(panel$changing, function(values) {
      `dimnames<-`(values[rows, match(times, panel$times), drop = FALSE], list(actors, times))
    })
  }
}

report_other_actors <- function(panel, actors) {
  ids <- unique(unlist(unique(panel$ids)))
  places <- match_ids(ids, actors, distinct = FALSE)
  others <- ids[is.na(places)]
  respelt <- if (panel$edge_list) which(ids != actors[places])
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
  if (length(respelt) > 0) {
    inform_input(
      "Took {.val {some(ids[respelt])}} for {.val {some(actors[places[respelt]])}} of {.arg nodes}."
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
