# The actors' labels on a map.

# Labels keep clear of unlabelled points too, up to this many; the work grows as their square.
max_obstacles <- 400

# Labels with more characters than this in all need the smallest type.
max_label_characters <- 350

label_layer <- function(points, scene, merit, limits, centres) {
  within <- function(frame) {
    frame[frame$x >= limits$x[1] & frame$x <= limits$x[2] &
            frame$y >= limits$y[1] & frame$y <= limits$y[2], ]
  }
  points <- within(points)
  ranked <- intersect(scene$actors[order(-merit)], points$actor)
  text <- shorten(choose_labels(scene$options$labels, scene$fit, ranked, length(scene$shown)))
  points$label <- text[points$actor]
  if (all(points$label == "")) {
    return(NULL)
  }
  columns <- c("x", "y", "panel", "size", "label")
  points <- points[points$label != "" | length(ranked) <= max_obstacles, columns]
  if (!is.null(centres)) {
    points <- rbind(points, within(cbind(centres, size = 3, label = ""))[columns])
  }
  many <- length(ranked) * length(scene$shown) > 30
  # In a crowd, a label stands further off, with a line to its point.
  crowded <- length(ranked) > 100
  wordy <- sum(nchar(text, "width")) > max_label_characters
  text_size <- if (wordy) 2.1 else if (many) 2.5 else 3.2
  points <- points[order(points$panel), ]
  nudge <- if (scene$flat) {
    millimetre <- max(vapply(limits, diff, 0)) * length(scene$shown)^0.35 / panel_millimetres
    do.call(rbind, lapply(split(points, points$panel), free_spots, text_size, millimetre, limits))
  } else {
    cbind(0.07 * diff(limits$x), 0)
  }
  ggrepel::geom_text_repel(
    ggplot2::aes(label = .data$label, point.size = .data$size), points,
    size = text_size, colour = "grey15",
    bg.colour = "white", bg.r = 0.08, segment.colour = "grey40", segment.size = 0.2,
    box.padding = 0.1, min.segment.length = if (crowded) 0 else 0.3, max.overlaps = Inf,
    nudge_x = nudge[, 1] * (1 + crowded), nudge_y = nudge[, 2] * (1 + crowded),
    # The count of iterations ends the search, not the clock, so the picture is always the same.
    seed = 1, max.iter = 10000, max.time = 10
  )
}

# About how many millimetres the longer side of a lone panel takes on a page.
panel_millimetres <- 115

# Where each label of one panel starts, as an offset from its point. Repulsion alone can trap a
# label beside the wrong point, so each in turn, largest point first, takes the freest spot nearby.
free_spots <- function(points, text_size, millimetre, limits) {
  angle <- 2 * pi * (1:12) / 12
  centres <- cbind(points$x, points$y) / millimetre
  # Each mark is a box, with these half sides.
  halves <- cbind(0.4 * points$size, 0.4 * points$size)
  offsets <- matrix(0, nrow(points), 2)
  for (i in intersect(order(-points$size), which(points$label != ""))) {
    half <- text_size * c(0.33 * nchar(points$label[i], "width"), 0.4)
    reach <- half + halves[i, ] + 0.7
    spots <- cbind(reach[1] * cos(angle), reach[2] * sin(angle)) /
      sqrt(pmax(abs(cos(angle)), abs(sin(angle))))
    gap <- function(k) {
      abs(outer(centres[-i, k], centres[i, k] + spots[, k], `-`)) - halves[-i, k] - half[k]
    }
    outside <- function(k) {
      ends <- limits[[k]] / millimetre
      abs(centres[i, k] + spots[, k] - mean(ends)) + half[k] > diff(ends) / 2
    }
    crowding <- colSums(exp(-pmax(gap(1), gap(2)))) + 10 * (outside(1) + outside(2))
    offsets[i, ] <- spots[which.min(crowding), ]
    centres <- rbind(centres, centres[i, ] + offsets[i, ])
    halves <- rbind(halves, half)
  }
  offsets * millimetre
}
