# The map of a bilinear space. Its origin and its axes have meaning, so it is neither shifted nor
# bent. A projection of paired axes also has the `receiving` ones.

product_projection <- function(fit, state, dims, Z.ref) {
  model <- fit$model
  if (!is.null(Z.ref)) abort_input("A bilinear map has its own axes, and takes no {.arg Z.ref}.")
  homes <- rowMeans(state[["Z"]], dims = 2)
  found <- if (has_paired_axes(model)) paired_axes(homes) else signed_axes(homes, model)
  dims <- choose_dims(dims, model$d)
  unit <- usual_slope(fit)
  shown <- function(axes) if (!is.null(axes)) unit * axes[, dims, drop = FALSE]
  share <- if (length(dims) < model$d) {
    held <- percent_label(sum(found$sizes[dims]) / sum(found$sizes), 2)
    sprintf("These axes hold %s of the positions' squared length.", held)
  }
  list(
    axes = shown(found$axes), receiving = shown(found$receiving), titles = found$titles[dims],
    shift = matrix(0, nrow(homes), length(dims)), unit = unit, reduced = model$d > 2,
    units = length_units(model),
    note = paste(c(found$note, share), collapse = " ")
  )
}

# The principal axes about the origin, in these `columns`, with their `sizes`.
principal_axes <- function(homes, columns) {
  parts <- eigen(crossprod(homes[, columns, drop = FALSE]), symmetric = TRUE)
  list(axes = diag(ncol(homes))[, columns, drop = FALSE] %*% parts$vectors, sizes = parts$values)
}

# The strongest of each sign come first.
signed_axes <- function(homes, model) {
  is_negative <- seq_len(model$d) > model$d - model$negative
  parts <- lapply(split(seq_len(model$d), is_negative), principal_axes, homes = homes)
  rank <- sequence(table(is_negative))
  sizes <- unlist(lapply(parts, `[[`, "sizes"), use.names = FALSE)
  order <- order(rank > 1, -sizes)
  titles <- ifelse(
    is_negative, paste0("Rivalry ", rank, ": opposite sides are tied"),
    paste0("Affinity ", rank, ": the same side is tied")
  )
  list(
    axes = do.call(cbind, lapply(parts, `[[`, "axes"))[, order, drop = FALSE], sizes = sizes[order],
    titles = titles[order], note = "A tie goes by the product of two actors' coordinates."
  )
}

paired_axes <- function(homes) {
  d <- ncol(homes) / 2
  both <- rbind(homes[, seq_len(d), drop = FALSE], homes[, -seq_len(d), drop = FALSE])
  found <- principal_axes(both, seq_len(d))
  list(
    axes = rbind(found$axes, 0 * found$axes), receiving = rbind(0 * found$axes, found$axes),
    sizes = found$sizes, titles = paste("Factor", seq_len(d)),
    note = paste(
      "Points are where actors send from, and arrows end where they receive. A tie is strong if",
      "the sender's point and the receiver's arrowhead lie the same way from the origin."
    )
  )
}

# The `layers` that only a bilinear map has, and the `extent` that they need.
product_layers <- function(scene, points) {
  if (!is_bilinear(scene$fit$model) || !scene$flat) {
    return(NULL)
  }
  layers <- list(
    zero_line(ggplot2::geom_hline, yintercept = 0), zero_line(ggplot2::geom_vline, xintercept = 0)
  )
  extent <- list(x = 0, y = 0)
  if (!is.null(scene$projection$receiving)) {
    scene$projection$axes <- scene$projection$receiving
    extent <- scene_positions(scene)
    layers$arrows <- ggplot2::geom_segment(
      ggplot2::aes(xend = .data$xend, yend = .data$yend, colour = .data$colour),
      cbind(points, xend = extent$x, yend = extent$y),
      linewidth = 0.25, alpha = 0.5, arrow = arrow_head(), show.legend = FALSE
    )
  }
  list(layers = unname(layers), extent = extent)
}
