# The built data of a plot's layers with this geom, in order.
layers_of <- function(plot, geom) {
  wanted <- vapply(plot$layers, function(layer) class(layer$geom)[1] == geom, NA)
  ggplot2::ggplot_build(plot)$data[wanted]
}

layer_of <- function(plot, geom, which = 1) {
  layers_of(plot, geom)[[which]]
}

# A map's points, in the order of their x within each panel.
points_of <- function(plot) {
  points <- layer_of(plot, "GeomPoint")
  points[order(points$PANEL, points$x), ]
}

labels_of <- function(plot) {
  setdiff(layer_of(plot, "GeomTextRepel")$label, "")
}

# The bytes of a plot's image.
render_plot <- function(plot) {
  file <- withr::local_tempfile(fileext = ".png")
  withr::with_png(file, print(plot), width = 500, height = 400)
  readBin(file, "raw", file.size(file))
}

# Everything that decides how a plot looks.
look_of <- function(plot) {
  built <- ggplot2::ggplot_build(plot)
  list(built$data, plot$labels, built$layout$panel_params[[1]][c("x.range", "y.range")])
}
