#' Animate a fit in a web page
#'
#' Writes one HTML file that needs no connection and no other file. It shows the map of
#' [plot()][plot.dlspc] over time, with a slider and a play button. Hovering names an actor.
#' Clicking one, or typing its name in the search box, shows its whole path and its strongest
#' observed ties at the time on show. Dragging zooms in, and a double click zooms out.
#'
#' The page holds the actors' names, their positions and each one's five strongest ties at each
#' time, so whoever has the file has those. It needs the packages plotly and htmlwidgets, and the
#' program pandoc, which comes with RStudio.
#'
#' @param fit From [dlspc_fit()].
#' @param file The name of the file, which ends in `.html`. With `NULL`, nothing is written.
#' @param ... Not used.
#' @param actors,dims,Z.ref As in [plot()][plot.dlspc].
#' @param title The page's title.
#' @param overwrite Whether to replace a file that is not an earlier animation.
#' @return The file's name, invisibly. With `file = NULL`, an htmlwidget for a viewer or a report.
#' @examples
#' \donttest{
#' if (requireNamespace("plotly", quietly = TRUE) && rmarkdown::pandoc_available()) {
#'   fit <- dlspc_fit(dlspc_simulate(15, times = 4, G = 1, seed = 1), seed = 1)
#'   dlspc_animate(fit, tempfile(fileext = ".html"))
#' }
#' }
#' @export
dlspc_animate <- function(fit, file = NULL, ..., actors = NULL, dims = NULL, Z.ref = NULL,
                          title = "Latent positions over time", overwrite = FALSE) {
  rlang::check_dots_empty()
  fit <- check_placed(fit)
  check_string(title)
  if (!is.null(file)) check_page_file(file, check_flag(overwrite))
  rlang::check_installed(c("plotly", "htmlwidgets"), "to make an animation.")
  story <- animation_data(fit, choose_actors(actors, fit), dims, Z.ref)
  widget <- plotly::plot_ly(x = 0, y = 0, type = "scatter", mode = "markers", height = page_height)
  widget <- plotly::config(widget, displaylogo = FALSE, modeBarButtons = list(list("toImage")))
  script <- readLines(system.file("animate.js", package = "dlspc"), encoding = "UTF-8")
  widget <- htmlwidgets::onRender(widget, script, data = c(story, title = title))
  if (is.null(file)) {
    return(widget)
  }
  # The libraries are laid out beside the page before they are packed into it.
  folder <- tempfile()
  dir.create(folder)
  on.exit(unlink(folder, recursive = TRUE))
  page <- file.path(folder, "page.html")
  widget$sizingPolicy$browser$fill <- FALSE
  widget$width <- "100%"
  htmlwidgets::saveWidget(widget, page, selfcontained = TRUE, title = "dlspc")
  if (!file.copy(page, file, overwrite = TRUE)) abort_input("Cannot write {.file {file}}.")
  invisible(file)
}

page_height <- 640
animated_ties <- 5

# Every animation's script has this, by which an earlier one is known.
page_mark <- "dlspc-controls"

check_page_file <- function(file, overwrite) {
  if (!grepl("[.]html?$", check_string(file), ignore.case = TRUE) || dir.exists(file)) {
    abort_argument("file", "the name of a file that ends in \".html\"", file)
  }
  if (!dir.exists(dirname(file))) abort_input("The folder {.file {dirname(file)}} does not exist.")
  is_other <- file.exists(file) &&
    length(grepRaw(page_mark, readBin(file, "raw", file.size(file)), fixed = TRUE)) == 0
  if (is_other && !overwrite) {
    abort_input(c(
      "{.file {file}} exists, and is not an animation.",
      i = "Choose another name, or set {.code overwrite = TRUE}."
    ))
  }
}

# What inst/animate.js reads. Its matrices have a row for each time, and count actors from zero.
animation_data <- function(fit, actors, dims, Z.ref) {
  network <- fit$model$network
  times <- seq_along(network$times)
  options <- list(what = "pmean", dims = dims, Z.ref = Z.ref, pie = FALSE, vertex.cex = 1)
  scene <- new_scene(fit, options)
  scene$actors <- actors
  points <- scene_positions(scene, times)
  by_time <- function(values) matrix(values, length(times), byrow = TRUE)
  observed <- vapply(times, observed_actors, logical(length(network$actors)), net = network)
  list(
    actors = I(network$actors[actors]), times = I(time_names(fit)), flat = scene$flat,
    x = by_time(signif(points$x, 5)), y = by_time(signif(points$y, 5)),
    cluster = by_time(as.integer(points$cluster) - 1L), observed = by_time(observed[actors, ]),
    size = I(round(3 * unname(point_sizes(scene, FALSE)$values[actors]), 1)),
    receives = I(has_two_modes(network) & actors > nrow(network)),
    colours = I(dlspc_palette(scene$G)),
    axes = I(c(if (!scene$flat) "Time", scene$projection$titles)),
    ties = lapply(times, strongest_partners, network, actors),
    note = paste(collapse = " ", c(
      "Posterior mean positions.", if (!all(observed[actors, ])) "Hollow: unobserved actors.",
      if (scene$flat) projection_note(scene),
      if (has_two_modes(network)) "Circles: senders. Squares: receivers.",
      if (!fit$converged) "The chains have not converged, so this map may mislead."
    ))
  )
}

# For each of `actors`, those to whom it has the largest ties other than zero, in either direction.
strongest_partners <- function(time, network, actors) {
  ties <- ties_among(network, time, actors)
  ties[which(ties == 0)] <- NA
  ties <- pmax(ties, t(ties), na.rm = TRUE)
  lapply(seq_along(actors), function(actor) {
    ranked <- order(ties[actor, ], decreasing = TRUE, na.last = NA)
    I(utils::head(ranked, animated_ties) - 1L)
  })
}
