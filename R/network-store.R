# Checks a panel's ties and stores them, in one of two ways.
#
#   dense   `array`: n x n x T, just as as.array() returns it
#   sparse  `ties`: for each period, the `cell` (an index into an n x n matrix) and `value` of each
#           tie that is not zero, both ways round if undirected; and `present`: n x T, FALSE where
#           an actor is unobserved

store_dense <- function(panel, actors, times, directed) {
  n <- length(actors)
  directed <- directed %||% panel$directed
  stored <- array(NA_real_, c(n, n, length(times)), list(actors, actors, times))
  source <- match(times, panel$times)
  for (t in which(!is.na(source))) {
    values <- panel_matrix(panel, source[t], actors)
    values[diagonal_cells(n)] <- NA
    values[is.nan(values)] <- NA
    check_finite(values, seq_along(values), actors, times[t])
    if (!isTRUE(directed)) {
      directed <- check_symmetry(values, t(values), seq_along(values), directed, actors, times[t])
    }
    stored[, , t] <- values
  }
  list(directed = isTRUE(directed), array = stored)
}

store_sparse <- function(panel, actors, times, directed) {
  n <- length(actors)
  present <- matrix(panel$edge_list, n, length(times))
  ties <- rep(list(list(cell = integer(), value = double())), length(times))
  source <- match(times, panel$times)
  has_rows <- matrix(FALSE, n, length(times))
  self_ties <- 0
  for (t in which(!is.na(source))) {
    index <- match_ids(panel$ids[[source[t]]], actors, distinct = !panel$edge_list)
    present[index[!is.na(index)], t] <- TRUE
    listed <- panel$period(source[t])
    from <- index[listed$from]
    to <- index[listed$to]
    has_rows[c(from, to), t] <- TRUE
    self_ties <- self_ties + sum(from == to, na.rm = TRUE)
    kept <- which(from != to)
    check_listed_once(from[kept], to[kept], actors, times[t])
    ties[[t]] <- list(cell = cell_index(from[kept], to[kept], n), value = listed$value[kept])
    check_finite(ties[[t]]$value, ties[[t]]$cell, actors, times[t])
  }
  if (self_ties > 0) inform_input("Dropped {self_ties} self-tie{?s}, which the model does not use.")

  if (panel$edge_list) directed <- directed %||% edge_list_direction(ties, n, panel$directed)
  if (panel$edge_list && !directed) ties <- lapply(ties, mirror_ties, n)
  ties <- lapply(ties, drop_zeros)
  directed <- sparse_direction(ties, directed %||% panel$directed, actors, times)
  if (panel$absent == "unobserved") present <- has_rows
  if (panel$edge_list) report_absent_actors(present & !has_rows, actors, times)
  list(directed = directed, ties = ties, present = present)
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

edge_list_direction <- function(ties, n, implied) {
  if (!is.null(Find(function(period) !all(is.na(reverse_ties(period, n))), ties))) {
    return(TRUE)
  }
  if (is.null(implied)) {
    abort_input(c(
      "Cannot tell whether the ties in {.arg x} are directed: no pair is listed both ways at one
       time.",
      i = "Set {.code directed = TRUE} or {.code directed = FALSE}."
    ))
  }
  inform_input(c(
    "Taking the ties as directed, as the column names imply, though no pair is listed both ways at
     one time.",
    i = "If each row stands for both directions, set {.code directed = FALSE}."
  ))
  TRUE
}

sparse_direction <- function(ties, directed, actors, times) {
  for (t in seq_along(ties)) {
    if (isTRUE(directed)) break
    back <- reverse_ties(ties[[t]], length(actors))
    reversed <- replace(ties[[t]]$value[back], is.na(back), 0)
    directed <- check_symmetry(
      ties[[t]]$value, reversed, ties[[t]]$cell, directed, actors, times[t]
    )
  }
  isTRUE(directed)
}

# What is known of `directed` after seeing one more period: TRUE, FALSE, or NULL while it is open.
check_symmetry <- function(values, reversed, cells, directed, actors, time) {
  if (identical(values, reversed)) {
    return(directed)
  }
  if (is.null(directed)) {
    return(TRUE)
  }
  at <- which(values != reversed | is.na(values) != is.na(reversed))[1]
  abort_asymmetric(describe_cell(cells[at], actors, time), values[at], reversed[at])
}

abort_asymmetric <- function(tie, value, reverse) {
  abort_input(c(
    "{.arg directed} is {.code FALSE}, but {.arg x} is not symmetric.",
    x = "The tie {tie} is {value}, and its reverse is {reverse}.",
    i = "Set {.code directed = TRUE}, or give each pair one value."
  ))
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
      i = "Sum repeated ties first, as with {.code aggregate(value ~ time + from + to, x, sum)},
           or {.fn igraph::simplify} for a multigraph.",
      i = "If they belong to different periods, name the time column in {.arg time}."
    ))
  }
}

describe_cell <- function(cell, actors, time = NULL) {
  n <- length(actors)
  ends <- encodeString(actors[c(cell_sender(cell, n), cell_receiver(cell, n))], quote = '"')
  paste(c("from", ends[1], "to", ends[2], if (!is.null(time)) c("at time", time)), collapse = " ")
}
