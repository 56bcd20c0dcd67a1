# Reads a data frame with a row for each tie as a panel.

directed_names <- list(
  from = c("sender", "exporter", "origin", "ego"),
  to = c("receiver", "importer", "destination", "alter")
)

usual_names <- list(
  time = c("time", "year", "wave", "date", "period", "quarter", "month", "week", "day", "t"),
  from = c(directed_names$from, "from", "source", "tail", "i", "node1", "actor1"),
  to = c(directed_names$to, "to", "target", "head", "j", "node2", "actor2"),
  value = c("value", "weight", "count", "y")
)

read_frame <- function(x, columns, arg) {
  columns <- find_columns(x, columns, arg)
  keys <- list(from = clean_ids(x[[columns$from]]), to = clean_ids(x[[columns$to]]))
  if (!is.null(columns$time)) keys$time <- time_labels(x[[columns$time]])
  value <- rep(1, nrow(x))
  if (!is.null(columns$value)) value <- as_numbers(x[[columns$value]], columns$value)
  rows <- filled_rows(keys, columns, arg)

  ids <- unique(c(keys$from[rows], keys$to[rows]))
  from <- match(keys$from, ids)
  to <- match(keys$to, ids)
  times <- NULL
  by_time <- list(rows)
  if (!is.null(columns$time)) {
    times <- column_times(x[[columns$time]], unique(keys$time[rows]))
    by_time <- split(rows, factor(keys$time[rows], times))
  }
  period <- function(t) {
    list(from = from[by_time[[t]]], to = to[by_time[[t]]], value = value[by_time[[t]]])
  }
  implied <- fold_case(c(columns$from, columns$to)) %in% unlist(directed_names)
  new_panel(
    ids = rep(list(ids), length(by_time)), times = times, period = period,
    input = list(class = "data.frame", columns = columns),
    edge_list = TRUE, directed = if (any(implied)) TRUE,
    mentions = tabulate(c(from[rows], to[rows]), length(ids))
  )
}

# The names of the time, from, to and value columns; those that `x` lacks are left out.
find_columns <- function(x, given, arg) {
  found <- list()
  for (role in c("from", "to", "time")) {
    free <- setdiff(names(x), c(unlist(given[names(given) != role]), unlist(found)))
    found[[role]] <- find_column(free, given[[role]], role, arg)
    if (is.null(found[[role]]) && role != "time") {
      abort_input(c(
        "Cannot tell which column of {.arg {arg}} is {.arg {role}}.",
        i = "Name one of {.val {some(free, 20)}} in {.arg {role}}.",
        i = "If {.arg {arg}} has a row and a column for each actor, use {.fn as.matrix} on it."
      ))
    }
  }
  rest <- as.list(x)[!names(x) %in% unlist(found)]
  time_settled <- !is.null(found$time) || isFALSE(given$time)
  found$value <- find_value_column(rest, given$value, arg, guess = time_settled)
  found
}

find_column <- function(available, given, role, arg, kind = "column") {
  if (isFALSE(given)) {
    return(NULL)
  }
  check_string(given, allow_null = TRUE, arg = role)
  if (isTRUE(given %in% available)) {
    return(given)
  }
  found <- available[fold_case(trimws(available)) %in% fold_case(given %||% usual_names[[role]])]
  if (length(found) > 1) {
    abort_input(c(
      "More than one {kind} of {.arg {arg}} could be {.arg {role}}: {.val {found}}.",
      i = "Name the right one in {.arg {role}}."
    ))
  }
  if (length(found) == 0 && !is.null(given)) {
    abort_input(c(
      "{.arg {role}} is {.val {given}}, but {.arg {arg}} has no such {kind} to spare.",
      i = if (length(available) > 0) "Choose from {.val {some(available, 20)}}."
    ))
  }
  if (length(found) == 1) found
}

# Numbers under an unusual name are never ignored in silence. With `guess`, one such column is
# taken; without, it might as well be the time.
find_value_column <- function(candidates, given, arg, kind = "column", guess = TRUE) {
  found <- find_column(unique(names(candidates)), given, "value", arg, kind)
  if (!is.null(found) || isFALSE(given)) {
    return(found)
  }
  numeric <- unique(names(Filter(holds_numbers, candidates)))
  if (length(numeric) == 0) {
    return(NULL)
  }
  if (length(numeric) > 1 || !guess) {
    abort_input(c(
      "Cannot tell which {kind} of {.arg {arg}}, if any, holds the ties' values.",
      i = "Name one of {.val {some(numeric, 20)}} in {.arg value}, or count each listed tie as 1
           with {.code value = FALSE}.",
      i = if (!guess) "If one of them is the time, name it in {.arg time}."
    ))
  }
  inform_input("Taking the values of {.arg {arg}} from the {kind} {.val {numeric}}.")
  numeric
}

holds_numbers <- function(x) {
  if (is.character(x) || is.factor(x)) {
    x <- clean_ids(x)
    return(mean(!is.na(parse_numbers(x[!is.na(x)]))) > 0.5 && !all(is.na(x)))
  }
  (is.numeric(x) || is.logical(x)) && !all(is.na(x))
}

parse_numbers <- function(text) {
  suppressWarnings(as.double(text))
}

as_numbers <- function(x, name) {
  if (is.numeric(x) || is.logical(x)) {
    return(as.double(x))
  }
  text <- clean_ids(x)
  numbers <- parse_numbers(text)
  bad <- which(is.na(numbers) & !is.na(text) & text != "NA")
  if (length(bad) > 0) {
    abort_input(c(
      "{.arg value} must be numbers, but {.val {name}} has {.val {text[bad[1]]}} in row {bad[1]}.",
      i = "Remove units and thousands separators, and write unobserved values as {.code NA}."
    ))
  }
  numbers
}

# The rows that are not empty. A row with only some of its keys is an error.
filled_rows <- function(keys, columns, arg) {
  blanks <- Reduce(`+`, lapply(keys, is.na))
  partial <- which(blanks > 0 & blanks < length(keys))
  if (length(partial) > 0) {
    role <- Find(function(role) is.na(keys[[role]][partial[1]]), names(keys))
    abort_input(c(
      "Row {partial[1]} of {.arg {arg}} has nothing in column {.val {columns[[role]]}}.",
      i = "Fill in or drop the {length(partial)} incomplete row{?s}.",
      i = if (role != "time") "{.fn read.csv} reads the id {.val NA}, which is Namibia's, as
           missing, unless {.code na.strings = \"\"}."
    ))
  }
  if (!any(blanks == 0)) {
    abort_input("{.arg {arg}} must list at least one tie, but has no filled rows.")
  }
  which(blanks == 0)
}
