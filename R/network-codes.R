# Numbers that are not what they seem: codes for missing ties, distances, and the zeros of pairs
# that nobody listed.

as_numbers <- function(x, name) {
  x <- plain_vector(x)
  if (is.null(dim(x)) && (is.numeric(x) || is.logical(x) || inherits(x, "difftime"))) {
    return(as.double(x))
  }
  text <- clean_ids(x)
  numbers <- parse_numbers(text)
  bad <- which(is.na(numbers) & !is.na(text) & text != "NA")
  if (length(bad) > 0 || !is.null(dim(x))) {
    abort_input(c(
      "The ties' values must be numbers, but {.val {name}} has {.val {text[bad[1]]}} in row
       {bad[1]}.",
      i = "Remove units and thousands separators, read decimal commas with {.code dec = \",\"},
           recode words as numbers, and write unobserved values as {.code NA}."
    ))
  }
  numbers
}

check_codes <- function(na.codes) {
  if (!is.null(na.codes) && !is.numeric(na.codes) && !identical(na.codes, NA)) {
    abort_argument("na.codes", "numbers, or NA for none", na.codes)
  }
  na.codes
}

without_codes <- function(panel, codes) {
  read <- panel$period
  blank <- function(values) replace(values, values %in% codes, NA)
  panel$period <- function(t) {
    ties <- read(t)
    if (panel$dense) blank(ties) else replace(ties, "value", list(blank(ties$value)))
  }
  panel
}

# What surveys, Polity and the Correlates of War write for a missing value.
nines <- 10^(2:9) - 1
long_codes <- c(nines, 66, 77, 88, 97, 98, 777, 888, 997, 998, 9998)

# Among binary ties: SIENA's missing values, and its structural zero and one.
short_codes <- 6:11

# A code is this many times as large as any real value.
code_distance <- 3

# Those of the distinct `values` that are usual codes and stand apart from all the rest.
likely_codes <- function(values) {
  coded <- abs(values) %in% long_codes | values %in% -(7:9)
  rest <- c(values[!coded], 0)
  far <- abs(values) >= code_distance * max(abs(rest)) & any(rest != 0)
  # Heavy-tailed counts can reach 77 or 98 by chance, so beside those only nines are suspect.
  suspect <- values < 0 | values %in% nines | max(rest) <= 10
  codes <- values[coded & ((far & suspect) | (values < 0 & min(rest) == 0 & any(rest > 0)))]
  others <- setdiff(values, c(codes, 0))
  c(codes, if (1 %in% others && all(others %in% c(1, short_codes))) setdiff(others, 1))
}

refuse_codes <- function(panel, arg) {
  ties <- function(t) {
    period <- panel$period(t)
    if (panel$dense) {
      return(replace(period, diagonal_cells(nrow(period)), NA))
    }
    replace(period$value, period$from == period$to, NA)
  }
  periods <- seq_along(panel$times)
  limits <- range(vapply(periods, function(t) range(ties(t), 0, na.rm = TRUE), double(2)))
  if (!any(abs(limits) %in% c(short_codes, long_codes))) {
    return(invisible())
  }
  # Of the values that cannot be codes, only the extremes matter.
  telling <- function(t) {
    values <- ties(t)
    values <- values[which(values != 0)]
    listed <- abs(values) %in% c(1, short_codes, long_codes)
    c(unique(values[listed]), if (!all(listed)) range(values[!listed]))
  }
  codes <- sort(likely_codes(unique(c(0, unlist(lapply(periods, telling))))))
  if (length(codes) > 0) {
    t <- Find(function(t) any(ties(t) %in% codes), periods)
    at <- which(ties(t) %in% codes)[1]
    ids <- panel$ids[[t]]
    period <- panel$period(t)
    cell <- if (panel$dense) at else cell_index(period$from[at], period$to[at], length(ids))
    abort_codes(codes, describe_cell(cell, ids, panel$times[t]), ties(t)[at], arg)
  }
}

abort_codes <- function(codes, place, value, arg) {
  abort_input(c(
    "{.arg {arg}} has {.val {codes}}, far from its other values, as codes for missing or
     structurally fixed ties are.",
    x = "The tie {place} is {value}.",
    i = "Set {.code na.codes = {deparse1(codes)}} in {.fn dlspc_network} to make such ties
         unobserved, or {.code na.codes = NA} if they are real values."
  ))
}

is_distance_name <- function(name) {
  any(grepl("^dist$|distance|dissimilar", fold_case(as.character(name))))
}

# So many actors are enough to judge the geometry of a matrix, and fewer than the least are not.
distance_sample <- c(least = 8, most = 40)

# Two actors who are close relate alike to the others. So a pair's value and the likeness of its two
# rows have a positive correlation if values are closeness. For distances it is below this.
distance_correlation <- -0.7

is_distance_matrix <- function(values) {
  kept <- seq_len(min(nrow(values), distance_sample[["most"]]))
  values <- values[kept, kept, drop = FALSE]
  apart <- diag(length(kept)) == 0
  metric <- isTRUE(all((values > 0) == apart & is.finite(values) & agree(values, t(values))))
  if (!metric || length(kept) < distance_sample[["least"]]) {
    return(FALSE)
  }
  values[!apart] <- NA
  # Rows that are constant have no correlation, and say nothing.
  suppressWarnings({
    likeness <- stats::cor(values, use = "pairwise.complete.obs")
    isTRUE(stats::cor(values[apart], likeness[apart]) < distance_correlation)
  })
}

refuse_distances <- function(panel, arg) {
  if (!panel$distances && !(panel$dense && is_distance_matrix(panel$period(1)))) {
    return(invisible())
  }
  abort_input(c(
    "{.arg {arg}} seems to hold distances, but the model takes a larger value for a closer pair.",
    i = "Reverse them with {.arg transform} in {.fn dlspc_network}, such as
         {.code function(y) max(y) - y}. If larger does mean closer, give {.code identity}."
  ))
}

check_unlisted <- function(unlisted) {
  if (!is.null(unlisted) && !is_number(unlisted) && !isTRUE(is.na(unlisted))) {
    abort_argument("unlisted", "one number, or NA", unlisted)
  }
  if (!is.null(unlisted)) as.double(unlisted)
}

# A pair with no row must not come out closer than one with a row. Whole numbers on both sides of
# zero are signed ties, among which no tie rightly lies in the middle.
check_unlisted_lowest <- function(raw, net, arg) {
  before <- tie_summary(raw)
  lowest <- if (is_dense(net)) min(net$array, na.rm = TRUE) else min(before$min, 0)
  level <- if (is_dense(net)) net$array[match(0, as.array(raw))] else 0
  signed <- before$whole && before$min < 0 && before$max > 0
  if (lowest < level && !signed) {
    abort_unlisted(level, find_tie(net, function(y) y < level), arg)
  }
}

abort_unlisted <- function(level, tie, arg) {
  abort_input(c(
    "Pairs that {.arg {arg}} does not list would count as {signif(level, 4)}, and so as closer than
     some that it lists.",
    x = "The tie {tie$place} is {signif(tie$value, 4)}.",
    i = "Say what they are with {.arg unlisted} in {.fn dlspc_network}: {.code NA} for unobserved,
         or a number, such as 0, on the scale of {.arg {arg}}.",
    i = "For logarithms of amounts, give the amounts with {.code transform = log1p}."
  ))
}
