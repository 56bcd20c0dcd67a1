# Periods are known by their labels. Their order, their gaps and the labels of future periods all
# follow from those labels, so they are the same whatever form the data came in.

time_labels <- function(x) {
  if (!inherits(x, "POSIXt")) {
    return(clean_ids(x))
  }
  x <- as.POSIXct(x)
  distinct <- unique(x[!is.na(x)])
  clock <- unique(format(distinct, "%H:%M:%OS3"))
  layout <- paste0(
    "%Y-%m-%d",
    if (any(clock != "00:00:00.000")) if (all(endsWith(clock, ".000"))) " %T" else " %H:%M:%OS3",
    # Where the clocks change, an hour comes twice or never.
    if (length(clock) > 1 && length(unique(format(distinct, "%z"))) > 1) "%z"
  )
  format(distinct, layout)[match(x, distinct)]
}

check_period_names <- function(x, arg) {
  if (is.null(x)) {
    return(NULL)
  }
  labels <- time_labels(x)
  bad <- which(is.na(labels) | duplicated(labels))
  if (length(bad) > 0) {
    abort_input(c(
      "Period {bad[1]} of {.arg {arg}} has a blank or repeated name: {.val {labels[bad[1]]}}.",
      i = "Give each period a name of its own."
    ))
  }
  labels
}

check_time_vector <- function(times) {
  if (length(times) == 0 || !(is.atomic(times) || inherits(times, "POSIXt"))) {
    abort_argument("times", "a vector of numbers, dates or labels", times)
  }
}

check_times <- function(times) {
  if (is.null(times)) {
    return(NULL)
  }
  check_time_vector(times)
  labels <- check_period_names(times, "times")
  scale <- time_scale(labels)
  if (isTRUE(scale$metric) && is.unsorted(scale$at)) {
    abort_input(c(
      "{.arg times} must run from earliest to latest, but is {.val {some(labels)}}.",
      i = "Sort it."
    ))
  }
  labels
}

# Labels that lie on no scale keep their order.
sort_times <- function(labels) {
  scale <- time_scale(labels)
  if (is.null(scale)) labels else labels[order(scale$at)]
}

# The labels of a time column in order, which they or the column's levels must give. Alphabetical
# levels are only factor()'s default, and say nothing about time.
column_times <- function(column, labels, how) {
  if (is.ordered(column) || (is.factor(column) && is.unsorted(levels(column)))) {
    return(intersect(time_labels(levels(column)), labels))
  }
  if (length(labels) > 1 && is.null(how[["times"]]) && is.null(time_scale(labels))) {
    check_calendar(labels, how$arg)
    abort_input(c(
      "Cannot tell the order of the periods {.val {some(labels)}} in {.arg {how$arg}}.",
      i = "List them in order in {.arg times} of {.fn dlspc_network}, and they count as evenly
           spaced. Or write them as numbers or dates."
    ))
  }
  labels
}

# Refuses labels that are of a calendar, but whose order or gaps are in doubt.
check_calendar <- function(labels, arg) {
  if (length(labels) < 2) {
    return(invisible())
  }
  if (is_year_code(labels)) {
    abort_input(c(
      "The times of {.arg {arg}}, such as {.val {labels[1]}}, look like a year followed by a part
       of it, so their differences are not lengths of time.",
      i = "Write {.arg time} as dates, or as in {.val {c('2019Q3', '2019-11', '2020-W51')}}.",
      i = "If they are plain numbers, subtract the first from each."
    ))
  }
  if (ends_in_year(labels)) abort_dates(labels, arg)
  if (!is.null(time_scale(labels))) {
    return(invisible())
  }
  if (any(grepl("[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}", labels))) abort_dates(labels, arg)
  months <- grepl(month_pattern, labels, ignore.case = TRUE)
  if (all(months) && length(labels) > 3 && !is.unsorted(fold_case(labels))) abort_dates(labels, arg)
}

abort_dates <- function(labels, arg) {
  abort_input(c(
    "{.arg {arg}} has times such as {.val {some(labels, 3)}}, which cannot be read as dates in just
     one way.",
    i = "Convert {.arg time} with {.fn as.Date} or {.fn as.POSIXct}, giving the {.arg format}."
  ))
}

time_gaps <- function(labels) {
  scale <- time_scale(labels)
  if (!isTRUE(scale$metric) || is.unsorted(scale$at)) {
    return(rep(1, length(labels) - 1))
  }
  gaps <- diff(scale$at)
  signif(gaps / stats::median(gaps), 10)
}

# Where periods lie along an axis: the first at 1, and the closest two 1 apart.
time_places <- function(labels) {
  gaps <- time_gaps(labels)
  cumsum(c(1, gaps / min(gaps, Inf)))
}

# Labels for the h periods after the network's last, at the median gap.
future_times <- function(net, h) {
  last <- length(net$times)
  scale <- time_scale(net$times)
  if (is.null(scale) || is.unsorted(scale$at)) {
    return(paste0(net$times[last], "+", seq_len(h)))
  }
  step <- if (last == 1) 1 else stats::median(diff(scale$at))
  ahead <- step * seq_len(h)
  scale$label(scale$at[last] + if (all(scale$at == round(scale$at))) floor(ahead) else ahead)
}

report_other_times <- function(found, times) {
  others <- setdiff(found, times)
  if (length(others) == length(found)) {
    abort_input(c(
      "{.arg times} names none of the periods in {.arg x}.",
      x = "{.arg times} has {.val {some(times)}}, but {.arg x} has {.val {some(found)}}.",
      i = "Write the times as {.arg x} does."
    ))
  }
  if (length(others) > 0) {
    inform_input("Dropped {length(others)} period{?s} not in {.arg times}: {.val {some(others)}}.")
  }
}

report_gaps <- function(labels) {
  gaps <- time_gaps(labels)
  if (any(gaps != 1)) {
    inform_input(c(
      "The periods are unevenly spaced: there are no rows between {.val {labels[which.max(gaps)]}}
       and {.val {labels[which.max(gaps) + 1]}}.",
      i = "If a period was observed and had no ties, list it with the others in {.arg times}."
    ))
  }
}

# Periods' labels for a data frame: numbers, if that is what they are.
time_column <- function(labels) {
  numbers <- parse_numbers(labels)
  if (identical(clean_ids(numbers), labels)) numbers else labels
}

# The places among `labels` of the periods that the argument `times` names, in order of time.
match_times <- function(times, labels) {
  check_time_vector(times)
  given <- time_labels(times)
  places <- match_ids(given, labels, distinct = FALSE)
  if (inherits(times, "POSIXt") && anyNA(places)) {
    places <- match(as.double(as.POSIXct(times)), as.double(parse_clock(labels)))
  }
  if (anyNA(places)) {
    abort_input(
      "{.arg times} must name one or more of the periods {.val {some(labels, 12)}}, not
       {.val {some(given[is.na(places)])}}."
    )
  }
  sort(unique(places))
}

# The place of the one period that an argument names.
match_time <- function(time, labels, arg = rlang::caller_arg(time)) {
  if (length(time) != 1) abort_argument(arg, "the label of one period", time)
  match(check_choice(time_labels(time), labels, arg), labels)
}
