# The look that all plots share.

theme_dlspc <- function() {
  ggplot2::theme_bw(base_size = 11) +
    ggplot2::theme(
      panel.border = ggplot2::element_rect(colour = "grey60", fill = NA, linewidth = 0.4),
      panel.grid.major = ggplot2::element_line(colour = "grey94", linewidth = 0.3),
      panel.grid.minor = ggplot2::element_blank(),
      panel.spacing = ggplot2::unit(10, "pt"),
      axis.ticks = ggplot2::element_line(colour = "grey60", linewidth = 0.3),
      strip.background = ggplot2::element_blank(),
      strip.text = ggplot2::element_text(size = ggplot2::rel(0.9), face = "bold", hjust = 0),
      legend.title = ggplot2::element_text(size = ggplot2::rel(0.9)),
      plot.caption = ggplot2::element_text(colour = "grey35", hjust = 0)
    )
}

# Okabe and Ito's colours, which colour-blind readers can tell apart, with the faintest last.
okabe_ito <- c(
  "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#F0E442"
)

# Tol's muted colours are as safe. Past those, lightness has to tell colours apart.
distinct_colours <- c(
  okabe_ito, "#332288", "#999933", "#882255", "#44AA99", "#888888", "#117733", "#AA4499", "#DDCC77"
)

dlspc_palette <- function(n) {
  if (n > length(distinct_colours)) scales::viridis_pal(end = 0.9)(n) else distinct_colours[0:n]
}

# Shapes that take a fill. The diamond is kept for the clusters' means.
dlspc_shapes <- function(n) {
  rep_len(c(21, 24, 22, 25), n)
}

# Colour, fill and shape for the levels of one factor, in one legend. One level needs none.
scale_groups <- function(levels, name, colours = dlspc_palette(length(levels))) {
  manual <- function(aesthetics, values) {
    ggplot2::scale_discrete_manual(
      aesthetics,
      values = stats::setNames(values, levels), name = name, limits = levels,
      guide = if (length(levels) > 1) "legend" else "none"
    )
  }
  list(manual(c("colour", "fill"), colours), manual("shape", dlspc_shapes(length(levels))))
}

# An x axis for the time_places() of `times`, which shows at most `most` of their labels.
scale_x_times <- function(times, most = 10) {
  places <- time_places(times)
  shown <- spaced_ticks(places, most)
  ggplot2::scale_x_continuous(breaks = places[shown], labels = shorten(times[shown]))
}

# Which of the increasing `places` get a tick, if there is room for `most` evenly spaced labels.
spaced_ticks <- function(places, most) {
  room <- (diff(range(places)) + 1) / most
  shown <- 1
  for (k in seq_along(places)[-1]) {
    if (places[k] - places[max(shown)] >= room) shown <- c(shown, k)
  }
  shown
}

max_title_lines <- 3

# Breaks panels' titles into lines of about `width` characters, after spaces, commas and brackets.
wrap_title <- function(text, width) {
  line <- sprintf("(.{1,%d}$|.{1,%d}[ ,[]|.+?(?:[ ,[]|$))", width, width)
  trimws(gsub(line, "\\1\n", shorten(text, max_title_lines * width), perl = TRUE))
}

# Longer labels would leave no room for the picture.
max_label_width <- 32

# Cuts the middle out of long labels, since names often differ only at the end.
shorten <- function(text, width = max_label_width) {
  long <- which(nchar(text, "width") > width)
  keep <- function(text, width) stringi::stri_trim_both(strtrim(text, width))
  end <- stringi::stri_reverse(keep(stringi::stri_reverse(text[long]), width %/% 3))
  replace(text, long, paste0(keep(text[long], width - width %/% 3 - 3), "...", end))
}

# More names than this do not fit along an axis.
max_axis_names <- 70

# Type small enough for `count` names to fit along a side of about five inches.
name_text <- function(count, ...) {
  ggplot2::element_text(size = min(8.8, 320 / count), ...)
}

# An axis that lists `actors` from the top, or counts them if they are too many to name.
scale_y_actors <- function(actors, margin = 0.7) {
  named <- length(actors) <= max_axis_names
  breaks <- if (named) seq_along(actors) else pmax(pretty(seq_along(actors)), 1)
  list(
    ggplot2::scale_y_reverse(
      breaks = breaks, labels = if (named) shorten(actors) else big_number(breaks),
      expand = ggplot2::expansion(add = margin * max(1, length(actors) / max_axis_names))
    ),
    ggplot2::labs(y = if (!named) "Actors, in order"),
    if (named) ggplot2::theme(axis.text.y = name_text(length(actors)))
  )
}

# The square frame of a heat map, with `actors` from the top left, and named if their names fit.
heat_frame <- function(rows, columns = rows) {
  axis <- function(scale, actors) {
    named <- if (length(actors) <= max_axis_names) seq_along(actors)
    scale(breaks = named, labels = if (!is.null(named)) shorten(actors))
  }
  list(
    axis(ggplot2::scale_x_continuous, columns), axis(ggplot2::scale_y_reverse, rows),
    ggplot2::coord_fixed(length(columns) / length(rows), expand = FALSE), theme_dlspc(),
    ggplot2::theme(
      axis.text.x = name_text(length(columns), angle = 90, hjust = 1, vjust = 0.5),
      axis.text.y = name_text(length(rows)), axis.ticks = ggplot2::element_blank()
    )
  )
}
