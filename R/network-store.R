# Checks a panel's ties and stores them, in one of two ways.
#
#   dense   `array`: just as as.array() returns it
#   sparse  `ties`: for each period, the `cell` (an index into a matrix of all actors by all) and
#   `value` of each
#           tie that is not zero, both ways round if undirected; and `present`: n x T, FALSE where
#           an actor is unobserved

store_dense <- function(panel, net, how) {
  actors <- net$actors
  times <- net$times
  n <- length(actors)
  stored <- array(NA_real_, c(n, n, length(times)), list(actors, actors, times))
  source <- match(times, panel$times)
  symmetric <- !isTRUE(how$directed %||% panel$directed)
  for (t in which(!is.na(source))) {
    values <- panel_matrix(panel, source[t], actors)
    values[diagonal_cells(n)] <- NA
    values[is.nan(values)] <- NA
    check_finite(values, seq_along(values), actors, times[t])
    symmetric <- symmetric && identical(values, t(values))
    stored[, , t] <- values
  }
  if (symmetric) {
    return(list(directed = FALSE, array = stored))
  }
  pairs <- function(t) matrix_pairs(stored[, , t])
  direction <- settle_direction(pairs, length(times), n, panel, how)
  for (t in if (!direction$directed) seq_along(times)) {
    ties <- undirected_ties(pairs(t), direction, actors, times[t], how$arg)
    stored[ties$cell + (t - 1) * n^2] <- ties$value
  }
  list(directed = direction$directed, array = stored)
}

store_sparse <- function(panel, net, how) {
  actors <- net$actors
  times <- net$times
  n <- length(actors)
  listed <- listed_ties(panel, actors, times, how$arg)
  ties <- listed$ties
  direction <- settle_direction(
    function(t) sparse_pairs(ties[[t]], n), length(times), n, panel, how
  )
  for (t in if (!direction$directed) seq_along(times)) {
    period <- ties[[t]]
    if (panel$repeats == "summed") period <- add_reverse_ties(period, n)
    if (panel$edge_list) period <- mirror_ties(period, n)
    ties[[t]] <- undirected_ties(sparse_pairs(period, n), direction, actors, times[t], how$arg)
  }
  c(list(directed = direction$directed), stored_ties(ties, listed, panel, net, how))
}

store_two_modes <- function(panel, net, how) {
  listed <- listed_ties(panel, net$actors, net$times, how$arg)
  c(list(directed = TRUE), stored_ties(listed$ties, listed, panel, net, how))
}

# Also returns `unlisted`: whether any pair was left to be 0.
stored_ties <- function(ties, listed, panel, net, how) {
  present <- if (identical(how$absent, "unobserved")) listed$has_rows else listed$present
  if (panel$edge_list && is.null(panel$attributes) && is.null(how$unlisted)) {
    report_absent_actors(present & !listed$has_rows, net$actors, net$times)
  }
  unlisted <- !panel$complete &&
    sum(lengths(lapply(ties, `[[`, "cell"))) < sum(possible_ties(net, present))
  if (!unlisted || identical(how$unlisted %||% 0, 0)) {
    return(list(ties = lapply(ties, drop_zeros), present = present, unlisted = unlisted))
  }
  periods <- lapply(seq_along(ties), function(t) {
    tie_matrix(ties[[t]], present[, t], net, how$unlisted)
  })
  names <- dimnames.dlspc_network(net)
  list(array = array(unlist(periods), lengths(names), names), unlisted = TRUE)
}

# Each period's `ties` among `actors`; and who is `present` and who `has_rows`, as n x T matrices.
listed_ties <- function(panel, actors, times, arg) {
  n <- length(actors)
  present <- matrix(panel$edge_list, n, length(times))
  has_rows <- matrix(FALSE, n, length(times))
  ties <- rep(list(list(cell = integer(), value = double())), length(times))
  source <- match(times, panel$times)
  self_ties <- 0
  if (panel$edge_list) index <- match_ids(panel$ids[[1]], actors, distinct = FALSE)
  for (t in which(!is.na(source))) {
    if (!panel$edge_list) index <- match_ids(panel$ids[[source[t]]], actors)
    present[index[!is.na(index)], t] <- TRUE
    listed <- panel$period(source[t])
    from <- index[listed$from]
    to <- index[listed$to]
    has_rows[c(from, to), t] <- TRUE
    self_ties <- self_ties + sum(from == to, na.rm = TRUE)
    kept <- which(from != to)
    if (panel$repeats == "refused") check_listed_once(from[kept], to[kept], actors, times[t], arg)
    ties[[t]] <- list(cell = cell_index(from[kept], to[kept], n), value = listed$value[kept])
    check_finite(ties[[t]]$value, ties[[t]]$cell, actors, times[t])
    if (panel$repeats != "refused") ties[[t]] <- sum_repeats(ties[[t]])
  }
  if (self_ties > 0) inform_input("Dropped {self_ties} self-tie{?s}, which the model does not use.")
  list(ties = ties, present = present, has_rows = has_rows)
}

sum_repeats <- function(ties) {
  list(cell = unique(ties$cell), value = c(rowsum(ties$value, ties$cell, reorder = FALSE)))
}

add_reverse_ties <- function(ties, n) {
  sum_repeats(list(cell = c(ties$cell, reverse_cell(ties$cell, n)), value = rep(ties$value, 2)))
}

cell_index <- function(from, to, n) from + (to - 1L) * n
cell_sender <- function(cell, n) (cell - 1L) %% n + 1L
cell_receiver <- function(cell, n) (cell - 1L) %/% n + 1L
reverse_cell <- function(cell, n) cell_index(cell_receiver(cell, n), cell_sender(cell, n), n)
diagonal_cells <- function(n) cell_index(seq_len(n), seq_len(n), n)

# Of a matrix, or of each period of an array.
fill_diagonals <- function(x, value) {
  replace(x, diag(nrow(x)) == 1, value)
}

# For each tie of a period, the place of the tie that runs the other way, or NA.
reverse_ties <- function(ties, n) {
  match(reverse_cell(ties$cell, n), ties$cell)
}

mirror_ties <- function(ties, n) {
  lone <- is.na(reverse_ties(ties, n))
  list(
    cell = c(ties$cell, reverse_cell(ties$cell[lone], n)),
    value = c(ties$value, ties$value[lone])
  )
}

drop_zeros <- function(ties) {
  ties$value[is.nan(ties$value)] <- NA
  kept <- which(ties$value != 0 | is.na(ties$value))
  list(cell = ties$cell[kept], value = ties$value[kept])
}

check_finite <- function(values, cells, actors, time) {
  at <- which(is.infinite(values))[1]
  if (!is.na(at)) {
    abort_input(c(
      "{.arg x} must be finite, but the tie {describe_cell(cells[at], actors, time)} is
       {values[at]}.",
      i = "Write unobserved ties as {.code NA}. For logarithms of data with zeros, use
           {.code transform = log1p}."
    ))
  }
}

check_listed_once <- function(from, to, actors, time, arg = "x") {
  cells <- cell_index(from, to, length(actors))
  at <- anyDuplicated(cells)
  if (at > 0) {
    abort_input(c(
      "{.arg {arg}} lists the tie {describe_cell(cells[at], actors, time)} more than once.",
      i = "If they are events, count or sum them with {.arg period} in {.fn dlspc_network}. Or sum
           them first, with {.fn aggregate}, or {.fn igraph::simplify} for a multigraph.",
      i = "If they belong to different periods, name the time column in {.arg time}."
    ))
  }
}

describe_cell <- function(cell, actors, time = NULL) {
  n <- length(actors)
  ends <- encodeString(actors[c(cell_sender(cell, n), cell_receiver(cell, n))], quote = '"')
  paste(c("from", ends[1], "to", ends[2], if (!is.null(time)) c("at time", time)), collapse = " ")
}
