#' Look at a network, or take some of its periods
#'
#' @param x,object A [dlspc_network()].
#' @param i The periods to keep: their labels as text, their positions, or a logical vector.
#' @param start,end The labels of the first and last periods to keep, such as `2010`.
#' @param zeros Whether to give a row to pairs with no tie, too.
#' @param row.names,optional,... Not used.
#' @return
#' * `as.array()`: the senders x receivers x T array of ties, with names, and `NA` for self-ties and
#'   wherever a tie is unobserved. It is symmetric if the network is undirected.
#' * `as.data.frame()`: the columns `time`, `from`, `to` and `value`, with a row for each tie that
#'   is not zero. An undirected pair is listed once.
#' * `summary()`: a data frame with a row for each `time`: the number of `observed` pairs, of `ties`
#'   that are not zero, the `mean` of the observed values, zeros included, and the number of
#'   `active` actors, who send or receive a tie. An undirected pair counts once.
#' * `plot()`: a ggplot object of `ties`, `mean` and `active` against time.
#' * `dim()` and `dimnames()`: those of the array.
#' * `[` and `window()`: a network with the same actors and fewer periods.
#' @examples
#' trade <- dlspc_network(eu_trade, transform = log1p)
#' dim(trade)
#' summary(trade)
#' plot(trade)
#' head(as.data.frame(trade))
#' trade[1:3]
#' window(trade, start = 2012)
#' @name dlspc_network-methods
NULL

#' @rdname dlspc_network-methods
#' @export
print.dlspc_network <- function(x, ...) {
  ties <- tie_summary(x)
  share <- function(part, whole) sprintf("%s (%.3g%%)", big_number(part), 100 * part / whole)
  fields <- c(
    if (has_two_modes(x)) {
      c(Senders = abridge(x$modes[[1]]), Receivers = abridge(x$modes[[2]]))
    } else {
      c(Actors = abridge(x$actors))
    },
    Times = paste0(abridge(x$times), if (any(x$gaps != 1)) " (unevenly spaced)"),
    Values = if (ties$observed > 0) describe_values(ties, x$transform),
    `Non-zero` = if (ties$observed > 0) share(ties$nonzero, ties$observed),
    Unobserved = if (ties$observed < ties$cells) share(ties$cells - ties$observed, ties$cells),
    Attributes = if (ncol(x$nodes) > 1) abridge(names(x$nodes)[-1]),
    Changing = if (!is.null(x[["changing"]])) abridge(names(x$changing))
  )
  cat(
    paste(if (x$directed) "A" else "An", network_kind(x), "network of", network_extent(x)),
    field_lines(fields),
    sep = "\n"
  )
  invisible(x)
}

network_kind <- function(net) {
  if (has_two_modes(net)) "two-mode" else if (net$directed) "directed" else "undirected"
}

network_extent <- function(net) {
  actors <- if (has_two_modes(net)) {
    cli::pluralize("{nrow(net)} sender{?s} and {ncol(net)} receiver{?s}")
  } else {
    paste(nrow(net), "actors")
  }
  paste(actors, cli::pluralize("at {length(net$times)} time{?s}"))
}

describe_values <- function(ties, transform) {
  limits <- paste("from", format(ties$min, digits = 4), "to", format(ties$max, digits = 4))
  paste0(
    if (is_binary(ties)) "binary" else paste(if (ties$whole) "whole numbers" else "real", limits),
    switch(transform, identity = "", other = ", after a transform", paste(", after", transform))
  )
}

#' @rdname dlspc_network-methods
#' @export
as.array.dlspc_network <- function(x, ...) {
  if (is_dense(x)) {
    return(x$array)
  }
  if (prod(dim(x)) > max_cells) check_fit_size(x, "x")
  values <- array(NA_real_, dim(x), dimnames(x))
  for (t in seq_along(x$times)) values[, , t] <- period_matrix(x, t)
  values
}

#' @rdname dlspc_network-methods
#' @export
as.data.frame.dlspc_network <- function(x, row.names = NULL, optional = FALSE, ..., zeros = FALSE) {
  check_flag(zeros)
  periods <- lapply(seq_along(x$times), function(t) {
    if (zeros || (!is_dense(x) && !all(x$present[, t]))) {
      check_all_pairs(x, "A row for each zero or unobserved tie")
      return(matrix_ties(period_matrix(x, t), x, zeros))
    }
    ties <- period_ties(x, t)
    ties <- ties[x$directed | ties$from < ties$to, ]
    ties$to <- match(ties$to, tie_ends(x)[[2]])
    ties[order(ties$from, ties$to), ]
  })
  ties <- do.call(Map, c(c, periods))
  data.frame(
    time = rep(time_column(x$times), vapply(periods, nrow, 0L)),
    from = rownames(x)[ties$from], to = colnames(x)[ties$to], value = ties$value
  )
}

# The ties of one period of `net`, by row (`from`) and then column (`to`).
matrix_ties <- function(values, net, zeros = FALSE) {
  n <- ncol(values)
  by_sender <- t(values)
  cells <- if (zeros) seq_along(values) else which(by_sender != 0 | is.na(by_sender))
  from <- cell_receiver(cells, n)
  to <- cell_sender(cells, n)
  kept <- if (net$directed) from != to | has_two_modes(net) else from < to
  data.frame(from = from[kept], to = to[kept], value = by_sender[cells[kept]])
}

#' @rdname dlspc_network-methods
#' @export
dim.dlspc_network <- function(x) {
  lengths(dimnames(x))
}

#' @rdname dlspc_network-methods
#' @export
dimnames.dlspc_network <- function(x) {
  c(x[["modes"]] %||% list(x$actors, x$actors), list(x$times))
}

#' @rdname dlspc_network-methods
#' @export
`[.dlspc_network` <- function(x, i, ...) {
  if (nargs() > 2) {
    abort_input(c(
      "A network takes one index, which chooses periods.",
      i = "Use {.fn as.array} to look at ties, or {.arg nodes} in {.fn dlspc_network} to choose
           actors."
    ))
  }
  if (missing(i)) {
    return(x)
  }
  kept <- period_index(x, i)
  x$times <- x$times[kept]
  x$gaps <- time_gaps(x$times)
  for (name in names(x[["changing"]])) {
    x$changing[[name]] <- x$changing[[name]][, kept, drop = FALSE]
  }
  if (is_dense(x)) {
    x$array <- x$array[, , kept, drop = FALSE]
  } else {
    x$ties <- x$ties[kept]
    x$present <- x$present[, kept, drop = FALSE]
  }
  x
}

period_index <- function(net, i) {
  positions <- rlang::set_names(seq_along(net$times), net$times)
  kept <- unname(positions[if (is.numeric(i) || is.logical(i)) i else time_labels(i)])
  if (length(kept) == 0 || anyNA(kept) || is.unsorted(kept, strictly = TRUE)) {
    abort_input(c(
      "The index must choose one or more of the network's periods, in order.",
      i = "Give positions from 1 to {length(positions)}, or labels as text:
           {.val {some(net$times)}}."
    ))
  }
  kept
}

#' @rdname dlspc_network-methods
#' @importFrom stats window
#' @export
window.dlspc_network <- function(x, start = NULL, end = NULL, ...) {
  rlang::check_dots_empty()
  first <- if (is.null(start)) 1 else match_time(start, x$times)
  last <- if (is.null(end)) length(x$times) else match_time(end, x$times)
  x[first:last]
}
