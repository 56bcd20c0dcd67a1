# Finds what each column of a table of ties, or each edge attribute, is for.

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

# These count only where no column has a usual name.
rarer_names <- list(
  time = c("timestamp", "datetime"),
  value = c("values", "weights", "counts", "amount", "flow", "strength", "n", "freq", "frequency")
)

spell_patterns <- sprintf(
  "^((time|date|year)[._ ]?)?(%s)([._ ]?(time|date|year))?$",
  c("onset|start|begin", "terminus|end|stop")
)

# Columns of words about a tie, which can be neither its value nor its time.
remark_pattern <- "(^|[._ ])(name|label|note|comment|description|subject|title|colou?r)s?$"

check_column_name <- function(x, arg = rlang::caller_arg(x)) {
  if (isFALSE(x)) x else check_string(x, allow_null = TRUE, arg = arg)
}

# The argument by which the user names the column for a role.
role_argument <- function(role, how) {
  if (role == "value") how$value_arg else role
}

# The names of the from, to, time and value columns; those that `x` lacks are left out. Spells have
# two time columns.
find_columns <- function(x, how) {
  found <- list()
  for (role in c("from", "to")) {
    taken <- c(unlist(how[setdiff(names(usual_names), role)]), unlist(found))
    free <- names(x)[!names(x) %in% taken]
    found[[role]] <- find_column(free, role, how) %||% abort_no_ends(x, free, role, how$arg)
  }
  c(found, find_measures(as.list(x)[!names(x) %in% unlist(found)], how))
}

abort_no_ends <- function(x, free, role, arg) {
  if (ncol(x) == 1) {
    abort_input(c(
      "{.arg {arg}} has one column, {.val {names(x)}}, but a tie needs a sender and a receiver.",
      i = "If the file's fields are parted by semicolons or tabs, read it with that {.arg sep}."
    ))
  }
  abort_input(c(
    "Cannot tell which column of {.arg {arg}} is {.arg {role}}.",
    i = "Name one of {.val {some(free, 20)}} in {.arg {role}} of {.fn dlspc_network}.",
    i = "If those are not the file's header, read it again with {.arg skip} or {.arg header}.",
    i = if (nrow(x) %in% (ncol(x) - 0:1)) {
      "If {.arg {arg}} has a row and a column for each actor, use {.fn as.matrix} on it."
    }
  ))
}

# The time and value among `columns`. If either is not found, no column that could be it may be
# left over.
find_measures <- function(columns, how, kind = "column") {
  found <- list()
  free <- names(columns)[!names(columns) %in% how[["value"]]]
  found$time <- find_time_columns(free, how, kind)
  found$value <- find_column(names(columns)[!names(columns) %in% found$time], "value", how, kind)
  open <- Filter(function(role) is.null(found[[role]] %||% how[[role]]), c("time", "value"))
  if (length(open) == 0) {
    return(found)
  }
  rest <- columns[!names(columns) %in% unlist(found)]
  suspect <- if ("value" %in% open) may_measure else looks_timed
  spare <- unique(names(rest)[as.logical(Map(suspect, rest, names(rest)))])
  if (length(spare) > 0) abort_spare_columns(spare, open, kind, how$arg, how$value_arg)
  found
}

abort_spare_columns <- function(spare, roles, kind, arg, value_arg) {
  abort_input(c(
    "Cannot tell whether the {kind}{cli::qty(spare)}{?s} {.val {some(spare, 20)}} of {.arg {arg}}
     {cli::qty(spare)}hold{?s/} the {paste(roles, collapse = ' or the ')} of each tie.",
    i = if ("time" %in% roles) {
      "Name the time in {.arg time} of {.fn dlspc_network}, or set {.code time = FALSE} for one
       period."
    },
    i = if ("value" %in% roles) {
      "Name the values in {.arg {value_arg}}, or count each listed tie as 1 with
       {.code {value_arg} = FALSE}."
    }
  ))
}

may_measure <- function(column, name) {
  if (is.list(column) && !inherits(column, "POSIXlt")) {
    return(TRUE)
  }
  text <- stats::na.omit(trimws(as.character(unique(column))))
  text <- text[text != ""]
  worded <- is.character(column) || is.factor(column)
  remark <- worded && grepl(remark_pattern, fold_case(name))
  !remark && (length(text) > worded || any(grepl("[0-9]", text)))
}

# Where the values are settled, a time that is overlooked nearly always shows as a repeated tie. So
# only a column that is named like a time, or holds years or dates, needs asking about.
looks_timed <- function(column, name) {
  words <- "time|year|yr|date|wave|period|month|week|day|round|session|season|onset|start"
  dated <- is.atomic(column) && all(grepl("^(19|20)[0-9]{2}($|[-/Q])", stats::na.omit(column)))
  may_measure(column, name) && (dated || grepl(words, fold_case(name)))
}

find_time_columns <- function(available, how, kind) {
  given <- how[["time"]]
  if (is.character(given) && length(given) == 2) {
    return(vapply(given, function(name) {
      find_column(available, "time", replace(how, "time", name), kind)
    }, "", USE.NAMES = FALSE))
  }
  found <- find_column(available, "time", how, kind)
  spell <- lapply(spell_patterns, function(words) available[grepl(words, fold_case(available))])
  is_spell <- all(lengths(spell) == 1) && !isFALSE(given) && all(found == spell[[1]])
  if (is_spell) unlist(spell) else found
}

find_column <- function(available, role, how, kind = "column") {
  name <- role_argument(role, how)
  given <- check_column_name(how[[role]], name)
  if (isFALSE(given)) {
    return(NULL)
  }
  keys <- fold_case(clean_ids(available))
  matches <- list(available %in% given, keys %in% fold_case(given %||% usual_names[[role]]))
  if (is.null(given)) matches <- c(matches, list(keys %in% rarer_names[[role]]))
  found <- available[Find(any, matches)]
  if (length(found) > 1) {
    abort_input(c(
      "More than one {kind} of {.arg {how$arg}} could be {.arg {name}}: {.val {found}}.",
      i = "Name the right one in {.arg {name}}."
    ))
  }
  if (length(found) == 0 && !is.null(given)) {
    abort_input(c(
      "{.arg {name}} is {.val {given}}, but {.arg {how$arg}} has no such {kind} to spare.",
      i = if (length(available) > 0) "Choose from {.val {some(available, 20)}}."
    ))
  }
  if (length(found) == 1) found
}
