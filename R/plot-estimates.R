# Plots of the parameters other than positions.

# The mean and the equal-tailed interval of each column of draws.
column_intervals <- function(draws, level) {
  bounds <- column_quantiles(draws, interval_ends(level))
  data.frame(mean = colMeans(draws), lower = bounds[, 1], upper = bounds[, 2], row.names = NULL)
}

interval_caption <- function(level) {
  sprintf("Posterior means and %s intervals.", percent_label(level))
}

# Intervals that run across the page, one at each `row`, coloured by `cluster`.
interval_plot <- function(frame, fit, options, size = 2) {
  ggplot2::ggplot(frame, ggplot2::aes(.data$mean, .data$row)) +
    ggplot2::geom_linerange(
      ggplot2::aes(xmin = .data$lower, xmax = .data$upper, colour = .data$cluster),
      linewidth = size / 4, alpha = 0.7
    ) +
    ggplot2::geom_point(
      ggplot2::aes(fill = .data$cluster, shape = .data$cluster),
      size = size, stroke = 0, colour = "transparent"
    ) +
    scale_clusters(fit$model$G, options$cluster.col) +
    ggplot2::labs(caption = interval_caption(options$level)) + theme_dlspc()
}

# A panel for each of the named `parameters`, with the actors ranked by the first.
ranked_plot <- function(fit, options, parameters) {
  actors <- choose_actors(options$actors, fit)
  acts <- lapply(parameters, effect_actors, fit$model$network)
  key <- function(name, own) ifelse(actors %in% own, -fit$pmean[[name]][actors], NA)
  actors <- actors[do.call(order, unname(Map(key, parameters, acts)))]
  frame <- do.call(rbind, lapply(names(parameters), function(title) {
    draws <- fit$sample[[parameters[[title]]]][, actors, drop = FALSE]
    rows <- cbind(
      column_intervals(draws, options$level),
      row = seq_along(actors), cluster = factor(unname(labels_at(fit$pmean$Z.K)[actors])),
      panel = title
    )
    rows[actors %in% acts[[title]], ]
  }))
  frame$panel <- in_order(frame$panel)
  interval_plot(frame, fit, options, size = if (length(actors) > max_axis_names) 1 else 2.2) +
    scale_y_actors(fit$model$network$actors[actors])
}

plot_radii <- function(fit, options) {
  ranked_plot(fit, options, c(Radius = "radii")) +
    ggplot2::scale_x_log10(labels = plain_numbers) +
    ggplot2::labs(x = "Radius (log scale)") +
    if (has_term(fit$model, "revert")) {
      note <- "The prior pulls these radii together."
      ggplot2::labs(caption = paste(interval_caption(options$level), note))
    }
}

plot_effects <- function(fit, options) {
  effects <- parameters_in_role(fit$model, "effect")
  names(effects) <- capitalised(effects)
  if (length(effects) == 0) {
    abort_input(c(
      "{.code what = \"effects\"} needs random effects, and this model has none.",
      i = "Add {.code rsender()}, {.code rreceiver()} or {.code rsociality()} to its formula."
    ))
  }
  moving <- length(parameters_in_role(fit$model, "drift")) > 0
  ranked_plot(fit, options, effects) + zero_line(ggplot2::geom_vline, xintercept = 0) +
    ggplot2::facet_wrap("panel") +
    ggplot2::labs(x = paste0("Effect on the linear predictor", if (moving) ", averaged over time"))
}

zero_line <- function(geom, ...) {
  geom(..., colour = "grey50", linewidth = 0.3, linetype = "22")
}

plot_clusters <- function(fit, options) {
  sample <- fit$sample
  G <- fit$model$G
  projection <- new_projection(fit, fit$pmean, NULL, NULL)
  shifts <- mapped_means(0 * fit$pmean$Z.mean, fit$pmean$Z.K, projection)
  means <- lapply(seq_len(ncol(shifts)), function(axis) {
    seen <- matrix(sample$Z.mean, ncol = stored_dimensions(fit$model)) %*% projection$axes[, axis]
    sweep(matrix(seen, ncol = G), 2, shifts[, axis], `+`)
  })
  names(means) <- paste(
    if (projection$reduced) "Mean on map axis" else "Mean in dimension", seq_along(means)
  )
  variances <- Filter(Negate(is.null), list(sample$Z.var, sample$Z.step.var))
  sds <- lapply(variances, function(variance) projection$unit * sqrt(variance))
  places <- if (has_homes(fit$model)) "homes" else "first positions"
  names(sds) <- c(sprintf("Spread (sd of %s)", places), "Speed (sd of steps)")[seq_along(sds)]
  draws <- c(means, sds)
  frame <- do.call(rbind, lapply(draws, column_intervals, options$level))
  frame$row <- rep(seq_len(G), length(draws))
  frame$cluster <- factor(frame$row)
  frame$panel <- in_order(rep(names(draws), each = G))
  names <- sprintf("%d (n = %d)", seq_len(G), tabulate(labels_at(fit$pmean$Z.K), G))
  interval_plot(frame, fit, options, size = 3) + ggplot2::expand_limits(x = 0) +
    scale_y_actors(names) +
    ggplot2::scale_x_continuous(
      labels = plain_numbers, n.breaks = 4, expand = ggplot2::expansion(0.1),
      guide = ggplot2::guide_axis(check.overlap = TRUE)
    ) +
    ggplot2::facet_wrap("panel", ncol = 2, scales = "free_x") +
    ggplot2::guides(colour = "none", fill = "none", shape = "none") +
    ggplot2::labs(x = if (!is.null(projection$units)) capitalised(projection$units), y = "Cluster")
}

plot_membership <- function(fit, options) {
  actors <- choose_actors(options$actors, fit)
  own <- labels_at(fit$pmean$Z.K)[actors]
  actors <- actors[order(own, -memberships_at(fit)[cbind(actors, own)])]
  shares <- memberships_at(fit)[actors, , drop = FALSE]
  ends <- c(cumulative_shares(shares))
  frame <- data.frame(
    row = c(row(shares)), cluster = factor(col(shares)), from = ends - c(shares), to = ends
  )
  half <- if (length(actors) > max_axis_names) 0.5 else 0.42
  ggplot2::ggplot(frame) + theme_dlspc() +
    ggplot2::geom_rect(ggplot2::aes(
      xmin = .data$from, xmax = .data$to, ymin = .data$row - half, ymax = .data$row + half,
      fill = .data$cluster
    )) +
    scale_clusters(fit$model$G, options$cluster.col) +
    scale_y_actors(fit$model$network$actors[actors], margin = 0) +
    ggplot2::scale_x_continuous(expand = c(0, 0), labels = plain_numbers) +
    ggplot2::labs(x = paste0(
      "Posterior probability of membership",
      if (has_changing_labels(fit$model)) paste(" at", utils::tail(time_names(fit), 1))
    ))
}

cumulative_shares <- function(shares) {
  shares %*% upper.tri(diag(ncol(shares)), diag = TRUE)
}

plot_periods <- function(fit, options) {
  if (is.null(fit$sample[["periods"]])) {
    abort_input(c(
      "{.code what = \"periods\"} needs a level for each time, and this model has none.",
      i = "Add {.code periods()} to its formula."
    ))
  }
  frame <- column_intervals(fit$sample[["periods"]], options$level)
  frame$time <- time_places(fit$model$network$times)
  colour <- dlspc_palette(1)
  ggplot2::ggplot(frame, ggplot2::aes(.data$time, .data$mean)) + theme_dlspc() +
    ggplot2::geom_ribbon(
      ggplot2::aes(ymin = .data$lower, ymax = .data$upper),
      fill = colour, alpha = 0.18
    ) +
    zero_line(ggplot2::geom_hline, yintercept = 0) +
    ggplot2::geom_line(colour = colour) + ggplot2::geom_point(colour = colour) +
    scale_x_times(fit$model$network$times) +
    ggplot2::labs(x = "Time", y = "Level of the period", caption = interval_caption(options$level))
}
