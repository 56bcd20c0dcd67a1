#' Look at a check of goodness of fit
#'
#' `print()` counts, for each statistic, the observed values that lie outside the middle 95% of the
#' simulations. `summary()` and `as.data.frame()` give every value, and `plot()` draws them.
#'
#' @param x,object From [gof()].
#' @param digits Significant digits to print.
#' @param row.names,optional,... Not used.
#' @return `summary()` returns a list with a data frame for each statistic, `as.data.frame()` the
#'   `table` that [gof()] describes, and `plot()` a ggplot object.
#' @examples
#' fit <- dlspc_fit(dlspc_simulate(15, times = 4, G = 1, seed = 1), seed = 1)
#' check <- gof(fit, GOF = ~ density + values, seed = 1)
#' summary(check)$density
#' plot(check)
#' @name dlspc_gof-methods
#' @export
print.dlspc_gof <- function(x, digits = 3, ...) {
  say(cli::pluralize("Goodness of fit, against {x$nsim} simulated network{?s}"))
  cat("\n")
  counts <- lapply(summary(x), function(table) {
    data.frame(
      values = sum(!is.na(table$p.value)), outside = sum(is_outside(table)),
      least.p = sort(table$p.value)[1]
    )
  })
  print(do.call(rbind, counts), digits = digits)
  cat("\n")
  say(paste(
    "`outside` counts observed values beyond the middle 95% of the simulations. A model that fits",
    "has about one in twenty there, or fewer. See summary() and plot()."
  ))
  invisible(x)
}

is_outside <- function(table) {
  (table$observed < table$lower | table$observed > table$upper) %in% TRUE
}

#' @rdname dlspc_gof-methods
#' @export
summary.dlspc_gof <- function(object, ...) {
  rlang::check_dots_empty()
  tables <- split(object$table[-1], in_order(object$table$statistic))
  structure(lapply(tables, `rownames<-`, NULL), class = "summary.dlspc_gof")
}

#' @rdname dlspc_gof-methods
#' @export
print.summary.dlspc_gof <- function(x, digits = 3, ...) {
  for (name in names(x)) {
    cat(name, ": ", statistic_titles(name), "\n", sep = "")
    print(x[[name]], digits = digits, row.names = FALSE)
    cat("\n")
  }
  invisible(x)
}

statistic_titles <- function(names) {
  paste(gof_statistics[names, "title"], "by", gof_statistics[names, "by"])
}

#' @rdname dlspc_gof-methods
#' @export
as.data.frame.dlspc_gof <- function(x, row.names = NULL, optional = FALSE, ...) {
  x$table
}

#' @rdname dlspc_gof-methods
#' @export
plot.dlspc_gof <- function(x, ...) {
  rlang::check_dots_empty()
  table <- x$table
  table$panel <- in_order(statistic_titles(table$statistic))
  table$place <- level_places(table)
  verdicts <- c("Observed", "Observed, outside that range")
  table$verdict <- verdicts[1 + is_outside(table)]
  labels <- sub("^Inf$", "none", table$level)
  breaks <- function(limits) {
    rows <- table$place >= limits[1] & table$place <= limits[2]
    spaced_breaks(table$place[rows], labels[rows])
  }
  joined <- table[table$level != "Inf" & !is.na(table$observed), ]
  joined <- joined[joined$panel %in% joined$panel[duplicated(joined$panel)], ]
  band <- "Middle 95% of simulations"

  ggplot2::ggplot(table, ggplot2::aes(.data$place, .data$observed)) +
    ggplot2::geom_rect(
      ggplot2::aes(
        xmin = .data$place - 0.35, xmax = .data$place + 0.35,
        ymin = .data$lower, ymax = .data$upper, fill = band
      ),
      na.rm = TRUE
    ) +
    ggplot2::geom_line(ggplot2::aes(group = 1), joined, linewidth = 0.3) +
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$verdict, shape = .data$verdict),
      size = 1.5, na.rm = TRUE
    ) +
    ggplot2::facet_wrap(ggplot2::vars(.data$panel), scales = "free") +
    ggplot2::scale_x_continuous(
      NULL,
      breaks = breaks, labels = function(places) labels[match(places, table$place)],
      expand = ggplot2::expansion(add = 0.25)
    ) +
    ggplot2::scale_y_continuous(NULL, labels = plain_numbers) +
    ggplot2::scale_fill_manual(NULL, values = "#9ECAE1", guide = ggplot2::guide_legend(order = 1)) +
    ggplot2::scale_colour_manual(NULL, values = c("black", okabe_ito[2]), limits = verdicts) +
    ggplot2::scale_shape_manual(NULL, values = c(16, 17), limits = verdicts) +
    theme_dlspc() +
    ggplot2::theme(legend.position = "bottom", panel.grid.major.x = ggplot2::element_blank())
}

# The panels share one scale but not their levels, so each takes a stretch of the axis to itself.
level_places <- function(table) {
  levels <- split(table$level, in_order(table$statistic))
  steps <- Map(function(labels, by) {
    diff(c(0, if (by == "time") time_places(labels) else seq_along(labels)))
  }, levels, gof_statistics[names(levels), "by"])
  cumsum(unlist(steps, use.names = FALSE))
}

# About this many characters of labels, with a space after each, fit under a panel.
axis_characters <- 24

spaced_breaks <- function(places, labels) {
  last <- labels[length(labels)]
  if (labels[1] == "1%" && last == "99%") {
    return(places[labels %in% c("10%", "50%", "90%")])
  }
  most <- axis_characters / mean(nchar(labels) + 1)
  # Counting back from the end keeps the label of the pairs that no path joins.
  if (last == "none") places <- rev(places)
  places[spaced_ticks(abs(places - places[1]), most)]
}
