# How a map sees the latent space.
#
# In a projection, an actor at `x` is drawn at `x %*% axes + shift[actor, ]`, at every time and in
# every draw. Lengths are multiplied by `unit`. It is `reduced` if its plane was fitted to the
# space, and otherwise shows the latent dimensions `dims`.

new_projection <- function(fit, state, dims, Z.ref) {
  model <- fit$model
  if (is_bilinear(model)) {
    return(product_projection(fit, state, dims, Z.ref))
  }
  if (is.data.frame(Z.ref)) Z.ref <- as.matrix(Z.ref)
  reduced <- model$d > 2 && is.null(dims) && !identical(ncol(Z.ref), model$d)
  dims <- choose_dims(dims, model$d)
  if (reduced) {
    projection <- fitted_plane(rowMeans(state[["Z"]], dims = 2))
    seen <- apply(state[["Z"]], 3, function(Z) Z %*% projection$axes + projection$shift)
    dim(seen) <- replace(dim(state[["Z"]]), 2, 2)
    turn <- turn_towards(seen, Z.ref, replace(model, "d", 2L))
    projection <- lapply(projection, `%*%`, turn)
  } else {
    projection <- list(
      axes = turn_towards(state[["Z"]], Z.ref, model)[, dims, drop = FALSE],
      shift = matrix(0, nrow(state[["Z"]]), length(dims))
    )
  }
  in_eta <- reduced || has_shares(model)
  unit <- if (in_eta) usual_slope(fit) else 1
  titles <- if (reduced) paste("Map axis", dims) else paste("Latent dimension", dims)
  units <- if (in_eta) eta_units(model)
  if (in_eta) titles <- sprintf("%s (%s)", titles, units)
  c(
    lapply(projection, `*`, unit),
    list(unit = unit, units = units, reduced = reduced, titles = titles)
  )
}

# Principal axes are kept unless Sammon's layout raises the distances' correlation by this much.
worthwhile_gain <- 0.01
# That layout, and the correlation, cost the square of the actors.
most_compared_actors <- 1000

# The `axes` and `shift` that lay out `homes`, which has a row for each actor.
fitted_plane <- function(homes) {
  centre <- colMeans(homes)
  homes <- sweep(homes, 2, centre)
  axes <- svd(homes, nu = 0, nv = 2)$v
  layout <- homes %*% axes
  full <- if (nrow(homes) <= most_compared_actors) stats::dist(homes)
  # Sammon's method cannot part actors who begin in one spot.
  if (length(full) > 3 && min(stats::dist(layout)) > 1e-8 * max(full)) {
    bent <- MASS::sammon(full / mean(full), layout / mean(full), niter = 200, trace = FALSE)$points
    gain <- fidelity(stats::dist(bent), full) - fidelity(stats::dist(layout), full)
    if (isTRUE(gain > worthwhile_gain)) {
      layout <- bent * mean(full)
      # A rotation, since least squares would blow up dimensions in which only the draws vary.
      axes <- best_turn(homes, cbind(layout, matrix(0, nrow(homes), ncol(homes) - 2)))[, 1:2]
    }
  }
  list(axes = axes, shift = layout - sweep(homes, 2, centre, `+`) %*% axes)
}

# The correlation of two sets of distances, which is NA if either does not vary.
fidelity <- function(seen, full) {
  suppressWarnings(stats::cor(c(seen), c(full), use = "na.or.complete"))
}

# The orthogonal matrix that takes `Z` closest to `Z.ref`.
turn_towards <- function(Z, Z.ref, model) {
  if (is.null(Z.ref)) {
    return(diag(model$d))
  }
  reference <- centre_positions(check_positions(Z.ref, model, "Z.ref"))
  best_turn(coordinate_rows(Z), coordinate_rows(reference))
}

best_turn <- function(from, to) {
  rust("procrustes", from = from, to = to, d = ncol(from), threads = 1)
}

# Where the rows of `coordinates` are drawn, given whose they are.
mapped <- function(coordinates, actors, projection) {
  coordinates %*% projection$axes + projection$shift[actors, , drop = FALSE]
}

# A cluster's mean is shifted as its members are on average, or as all actors if it has none.
mapped_means <- function(means, labels, projection) {
  members <- outer(seq_len(nrow(means)), labels_at(labels), `==`)
  members[rowSums(members) == 0, ] <- TRUE
  means %*% projection$axes + proportions(members, 1) %*% projection$shift
}

# How fast the linear predictor falls with distance, between two actors of the median radius.
usual_slope <- function(fit) {
  sum(fit$pmean$beta[1:2]) / stats::median(fit$pmean$radii)
}

eta_units <- function(model) {
  family <- family_of(model)
  if (family$support == "ordered" || family$bounded) {
    "log-odds"
  } else if (family$support == "count") {
    "log counts"
  } else {
    switch(model$network$transform,
      identity = "units of the ties",
      other = "units of the transformed ties",
      "log units of the ties"
    )
  }
}

# Those of a length times the usual slope.
length_units <- function(model) {
  paste0(if (is_bilinear(model)) "the root of ", eta_units(model))
}
