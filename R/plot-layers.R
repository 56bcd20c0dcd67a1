# The marks on a map.

# Large points go first, so that they hide no small one.
point_layer <- function(points) {
  ggplot2::geom_point(
    ggplot2::aes(fill = .data$colour, shape = .data$shape, size = .data$size),
    points[order(-points$size), ],
    colour = "white", stroke = 0.3
  )
}

hollow_layer <- function(points) {
  ggplot2::geom_point(
    ggplot2::aes(colour = .data$colour, shape = .data$shape, size = .data$size), points,
    fill = "white", stroke = 0.6, show.legend = FALSE
  )
}

arrow_head <- function() {
  ggplot2::arrow(angle = 22, length = ggplot2::unit(1.5, "mm"), type = "closed")
}

# The paths' total length, in sides of the map, past which single ones cannot be followed.
tangled_length <- 15

path_layer <- function(paths, scene) {
  if (is.null(paths)) {
    return(NULL)
  }
  crowded <- length(scene$actors) > 100
  # Paths that would cross the map many times over are a tangle, and must not hide the actors.
  x <- matrix(paths$x, length(scene$actors))
  y <- matrix(paths$y, length(scene$actors))
  ink <- sum(sqrt(diff(t(x))^2 + diff(t(y))^2))
  side <- max(diff(range(x)), diff(range(y)))
  tangled <- scene$flat && !scene$faceted && ink > tangled_length * side
  ggplot2::geom_path(
    ggplot2::aes(group = .data$actor, colour = .data$colour), paths,
    linewidth = if (crowded || tangled) 0.25 else 0.45,
    alpha = if (tangled) 0.22 else if (crowded) 0.35 else 0.55,
    lineend = "round", show.legend = FALSE
  )
}

# Slices of pies, sized like points. `from` and `to` are shares of a turn, clockwise from the top.
GeomSlice <- ggplot2::ggproto(
  "GeomSlice", ggplot2::Geom,
  required_aes = c("x", "y", "from", "to"),
  default_aes = ggplot2::aes(
    fill = "grey60", size = 3, colour = "white", shape = 21, stroke = 0.3, alpha = NA
  ),
  draw_key = ggplot2::draw_key_point,
  draw_panel = function(data, panel_params, coord) {
    arc <- c(seq(0, 1, length.out = 40), NA)
    slice <- rep(seq_len(nrow(data)), each = length(arc))
    corners <- coord$transform(data, panel_params)[slice, ]
    angle <- 2 * pi * (corners$from + arc * (corners$to - corners$from))
    # A slice has a corner at the centre, unless it is the whole pie.
    angle[is.na(angle) & corners$to - corners$from > 1 - 1e-9] <- 0
    along <- function(centre, direction) {
      offset <- 0.375 * corners$size * ggplot2::.pt * replace(direction, is.na(direction), 0)
      unit(centre, "npc") + unit(offset, "pt")
    }
    polygonGrob(
      along(corners$x, sin(angle)), along(corners$y, cos(angle)), slice,
      gp = gpar(fill = data$fill, col = "white", lwd = 0.4)
    )
  }
)

pie_layer <- function(points, scene) {
  shares <- do.call(rbind, lapply(scene$shown, memberships_at, fit = scene$fit))
  if (ncol(shares) != scene$G) refuse_arguments(scene$options, "pie", "another number of clusters")
  ends <- cumulative_shares(shares)
  slices <- points[rep(order(-points$size), each = scene$G), ]
  slices$colour <- factor(rep(seq_len(scene$G), nrow(points)))
  rows <- slices$actor + length(scene$cluster) * (match(slices$time, scene$shown) - 1)
  cells <- cbind(rows, as.integer(slices$colour))
  slices$to <- ends[cells]
  slices$from <- ends[cells] - shares[cells]
  ggplot2::layer(
    GeomSlice, "identity", slices[slices$to > slices$from, ],
    ggplot2::aes(fill = .data$colour, size = .data$size, from = .data$from, to = .data$to),
    position = "identity"
  )
}

# The outline of each row's ellipse: the unit circle times the triangular matrix (a, 0; b, c).
outlines <- function(frame, a, b = 0, c = a) {
  angle <- seq(0, 2 * pi, length.out = if (nrow(frame) > 500) 25 else 73)
  each <- function(x) rep(rep_len(x, nrow(frame)), each = length(angle))
  outline <- as.data.frame(lapply(frame, each))
  outline$outline <- each(seq_len(nrow(frame)))
  outline$x <- outline$x + each(a) * cos(angle)
  outline$y <- outline$y + each(b) * cos(angle) + each(c) * sin(angle)
  outline
}

# The circles' `layer`, the `extent` that they need and any `note`. Those that were not asked for by
# name get no room if they would dwarf the map.
radius_circles <- function(scene) {
  circles <- scene$options$circles
  if (isFALSE(circles)) {
    return(NULL)
  }
  if (is_bilinear(scene$fit$model)) refuse_arguments(scene$options, "circles", "`bilinear()`")
  actors <- if (isTRUE(circles)) scene$actors else choose_actors(circles, scene$fit, "circles")
  centres <- scene_positions(scene, actors = actors)
  radii <- scene$state$radii * scene$projection$unit
  rings <- outlines(centres, radii[centres$actor])
  side <- max(diff(range(centres$x)), diff(range(centres$y)))
  room <- if (isTRUE(circles)) max(side / 2, min(radii[actors])) else Inf
  held <- radii[rings$actor] <= room
  list(
    layer = ggplot2::geom_path(
      ggplot2::aes(group = .data$outline, colour = .data$colour), rings,
      linewidth = 0.3, alpha = 0.6, show.legend = FALSE
    ),
    extent = rings[held, ], note = if (!all(held)) "Large circles may lie off the map."
  )
}

# The layers for the clusters' `means` and `spreads`, and the `extent` that they need.
cluster_layers <- function(scene) {
  options <- scene$options
  if (is.null(scene$state[["Z.var"]])) refuse_arguments(options, "plot.vars", "no `Z.var`")
  if (is.null(scene$state[["Z.mean"]])) {
    wanted <- c(if (isTRUE(options$plot.means)) "plot.means", "plot.vars")
    refuse_arguments(options, wanted, "no `Z.mean`")
    return(NULL)
  }
  centres <- scene_clusters(scene)
  colours <- check_colours(options$cluster.col %||% dlspc_palette(scene$G), scene$G, "cluster.col")
  if (!is.null(options$vertex.col)) colours[] <- "grey25"
  # Each panel gets its own rows, since these colours bypass the scale.
  panels <- levels(panel_of(scene$shown, scene))
  centres <- merge(centres, data.frame(panel = in_order(panels)))
  layers <- list()
  if (options$plot.means %||% (scene$G > 1)) {
    layers$means <- ggplot2::geom_point(
      data = centres, shape = 23, size = 2.6, stroke = 0.9, fill = "white",
      colour = colours[centres$cluster]
    )
    layers$extent <- layers$centres <- centres
  }
  if (options$plot.vars) {
    spreads <- if (scene$flat) outlines(centres, centres$radius) else uprights(centres)
    layers$extent <- spreads
    layers$spreads <- ggplot2::geom_path(
      ggplot2::aes(group = .data$outline), spreads,
      colour = colours[spreads$cluster], linetype = "22", linewidth = 0.4
    )
  }
  layers
}

# In one dimension a circle is a segment.
uprights <- function(frame) {
  frame$outline <- seq_len(nrow(frame))
  rbind(replace(frame, "y", frame$y - frame$radius), replace(frame, "y", frame$y + frame$radius))
}

edge_layers <- function(scene) {
  options <- scene$options
  edges <- options$edges %||% !is.null(options$edge.col)
  if (isFALSE(edges)) {
    refuse_arguments(options, "edge.col", "`edges = FALSE`")
    return(NULL)
  }
  count <- if (isTRUE(edges)) 2 * length(scene$actors) else check_count(edges)
  colour <- check_colours(options$edge.col %||% "grey72", 1, "edge.col")
  ties <- do.call(rbind, lapply(scene$shown, strongest_ties, scene, count))
  # An arrowhead at the end would lie beneath the receiver's point.
  head <- ggplot2::aes(
    xend = 0.4 * .data$x + 0.6 * .data$xend, yend = 0.4 * .data$y + 0.6 * .data$yend
  )
  segments <- function(ends, ...) {
    ggplot2::geom_segment(ends, ties, colour = colour, linewidth = 0.25, ...)
  }
  list(
    segments(ggplot2::aes(xend = .data$xend, yend = .data$yend)),
    if (has_two_ways(scene$fit$model$network)) segments(head, arrow = arrow_head())
  )
}

strongest_ties <- function(time, scene, count) {
  network <- scene$fit$model$network
  values <- ties_among(network, time, scene$actors)
  if (!network$directed) values[lower.tri(values)] <- NA
  present <- which(values != 0)
  strong <- present[rank(-values[present], ties.method = "min") <= count]
  ends <- arrayInd(strong, dim(values))
  points <- scene_positions(scene, time)
  cbind(points[ends[, 1], ], xend = points$x[ends[, 2]], yend = points$y[ends[, 2]])
}
