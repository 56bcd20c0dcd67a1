# The actors' effects over time. Each is drawn about its own mean, since the differences between
# actors would dwarf the changes.

# With more actors than colours, this many are picked out.
highlighted_actors <- 6

plot_drift <- function(fit, options) {
  drifts <- parameters_in_role(fit$model, "drift")
  if (length(drifts) == 0) {
    abort_input(c(
      "{.code what = \"drift\"} needs effects that move over time, and this model has none.",
      i = "Add {.code rsender(dynamic = TRUE)} or its like to the formula."
    ))
  }
  actors <- choose_actors(options$actors, fit)
  acts <- function(drift, actors) actors %in% effect_actors(drift, fit$model$network)
  motion <- Reduce(`+`, lapply(drifts, function(drift) {
    rowSums(fit$pmean[[drift]]^2)[actors] * acts(drift, actors)
  }))
  all_named <- length(actors) <= length(okabe_ito)
  named <- if (all_named) actors else actors[order(-motion)[seq_len(highlighted_actors)]]
  names <- fit$model$network$actors[named]
  each <- function(rows, actors) {
    do.call(rbind, lapply(drifts, function(drift) {
      frame <- rows(drift, fit, actors, options$level)
      frame[acts(drift, frame$actor), ]
    }))
  }
  bands <- each(drift_intervals, named)
  bands$name <- factor(bands$actor, named, names)
  ggplot2::ggplot(bands, ggplot2::aes(.data$time, .data$mean, group = .data$actor)) +
    zero_line(ggplot2::geom_hline, yintercept = 0) +
    (if (!all_named) {
      ggplot2::geom_line(data = each(drift_means, actors), colour = "grey82", linewidth = 0.25)
    }) +
    ggplot2::geom_ribbon(
      ggplot2::aes(ymin = .data$lower, ymax = .data$upper, fill = .data$name),
      alpha = 0.12
    ) +
    ggplot2::geom_line(ggplot2::aes(colour = .data$name), linewidth = 0.6) +
    ggplot2::scale_discrete_manual(
      c("colour", "fill"),
      values = dlspc_palette(length(named)), name = "Actor", labels = shorten
    ) +
    scale_x_times(fit$model$network$times, most = 7) + ggplot2::facet_wrap("panel", ncol = 1) +
    ggplot2::labs(
      x = "Time", y = sprintf("Effect less its mean over time (%s)", eta_units(fit$model)),
      caption = paste(
        c(interval_caption(options$level), if (!all_named) "In colour: those that move most."),
        collapse = " "
      )
    ) +
    theme_dlspc()
}

# A row for each actor and time, with actors varying fastest.
drift_rows <- function(drift, fit, actors) {
  frame <- expand.grid(actor = actors, time = time_places(fit$model$network$times))
  cbind(frame, panel = factor(capitalised(sub(".drift", "", drift, fixed = TRUE))))
}

drift_means <- function(drift, fit, actors, ...) {
  cbind(drift_rows(drift, fit, actors), mean = c(fit$pmean[[drift]][actors, ]))
}

drift_intervals <- function(drift, fit, actors, level) {
  draws <- fit$sample[[drift]][, actors, , drop = FALSE]
  cbind(drift_rows(drift, fit, actors), column_intervals(matrix(draws, nrow(draws)), level))
}
