# Reads a table with a row for each tie, event or spell as a panel.

read_frame <- function(x, how) {
  columns <- find_columns(x, how)
  keys <- lapply(columns[c("from", "to")], function(name) actor_ids(x[[name]], how$arg))
  if (!is.null(columns$time)) keys$time <- blank_times(x[[columns$time[1]]])
  rows <- filled_rows(keys, columns, how$arg)
  ends <- list(keys$from[rows], keys$to[rows])
  sides <- if (isTRUE(how$bipartite)) lapply(ends, unique) else list(unique(unlist(ends)))
  ids <- unlist(sides)
  edges <- list(from = match(ends[[1]], ids), to = match(ends[[2]], ids), value = 1)
  if (length(sides) == 2) edges$to <- length(sides[[1]]) + match(ends[[2]], sides[[2]])
  if (!is.null(columns$value)) edges$value <- as_numbers(x[[columns$value]], columns$value)[rows]
  if (is.null(how$bipartite)) check_one_mode(edges$from, edges$to, how$arg)
  edge_list_panel(
    data.frame(edges), lapply(as.list(x)[columns$time], `[`, rows), ids, how,
    input = list(class = "data.frame", columns = columns),
    oriented = any(fold_case(c(columns$from, columns$to)) %in% unlist(directed_names)),
    distances = is_distance_name(columns$value),
    receives = if (length(sides) == 2) rep(c(FALSE, TRUE), lengths(sides))
  )
}

blank_times <- function(x) {
  if (is.character(x) || is.factor(x)) clean_ids(x) else plain_vector(x)
}

# `edges` has `from` and `to`, which are places among `ids`, and `value`. `times` holds their time
# columns, if any. The dots go to new_panel().
edge_list_panel <- function(edges, times, ids, how, receives = NULL, ...) {
  periods <- assign_periods(times, nrow(edges), length(ids), how)
  repeats <- if (!periods$binned) "refused" else if (is_mirrored(edges, times)) "mirrored"
  new_panel(
    ids = rep(list(ids), length(periods$rows)), times = periods$labels,
    period = function(t) lapply(edges, `[`, periods$rows[[t]]),
    receives = if (!is.null(receives)) rep(list(receives), length(periods$rows)),
    edge_list = TRUE, repeats = repeats %||% "summed", ...
  )
}

# Whether each event is listed once in each direction.
is_mirrored <- function(edges, times) {
  rest <- c(list(edges$value), lapply(unname(times), function(time) match(time, time)))
  sorted <- function(ends) {
    columns <- c(ends, rest)
    lapply(columns, `[`, do.call(order, columns))
  }
  identical(sorted(list(edges$from, edges$to)), sorted(list(edges$to, edges$from)))
}

# The rows that are not empty. A row with only some of its keys is an error.
filled_rows <- function(keys, columns, arg) {
  blanks <- Reduce(`+`, lapply(keys, is.na))
  partial <- which(blanks > 0 & blanks < length(keys))
  if (length(partial) > 0) {
    role <- Find(function(role) is.na(keys[[role]][partial[1]]), names(keys))
    abort_input(c(
      "Row {partial[1]} of {.arg {arg}} has nothing in column {.val {columns[[role]][1]}}.",
      i = "Fill in or drop the {length(partial)} incomplete row{?s}.",
      i = if (role != "time") "{.fn read.csv} reads the id {.val NA}, which is Namibia's, as
           missing, unless {.code na.strings = \"\"}."
    ))
  }
  if (!any(blanks == 0)) {
    abort_input("{.arg {arg}} must list at least one tie, but has no filled rows.")
  }
  header <- which(keys$from == columns$from & keys$to == columns$to)
  if (length(header) > 0 && !columns$from %in% keys$from[-header]) {
    abort_input("Row {header[1]} of {.arg {arg}} repeats the header: drop it.")
  }
  which(blanks == 0)
}
