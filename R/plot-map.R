# Maps of the latent space. A view brings its own layers, and draw_map() adds what all maps share.

plot_estimate <- function(fit, options) {
  scene <- new_scene(fit, options)
  paths <- options$paths %||% (!scene$faceted && !has_paired_axes(fit$model))
  by_default <- scene$projection$reduced && !is_bilinear(fit$model) &&
    identical(options$what, "pmean") &&
    length(scene$actors) <= max_shaded_actors
  if (!(options$regions %||% by_default)) {
    return(draw_map(scene, paths = paths))
  }
  regions <- posterior_regions(scene, shaded_level)
  layer <- region_layer(regions, alpha = 0.09, linewidth = 0)
  draw_map(scene, layer, regions, paths, note = region_note(shaded_level))
}

# Regions behind the actors are small and few enough to leave the map readable.
shaded_level <- 0.5
max_shaded_actors <- 100

plot_paths <- function(fit, options) {
  scene <- new_scene(fit, options, joined = TRUE)
  if (length(scene$span) == 1) {
    abort_input("{.code what = \"paths\"} needs two times or more, and found one.")
  }
  paths <- scene_paths(scene)
  steps <- function(x) diff(t(matrix(x, length(scene$actors))))
  across <- scene$flat * steps(paths$x)
  up <- steps(paths$y)
  # A head would swamp a path that is no longer than itself.
  headed <- !scene$flat | sqrt(colSums(across)^2 + colSums(up)^2) > 0.03 * diff(range(paths$y))
  line <- function(actors, arrow) {
    if (length(actors) > 0) {
      ggplot2::geom_path(
        ggplot2::aes(group = .data$actor, colour = .data$colour), paths[paths$actor %in% actors, ],
        linewidth = if (length(scene$actors) > 100) 0.25 else 0.45, arrow = arrow,
        show.legend = FALSE
      )
    }
  }
  lines <- list(line(scene$actors[!headed], NULL), line(scene$actors[headed], arrow_head()))
  ends <- time_names(fit)[range(scene$span)]
  if (scene$flat) scene$shown <- scene$span[1]
  draw_map(
    scene, lines, paths,
    paths = FALSE, small = TRUE, merit = colSums(sqrt(across^2 + up^2)),
    note = sprintf("Paths from %s to %s.", ends[1], ends[2])
  )
}

time_names <- function(fit) {
  times <- fit$model$network$times
  paste0(if (is_numbered(times)) "time ", times)
}

# `under` holds layers to go beneath the actors, and `extent` the x and y that they need. `small`
# points are of one size. The actors with the most `merit` are the first to be labelled.
draw_map <- function(scene, under = NULL, extent = NULL, paths = isTRUE(scene$options$paths),
                     small = FALSE, merit = actor_merits(scene)[scene$actors], note = NULL) {
  options <- scene$options
  sizes <- point_sizes(scene, small)
  points <- scene_positions(scene)
  points$size <- sizes$values[points$actor]
  observed <- vapply(
    scene$shown, observed_actors, logical(length(scene$cluster)),
    net = scene$fit$model$network
  )
  hollow <- !observed[cbind(points$actor, match(points$time, scene$shown))]
  trails <- if (paths && max(scene$shown) > scene$span[1]) scene_paths(scene)
  clusters <- cluster_layers(scene)
  circles <- radius_circles(scene)
  products <- product_layers(scene, points)
  parts <- list(points, trails, extent, clusters$extent, circles$extent, products$extent)
  reach <- lapply(c(x = "x", y = "y"), function(axis) unlist(lapply(parts, `[[`, axis)))
  limits <- scene_limits(scene, reach)
  note <- c(note, circles$note, if (any(hollow)) "Hollow: unobserved actors.")
  solid <- points[!hollow, ]
  ggplot2::ggplot(points, ggplot2::aes(.data$x, .data$y)) +
    under + products$layers + edge_layers(scene) + circles$layer + clusters$spreads +
    path_layer(trails, scene) +
    (if (options$pie) pie_layer(solid, scene) else point_layer(solid)) +
    (if (any(hollow)) hollow_layer(points[hollow, ])) + clusters$means +
    label_layer(points, scene, merit, limits, clusters$centres) +
    scene$colouring$scale + sizes$scale + map_legends(scene) + map_frame(scene, limits) +
    ggplot2::labs(caption = map_caption(scene, note, !is.null(trails), clusters)) + theme_dlspc()
}

# Colour and shape share a legend unless `vertex.col` or two modes have parted them.
map_legends <- function(scene) {
  legend <- function(order, ...) ggplot2::guide_legend(order = order, override.aes = list(...))
  several <- scene$G > 1
  values <- scene$colouring$values
  two_modes <- has_two_modes(scene$fit$model$network)
  if (is.null(scene$options$vertex.col) && !two_modes) {
    fill <- if (several) legend(1, size = 3.2)
    shape <- if (several) legend(1)
  } else {
    fill <- if (nlevels(values) > 1) legend(1, size = 3.2, shape = 21)
    if (is.numeric(values)) fill <- ggplot2::guide_colourbar(order = 1)
    shape <- if (several || two_modes) legend(2, size = 3.2, fill = "grey45")
  }
  ggplot2::guides(colour = "none", fill = fill %||% "none", shape = shape %||% "none")
}

map_frame <- function(scene, limits) {
  titles <- scene$projection$titles
  # Equal scales get equal steps between their ticks.
  shortest <- min(diff(limits$y), if (scene$flat) diff(limits$x))
  step <- diff(pretty(c(0, shortest), if (length(scene$shown) > 1) 3 else 4))[1]
  axis <- function(scale) {
    scale(
      breaks = scales::breaks_width(step), labels = plain_numbers,
      guide = ggplot2::guide_axis(check.overlap = TRUE)
    )
  }
  if (!scene$flat) {
    return(list(
      scale_x_times(scene$fit$model$network$times, most = 7),
      axis(ggplot2::scale_y_continuous), ggplot2::labs(x = "Time", y = titles),
      ggplot2::coord_cartesian(limits$x, limits$y, expand = FALSE)
    ))
  }
  list(
    axis(ggplot2::scale_x_continuous), axis(ggplot2::scale_y_continuous),
    ggplot2::labs(x = titles[1], y = titles[2]),
    ggplot2::coord_fixed(xlim = limits$x, ylim = limits$y, expand = FALSE),
    if (scene$faceted) ggplot2::facet_wrap("panel")
  )
}

# Characters that fit beneath a square map.
caption_width <- 72

map_caption <- function(scene, note, paths, clusters) {
  times <- time_names(scene$fit)
  dated <- scene$flat && !scene$faceted && length(times) > 1 && scene$shown == length(times)
  sentences <- c(
    if (dated) {
      paste0("Positions at ", times[scene$shown], if (paths) paste(", paths from", times[1]), ".")
    },
    note,
    if (max(linked_groups(scene$fit$model$network)) > 1) {
      "No observed pair links some groups, so how they lie to one another means nothing."
    },
    if (!is.null(clusters$means)) {
      when <- if (has_homes(scene$fit$model)) " of the actors' homes" else paste(" at", times[1])
      paste0("Diamonds: cluster means", if (length(times) > 1) when, ".")
    },
    if (!is.null(clusters$spreads)) "Dashes: one standard deviation.",
    if (scene$flat) projection_note(scene)
  )
  lines <- c(
    if (length(sentences) > 0) strwrap(paste(sentences, collapse = " "), caption_width),
    if (!scene$fit$converged) "The chains have not converged, so this map may mislead."
  )
  if (length(lines) > 0) paste(lines, collapse = "\n")
}

projection_note <- function(scene) {
  if (is_bilinear(scene$fit$model)) {
    scene$projection$note
  } else if (scene$fit$model$d > 2) {
    fidelity_note(scene)
  }
}

# A map of the posterior is held against the mean distances, which are those of the tables.
fidelity_note <- function(scene) {
  fit <- scene$fit
  count <- length(scene$actors)
  if (count <= 2) {
    return(NULL)
  }
  actors <- scene$actors[round(seq(1, count, length.out = min(count, most_compared_actors)))]
  points <- scene_positions(scene, actors = actors)
  seen <- lapply(split(points[c("x", "y")], points$time), stats::dist)
  full <- if (identical(scene$state, fit$pmean)) {
    network <- fit$model$network
    times <- network$times[scene$shown]
    means <- dlspc_distances(fit, times = times, actors = network$actors[actors])
    lapply(asplit(means, 3), stats::as.dist)
  } else {
    lapply(asplit(scene$state[["Z"]][actors, , sort(scene$shown), drop = FALSE], 3), stats::dist)
  }
  correlation <- fidelity(unlist(seen), unlist(full))
  if (isTRUE(is.finite(correlation))) {
    sprintf(
      "Distances on this map correlate %.2f with those in all %d dimensions.",
      correlation, fit$model$d
    )
  }
}

# In a bilinear space, an actor near the origin has no pattern of its own.
actor_merits <- function(scene) {
  if (is_bilinear(scene$fit$model)) rowSums(scene$state[["Z"]]^2) else actor_weights(scene)$values
}

# What the points' sizes show: a `name`, the `values`, and whether those are `linear` in eta.
actor_weights <- function(scene) {
  if (has_term(scene$fit$model, "revert")) {
    list(name = "Activity", values = activities(scene$state, scene$fit), linear = TRUE)
  } else {
    list(name = "Radius", values = scene$state$radii, linear = FALSE)
  }
}

# Each actor's part in eta at a typical distance, less the mean. A large effect can make up for a
# small radius, so neither tells alone how strong an actor's ties are.
activities <- function(state, fit) {
  effects <- parameters_in_role(fit$model, "effect")
  own <- lapply(effects, function(name) state[[name]] %||% fit$pmean[[name]])
  shares <- lapply(effects, function(name) {
    # In one mode, half of an actor's ties have its sender effect and half its receiver effect.
    share <- if (name == "sociality" || has_two_modes(fit$model$network)) 1 else 0.5
    share * seq_along(state$radii) %in% effect_actors(name, fit$model$network)
  })
  distance <- sqrt(2 * fit$model$d * mean(centre_positions(state[["Z"]])^2))
  activity <- Reduce(`+`, Map(`*`, own, shares), 0) -
    (!is_bilinear(fit$model)) * distance / (2 * state$radii)
  activity - mean(activity)
}

# The widest point is at most this many times as wide as the narrowest.
max_size_ratio <- 4

# Each actor's point size in millimetres, and the scale whose legend reads them as weights.
point_sizes <- function(scene, small) {
  weights <- actor_weights(scene)
  cex <- scene$options$vertex.cex
  crowd <- length(scene$actors) * sqrt(length(scene$shown))
  usual <- min(4.2, max(0.9, 12 / crowd^0.34)) * if (scene$options$pie) 1.5 else 1 - small / 2
  if (length(cex) != 1) {
    cex <- check_by_actor(cex, scene$fit$model, "vertex.cex")
    return(list(values = usual * cex, scale = ggplot2::scale_size_identity()))
  }
  usual <- usual * check_number(cex, min = 0, open = TRUE, arg = "vertex.cex")
  ends <- range(weights$values[scene$actors])
  if (small || ends[1] == ends[2]) {
    return(list(values = rep(usual, length(scene$cluster)), scale = ggplot2::scale_size_identity()))
  }
  logs <- if (weights$linear) identity else log
  power <- min(0.5, log(max_size_ratio) / diff(logs(ends)))
  size <- function(weight) unname(usual * exp(power * (logs(weight) - mean(logs(ends)))))
  breaks <- if (weights$linear) pretty(ends, 4) else scales::breaks_log(5)(ends)
  breaks <- breaks[breaks >= ends[1] & breaks <= ends[2]]
  if (length(breaks) < 3 && !weights$linear) {
    breaks <- unique(signif(c(ends[1], sqrt(prod(ends)), ends[2]), 2))
  }
  key <- list(shape = 21, fill = "grey60", colour = "white")
  list(values = size(weights$values), scale = ggplot2::scale_size_identity(
    name = weights$name, breaks = size(breaks), labels = plain_numbers(breaks),
    limits = size(range(ends, breaks)), guide = ggplot2::guide_legend(order = 9, override.aes = key)
  ))
}
