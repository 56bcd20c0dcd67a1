# Plots of the changes in distance.

#' @rdname dlspc_movement
#' @export
plot.dlspc_movement <- function(x, what = c("pairs", "actors"), actors = NULL, most = 30, ...) {
  rlang::check_dots_empty()
  what <- check_choice(what, c("pairs", "actors"))
  most <- check_count(most, max = max_axis_names)
  if (what == "actors" && !is.null(actors)) {
    abort_input("{.arg actors} has no effect with {.code what = \"actors\"}: leave it out.")
  }
  if (what == "actors" && !any(x$credible)) {
    abort_input(c("No actor moved credibly.", i = "Use {.code what = \"pairs\"}."))
  }
  picture <- if (what == "pairs") plot_changes(x, actors, most) else plot_movers(x, most)
  notes <- strwrap(c(picture$labels$caption, movement_heading(x)), caption_width)
  picture + zero_line(ggplot2::geom_vline, xintercept = 0) +
    ggplot2::scale_discrete_manual(
      c("colour", "fill"),
      values = c(Closer = okabe_ito[1], Apart = okabe_ito[2], `Not credible` = "grey60"),
      name = NULL
    ) +
    ggplot2::labs(caption = paste(notes, collapse = "\n")) +
    ggplot2::theme(legend.position = "top", plot.caption.position = "plot")
}

plot_changes <- function(x, actors, most) {
  pairs <- x[!is.na(x$change), ]
  if (!is.null(actors)) {
    all <- union(x$from, x$to)
    chosen <- all[find_actors(actors, all, "actors")]
    pairs <- pairs[pairs$from %in% chosen | pairs$to %in% chosen, ]
  } else if (any(pairs$credible)) {
    pairs <- pairs[pairs$credible, ]
  }
  pairs <- pairs[order(!pairs$credible, -abs(pairs$change)), ]
  # The movers take turns, or one of them would fill the picture.
  turn <- stats::ave(seq_len(nrow(pairs)), pairs$from, FUN = seq_along)
  pairs <- utils::head(pairs[order(!pairs$credible, is.null(actors) * turn), ], most)
  pairs <- pairs[order(pairs$change), ]
  pairs$row <- seq_len(nrow(pairs))
  pairs$kind <- ifelse(pairs$credible, ifelse(pairs$change < 0, "Closer", "Apart"), "Not credible")
  settings <- attr(x, "settings")
  effects <- ggplot2::sec_axis(
    function(x) -x * settings$slope, sprintf("Effect on the tie (%s)", settings$units)
  )
  ggplot2::ggplot(pairs, ggplot2::aes(.data$change, .data$row, colour = .data$kind)) +
    ggplot2::geom_pointrange(ggplot2::aes(xmin = .data$lower, xmax = .data$upper), fatten = 1.5) +
    ggplot2::geom_text(
      ggplot2::aes(
        x = 0, label = paste0(" ", shorten(as.character(.data$when), 16), " "),
        hjust = as.double(.data$change > 0)
      ),
      pairs[pairs$credible, ],
      size = 2.6, colour = "grey35"
    ) +
    theme_dlspc() + scale_y_actors(paste(shorten(pairs$from, 14), "-", shorten(pairs$to, 14))) +
    ggplot2::scale_x_continuous(
      labels = plain_numbers, expand = ggplot2::expansion(0.1),
      sec.axis = if (is.null(settings$slope)) ggplot2::waiver() else effects
    ) +
    ggplot2::labs(
      x = "Change in latent distance",
      caption = paste(
        interval_caption(settings$level), "The mover is named first.",
        if (any(pairs$credible)) "The time beside zero is that of the largest step."
      )
    )
}

plot_movers <- function(x, most) {
  movers <- utils::head(summary(x), most)
  bars <- data.frame(
    row = seq_len(nrow(movers)), count = c(-movers$closer, movers$apart),
    kind = rep(c("Closer", "Apart"), each = nrow(movers))
  )
  ggplot2::ggplot(bars, ggplot2::aes(.data$count, .data$row, fill = .data$kind)) +
    ggplot2::geom_col(orientation = "y", width = 0.7) + theme_dlspc() +
    scale_y_actors(sprintf("%s (%s)", shorten(movers$actor, 18), movers$when)) +
    ggplot2::scale_x_continuous(
      labels = abs, breaks = function(ends) unique(round(pretty(ends)))
    ) +
    ggplot2::labs(
      x = "Actors that it credibly came closer to, or drew apart from",
      caption = "In brackets, the usual time of the largest step."
    )
}
