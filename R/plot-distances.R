# Heat maps of the distances between actors.

# Past this many actors, a cell would be smaller than a dot of ink.
max_heat_actors <- 400

plot_distances <- function(fit, options) {
  network <- fit$model$network
  actors <- choose_actors(options$actors, fit)
  if (length(actors) < 2) abort_input("{.arg actors} must name at least two actors, not one.")
  times <- choose_times(options$times, fit)
  distances <- dlspc_distances(fit, times = network$times[times], actors = network$actors[actors])
  panels <- asplit(distances, 3)
  names(panels) <- if (dim(network)[3] > 1) paste("Latent,", time_names(fit)[times]) else "Latent"
  places <- heat_order(panels[[length(panels)]], options$reorder)
  notes <- if (length(places) < length(actors)) {
    sprintf("%d of the %s actors are shown.", length(places), big_number(length(actors)))
  }
  if (!is.null(options$compare)) {
    other <- lapply(check_comparison(options$compare, fit$model), `[`, actors, actors)
    notes <- c(if (length(actors) > 2) correlation_note(panels, other[[1]]), notes)
    panels <- c(over_mean(panels), over_mean(other))
  }
  frame <- expand.grid(y = seq_along(places), x = seq_along(places), panel = seq_along(panels))
  frame$panel <- factor(frame$panel, labels = make.unique(names(panels), " "))
  frame$distance <- unlist(lapply(panels, `[`, places, places), use.names = FALSE)
  frame$distance[frame$x == frame$y] <- NA
  ggplot2::ggplot(frame, ggplot2::aes(.data$x, .data$y, fill = .data$distance)) +
    ggplot2::geom_raster() +
    ggplot2::scale_fill_viridis_c(
      name = if (is.null(options$compare)) "Distance" else "Distance\nover its mean",
      option = "mako", direction = -1, na.value = "white", labels = plain_numbers
    ) +
    heat_frame(network$actors[actors[places]]) + ggplot2::facet_wrap("panel") +
    ggplot2::labs(x = NULL, y = NULL, caption = if (!is.null(notes)) paste(notes, collapse = " "))
}

# Average linkage keeps groups together, and their branches are turned to follow one another.
heat_order <- function(distances, reorder) {
  places <- seq_len(nrow(distances))
  if (reorder) {
    distances[is.na(distances)] <- 2 * max(distances, na.rm = TRUE)
    tree <- stats::as.dendrogram(stats::hclust(stats::as.dist(distances), "average"))
    from_edge <- distances[which.max(rowSums(distances)), ]
    places <- stats::order.dendrogram(stats::reorder(tree, from_edge, agglo.FUN = mean))
  }
  places[round(seq(1, length(places), length.out = min(length(places), max_heat_actors)))]
}

# A list of one matrix in the actors' order, under its title.
check_comparison <- function(compare, model) {
  titled <- rlang::is_bare_list(compare, 1) && rlang::is_named(compare)
  values <- if (titled) compare[[1]] else compare
  if (inherits(values, c("dist", "data.frame"))) values <- as.matrix(values)
  n <- length(model$network$actors)
  named <- !is.null(rownames(values)) && !is.null(colnames(values))
  if (!is.numeric(values) || !is.matrix(values) || !(named || all(dim(values) == n))) {
    abort_argument("compare", paste("a numeric", n, "x", n, "matrix"), values)
  }
  values <- values[
    actor_places(rownames(values), model, "compare"),
    actor_places(colnames(values), model, "compare")
  ]
  if (!isTRUE(mean(off_diagonal(values), na.rm = TRUE) > 0) || any(is.infinite(values))) {
    abort_input("{.arg compare} must hold finite distances, with a positive mean.")
  }
  stats::setNames(list(values), if (titled) names(compare) else "Given")
}

off_diagonal <- function(x) {
  x[-diagonal_cells(nrow(x))]
}

over_mean <- function(matrices) {
  lapply(matrices, `/`, mean(unlist(lapply(matrices, off_diagonal)), na.rm = TRUE))
}

correlation_note <- function(panels, other) {
  correlations <- vapply(panels, function(latent) {
    stats::cor(off_diagonal(latent), off_diagonal(other), use = "na.or.complete")
  }, 0)
  sprintf("Correlation over pairs: %s.", toString(sprintf("%.2f", correlations)))
}
