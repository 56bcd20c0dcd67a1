# The scales on which periods' labels may lie. A scale is a list of
#
#   at      each label's place, as a number
#   label   a function from places back to labels
#   metric  whether differences between places are lengths of time
#
# Each reader returns NULL unless all the labels are of its kind.

time_scale <- function(labels) {
  readers <- c(season_scale, year_part_scale, date_scale, clock_scale, number_scale, counter_scale)
  for (read in readers) {
    scale <- read(labels)
    if (!is.null(scale) && all(is.finite(scale$at)) && !anyDuplicated(scale$at)) {
      return(scale)
    }
  }
  NULL
}

new_scale <- function(at, label, metric = TRUE) {
  list(at = at, label = label, metric = metric)
}

# A character matrix of the groups of `pattern`, if every label matches it.
label_parts <- function(labels, pattern) {
  if (all(grepl(pattern, labels))) {
    do.call(rbind, regmatches(labels, regexec(pattern, labels)))[, -1, drop = FALSE]
  }
}

number_scale <- function(labels) {
  new_scale(parse_numbers(labels), clean_ids)
}

# Seasons that span two years: "2008-9", "2012-13", "2012/2013". A lone "2009-10" is a month.
season_scale <- function(labels) {
  parts <- label_parts(labels, "^([12][0-9]{3})([-/])([0-9]{1,4})$")
  if (is.null(parts) || (length(labels) == 1 && !is.null(year_part_scale(labels)))) {
    return(NULL)
  }
  years <- as.double(parts[, 1])
  width <- max(2, nchar(parts[, 3]))
  if (all(endsWith(as.character(years + 1), parts[, 3]))) {
    new_scale(years, function(at) sprintf("%d%s%0*d", at, parts[1, 2], width, (at + 1) %% 10^width))
  }
}

# Months and quarters: "2004-04", "200404", "2004M04", "2004Q2".
year_part_scale <- function(labels) {
  months <- label_parts(labels, "^([12][0-9]{3})([-/M]?)(0[1-9]|1[0-2])$") %||%
    label_parts(labels, "^([12][0-9]{3})([-/M])([1-9]|1[0-2])$")
  parts <- months %||% label_parts(labels, "^([0-9]{4})([- ]?[Qq])([1-4])$")
  if (is.null(parts)) {
    return(NULL)
  }
  per_year <- if (is.null(months)) 4 else 12
  width <- min(nchar(parts[, 3]))
  new_scale(
    as.double(parts[, 1]) * per_year + as.double(parts[, 3]) - 1,
    function(at) sprintf("%d%s%0*d", at %/% per_year, parts[1, 2], width, at %% per_year + 1)
  )
}

# Dates count in months if all fall on the same day of the month, or all on the last.
date_scale <- function(labels) {
  parts <- label_parts(labels, "^[12][0-9]{3}([-/]?)[0-9]{2}[-/]?[0-9]{2}$")
  if (is.null(parts)) {
    return(NULL)
  }
  layout <- paste("%Y", "%m", "%d", sep = parts[1])
  dates <- as.Date(labels, layout)
  for (shift in 0:1) {
    day <- as.POSIXlt(dates + shift)
    if (length(dates) > 1 && isTRUE(all(day$mday == day$mday[1] & day$mday <= 28))) {
      return(new_scale((day$year + 1900) * 12 + day$mon, function(at) {
        format(as.Date(ISOdate(at %/% 12, at %% 12 + 1, day$mday[1])) - shift, layout)
      }))
    }
  }
  new_scale(as.double(dates), function(at) format(.Date(at), layout))
}

clock_scale <- function(labels) {
  layout <- "%Y-%m-%d %H:%M:%S"
  new_scale(
    as.double(as.POSIXct(labels, tz = "UTC", format = layout)),
    function(at) format(.POSIXct(at, tz = "UTC"), layout)
  )
}

# One stem and a number, as in "wave2". The number gives the order only.
counter_scale <- function(labels) {
  parts <- label_parts(labels, "^([^0-9]+)([0-9]+)$")
  if (is.null(parts) || any(parts[, 1] != parts[1, 1])) {
    return(NULL)
  }
  new_scale(
    as.double(parts[, 2]),
    function(at) sprintf("%s%0*.0f", parts[1, 1], min(nchar(parts[, 2])), at),
    metric = FALSE
  )
}
