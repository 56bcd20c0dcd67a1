# The two pictures of a forecast.

plot_forecast_series <- function(x, pairs) {
  network <- x$network
  pairs <- unique(if (is.null(pairs)) typical_pairs(x) else check_pairs(pairs, network))
  ends <- cbind(rownames(network)[pairs[, 1]], colnames(network)[pairs[, 2]])
  long <- max(rowSums(nchar(ends, "width"))) > 16
  link <- paste0(if (network$directed) " to" else " and", if (long) "\n" else " ")
  titles <- paste0(wrap_title(ends[, 1], 18), link, wrap_title(ends[, 2], 22))
  pair <- in_order(make.unique(titles))
  undo <- inverse_transforms[[undone_transform(network, x$scale)]]
  past <- pair_cells(pairs, seq_along(network$times))
  times <- c(network$times, forecast_times(x))
  places <- time_places(times)
  observed <- data.frame(pair, place = places[past[, 3]], value = undo(tie_values(network, past)))
  steps <- seq_along(forecast_times(x))
  place <- rep(places[length(network$times) + steps], each = nrow(pairs))
  forecast <- cbind(pair, place, forecast_rows(x, pairs, steps))
  colour <- dlspc_palette(1)
  has_intervals <- x$method == "posterior" && !has_binary_ties(x)

  ggplot2::ggplot(observed, ggplot2::aes(.data$place, .data$value)) +
    (if (length(network$times) > 1) ggplot2::geom_line(colour = "grey55", na.rm = TRUE)) +
    ggplot2::geom_point(colour = "grey25", size = 1, na.rm = TRUE) +
    (if (has_intervals) {
      ggplot2::geom_linerange(
        ggplot2::aes(ymin = .data$lower, ymax = .data$upper), forecast,
        colour = colour, alpha = 0.4, linewidth = 1.5
      )
    }) +
    ggplot2::geom_point(data = forecast, colour = colour, shape = 18, size = 2.8) +
    ggplot2::facet_wrap("pair", scales = if (x$scale == "original") "free_y" else "fixed") +
    scale_x_times(times, most = min(4, 24 %/% (max(nchar(times, "width")) + 2))) +
    ggplot2::scale_y_continuous(forecast_axis(x), labels = plain_numbers) +
    ggplot2::labs(x = "Time", caption = paste0(
      "Dots: observed ties. Diamonds: ",
      if (has_medians(x)) "median ",
      if (has_binary_ties(x)) "forecast probabilities" else "forecasts",
      if (has_intervals) paste(", with", percent_label(x$level), "intervals"), "."
    )) +
    theme_dlspc()
}

typical_pairs <- function(x) {
  ranked <- ranked_pairs(x)
  seen <- observed_actors(x$network, length(x$network$times))
  both <- seen[ranked[, 1]] & seen[tie_ends(x$network)[[2]][ranked[, 2]]]
  if (any(seen)) ranked <- ranked[both, , drop = FALSE]
  ranked[ceiling(seq(1, max(1, nrow(ranked) / 2), length.out = 6)), , drop = FALSE]
}

check_pairs <- function(pairs, network) {
  if (length(dim(pairs)) != 2 || ncol(pairs) != 2 || nrow(pairs) == 0) {
    abort_argument("pairs", "two columns, of senders and of receivers", pairs)
  }
  places <- Map(find_actors, unname(as.data.frame(pairs)), dimnames(network)[1:2], "pairs")
  places <- do.call(cbind, places)
  if (!has_two_modes(network) && any(places[, 1] == places[, 2])) {
    abort_input("{.arg pairs} joins an actor to itself, and self-ties are not modelled.")
  }
  places
}

forecast_axis <- function(x) {
  transform <- if (x$scale == "original") "identity" else x$network$transform
  switch(transform, identity = "Tie", other = "Tie, transformed", paste0("Tie, after ", transform))
}

plot_forecast_matrix <- function(x, times) {
  check_whole_forecast(x, "A heat map")
  labels <- forecast_times(x)
  steps <- if (is.null(times)) 1 else match_times(times, labels)
  values <- x$Y[, , steps, drop = FALSE]
  sums <- list(rowSums(values, na.rm = TRUE), rowSums(colSums(values, na.rm = TRUE)))
  if (!has_two_modes(x$network)) sums[] <- list(sums[[1]] + sums[[2]])
  orders <- lapply(sums, order, decreasing = TRUE)
  values <- values[orders[[1]], orders[[2]], , drop = FALSE]
  cells <- expand.grid(
    from = seq_len(nrow(values)), to = seq_len(ncol(values)), time = in_order(labels[steps])
  )
  cells$value <- c(values)
  directed <- x$network$directed
  ggplot2::ggplot(cells, ggplot2::aes(.data$to, .data$from, fill = .data$value)) +
    ggplot2::geom_raster() +
    ggplot2::facet_wrap("time") +
    ggplot2::scale_fill_viridis_c(forecast_axis(x), labels = plain_numbers, na.value = "white") +
    heat_frame(rownames(values), colnames(values)) +
    ggplot2::labs(x = if (directed) "Receiver", y = if (directed) "Sender")
}
