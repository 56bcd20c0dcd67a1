#' Look at a forecast
#'
#' @param x,object The result of [dlspc_predict()].
#' @param what `"series"` draws some pairs' observed ties, followed by their forecasts and
#'   intervals (none for binary ties). `"matrix"` draws all forecast ties as a heat map.
#' @param pairs For `"series"`: a matrix or data frame with the names of senders in its first column
#'   and of receivers in its second. The default is six pairs, from the strongest forecast down to
#'   the median, among the actors who were observed in the last period.
#' @param times For `"matrix"`: the labels of the periods to draw. The default is the first.
#' @param row.names,optional,... Not used.
#' @return
#' * `as.data.frame()`: a row for each tie and period, with `time`, `from`, `to`, the forecast
#'   `value`, `lower` and `upper`, and any `nonzero`. An undirected pair is listed once.
#' * `summary()`: a list of data frames with sums of ties: `total` has a row for each period, and
#'   `sent` and `received` one for each actor and period. Their intervals come from the forecast's
#'   `draws`, and are `NA` if it has too few for its `level`. Where the forecast holds medians,
#'   `value` is their sum, which is less than the sum's own median if amounts are skewed.
#' * `plot()`: a ggplot object.
#'
#' `summary()` and the heat map need a forecast of all ties.
#' @examples
#' fit <- dlspc_fit(dlspc_simulate(15, times = 4, G = 1, seed = 1), seed = 1)
#' forecast <- dlspc_predict(fit, h = 2, seed = 1)
#' summary(forecast)$total
#' plot(forecast, pairs = cbind(c("1", "2"), c("2", "1")))
#' plot(forecast, what = "matrix")
#' @name dlspc_prediction-methods
NULL

#' @rdname dlspc_prediction-methods
#' @export
print.dlspc_prediction <- function(x, ...) {
  # The means of binary ties are probabilities, and their intervals, from 0 to 1, say nothing.
  binary <- has_binary_ties(x)
  kind <- if (is.null(x[["nonzero"]])) "strongest" else "likeliest"
  cat(describe_forecast(x, binary), "", paste("The", kind, "ties in the first period:"), sep = "\n")
  rows <- forecast_rows(x, utils::head(ranked_pairs(x), 6), 1)
  columns <- c("from", "to", "value", if (!binary) names(rows)[-(1:4)])
  print(rows[columns], digits = 4, row.names = FALSE)
  more <- if (is_listed(x)) "the rest" else "all ties, and summary() for totals"
  cat("\nSee as.data.frame() for ", more, ".\n", sep = "")
  invisible(x)
}

describe_forecast <- function(x, probabilities = FALSE) {
  count <- if (is_listed(x)) nrow(x$Y)
  c(
    sprintf(
      "A forecast of %s among %d actors for %s",
      if (is_listed(x)) paste(big_number(count), if (count == 1) "tie" else "ties") else "ties",
      length(x$network$actors), abridge(forecast_times(x))
    ),
    if (x$method == "weighted") {
      sprintf("  The weighted mean of %s draws, with no intervals", big_number(x$nsim))
    } else if (probabilities) {
      sprintf("  Probabilities of a tie, from %s draws", big_number(x$nsim))
    } else {
      sprintf(
        "  %s and %s intervals of %s draws", if (has_medians(x)) "Medians" else "Means",
        percent_label(x$level), big_number(x$nsim)
      )
    },
    if (x$network$transform != "identity") sprintf("  On the %s scale", x$scale),
    if (!x$converged) "  The fit has not converged, so the forecast cannot be trusted yet."
  )
}

# Senders' and receivers' places, from the strongest forecast for the first period down.
ranked_pairs <- function(x) {
  if (is_listed(x)) {
    rows <- order((x[["nonzero"]] %||% x$Y)[, 1], decreasing = TRUE, na.last = NA)
    return(listed_places(x)[rows, , drop = FALSE])
  }
  first <- covariate_matrix(x$Y, 1)
  if (!x$network$directed) first[lower.tri(first)] <- NA
  arrayInd(order(first, decreasing = TRUE, na.last = NA), dim(first))
}

# The forecasts of `pairs` for the periods at the places `steps`.
forecast_rows <- function(x, pairs, steps) {
  cells <- pair_cells(pairs, steps)
  at <- if (is_listed(x)) cbind(listed_rows(x, pairs), cells[, 3]) else cells
  rows <- data.frame(
    time = time_column(forecast_times(x))[cells[, 3]],
    from = rownames(x$network)[cells[, 1]], to = colnames(x$network)[cells[, 2]],
    value = x$Y[at], lower = x$lower[at], upper = x$upper[at]
  )
  rows$nonzero <- x[["nonzero"]][at]
  rows
}

forecast_times <- function(x) {
  dimnames(x$Z)[[3]]
}

pair_cells <- function(pairs, times) {
  rows <- rep(seq_len(nrow(pairs)), length(times))
  cbind(pairs[rows, , drop = FALSE], rep(times, each = nrow(pairs)))
}

#' @rdname dlspc_prediction-methods
#' @export
as.data.frame.dlspc_prediction <- function(x, row.names = NULL, optional = FALSE, ...) {
  if (is_listed(x)) {
    return(forecast_rows(x, listed_places(x), seq_along(forecast_times(x))))
  }
  pairs <- matrix_ties(covariate_matrix(x$Y, 1), x$network, zeros = TRUE)
  forecast_rows(x, cbind(pairs$from, pairs$to), seq_along(forecast_times(x)))
}

#' @rdname dlspc_prediction-methods
#' @export
summary.dlspc_prediction <- function(object, ...) {
  rlang::check_dots_empty()
  check_whole_forecast(object, "A summary")
  times <- time_column(forecast_times(object))
  by_actor <- function(actor) data.frame(time = rep(times, each = length(actor)), actor)
  estimate <- tie_sums(array(object$Y, c(1, dim(object$Y))), object$network$directed)
  enough <- NROW(object$draws) >= draws_for_interval(object$level)
  drawn <- if (enough) tie_sums(object$draws, object$network$directed)
  tails <- interval_ends(object$level)
  table <- function(name, rows) {
    limits <- matrix(NA_real_, 2)
    if (enough) limits <- apply(drawn[[name]], 2, stats::quantile, tails, names = FALSE, type = 6)
    cbind(rows, value = c(estimate[[name]]), lower = limits[1, ], upper = limits[2, ])
  }
  tables <- list(
    total = data.frame(time = times), sent = by_actor(rownames(object$Y)),
    received = by_actor(colnames(object$Y))
  )
  structure(
    Map(table, names(tables), tables),
    heading = c(describe_forecast(object), if (has_medians(object)) "  Values are sums of medians"),
    directed = object$network$directed, class = "summary.dlspc_prediction"
  )
}

# Matrices with a row for each draw, and a column for each period, or each actor and period.
tie_sums <- function(draws, directed) {
  over <- function(order) rowSums(aperm(draws, order), na.rm = TRUE, dims = 3)
  sent <- over(c(1, 2, 4, 3))
  total <- colSums(aperm(sent, c(2, 1, 3))) / if (directed) 1 else 2
  lapply(list(total = total, sent = sent, received = over(c(1, 3, 4, 2))), matrix, nrow(draws))
}

#' @export
print.summary.dlspc_prediction <- function(x, ...) {
  show <- function(title, rows) {
    cat("\n", title, ":\n", sep = "")
    print(rows[!vapply(rows, anyNA, NA)], digits = 4, row.names = FALSE)
  }
  largest <- function(rows) {
    rows <- rows[rows$time == rows$time[1], ]
    utils::head(rows[order(rows$value, decreasing = TRUE), ], 5)
  }
  writeLines(attr(x, "heading"))
  show("The sum of all ties", x$total)
  if (attr(x, "directed")) {
    show("The actors that send most", largest(x$sent))
    show("The actors that receive most", largest(x$received))
  } else {
    show("The actors with the largest sums", largest(x$sent))
  }
  invisible(x)
}

#' @rdname dlspc_prediction-methods
#' @export
plot.dlspc_prediction <- function(x, what = c("series", "matrix"), pairs = NULL, times = NULL,
                                  ...) {
  rlang::check_dots_empty()
  what <- check_choice(what, c("series", "matrix"))
  unused <- if (what == "series") list(times = times) else list(pairs = pairs)
  if (!is.null(unused[[1]])) {
    abort_input("{.arg {names(unused)}} does not apply when {.arg what} is {.val {what}}.")
  }
  if (what == "series") plot_forecast_series(x, pairs) else plot_forecast_matrix(x, times)
}
