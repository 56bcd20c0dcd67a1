# A scene is what a map shows: a state, seen in a projection, for some actors and times.
#
# In a `flat` scene both axes are of the latent space. Otherwise x is time, at `places`. Each time
# in `shown` has the actors' points, and `span` holds the times that paths join.

# With `joined`, the times are those of one picture rather than a panel each.
new_scene <- function(fit, options, joined = FALSE) {
  state <- choose_state(options$what, fit)
  projection <- new_projection(fit, state, options$dims, options$Z.ref)
  flat <- ncol(projection$axes) == 2
  every <- seq_along(fit$model$network$times)
  if (!flat) {
    refuse_arguments(options, c("circles", "edges", "edge.col", "xlim"), "one dimension")
  }
  if (length(every) == 1 && isTRUE(options$paths)) refuse_arguments(options, "paths", "one time")
  joined <- joined || !flat
  times <- choose_times(options$times, fit, if (joined) every else length(every))
  G <- nrow(state[["Z.mean"]]) %||% fit$model$G
  scene <- list(
    fit = fit, options = options, state = state, flat = flat, G = max(G, state$Z.K),
    actors = choose_actors(options$actors, fit),
    shown = if (joined) max(times) else times,
    span = if (joined) times else every,
    places = time_places(fit$model$network$times),
    faceted = !joined && !is.null(options$times),
    projection = projection
  )
  scene$cluster <- factor(labels_at(state$Z.K), seq_len(scene$G))
  scene$colouring <- scene_colouring(scene)
  scene
}

mode_shapes <- c(Sender = 21, Receiver = 22)

scene_colouring <- function(scene) {
  options <- scene$options
  scales <- scale_clusters(scene$G, options$cluster.col)
  if (has_two_modes(scene$fit$model$network)) {
    scales[[2]] <- ggplot2::scale_shape_manual(name = "Mode", values = mode_shapes)
  }
  if (is.null(options$vertex.col)) {
    return(list(values = scene$cluster, scale = scales))
  }
  refuse_arguments(options, c("cluster.col", "pie"), "`vertex.col`")
  colouring <- choose_colouring(options$vertex.col, scene$fit)
  colouring$scale <- list(colouring$scale, scales[[2]])
  colouring
}

# Positions, or their draws, as a matrix with a column for each dimension.
coordinate_rows <- function(Z) {
  last <- length(dim(Z))
  matrix(aperm(Z, c(seq_len(last - 2), last, last - 1)), ncol = dim(Z)[last - 1])
}

# Adds the plot's `x` and `y` to a frame with an `actor` and a `time` for each row of `coordinates`.
project <- function(frame, coordinates, scene) {
  with_places(frame, mapped(coordinates, frame$actor, scene$projection), scene)
}

with_places <- function(frame, seen, scene) {
  frame$x <- if (scene$flat) seen[, 1] else scene$places[frame$time]
  frame$y <- seen[, ncol(seen)]
  frame
}

panel_of <- function(time, scene) {
  times <- time_names(scene$fit)
  factor(times[if (scene$faceted) time else rep(scene$shown, length(time))], times[scene$shown])
}

# The actors' positions at `times`, with actors varying fastest.
scene_positions <- function(scene, times = scene$shown, actors = scene$actors) {
  frame <- expand.grid(actor = actors, time = times, KEEP.OUT.ATTRS = FALSE)
  frame$cluster <- scene$cluster[frame$actor]
  frame$colour <- scene$colouring$values[frame$actor]
  if (is.matrix(scene$state$Z.K)) {
    frame$cluster[] <- scene$state$Z.K[cbind(frame$actor, frame$time)]
    if (is.null(scene$options$vertex.col)) frame$colour <- frame$cluster
  }
  network <- scene$fit$model$network
  frame$shape <- frame$cluster
  if (has_two_modes(network)) {
    frame$shape <- factor(frame$actor > nrow(network), c(FALSE, TRUE), names(mode_shapes))
  }
  frame$panel <- panel_of(frame$time, scene)
  project(frame, coordinate_rows(scene$state[["Z"]][actors, , times, drop = FALSE]), scene)
}

# For each panel, the paths that lead up to its time.
scene_paths <- function(scene) {
  do.call(rbind, lapply(scene$shown, function(time) {
    frame <- scene_positions(scene, scene$span[scene$span <= time])
    frame$panel <- panel_of(rep(time, nrow(frame)), scene)
    frame[time > scene$span[1], ]
  }))
}

# The times at which the posterior is drawn.
posterior_times <- function(scene) {
  if (scene$flat) scene$shown else scene$span
}

# About `points` draws of positions in all, with draws varying fastest, then actors.
scene_draws <- function(scene, points) {
  times <- posterior_times(scene)
  most <- max(20, min(1000, points %/% (length(scene$actors) * length(times))))
  draws <- spread_draws(scene$fit, most)
  Z <- draws[["Z"]][, scene$actors, , times, drop = FALSE]
  if (scene$options$rescale) {
    size <- sqrt(rowMeans(draws[["Z"]]^2))
    Z <- Z * (mean(size) / size)
  }
  frame <- expand.grid(draw = seq_len(nrow(Z)), actor = scene$actors, time = times)
  frame$colour <- factor(draws$Z.K[as.matrix(frame[seq_along(dim(draws$Z.K))])], seq_len(scene$G))
  frame$panel <- panel_of(frame$time, scene)
  project(frame, coordinate_rows(Z), scene)
}

# The clusters' means and standard deviations, which against time are drawn at the first.
scene_clusters <- function(scene) {
  frame <- data.frame(cluster = factor(seq_len(nrow(scene$state[["Z.mean"]]))), time = 1)
  frame$radius <- sqrt(scene$state[["Z.var"]] %||% NA) * scene$projection$unit
  means <- mapped_means(scene$state[["Z.mean"]], scene$state$Z.K, scene$projection)
  with_places(frame, means, scene)
}

# The limits of both axes: the user's, or else those that hold `extent`.
scene_limits <- function(scene, extent) {
  options <- scene$options
  if (!is.null(options$zoom.on)) {
    chosen <- choose_actors(options$zoom.on, scene$fit, "zoom.on")
    near <- scene_positions(scene, posterior_times(scene), chosen)
    margin <- 0.05 * diff(range(extent$y))
    extent <- list(x = range(near$x), y = range(near$y) + c(-margin, margin))
    if (scene$flat) extent$x <- extent$x + c(-margin, margin)
  }
  limits <- list(x = range(extent$x), y = range(extent$y))
  widths <- vapply(limits, diff, 0)
  # A lone point is seen at the scale of the whole configuration.
  if (widths[["y"]] == 0) widths[["y"]] <- scene$projection$unit * diff(range(scene$state[["Z"]]))
  if (scene$flat) {
    # Equal scales would squeeze a long, thin configuration into a sliver.
    widths <- 1.16 * pmax(widths, 0.6 * max(widths))
    limits <- Map(function(ends, width) mean(ends) + c(-0.5, 0.5) * width, limits, widths)
  } else {
    # Clouds and violins reach half a step to each side, and labels stand on the right.
    margins <- pmax(c(0.04, 0.16) * widths[["x"]], 0.5)
    limits$x <- range(scene$places[scene$span]) + c(-1, 1) * margins
    limits$y <- limits$y + c(-0.05, 0.05) * widths[["y"]]
  }
  list(
    x = check_limits(options$xlim, "xlim") %||% limits$x,
    y = check_limits(options$ylim, "ylim") %||% limits$y
  )
}

check_limits <- function(x, arg) {
  if (!is.null(x) && (!is.numeric(x) || length(x) != 2 || !all(is.finite(x)) || x[1] >= x[2])) {
    abort_argument(arg, "two increasing numbers", x)
  }
  x
}
