# Two-mode networks, and the layout of a period's matrix for either kind.
#
# A two-mode network's `actors` are its senders and then its receivers, and `modes` has the ids of
# each. If the modes share an id, the receivers are told apart in `actors` by a suffix. A two-mode
# panel has `receives`: for each period, whether each of its ids is a receiver's.

has_two_modes <- function(net) {
  !is.null(net[["modes"]])
}

# Whether each pair has two ties, one each way.
has_two_ways <- function(net) {
  net$directed && !has_two_modes(net)
}

# The places among the actors of a period's rows, and of its columns.
tie_ends <- function(net) {
  all <- seq_along(net$actors)
  if (has_two_modes(net)) unname(split(all, all > length(net$modes[[1]]))) else list(all, all)
}

# Of a period's matrix, or of each in an array.
fill_self_ties <- function(x, net, value = NA) {
  if (has_two_modes(net)) x else fill_diagonals(x, value)
}

# TRUE for one cell of each tie in a period's matrix.
distinct_cells <- function(net) {
  all <- matrix(TRUE, nrow(net), ncol(net))
  if (net$directed) fill_self_ties(all, net, FALSE) else upper.tri(all)
}

# Whether each actor has a part in any of these `cells` of a period's matrix.
actors_in_cells <- function(cells, net) {
  counts <- list(rowSums(cells), colSums(cells))
  if (has_two_modes(net)) unlist(counts) > 0 else counts[[1]] + counts[[2]] > 0
}

describe_tie <- function(cell, net, time = NULL) {
  ends <- Map(`[`, tie_ends(net), arrayInd(cell, dim(net)[1:2]))
  describe_cell(cell_index(ends[[1]], ends[[2]], length(net$actors)), net$actors, time)
}

# The order of the rows by name, and that of the columns.
name_orders <- function(net) {
  lapply(dimnames(net)[1:2], natural_order)
}

# A period's matrix or an array of them in that order or, with `back`, from it.
in_name_order <- function(x, net, back = FALSE) {
  orders <- lapply(name_orders(net), if (back) order else identity)
  do.call(`[`, c(list(x), orders, rep(TRUE, length(dim(x)) - 2), drop = FALSE))
}

receiver_suffix <- " (receiver)"

# A panel's `ids` by mode.
mode_ids <- function(panel) {
  periods <- !duplicated(panel$ids)
  ids <- split(unlist(panel$ids[periods]), factor(unlist(panel$receives[periods]), c(FALSE, TRUE)))
  unname(lapply(ids, unique))
}

# Gives the receivers ids that no sender has, if they lack them.
with_distinct_modes <- function(panel, how) {
  ids <- mode_ids(panel)
  shared <- ids[[2]][id_key(ids[[2]]) %in% id_key(ids[[1]])]
  if (length(shared) == 0) {
    return(panel)
  }
  if (!is.null(how$nodes) || !is.null(panel$attributes)) {
    abort_input(c(
      "{.val {some(shared)}} {?is/are} among both the senders and the receivers, so attributes
       cannot be matched to the actors.",
      i = "Give the two modes different ids."
    ))
  }
  rename <- function(ids, receives) replace(ids, receives, paste0(ids[receives], receiver_suffix))
  panel$ids <- Map(rename, panel$ids, panel$receives)
  panel
}

# For each of `actors`, whether it receives. One with no ties goes by a column of `nodes`.
receiving_actors <- function(panel, actors, nodes) {
  ids <- mode_ids(panel)
  places <- lapply(ids, match_ids, actors, distinct = FALSE)
  receives <- rep(NA, length(actors))
  for (mode in 1:2) receives[places[[mode]][!is.na(places[[mode]])]] <- mode == 2
  column <- Find(function(name) fold_case(name) %in% c("mode", "type"), names(nodes)[-1])
  if (anyNA(receives) && !is.null(column)) {
    mode <- clean_ids(nodes[[column]])
    known <- unique(data.frame(mode, receives)[!is.na(receives), ])
    if (!anyDuplicated(known$mode)) receives <- known$receives[match(mode, known$mode)]
  }
  if (anyNA(receives)) {
    abort_input(c(
      "{.val {some(actors[is.na(receives)])}} of {.arg nodes} {?has/have} no ties, so {?its/their}
       mode is not known.",
      i = "Give {.arg nodes} a column {.field mode}, with one value for senders and another for
           receivers."
    ))
  }
  if (length(unique(receives)) < 2) abort_input("A two-mode network needs actors of both modes.")
  receives
}

modes_of <- function(actors, receives) {
  list(actors[!receives], sub(" \\(receiver\\)$", "", actors[receives]))
}

# For each period, the cells of its matrix between actors who are `present`.
possible_ties <- function(net, present) {
  counts <- lapply(tie_ends(net), function(actors) colSums(present[actors, , drop = FALSE]))
  counts[[1]] * (counts[[2]] - !has_two_modes(net))
}

# As panel_matrix(), for the senders and receivers of `net`.
two_mode_matrix <- function(panel, t, net, arg, unlisted) {
  ids <- panel$ids[[t]]
  index <- rep(NA_integer_, length(ids))
  places <- lapply(1:2, function(mode) which(panel$receives[[t]] == (mode == 2)))
  for (mode in 1:2) index[places[[mode]]] <- match_ids(ids[places[[mode]]], net$modes[[mode]])
  placed <- matrix(NA_real_, nrow(net), ncol(net))
  placed[stats::na.omit(index[places[[1]]]), stats::na.omit(index[places[[2]]])] <- unlisted
  listed <- panel$period(t)
  kept <- !is.na(index[listed$from] + index[listed$to])
  cells <- cbind(index[listed$from], index[listed$to])[kept, , drop = FALSE]
  check_listed_once(cells[, 1], nrow(net) + cells[, 2], net$actors, panel$times[t], arg)
  replace(placed, cells, listed$value[kept])
}

abort_one_mode <- function(x, arg) {
  abort_input(c(
    "{.code bipartite = TRUE}, but {.arg {arg}}, {describe_found(x)}, has no two modes.",
    i = "A graph needs a vertex attribute {.field type} with two values, of which each edge joins
         one to the other."
  ))
}
