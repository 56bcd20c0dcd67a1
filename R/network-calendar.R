# The scales on which periods' labels may lie. A scale is a list of
#
#   at      each label's place, as a number
#   label   a function from places back to labels
#   metric  whether differences between places are lengths of time
#
# Each reader returns NULL unless all the labels are of its kind.

time_scale <- function(labels) {
  readers <- c(
    season_scale, year_part_scale, week_scale, date_scale, clock_scale, number_scale,
    month_name_scale, counter_scale
  )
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
  if (isTRUE(stringi::stri_detect_regex(labels[1], pattern))) {
    parts <- stringi::stri_match_first_regex(labels, pattern)
    if (!anyNA(parts[, 1])) parts[, -1, drop = FALSE]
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

month_pattern <- paste(c(month.name, "Sept", month.abb), collapse = "|")

month_number <- function(names) {
  match(fold_case(substr(names, 1, 3)), fold_case(month.abb))
}

# The ways to write a part of a year, by how many a year has. Each has three groups: the part, and
# what stands before and after it.
year_parts <- list(
  `12` = "^(Y[-/mM]?)(0[1-9]|1[0-2])()$",
  `12` = "^(Y(?:[-/_mM]|[- ][mM]))(0?[1-9]|1[0-2])()$",
  `12` = "^()(0?[1-9]|1[0-2])([-/]Y)$",
  `12` = "^()(0[1-9]|1[0-2])([.]Y)$",
  `12` = paste0("(?i)^(Y[-/_ ]?)(", month_pattern, ")()$"),
  `12` = paste0("(?i)^()(", month_pattern, ")([.,]?[-/_ ]?Y)$"),
  `4` = "^(Y[-/_. ]?[Qq])([1-4])()$",
  `4` = "^([Qq])([1-4])([-/_. ]?Y)$",
  `4` = "^()([1-4])([Qq][- ]?Y)$",
  `2` = "^(Y[-/_ ]?[HS])([12])()$",
  `2` = "^([HS])([12])([-/_ ]Y)$"
)

# Months, quarters and halves: "2004-04", "200404", "04/2004", "Apr 2004", "2004Q2", "Q2 2004".
year_part_scale <- function(labels) {
  year <- "[12][0-9]{3}"
  patterns <- sub("Y", year, year_parts, fixed = TRUE)
  style <- Position(function(pattern) !is.null(label_parts(labels, pattern)), patterns)
  if (is.na(style)) {
    return(NULL)
  }
  parts <- label_parts(labels, patterns[style])
  per_year <- as.double(names(year_parts)[style])
  part <- parse_numbers(parts[, 2])
  names <- sprintf("%0*d", min(nchar(parts[, 2])), seq_len(per_year))
  if (anyNA(part)) {
    part <- month_number(parts[, 2])
    names <- month_names(parts[, 2])
  }
  years <- as.double(stringi::stri_extract_first_regex(paste(parts[, 1], parts[, 3]), year))
  scale <- new_scale(years * per_year + part - 1, function(at) {
    around <- function(text) stringi::stri_replace_first_regex(text, year, at %/% per_year)
    paste0(around(parts[1, 1]), names[at %% per_year + 1], around(parts[1, 3]))
  })
  c(scale, per_year = per_year)
}

# The twelve months, in the style of `examples`.
month_names <- function(examples) {
  if (any(nchar(examples) > 4)) month.name else month.abb
}

# Months without a year, unless they may run through New Year: that is, unless they would lie closer
# together so, or are all twelve and do not start in January.
month_name_scale <- function(labels) {
  if (is.null(label_parts(labels, paste0("(?i)^(", month_pattern, ")$")))) {
    return(NULL)
  }
  at <- month_number(labels)
  if (max(diff(sort(at)), 0) <= 12 - diff(range(at)) && (length(at) < 12 || at[1] == 1)) {
    new_scale(at, function(at) month_names(labels)[(at - 1) %% 12 + 1])
  }
}

# ISO weeks: "2020-W53". The first of a year is the one that holds 4 January.
week_scale <- function(labels) {
  parts <- label_parts(labels, "^([12][0-9]{3})([-_ ]?[Ww])(0?[1-9]|[1-4][0-9]|5[0-3])$")
  if (is.null(parts)) {
    return(NULL)
  }
  # Day 0 of R's dates is a Thursday, so 7 times a place is the Thursday of its week.
  first <- (as.double(make_date(parts[, 1], 1, 4)) + 3) %/% 7
  new_scale(first + as.double(parts[, 3]) - 1, function(at) {
    day <- as.POSIXlt(.Date(7 * at))
    sprintf("%d%s%02d", day$year + 1900L, parts[1, 2], day$yday %/% 7L + 1L)
  })
}

make_date <- function(year, month, day = 1) {
  as.Date(ISOdate(year, month, day))
}

# Dates whose year comes first or whose month is a word, or NULL. Others have two readings.
parse_dates <- function(labels) {
  year <- "([12][0-9]{3})"
  month <- paste0("(?i)(", month_pattern, ")")
  parts <- function(...) label_parts(labels, paste0("^", ..., "$"))
  numbers <- parts(year, "[-/._]([0-9]{1,2})[-/._]([0-9]{1,2})") %||%
    parts(year, "([0-9]{2})([0-9]{2})")
  if (!is.null(numbers)) {
    return(make_date(numbers[, 1], numbers[, 2], numbers[, 3]))
  }
  words <- parts("([0-9]{1,2})[- ]?", month, "[- ]?", year) %||%
    parts(month, " ([0-9]{1,2}),? ", year)[, c(2, 1, 3), drop = FALSE]
  if (!is.null(words)) make_date(words[, 3], month_number(words[, 2]), words[, 1])
}

# Dates count in months if all fall on the same day of the month, or all on the last.
date_scale <- function(labels) {
  dates <- parse_dates(labels)
  if (is.null(dates)) {
    return(NULL)
  }
  layouts <- paste0("%Y", c("-", "/", ".", ""), "%m", c("-", "/", ".", ""), "%d")
  layout <- c(layouts[format(dates[1], layouts) %in% labels[1]], layouts)[1]
  for (shift in 0:1) {
    day <- as.POSIXlt(dates + shift)
    if (length(dates) > 1 && isTRUE(all(day$mday == day$mday[1] & day$mday <= 28))) {
      return(new_scale((day$year + 1900) * 12 + day$mon, function(at) {
        format(make_date(at %/% 12, at %% 12 + 1, day$mday[1]) - shift, layout)
      }))
    }
  }
  new_scale(as.double(dates), function(at) format(.Date(at), layout))
}

# Instants as in ISO 8601, or NULL. Those without an offset from UTC are taken to be in UTC.
parse_clock <- function(labels) {
  written <- paste0(
    "^([12][0-9]{3})[-/]([0-9]{1,2})[-/]([0-9]{1,2})(?:[T ]([0-9]{1,2}):([0-9]{2})(?::([0-9.]+))?",
    " ?(?:Z|UTC|GMT|([-+][0-9]{2}):?([0-9]{2})?)?)?$"
  )
  packed <- "^((?:19|20)[0-9]{2})(0[1-9]|1[0-2])([0-3][0-9])([0-2][0-9])([0-9]{2})?([0-9]{2})?()()$"
  parts <- label_parts(labels, written) %||% label_parts(labels, packed)
  if (!is.null(parts)) {
    field <- function(k) replace(as.double(parts[, k]), parts[, k] %in% c(NA, ""), 0)
    days <- field(1) * 1e4 + field(2) * 100 + field(3)
    first <- !duplicated(days)
    dates <- make_date(field(1)[first], field(2)[first], field(3)[first])[match(days, days[first])]
    offset <- 60 * field(7) + ifelse(field(7) < 0, -1, 1) * field(8)
    seconds <- 3600 * field(4) + 60 * (field(5) - offset) + field(6)
    valid <- field(4) <= 24 & field(5) < 60 & field(6) < 61
    .POSIXct(ifelse(valid, 86400 * as.double(dates) + seconds, NA), "UTC")
  }
}

clock_scale <- function(labels) {
  instants <- parse_clock(labels)
  if (is.null(instants) || anyNA(instants)) {
    return(NULL)
  }
  if (length(unique(format(instants, "%T"))) == 1 && !anyDuplicated(as.Date(instants))) {
    days <- date_scale(format(instants, "%F"))
    return(new_scale(days$at, function(at) paste(days$label(at), format(instants[1], "%T"))))
  }
  layout <- if (grepl(":.*[-+Z]", labels[1])) "%F %T%z" else "%F %T"
  new_scale(as.double(instants), function(at) format(.POSIXct(at, tz = "UTC"), layout))
}

# One number amid the same words, as in "wave2". It gives the order only, unless it is a year or
# the words name a unit of time.
counter_scale <- function(labels) {
  parts <- label_parts(labels, "^([^0-9]*)([0-9]+)([^0-9]*)$")
  if (is.null(parts) || nrow(unique(parts[, -2, drop = FALSE])) > 1) {
    return(NULL)
  }
  unit <- grepl("year|quarter|month|week|day|hour", fold_case(labels[1]))
  new_scale(
    as.double(parts[, 2]),
    function(at) sprintf("%s%0*.0f%s", parts[1, 1], min(nchar(parts[, 2])), at, parts[1, 3]),
    metric = unit || all(grepl("^(1[89]|20)[0-9]{2}$", parts[, 2]))
  )
}

# Numbers such as 20194, 201904 or 2019.4 for a quarter, 202052 for a week and 2020365 for a day,
# which jump at New Year. Six digits are months if they can be, and are not all quarters.
is_year_code <- function(labels) {
  parts <- label_parts(labels, "^((?:19|20)[0-9]{2})([.]?)([0-9]{1,3})$")
  if (is.null(parts)) {
    return(FALSE)
  }
  digits <- max(nchar(parts[, 3]))
  # As a number, October's 2019.10 is written 2019.1.
  part <- as.double(stringi::stri_pad_right(parts[, 3], digits, "0"))
  most <- (if (parts[1, 2] == ".") c(4, 12, 0) else c(4, 53, 366))[digits]
  months <- !is.null(year_part_scale(labels)) && max(part) > 4
  varied <- length(unique(part)) > 1 && length(unique(parts[, 1])) > 1
  all(part >= 1 & part <= most) && varied && !months
}

# Numbers such as 122019 or 31122019, which sort by their month or day.
ends_in_year <- function(labels) {
  parts <- label_parts(labels, "^[0-9]{1,4}[.]?((?:19|20)[0-9]{2})$")
  length(unique(parts)) > 1 && is.null(year_part_scale(labels)) &&
    anyNA(parse_dates(labels) %||% NA)
}
