# Decides whether ties are directed, by one rule for every form of input, and gives each pair of an
# undirected network one value.
#
# The pairs of a period are the `cell` above the diagonal of each pair that is not 0 both ways, the
# value there (`up`), and its reverse (`down`).

# Two values are one if they differ by less than this share, which covers single precision.
rounding_tolerance <- 1e-6

# Ties run one way if no more than this share of the tied pairs have both directions.
stray_share <- 0.1

# Ties are nearly symmetric if no more than this share of the tied pairs differ from their reverse.
slip_share <- 0.05

# Fewer tied pairs than this show no pattern.
least_pattern <- 3

matrix_pairs <- function(values) {
  reversed <- t(values)
  cell <- which(upper.tri(values) & (values != 0 | reversed != 0 | is.na(values + reversed)))
  list(cell = cell, up = values[cell], down = reversed[cell])
}

sparse_pairs <- function(ties, n) {
  cell <- unique(pmax(ties$cell, reverse_cell(ties$cell, n)))
  at <- function(cells) c(ties$value, 0)[match(cells, ties$cell, length(ties$cell) + 1)]
  list(cell = cell, up = at(cell), down = at(reverse_cell(cell, n)))
}

# NA where either is.
agree <- function(up, down) {
  largest <- max(abs(up), abs(down), 0, na.rm = TRUE)
  abs(up - down) <= rounding_tolerance * pmax(abs(up), abs(down), rounding_tolerance * largest)
}

# Counts of the pairs that are `tied` at all, `up`, `down` and `both` ways; that `differ`; that are
# observed one way only (`half`), and tied there (`half_tied`); and that would be tied both ways by
# `chance` if direction meant nothing.
tally_pairs <- function(pairs, n) {
  up <- !is.na(pairs$up) & pairs$up != 0
  down <- !is.na(pairs$down) & pairs$down != 0
  half <- is.na(pairs$up) != is.na(pairs$down)
  c(
    tied = sum(up | down), up = sum(up), down = sum(down), both = sum(up & down),
    differ = sum(!agree(pairs$up, pairs$down), na.rm = TRUE),
    half = sum(half), half_tied = sum(half & (up | down)),
    chance = (sum(up) + sum(down))^2 / (2 * n * (n - 1))
  )
}

# What the pairs of all periods look like.
tie_pattern <- function(pairs, periods, n) {
  count <- as.list(rowSums(vapply(seq_len(periods), function(t) {
    tally_pairs(pairs(t), n)
  }, double(8))))
  one_way <- count$tied > 0 && count$both <= stray_share * count$tied
  patterned <- one_way && count$tied >= least_pattern
  triangle <- patterned && min(count$up, count$down) <= stray_share * count$tied
  c(count, list(
    one_way = one_way, triangle = triangle,
    # Each pair was written once, and zeros fill the other way.
    zero_filled = (triangle || (patterned && count$both == 0)) && count$differ > count$half_tied,
    avoids_both = one_way && count$chance >= 2 * least_pattern && count$both < count$chance / 5
  ))
}

# A tie_pattern() with `directed` added. `pairs(t)` gives the pairs of a period.
settle_direction <- function(pairs, periods, n, panel, how) {
  directed <- how$directed %||% panel$directed
  if (isTRUE(directed)) {
    return(list(directed = TRUE))
  }
  pattern <- tie_pattern(pairs, periods, n)
  c(pattern, directed = directed %||% read_direction(pattern, panel, how$arg))
}

read_direction <- function(pattern, panel, arg) {
  if (pattern$differ + pattern$half == 0) {
    if (panel$edge_list) inform_input("Every tie equals its reverse, so the ties are undirected.")
    return(FALSE)
  }
  sign <- direction_doubt(pattern, panel)
  if (!is.null(sign)) {
    abort_input(c(
      "Cannot tell whether the ties in {.arg {arg}} are directed: {sign}.",
      i = "Set {.code directed = TRUE} in {.fn dlspc_network}, or {.code directed = FALSE} if a tie
           holds both ways."
    ))
  }
  TRUE
}

# Why ties that are not symmetric may still be undirected, in words, or NULL.
direction_doubt <- function(pattern, panel) {
  of_tied <- function(count) paste(big_number(count), "of", big_number(pattern$tied), "tied pairs")
  if (pattern$one_way && pattern$both == 0 && panel$edge_list) {
    "no pair is listed both ways at one time"
  } else if (pattern$triangle && !panel$edge_list) {
    "they fill only one triangle"
  } else if (pattern$triangle || pattern$avoids_both || (pattern$one_way && !panel$oriented)) {
    paste("only", of_tied(pattern$both), "are given both ways")
  } else if (pattern$differ == 0) {
    "each equals its reverse wherever both are observed"
  } else if (pattern$differ <= slip_share * pattern$tied) {
    paste("only", of_tied(pattern$differ), "differ from their reverse")
  }
}

# The cells of a period's pairs, both ways round, with one value for each pair.
undirected_ties <- function(pairs, pattern, actors, time, arg) {
  up <- pairs$up
  down <- pairs$down
  if (pattern$zero_filled) {
    up <- ifelse(up %in% 0, down, up)
    down <- ifelse(down %in% 0, up, down)
  }
  at <- which(!agree(up, down))[1]
  if (!is.na(at)) {
    abort_input(c(
      "The ties are undirected, but {.arg {arg}} is not symmetric.",
      x = "The tie {describe_cell(pairs$cell[at], actors, time)} is {up[at]}, and its reverse is
           {down[at]}.",
      i = "Set {.code directed = TRUE}, or give each pair one value."
    ))
  }
  value <- (pmin(up, down, na.rm = TRUE) + pmax(up, down, na.rm = TRUE)) / 2
  list(cell = c(pairs$cell, reverse_cell(pairs$cell, length(actors))), value = c(value, value))
}
