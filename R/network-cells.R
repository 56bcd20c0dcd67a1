# Reads single ties, and who is observed, at a cost that grows with what a network stores.

# One period's ties that are not zero, unobserved ones too unless an actor is absent, with `from`
# and `to` as places among the actors. Undirected ties are there both ways round. With `zeros`, any
# that are stored are among them.
period_ties <- function(net, t, zeros = FALSE) {
  if (is_dense(net)) {
    values <- period_matrix(net, t)
    at <- which(fill_self_ties(zeros | values != 0 | is.na(values), net, FALSE), arr.ind = TRUE)
    return(data.frame(from = at[, 1], to = tie_ends(net)[[2]][at[, 2]], value = values[at]))
  }
  ties <- net$ties[[t]]
  from <- cell_sender(ties$cell, length(net$actors))
  to <- cell_receiver(ties$cell, length(net$actors))
  kept <- net$present[from, t] & net$present[to, t]
  data.frame(from = from[kept], to = to[kept], value = ties$value[kept])
}

# The values in these `cells` of the array: a matrix of rows, columns and periods.
tie_values <- function(net, cells) {
  if (is_dense(net)) {
    return(net$array[cells])
  }
  from <- cells[, 1]
  to <- tie_ends(net)[[2]][cells[, 2]]
  values <- rep(NA_real_, nrow(cells))
  for (t in unique(cells[, 3])) {
    at <- which(cells[, 3] == t & from != to & net$present[from, t] & net$present[to, t])
    ties <- net$ties[[t]]
    listed <- match(cell_index(from[at], to[at], length(net$actors)), ties$cell, 0)
    values[at] <- c(0, ties$value)[listed + 1]
  }
  values
}

# The ties among some `actors` as a square matrix, with NA for the pairs that can have none.
ties_among <- function(net, time, actors) {
  places <- lapply(tie_ends(net), match, x = actors)
  cells <- cbind(rep(places[[1]], length(actors)), rep(places[[2]], each = length(actors)), time)
  matrix(tie_values(net, cells), length(actors))
}

# Whether each actor has an observed tie in a period.
observed_actors <- function(net, t) {
  if (is_dense(net)) {
    return(actors_in_cells(!is.na(period_matrix(net, t)), net))
  }
  present <- net$present[, t]
  ties <- period_ties(net, t)
  unobserved <- tabulate(unlist(ties[is.na(ties$value), 1:2], use.names = FALSE), length(present))
  sizes <- vapply(tie_ends(net), function(actors) sum(present[actors]), 0)
  possible <- if (has_two_modes(net)) rep(rev(sizes), dim(net)[1:2]) else sum(sizes) - 2
  present & possible > unobserved
}

is_observed_twice <- function(net) {
  if (is_dense(net)) {
    return(max(rowSums(!is.na(net$array), dims = 2)) >= 2)
  }
  n <- length(net$actors)
  unobserved <- lapply(net$ties, function(ties) ties$cell[is.na(ties$value)])
  shares_a_tie <- function(s, t) {
    both <- net$present[, s] & net$present[, t]
    cells <- union(unobserved[[s]], unobserved[[t]])
    lost <- sum(both[cell_sender(cells, n)] & both[cell_receiver(cells, n)])
    possible_ties(net, cbind(both)) > lost
  }
  has_earlier <- function(t) any(vapply(seq_len(t - 1), shares_a_tie, NA, t))
  !is.null(Find(has_earlier, seq_along(net$times)))
}

# The `value` and the `place`, in words, of the first stored tie that passes `test`.
find_tie <- function(net, test) {
  for (t in seq_along(net$times)) {
    ties <- period_ties(net, t, zeros = TRUE)
    cells <- cell_index(ties$from, ties$to, length(net$actors))
    passing <- which(test(ties$value))
    if (length(passing) > 0) {
      first <- passing[which.min(cells[passing])]
      place <- describe_cell(cells[first], net$actors, net$times[t])
      return(list(value = ties$value[first], place = place))
    }
  }
}
