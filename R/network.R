#' A network observed at several times
#'
#' Turns ties, in any of the usual forms, into the one form that the rest of the package uses.
#' Every function that takes a network passes it through this one, so call it yourself to set its
#' arguments, or to see how your data were understood.
#'
#' @section Ties:
#' **A larger value must mean a closer pair**, so reverse costs and distances with
#' `transform`. Without one, distances are refused: a `dist` object, a column named as a distance,
#' or a symmetric matrix with a zero diagonal in which actors with like rows have small values.
#'
#' A row sends to a column. An absent pair is 0, `NA` is unobserved, and self-ties are ignored. A
#' tie listed twice at one time is an error, unless `period` sums them.
#'
#' Values that SPSS marks as missing are unobserved. A usual code that stands far from all other
#' values, such as -99 or 999, or 6 to 11 among binary ties, is refused until `na.codes` says what
#' it is. So is a list or graph in which the 0 of an absent pair would outrank a listed tie, as with
#' negative logarithms, until `unlisted` is set. Whole numbers of both signs are signed ties, and
#' there an absent pair is 0.
#'
#' @section Direction:
#' A graph is what it declares. Other ties are undirected if each equals its reverse, to six digits,
#' and are otherwise directed. In these cases `directed` must say:
#'
#' * They run one way: at most a tenth of the tied pairs have both directions. Such matrices, and
#'   columns named like sender and receiver, are directed unless they form a triangle, or have far
#'   fewer mutual pairs than chance gives, or (for columns) have none.
#' * They are nearly symmetric: at most one tied pair in twenty differs from its reverse, or pairs
#'   differ only in that one direction is `NA`.
#'
#' With `directed = FALSE` a pair may be given one way or both, and a triangle is mirrored.
#'
#' @section Two modes:
#' Ties may run from one set of actors to another, as from legislators to bills. Rows and `from` are
#' the first mode, the senders; columns and `to` are the second, the receivers. Both share one map.
#'
#' * A rectangle, a bipartite `network` object, and an igraph object with a logical vertex attribute
#'   `type` have two modes as they stand. A data frame or a square array needs `bipartite = TRUE`.
#' * `nodes` lists both modes. If some actors have no ties, it needs a column `mode`.
#' * An id may occur in both modes, unless there are attributes. The receiver is then named with
#'   `" (receiver)"` after it.
#' * Each pair has one tie, so a fit has one distance coefficient. `rsender()` and `nodeocov()` are
#'   for the first mode, and `rreceiver()` and `nodeicov()` for the second.
#'
#' @section Actors who join or leave:
#' In a data frame, an actor with no row in some period, sent or received, has ties of 0 there, and
#' a message says how often that happens. This is often right for sparse binary ties. If the actor
#' had not yet joined or had left, the zeros would push it far from everyone. Then set
#' `absent = "unobserved"`. An actor who was there but had no ties then needs one row of value 0.
#'
#' @section Columns:
#' These names are recognised in any letter case, among columns and among edge attributes. Those in
#' brackets count only if there is none of the others.
#'
#' * `time`: time, year, wave, date, period, quarter, month, week, day, t (timestamp, datetime).
#' * `from`: sender, exporter, origin, ego, from, source, tail, i, node1, actor1.
#' * `to`: receiver, importer, destination, alter, to, target, head, j, node2, actor2.
#' * `value`: value, weight, count, y (values, weights, counts, amount, flow, strength, n, freq,
#'   frequency).
#' * Spells: onset, start or begin, with terminus, end or stop; also as in `start_date`.
#'
#' If the value is not found, any other column that could hold it is an error: name it, or set
#' `value = FALSE`. Names, labels, notes and columns of one word are passed over. If the time is not
#' found, so is a column that looks like one.
#'
#' @section Actors:
#' Actors keep the order of `nodes`, or else that of the matrices or graphs. A data frame has no
#' order, so its actors are sorted, in the same way in every locale and with `"a2"` before
#' `"a10"`.
#'
#' Spaces around ids are dropped, and accents match however they are encoded. Ids that differ only
#' in letter case, spacing, a final stop or leading zeros are an error, unless `nodes` lists one of
#' them (they are one actor) or each. So are numbers too long to be exact: read those as text.
#'
#' The periods of a list are matched by the actors' names, and an actor who is absent from one is
#' unobserved there. A graph without names takes them from its vertex attribute `id`. Periods
#' without any are matched by position, unless their sizes or attributes speak against it.
#'
#' @section Times:
#' Numbers, dates and labels such as `"2004-04"`, `"Apr 2004"`, `"2004Q2"`, `"2004-W17"`, `"wave2"`
#' or the season `"2012-13"` are put in order. Where they are unevenly spaced, the variance of a
#' step grows with its gap; this is an addition to the paper. Calendar months, quarters and years
#' count as even, and so do numbered waves.
#'
#' Other labels keep the order of a list, an array, a factor's levels or `times`, and count as even.
#' Dates such as `"01/02/2004"` and codes such as 20044 for a quarter are refused.
#'
#' @section Events and spells:
#' `period` bins the times of a data frame, of a graph's edges or of a `networkDynamic` object. A
#' tie is then the number of the pair's rows in the period, or the sum of their values. Periods
#' without rows are kept, and have no ties. Days begin at midnight in the times' own zone, and weeks
#' on Monday. Widths start at the first time if all are whole numbers, and otherwise at a multiple
#' of the width. Undirected events count once, in whichever direction they are listed, also if every
#' one is listed both ways.
#'
#' A spell counts, with its whole value, in each period that it overlaps. One without an end lasts
#' to the last period.
#'
#' Without `period`, a `networkDynamic` object has the periods that it declares. If it declares
#' none, each instant of its events is a period. Spells from an onset to a terminus in whole numbers
#' get the longest periods that lose nothing. A vertex attribute has its first value in a period.
#'
#' @section Size:
#' An exact fit may have up to 5,000 actors and 1e9 cells (senders times receivers times periods),
#' and needs about 40 bytes for each cell. Dense input has the same limits.
#'
#' Data frames, graphs and sparse matrices are stored as their non-zero ties only. They may have up
#' to 46,000 actors and 1e8 actors times periods, and can then be summarised and subset. Up to 2.5
#' million actors times periods can be [fitted approximately][dlspc-sparse].
#'
#' @param x A senders x receivers x T array; a matrix (dense or sparse), `network` or `igraph`
#'   object, or a list of them with one for each time; a `networkDynamic` object; a data frame with
#'   a row for each tie; or a `dlspc_network`.
#' @param time,from,to,value Names of the data frame's columns. `time` and `value` may also name
#'   edge attributes. `time` may be two names, for the start and end of spells. With no time column,
#'   or `time = FALSE`, there is one period. With no value column, or `value = FALSE`, every listed
#'   tie is 1.
#' @param nodes The actors: their ids, or a data frame of attributes with the ids first. Isolates
#'   then survive, and ties of anyone else, such as a "World" total, are dropped with a message.
#'   If `x` has no names, these name its rows. Attributes that change over time take a row for each
#'   actor and time, with a time column that is named as in `x`, or `time`, `year` or the like.
#' @param times The periods. Ties at other times are dropped with a message. A period that a data
#'   frame lacks has no ties; one that an array or a list lacks is unobserved. If `x` has no names,
#'   these name its periods. For a `networkDynamic` object, the instants at which to look at it.
#' @param directed Whether ties have a direction: see Direction.
#' @param transform A function, such as `log1p`, that is given all observed values, zeros too, and
#'   returns the values to model. Forecasts can undo `log` and `log1p`.
#' @param absent For a data frame: whether an actor with no row in a period has ties of `"zero"`
#'   there, or is `"unobserved"`.
#' @param period The length of the periods into which events or spells are binned: `"hour"`,
#'   `"day"`, `"week"`, `"month"`, `"quarter"` or `"year"`; a multiple such as `"2 weeks"` or
#'   `"15 minutes"`; a `difftime`; or a width in the times' own units, which for dates are days.
#' @param ends Whether a spell's end is the first time without the tie (`"exclusive"`) or the last
#'   with it (`"inclusive"`). A column called terminus is exclusive. For others it must be set if a
#'   spell ends just as a period begins.
#' @param unlisted The value of a pair that a data frame or graph does not list, before `transform`:
#'   a number, or `NA` for unobserved. The default is 0.
#' @param na.codes Values that stand for an unobserved tie, such as `c(9, -99)`; or `NA` to say that
#'   all values are real.
#' @param bipartite `TRUE` for two modes. `FALSE` says that a network has one, although no sender
#'   receives, or every edge joins vertices of different `type`.
#' @return An object of class `dlspc_network`, with [methods][dlspc_network-methods] and these
#'   fields:
#'   * `actors`, `times`: their names.
#'   * `modes`: with two modes, a list of the senders' ids and the receivers'. `actors` has both.
#'   * `gaps`: the time from each period to the next, over the median of those times.
#'   * `directed`: `TRUE` or `FALSE`.
#'   * `nodes`: a data frame with a row for each actor: the id, then any attributes. Vertex
#'     attributes of graphs are included if they do not change over time.
#'   * `changing`: if any do change, a list of them as actor x time matrices.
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
#'
#' # Dated events, counted by month.
#' mails <- data.frame(
#'   date = as.Date("2024-01-20") + c(0, 3, 15, 70), from = "Ann", to = c("Bo", "Bo", "Cy", "Bo")
#' )
#' as.data.frame(dlspc_network(mails, period = "month", directed = TRUE))
#'
#' # Two modes: people and the events that they went to.
#' visits <- data.frame(from = c("Ann", "Ann", "Bo", "Cy"), to = c("tea", "fair", "tea", "fair"))
#' dlspc_network(visits, bipartite = TRUE)
#' @export
dlspc_network <- function(x, time = NULL, from = NULL, to = NULL, value = NULL, nodes = NULL,
                          times = NULL, directed = NULL, transform = NULL,
                          absent = c("zero", "unobserved"), period = NULL, ends = NULL,
                          unlisted = NULL, na.codes = NULL, bipartite = NULL) {
  if (missing(x)) {
    abort_input("{.arg x} is missing: give an array, a list of networks or a data frame of ties.")
  }
  absent <- check_choice(absent, c("zero", "unobserved"))
  check_flag(bipartite, allow_null = TRUE)
  nodes <- spread_nodes(nodes, time)
  how <- list(
    time = time, from = from, to = to, value = value, nodes = check_nodes(nodes$lasting),
    times = times,
    directed = check_flag(directed, allow_null = TRUE), absent = if (absent != "zero") absent,
    period = period, ends = if (!is.null(ends)) check_choice(ends, c("exclusive", "inclusive")),
    unlisted = check_unlisted(unlisted), na.codes = check_codes(na.codes), bipartite = bipartite
  )
  if (inherits(x, "dlspc_network") && all(vapply(how, is.null, NA))) {
    return(transform_network(x, check_transform(transform)))
  }
  with_changing(read_ties(x, how, transform), nodes$changing)
}

# `how` is as in read_panel().
read_ties <- function(x, how, transform = NULL, arg = "x", value_arg = "value") {
  how <- c(how, arg = arg, value_arg = value_arg)
  apply <- check_transform(transform)
  panel <- read_panel(x, how)
  refuse_settings(panel, how, x)
  if (isTRUE(how$bipartite) && is.null(panel$receives)) abort_one_mode(x, arg)
  fresh <- !inherits(x, "dlspc_network")
  if (is.null(transform)) refuse_distances(panel, arg)
  times <- check_times(how[["times"]])
  if (fresh) check_calendar(times %||% panel$times, arg)
  panel <- name_panel(panel, how$nodes[[1]], times)
  if (!is.null(how$na.codes)) panel <- without_codes(panel, how$na.codes)
  if (is.null(how$na.codes) && fresh) refuse_codes(panel, arg)

  raw <- build_network(panel, times, how)
  unsettled <- isTRUE(raw$unlisted) && is.null(how$unlisted)
  raw$unlisted <- NULL
  net <- transform_network(raw, apply)
  if (unsettled) check_unlisted_lowest(raw, net, arg)
  net
}

refuse_settings <- function(panel, how, x) {
  unused <- c(
    absent = if (!panel$edge_list) "a data frame of ties",
    unlisted = if (panel$dense || panel$complete) "lists of ties and graphs"
  )
  name <- Find(function(name) !is.null(how[[name]]), names(unused))
  if (!is.null(name)) {
    abort_input(c(
      "{.arg {name}} is for {unused[[name]]}, but {.arg x} is {describe_found(x)}.",
      i = "Leave it out, and write unobserved ties as {.code NA}."
    ))
  }
}

build_network <- function(panel, times, how) {
  nodes <- how$nodes
  two_modes <- !is.null(panel$receives)
  if (two_modes) panel <- with_distinct_modes(panel, how)
  actors <- nodes[[1]] %||% panel_actors(panel)
  periods <- times %||% sort_times(panel$times)
  check_read_size(length(actors), length(periods), !two_modes && panel$dense, how$arg)
  if (!is.null(nodes)) report_other_actors(panel, actors)
  if (!is.null(times)) report_other_times(panel$times, times)
  if (panel$edge_list && is.null(nodes)) report_totals(actors)
  if (panel$edge_list && is.null(times)) report_gaps(periods)

  receives <- if (two_modes) receiving_actors(panel, actors, nodes) else logical(length(actors))
  fields <- list(
    actors = actors[order(receives)],
    times = periods,
    gaps = time_gaps(periods),
    nodes = node_table(actors, nodes, panel$attributes)[order(receives), , drop = FALSE],
    transform = panel$transform
  )
  rownames(fields$nodes) <- NULL
  fields$changing <- changing_table(panel, fields$actors, periods)
  if (two_modes) fields$modes <- modes_of(actors, receives)
  if (!identical(how$unlisted %||% 0, 0)) check_fit_size(fields, how$arg)
  store <- if (two_modes) store_two_modes else if (panel$dense) store_dense else store_sparse
  stored <- store(panel, fields, how)
  structure(c(fields, list(input = panel$input), stored), class = "dlspc_network")
}
