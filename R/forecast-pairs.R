# Forecasts of some ties only. Such a forecast has `pairs`, and a row for each in place of senders
# and receivers.

is_listed <- function(forecast) {
  !is.null(forecast[["pairs"]])
}

# By default so many ties are wanted as the busiest period has, within these limits.
strongest_limits <- c(least = 100, usual = 1e5, most = 2e5)

# What the core takes for dlspc_predict()'s `pairs`: nothing for all ties, the `pairs` by their ends
# in turn, or the number of the `strongest`.
wanted_ties <- function(pairs, model) {
  network <- model$network
  if (is.null(pairs) && is_sparse(model)) {
    busiest <- max(summary(network)$ties)
    list(strongest = min(max(busiest, strongest_limits[["least"]]), strongest_limits[["usual"]]))
  } else if (is.null(pairs) || identical(pairs, "all")) {
    check_all_pairs(network, "A forecast of all ties")
    list()
  } else if (is.numeric(pairs) && is.null(dim(pairs))) {
    if (!model$family %in% sparse_families || zero_share(tie_summary(network)) <= 0.5) {
      abort_input(c(
        "A number in {.arg pairs} is for binary ties or counts, of which most are zero.",
        i = "Leave it out to forecast all ties, or name the pairs."
      ))
    }
    list(strongest = check_count(pairs, max = strongest_limits[["most"]]))
  } else {
    places <- check_pairs(pairs, network)
    list(pairs = c(rbind(places[, 1], tie_ends(network)[[2]][places[, 2]])))
  }
}

# The most ties that the core forecasts for this wish.
forecast_tie_count <- function(wanted, network) {
  if (!is.null(wanted$strongest)) {
    min(prod(dim(network)[1:2]), tie_summary(network)$nonzero + 2 * wanted$strongest)
  } else if (!is.null(wanted[["pairs"]])) {
    length(wanted[["pairs"]]) / 2
  } else {
    prod(dim(network)[1:2])
  }
}

listed_columns <- c("Y", "lower", "upper", "nonzero")

# The `pairs`, `Y`, `lower`, `upper`, any `nonzero` and the `draws` of what the core has `found`.
listed_forecast <- function(found, wanted, network, times) {
  ends <- t(found$pairs)
  group <- linked_groups(network)
  unlinked <- group[ends[, 1]] != group[ends[, 2]]
  if (!all(is.na(found$log.score))) found$nonzero <- -expm1(found$log.score)
  ties <- lapply(found[intersect(listed_columns, names(found))], function(values) {
    replace(matrix(values, nrow(ends), dimnames = list(NULL, times)), unlinked, NA)
  })
  rows <- seq_len(nrow(ends))
  if (!is.null(wanted$strongest)) {
    rows <- utils::head(order((ties$nonzero %||% ties$Y)[, 1], decreasing = TRUE), wanted$strongest)
    if (!network$directed) ends <- cbind(pmin(ends[, 1], ends[, 2]), pmax(ends[, 1], ends[, 2]))
  }
  pairs <- data.frame(
    from = rownames(network)[ends[rows, 1]],
    to = colnames(network)[match(ends[rows, 2], tie_ends(network)[[2]])]
  )
  draws <- if (!is.null(found$draws)) {
    all <- array(found$draws, dim(found$draws)[-3], list(NULL, NULL, times))
    all[, unlinked, ] <- NA
    all[, rows, , drop = FALSE]
  }
  c(list(pairs = pairs), lapply(ties, take_rows, rows), list(draws = draws))
}

# The places of its pairs among the senders and the receivers.
listed_places <- function(forecast) {
  do.call(cbind, unname(Map(match, forecast$pairs, dimnames(forecast$network)[1:2])))
}

# The row of each of these `places`.
listed_rows <- function(forecast, places) {
  n <- length(forecast$network$actors)
  cells <- function(ends) cell_index(ends[, 1], ends[, 2], n)
  find <- function(ends) match(cells(ends), cells(listed_places(forecast)))
  rows <- find(places)
  if (!forecast$network$directed) rows[is.na(rows)] <- find(places[is.na(rows), 2:1, drop = FALSE])
  if (anyNA(rows)) {
    abort_input(c(
      "{.arg pairs} has a pair that was not forecast.",
      i = "Name it in {.arg pairs} of {.fn dlspc_predict}."
    ))
  }
  rows
}

check_whole_forecast <- function(forecast, what) {
  if (is_listed(forecast)) {
    abort_input(c(
      "{what} needs all ties, but only {big_number(nrow(forecast$pairs))} were forecast.",
      i = "Use {.fn as.data.frame}, or {.code pairs = \"all\"} in {.fn dlspc_predict}."
    ))
  }
}
