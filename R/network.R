#' A network observed at several times
#'
#' Turns ties, in any of the usual forms, into the one form that the rest of the package uses.
#' Every function that takes a network passes it through this one, so call it yourself to set its
#' arguments, or to see how your data were understood.
#'
#' @section Ties:
#' **A larger value must mean a closer pair**, so reverse ranks, costs and distances with
#' `transform`.
#'
#' A row sends to a column. An absent pair is 0, `NA` is unobserved, and self-ties are ignored.
#' The periods of a list are matched by the actors' names, and an actor who is absent from one is
#' unobserved there. A tie listed twice at one time is an error.
#'
#' @section Actors who join or leave:
#' In a data frame, an actor with no row in some period, sent or received, has ties of 0 there, and
#' a message says how often that happens. This is often right for sparse binary ties. If the actor
#' had not yet joined or had left, the zeros would push it far from everyone. Then set
#' `absent = "unobserved"`. An actor who was there but had no ties then needs one row of value 0.
#'
#' @section Columns:
#' These names are recognised in any letter case. Anything ambiguous is an error.
#'
#' * `time`: time, year, wave, date, period, quarter, month, week, day, t.
#' * `from`: sender, exporter, origin, ego, from, source, tail, i, node1, actor1.
#' * `to`: receiver, importer, destination, alter, to, target, head, j, node2, actor2.
#' * `value`: value, weight, count, y; or else the one numeric column that is left.
#'
#' @section Actors:
#' Actors keep the order of `nodes`, or else that of the matrices or graphs. A data frame has no
#' order, so its actors are sorted, in the same way in every locale and with `"a2"` before
#' `"a10"`. Spaces around ids are dropped. Ids that differ only in letter case are one actor,
#' unless `nodes` or a matrix lists both.
#'
#' @section Times:
#' Numbers, dates and labels such as `"2004-04"`, `"2004Q2"`, `"wave2"` or the season `"2012-13"`
#' are put in order. Where numbers or dates are unevenly spaced, the variance of a step grows with
#' its gap; this is an addition to the paper. Calendar months, quarters and years count as even.
#'
#' @section Size:
#' A network may have up to 5,000 actors and 1e9 cells (actors squared, times periods). A fit needs
#' about 35 bytes for each cell. Until then, sparse input is stored as its non-zero ties only.
#'
#' @param x An n x n x T array; a matrix (dense or sparse), `network` or `igraph` object, or a list
#'   of them with one for each time; a `networkDynamic` object; a data frame with a row for each
#'   tie; or a `dlspc_network`.
#' @param time,from,to,value Names of the data frame's columns. `value` may also name an edge
#'   attribute. With no time column, or `time = FALSE`, there is one period. With no value column,
#'   or `value = FALSE`, every listed tie is 1.
#' @param nodes The actors: their ids, or a data frame of attributes with the ids first. Isolates
#'   then survive, and ties of anyone else, such as a "World" total, are dropped with a message.
#'   If `x` has no names, these name its rows.
#' @param times The periods. Ties at other times are dropped with a message. A period that a data
#'   frame lacks has no ties; one that an array or a list lacks is unobserved. If `x` has no names,
#'   these name its periods. For a `networkDynamic` object, the instants at which to look at it.
#' @param directed Whether ties have a direction. By default a graph is what it declares, and
#'   matrices are undirected if all are symmetric. A data frame is directed, unless no pair is
#'   listed both ways at one time and its column names (unlike exporter or sender) leave the
#'   question open: then you must say.
#' @param transform A function, such as `log1p`, that is given all observed values, zeros too, and
#'   returns the values to model. Forecasts can undo `log` and `log1p`.
#' @param absent For a data frame: whether an actor with no row in a period has ties of `"zero"`
#'   there, or is `"unobserved"`.
#' @return An object of class `dlspc_network`, with [methods][dlspc_network-methods] and these
#'   fields:
#'   * `actors`, `times`: their names.
#'   * `gaps`: the time from each period to the next, over the median of those times.
#'   * `directed`: `TRUE` or `FALSE`.
#'   * `nodes`: a data frame with a row for each actor: the id, then any attributes. Vertex
#'     attributes of graphs are included if they do not change over time.
#'   * `transform`: `"identity"`, `"log"`, `"log1p"` or `"other"`.
#' @examples
#' trade <- dlspc_network(eu_trade, transform = log1p)
#' trade
#' as.array(trade)[1:3, 1:3, "2016"]
#'
#' # Isolates and empty periods have no rows, so name them.
#' calls <- data.frame(day = c(1, 1, 3), from = c("Ann", "Bo", "Ann"), to = c("Bo", "Cy", "Cy"))
#' dlspc_network(calls, nodes = c("Ann", "Bo", "Cy", "Di"), times = 1:3, directed = FALSE)
#'
#' # Suppose that Finland's trade was not recorded in 2007.
#' known <- subset(eu_trade, year > 2007 | (exporter != "FI" & importer != "FI"))
#' dlspc_network(known, transform = log1p, absent = "unobserved")
#' @export
dlspc_network <- function(x, time = NULL, from = NULL, to = NULL, value = NULL, nodes = NULL,
                          times = NULL, directed = NULL, transform = NULL,
                          absent = c("zero", "unobserved")) {
  if (missing(x)) {
    abort_input("{.arg x} is missing: give an array, a list of networks or a data frame of ties.")
  }
  check_flag(directed, allow_null = TRUE)
  transform <- check_transform(transform)
  absent <- check_choice(absent, c("zero", "unobserved"))
  if (absent == "unobserved" && !is.data.frame(x)) {
    abort_input(c(
      "{.arg absent} is for a data frame of ties, but {.arg x} is {describe_found(x)}.",
      i = "Leave it out, and write unobserved ties as {.code NA}."
    ))
  }
  columns <- list(time = time, from = from, to = to, value = value)

  unchanged <- is.null(c(unlist(columns), directed)) && is.null(nodes) && is.null(times)
  if (!inherits(x, "dlspc_network") || !unchanged) {
    nodes <- check_nodes(nodes)
    panel <- read_panel(x, columns, times)
    panel$absent <- absent
    x <- build_network(panel, nodes, check_times(times), directed)
  }
  transform_network(x, transform)
}

build_network <- function(panel, nodes, times, directed) {
  panel <- name_panel(panel, nodes[[1]], times)
  actors <- nodes[[1]] %||% panel_actors(panel)
  periods <- times %||% sort_times(panel$times)
  check_size(length(actors), length(periods))
  if (!is.null(nodes)) report_other_actors(panel, actors)
  if (!is.null(times)) report_other_times(panel$times, times)
  if (panel$edge_list && is.null(nodes)) report_totals(actors)
  if (panel$edge_list && is.null(times)) report_inferred_times(periods)

  store <- if (panel$dense) store_dense else store_sparse
  stored <- store(panel, actors, periods, directed)
  fields <- list(
    actors = actors,
    times = periods,
    gaps = time_gaps(periods),
    nodes = node_table(actors, nodes, panel$attributes),
    transform = panel$transform,
    input = panel$input
  )
  structure(c(fields, stored), class = "dlspc_network")
}

# The limits keep a cell's index within an integer and a fit within a large machine's memory.
max_actors <- 5000
max_cells <- 1e9
fit_bytes_per_cell <- 35

check_size <- function(n, periods) {
  if (n < 2) {
    abort_input("{.arg x} must have at least 2 actors, but has {n}.")
  }
  cells <- as.double(n)^2 * periods
  if (n > max_actors || cells > max_cells) {
    abort_input(c(
      "{.arg x} is too large: it has {big_number(n)} actors at {periods} time{?s}.",
      x = "A fit would need about {big_number(signif(cells * fit_bytes_per_cell / 1e9, 2))} GB of
           memory.",
      i = "The limit is {big_number(max_actors)} actors and {big_number(max_cells)} cells (actors
           squared, times periods).",
      i = "Choose fewer with {.arg nodes} or {.arg times}, or merge periods."
    ))
  }
}
