# Maps of the positions' posterior.

plot_uncertainty <- function(fit, options) {
  scene <- new_scene(fit, options)
  regions <- posterior_regions(scene, options$level)
  draw_map(
    scene, region_layer(regions, alpha = 0.1, linewidth = 0.15), regions,
    paths = options$paths %||% !scene$flat, small = TRUE, note = region_note(options$level)
  )
}

# The outlines that hold `level` of each position's posterior.
posterior_regions <- function(scene, level) {
  draws <- scene_draws(scene, 1e6)
  regions <- scene_positions(scene, posterior_times(scene))
  x <- matrix(draws$x, ncol = nrow(regions))
  y <- matrix(draws$y, ncol = nrow(regions))
  if (scene$flat) {
    regions <- normal_regions(regions, x, y, level)
  } else {
    bounds <- column_intervals(y, level)
    regions <- rbind(
      replace(regions, "y", bounds$lower),
      replace(regions, "y", bounds$upper)[rev(seq_len(nrow(regions))), ]
    )
    regions$outline <- regions$actor
  }
  regions
}

region_layer <- function(regions, ...) {
  look <- ggplot2::aes(group = .data$outline, fill = .data$colour, colour = .data$colour)
  ggplot2::geom_polygon(look, regions, ..., show.legend = FALSE)
}

region_note <- function(level) {
  sprintf("Shading: %s posterior regions.", percent_label(level))
}

# Ellipses that hold `level` of a normal law with the moments of each column of `x` and `y`.
normal_regions <- function(frame, x, y, level) {
  frame[c("x", "y")] <- list(colMeans(x), colMeans(y))
  x <- sweep(x, 2, frame$x)
  y <- sweep(y, 2, frame$y)
  moment <- function(u, v) stats::qchisq(level, 2) * colSums(u * v) / max(nrow(u) - 1, 1)
  a <- sqrt(moment(x, x))
  b <- ifelse(a > 0, moment(x, y) / a, 0)
  outlines(frame, a, b, sqrt(pmax(moment(y, y) - b^2, 0)))
}

plot_cloud <- function(fit, options) {
  scene <- new_scene(fit, options)
  draws <- scene_draws(scene, 2e4)
  draws <- draws[order(draws$draw), ]
  # Against time, the draws stand side by side in their order.
  if (!scene$flat) draws$x <- draws$x + 0.5 * (draws$draw / max(draws$draw) - 0.5)
  layer <- ggplot2::geom_point(
    ggplot2::aes(colour = .data$colour), draws,
    shape = 16, size = 0.55, alpha = 0.22, show.legend = FALSE
  )
  draw_map(scene, layer, bulk_of(draws), small = TRUE, note = "Dots: posterior draws.")
}

# A few stray draws do not set the limits.
bulk_of <- function(draws) {
  lapply(draws[c("x", "y")], stats::quantile, c(0.002, 0.998), names = FALSE)
}

plot_density <- function(fit, options) {
  scene <- new_scene(fit, options)
  draws <- scene_draws(scene, 2e4)
  layers <- if (scene$flat) {
    lapply(split(draws, draws$colour, drop = TRUE), density_layer, draws)
  } else {
    ggplot2::geom_violin(
      ggplot2::aes(group = interaction(.data$time, .data$colour), fill = .data$colour), draws,
      position = "identity", colour = NA, alpha = 0.35, show.legend = FALSE
    )
  }
  note <- "Shading: posterior density by cluster."
  draw_map(scene, layers, bulk_of(draws), small = TRUE, note = note)
}

# Bands that hold these shares of a cluster's draws.
density_shares <- c(0.25, 0.5, 0.75, 0.9)

density_layer <- function(own, draws) {
  width <- max(diff(range(draws$x)), diff(range(draws$y))) / 8
  box <- c(range(draws$x) + c(-width, width), range(draws$y) + c(-width, width))
  bands <- lapply(split(own, own$panel, drop = TRUE), function(part) {
    found <- MASS::kde2d(part$x, part$y, h = width, n = 120, lims = box)
    heights <- sort(found$z, decreasing = TRUE)
    cuts <- heights[findInterval(density_shares, cumsum(heights) / sum(heights)) + 1]
    lines <- grDevices::contourLines(found, levels = unique(cuts))
    do.call(rbind, Map(function(line, ring) {
      data.frame(line, ring, colour = part$colour[1], panel = part$panel[1])
    }, lines, seq_along(lines)))
  })
  ggplot2::geom_polygon(
    ggplot2::aes(group = .data$level, subgroup = .data$ring, fill = .data$colour),
    do.call(rbind, bands),
    alpha = 0.16, show.legend = FALSE
  )
}
