# Plots of the consensus clusters.

#' @rdname dlspc_clusters
#' @export
plot.dlspc_clusters <- function(x, what = NULL, ...) {
  rlang::check_dots_empty()
  what <- what %||% if (x$changing && length(x$times) > 1) "flows" else "together"
  draw <- switch(check_choice(what, c("flows", "together")), flows = plot_flows, plot_together)
  draw(x, if (!x$converged) "The chains have not converged, so this may mislead.")
}

plot_together <- function(x, caveat) {
  if (is.null(x$together)) {
    abort_input("Chances of sharing a cluster are not kept past {big_number(max_actors)} actors.")
  }
  places <- heat_order(1 - x$together, reorder = TRUE)
  frame <- expand.grid(y = seq_along(places), x = seq_along(places))
  frame$chance <- c(x$together[places, places])
  ggplot2::ggplot(frame, ggplot2::aes(.data$x, .data$y, fill = .data$chance)) +
    ggplot2::geom_raster() +
    ggplot2::scale_fill_gradient(
      name = "Chance of\nsharing a\ncluster", low = "white", high = dlspc_palette(1), limits = 0:1
    ) +
    heat_frame(rownames(x$together)[places]) + ggplot2::labs(x = NULL, y = NULL, caption = caveat)
}

plot_flows <- function(x, caveat) {
  labels <- matrix(replace(x$table$cluster, !x$table$observed, NA), ncol = length(x$times))
  sizes <- matrix(apply(labels, 2, tabulate, x$G), x$G)
  # Each cluster has a lane as wide as it ever needs, so that only changes cross the picture.
  widths <- apply(sizes, 1, max)
  tops <- cumsum(c(0, widths + 0.15 * mean(widths)))[seq_len(x$G)]
  places <- time_places(x$times)
  half <- 0.07 * min(diff(places), 1)
  bars <- data.frame(
    x = places[col(sizes)], top = tops[row(sizes)], size = c(sizes), cluster = factor(row(sizes))
  )
  bands <- do.call(rbind, lapply(seq_along(places)[-1], function(t) {
    flow_bands(labels[, t - 1], labels[, t], tops, places[t - 1:0] + c(half, -half))
  }))
  ribbons <- function(moves, alpha) {
    ggplot2::geom_ribbon(
      ggplot2::aes(ymin = .data$top, ymax = .data$top + .data$size, group = .data$band),
      bands[bands$moves == moves, ],
      alpha = alpha
    )
  }
  notes <- c("Dark bands: actors who change cluster. Unobserved actors are left out.", caveat)
  ggplot2::ggplot(bars, ggplot2::aes(.data$x, fill = .data$cluster)) +
    (if (!is.null(bands)) list(ribbons(FALSE, 0.2), ribbons(TRUE, 0.8))) +
    ggplot2::geom_rect(ggplot2::aes(
      xmin = .data$x - half, xmax = .data$x + half, ymin = .data$top, ymax = .data$top + .data$size
    )) +
    ggplot2::scale_fill_manual(values = dlspc_palette(x$G), drop = FALSE, guide = "none") +
    ggplot2::scale_y_reverse(
      breaks = (tops + widths / 2)[widths > 0],
      labels = sprintf("%d (up to %d)", seq_len(x$G), widths)[widths > 0]
    ) +
    scale_x_times(x$times) + theme_dlspc() +
    ggplot2::labs(x = "Time", y = "Cluster (actors)", caption = paste(notes, collapse = "\n")) +
    ggplot2::theme(panel.grid.major = ggplot2::element_blank())
}

# The outlines of the bands between two times' labels, which run between two `ends` on the x axis.
flow_bands <- function(before, after, tops, ends) {
  clusters <- seq_along(tops)
  counts <- table(factor(before, clusters), factor(after, clusters))
  cells <- which(counts > 0, arr.ind = TRUE)
  if (nrow(cells) == 0) {
    return(NULL)
  }
  leaves <- (tops + cumulative_shares(counts) - counts)[cells]
  arrives <- t(tops + cumulative_shares(t(counts)) - t(counts))[cells]
  along <- seq(0, 1, length.out = 25)
  band <- rep(seq_len(nrow(cells)), each = length(along))
  data.frame(
    x = ends[1] + along * diff(ends), band = paste(ends[1], band), size = c(counts[cells])[band],
    top = leaves[band] + (arrives - leaves)[band] * (1 - cospi(along)) / 2,
    cluster = factor(cells[band, 1], clusters), moves = cells[band, 1] != cells[band, 2]
  )
}
