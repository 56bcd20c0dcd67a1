# A network's size and strength, period by period.

#' @rdname dlspc_network-methods
#' @export
summary.dlspc_network <- function(object, ...) {
  rlang::check_dots_empty()
  ways <- if (object$directed) 1 else 2
  rows <- vapply(seq_along(object$times), function(t) {
    listed <- period_ties(object, t)
    tied <- listed[!is.na(listed$value), ]
    present <- if (is_dense(object)) rep(TRUE, length(object$actors)) else object$present[, t]
    observed <- unname(possible_ties(object, cbind(present))) - sum(is.na(listed$value))
    c(
      observed = observed / ways, ties = nrow(tied) / ways, mean = sum(tied$value) / observed,
      active = length(unique(c(tied$from, tied$to)))
    )
  }, double(4))
  data.frame(time = time_column(object$times), t(replace(rows, is.nan(rows), NA)))
}

#' @rdname dlspc_network-methods
#' @export
plot.dlspc_network <- function(x, ...) {
  rlang::check_dots_empty()
  titles <- c(ties = "Ties that are not zero", mean = "Mean value", active = "Actors with a tie")
  points <- expand.grid(place = time_places(x$times), panel = in_order(titles))
  points$value <- unlist(summary(x)[names(titles)], use.names = FALSE)
  colour <- dlspc_palette(1)
  ggplot2::ggplot(points, ggplot2::aes(.data$place, .data$value)) +
    (if (length(x$times) > 1) ggplot2::geom_line(colour = colour, na.rm = TRUE)) +
    ggplot2::geom_point(colour = colour, na.rm = TRUE) +
    ggplot2::facet_wrap("panel", ncol = 1, scales = "free_y") +
    scale_x_times(x$times, most = 8) + ggplot2::expand_limits(y = 0) +
    ggplot2::scale_y_continuous(
      labels = plain_numbers, expand = ggplot2::expansion(c(0.05, 0.12))
    ) +
    ggplot2::labs(x = "Time", y = NULL) + theme_dlspc()
}
