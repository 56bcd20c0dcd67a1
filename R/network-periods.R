# Puts the rows of a table into periods: by their labels, or by binning events and spells.
#
# Bins are their `labels`, their `breaks` (one more), and `place()`, which turns times into numbers
# that compare with the breaks.

# The periods' `labels`, the `rows` in each, and whether they were `binned`. `times` is a list of no
# columns, one, or the starts and ends of spells.
assign_periods <- function(times, count, actors, how) {
  if (length(times) == 2) {
    return(bin_spells(times, how))
  }
  if (!is.null(how$ends)) {
    abort_input(c(
      "{.arg ends} is for spells, but {.arg {how$arg}} has none.",
      i = "Name their two columns, as in {.code time = c(\"start\", \"end\")}."
    ))
  }
  if (length(times) == 0) {
    if (!is.null(how[["period"]])) {
      abort_input("{.arg period} needs the time of each tie: name its column in {.arg time}.")
    }
    return(list(rows = list(seq_len(count)), binned = FALSE))
  }
  if (!is.null(how[["period"]])) {
    at <- as_instants(times[[1]], how$arg)
    bins <- new_bins(at, how[["period"]])
    return(binned_rows(findInterval(bins$place(at), bins$breaks), seq_len(count), bins))
  }
  instants <- length(unique(times[[1]]))
  if (instants > many_times && is.null(how[["times"]])) abort_events(count, instants, how$arg)
  each <- time_labels(times[[1]])
  labels <- column_times(times[[1]], unique(each), how)
  rows <- split(seq_len(count), factor(each, labels))
  if (is.null(how[["times"]])) refuse_events(labels, lengths(rows), actors, how$arg)
  list(labels = labels, rows = rows, binned = FALSE)
}

binned_rows <- function(bin, rows, bins) {
  labels <- bins$labels[seq_len(max(bin))]
  by_bin <- structure(as.integer(bin), levels = labels, class = "factor")
  list(labels = labels, rows = split(rows, by_bin), binned = TRUE)
}

# More times than this are far too many to fit, whatever their spacing.
many_times <- 10000

# A panel may have a few irregular waves, however sparse.
few_waves <- 10

# A regular series may lack a period here and there: up to this share of its gaps are unusual.
irregular_share <- 0.2

# Times are those of single events if they are irregular, and the typical one has too few rows to
# involve every actor.
refuse_events <- function(labels, rows, actors, arg) {
  many <- length(labels) > few_waves || grepl(":", labels[1], fixed = TRUE)
  sparse <- many && stats::median(rows) < actors / 2
  if (sparse && sum(time_gaps(sort_times(labels)) != 1) > irregular_share * length(labels)) {
    abort_events(sum(rows), length(labels), arg)
  }
}

abort_events <- function(rows, times, arg) {
  abort_input(c(
    "{.arg {arg}} looks like a list of events: its {big_number(rows)} rows have {big_number(times)}
     different times.",
    i = "Count or sum them by {.arg period} in {.fn dlspc_network}, such as
         {.code period = \"month\"} or a width. To keep these times, list them in {.arg times}."
  ))
}

# Numbers, dates or date-times.
as_instants <- function(x, arg) {
  if (inherits(x, c("Date", "POSIXt"))) {
    return(if (inherits(x, "Date")) x else as.POSIXct(x))
  }
  x <- plain_vector(x)
  distinct <- unique(x[!is.na(x)])
  labels <- clean_ids(distinct)
  distinct <- distinct[!is.na(labels)]
  labels <- labels[!is.na(labels)]
  readings <- c(parse_dates, parse_clock, month_starts, parse_numbers)
  for (read in if (length(labels) > 0) readings) {
    instants <- read(labels)
    if (!is.null(instants) && !anyNA(instants)) {
      if (is.numeric(instants)) check_calendar(labels, arg)
      return(instants[match(x, distinct)])
    }
  }
  if (length(labels) > 0) abort_dates(labels, arg)
  rep(NA, length(x))
}

month_starts <- function(labels) {
  scale <- if (is.null(season_scale(labels))) year_part_scale(labels)
  if (!is.null(scale)) {
    months <- scale$at * 12 / scale$per_year
    make_date(months %/% 12, months %% 12 + 1)
  }
}

clock_units <- c(sec = "second", min = "minute", hour = "hour")
calendar_units <- c("day", "week", "month", "quarter", "year")

# No network can hold more periods than this.
max_bins <- 1e5

# A `count` of a `unit`, which is NULL for a bare width.
check_period <- function(period) {
  if (inherits(period, "difftime") && length(period) == 1) {
    period <- paste(as.double(period), units(period))
  }
  if (is_number(period) && period > 0) {
    return(list(count = period))
  }
  parts <- if (rlang::is_string(period)) label_parts(period, "^([1-9][0-9]* )?([a-z]+?)s?$")
  units <- c(clock_units, rlang::set_names(c(unname(clock_units), calendar_units)))
  if (is.null(parts) || !parts[2] %in% names(units)) {
    expected <- paste0(quoted_list(c("hour", calendar_units)), ", \"2 weeks\" or a positive width")
    abort_argument("period", expected, period)
  }
  list(count = max(1, as.double(parts[1]), na.rm = TRUE), unit = units[[parts[2]]])
}

# Bins that cover the finite times in `at`.
new_bins <- function(at, period) {
  period <- check_period(period)
  at <- at[is.finite(at)]
  if (is.numeric(at)) {
    years <- identical(period$unit, "year") && all(at >= 1000 & at < 3000)
    if (!is.null(period$unit) && !years) {
      abort_input(c(
        "{.arg period} is a {period$unit}, but the times are plain numbers, such as {at[1]}.",
        i = "Give {.arg period} as a width in their units, or convert them with {.fn as.Date} or
             {.fn as.POSIXct}."
      ))
    }
    return(number_bins(at, period$count))
  }
  if (is.null(period$unit) && (!inherits(at, "Date") || period$count %% 1 != 0)) {
    abort_input("{.arg period} needs a unit for these times, as in {.val 6 hours} or {.val week}.")
  }
  unit <- period$unit %||% "day"
  if (unit %in% clock_units && inherits(at, "Date")) {
    abort_input("{.arg period} is in {unit}s, but the times are dates: choose a day or longer.")
  }
  bins <- if (unit %in% clock_units) clock_bins else date_bins
  bins(at, period$count, unit)
}

count_bins <- function(span, width) {
  count <- floor(span / width) + 1
  if (count > max_bins) {
    abort_input("{.arg period} would make {big_number(count)} periods: choose a longer one.")
  }
  count
}

# Whole numbers start at the first. Others start at a multiple of the width.
number_bins <- function(at, width) {
  # Rounding keeps 0.3 from falling just short of 3 times 0.1.
  place <- function(x) signif(as.double(x), 15)
  first <- if (all(at == trunc(at))) min(at) else width * floor(signif(min(at) / width, 12))
  breaks <- place(first + width * 0:(count_bins(max(at) - first, width) + 1))
  list(labels = clean_ids(utils::head(breaks, -1)), breaks = breaks, place = place)
}

clock_bins <- function(at, count, unit) {
  width <- count * c(second = 1, minute = 60, hour = 3600)[[unit]]
  clock <- as.POSIXlt(min(at))
  first <- min(at) - (3600 * clock$hour + 60 * clock$min + clock$sec) %% width
  starts <- first + width * 0:count_bins(as.double(max(at)) - as.double(first), width)
  labels <- time_labels(utils::head(starts, -1))
  list(labels = labels, breaks = as.double(starts), place = as.double)
}

# Days begin at midnight in the times' own zone, and weeks on Monday.
date_bins <- function(at, count, unit) {
  place <- function(x) {
    if (inherits(x, "Date")) {
      return(as.double(x))
    }
    clock <- as.POSIXlt(x, tz = attr(at, "tzone")[1] %||% "")
    days <- as.double(as.Date(clock)) + (3600 * clock$hour + 60 * clock$min + clock$sec) / 86400
    ifelse(is.finite(x), days, as.double(x))
  }
  days <- .Date(floor(place(c(min(at), max(at)))))
  first <- as.Date(cut(days[1], unit, start.on.monday = TRUE))
  shortest <- c(day = 1, week = 7, month = 28, quarter = 89, year = 365)[[unit]] * count
  bins <- count_bins(as.double(days[2] - first), shortest)
  breaks <- seq(first, by = paste(count, unit), length.out = bins + 1)
  starts <- utils::head(breaks, -1)
  labels <- switch(unit,
    year = format(starts, "%Y"),
    quarter = paste0(format(starts, "%Y"), quarters(starts)),
    month = format(starts, "%Y-%m"),
    format(starts)
  )
  list(labels = labels, breaks = as.double(breaks), place = place)
}
