# Periods are known by their labels. Their order, their gaps and the labels of future periods all
# follow from those labels, so they are the same whatever form the data came in.

time_labels <- function(x) {
  if (inherits(x, "POSIXt")) {
    x <- as.POSIXct(x)
    midnight <- all(format(unique(x), "%H%M%S") %in% c("000000", NA))
    x <- format(x, if (midnight) "%Y-%m-%d" else "%Y-%m-%d %H:%M:%S")
  }
  clean_ids(x)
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

# The labels of a data frame's time column, in the best order that the column itself gives.
# Alphabetical levels are only factor()'s default, and say nothing about time.
column_times <- function(column, labels) {
  if (is.ordered(column) || (is.factor(column) && is.unsorted(levels(column)))) {
    return(intersect(time_labels(levels(column)), labels))
  }
  for (months in list(month.abb, month.name)) {
    if (all(labels %in% months)) {
      return(intersect(months, labels))
    }
  }
  labels[natural_order(labels)]
}

time_gaps <- function(labels) {
  scale <- time_scale(labels)
  if (!isTRUE(scale$metric)) {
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

# Says what had to be guessed about the periods of a data frame.
report_inferred_times <- function(labels) {
  if (length(labels) < 2) {
    return(invisible())
  }
  if (all(grepl("^[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{2,4}$", labels))) {
    abort_input(c(
      "{.arg time} has dates such as {.val {labels[1]}}, which can be read in more than one way.",
      i = "Convert the column with {.fn as.Date}."
    ))
  }
  gaps <- time_gaps(labels)
  if (is.null(time_scale(labels))) {
    inform_input(c(
      "Taking the periods in the order {.val {some(labels)}}.",
      i = "Give {.arg times} to set another."
    ))
  } else if (any(gaps != 1)) {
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
