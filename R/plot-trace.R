# Trace plots.

plot_trace <- function(fit, options) {
  rows <- choose_traces(options$which.vars, fit$diagnostics)
  table <- fit$diagnostics[rows, ]
  chain <- fit$sample$chain
  columns <- if (length(rows) > 8) 3 else 2
  titles <- paste0(
    wrap_title(table$variable, 66 %/% columns),
    ifelse(is.na(table$rhat), "", sprintf(
      "\nR-hat %.3f%sESS %.0f", table$rhat, if (columns > 2) "\n" else ", ", table$ess
    )),
    ifelse(is.na(table$ess.tail), "", sprintf(", tail %.0f", table$ess.tail))
  )
  frame <- data.frame(
    draw = stats::ave(chain, chain, FUN = seq_along), chain = factor(chain),
    value = unlist(lapply(rows, diagnosed_draws, fit = fit), use.names = FALSE),
    panel = rep(in_order(titles), each = length(chain))
  )
  ggplot2::ggplot(frame, ggplot2::aes(.data$draw, .data$value, colour = .data$chain)) +
    ggplot2::geom_line(linewidth = 0.2, alpha = 0.75) +
    ggplot2::facet_wrap("panel", scales = "free_y", ncol = columns) +
    ggplot2::scale_colour_manual(
      name = "Chain", values = dlspc_palette(nlevels(frame$chain)),
      guide = ggplot2::guide_legend(override.aes = list(linewidth = 1, alpha = 1))
    ) +
    ggplot2::labs(x = "Draw", y = NULL) + theme_dlspc() +
    ggplot2::theme(legend.position = "bottom")
}

# The default has at most this many panels, and a parameter's name stands for as many elements.
max_traces <- 12

# Rows of the diagnostics.
choose_traces <- function(which.vars, table) {
  worst <- order(table$ok, -table$rhat, table$ess)
  if (is.null(which.vars)) {
    global <- sort(utils::head(worst[table$global[worst]], max_traces - 2))
    # Actors who always share a cluster have one series of its variance.
    copies <- which(is_by_cluster(table) & duplicated(table[c("rhat", "ess")]))
    others <- setdiff(worst[!table$global[worst]], copies)
    # Two or three others, so that the last row of panels is full.
    return(c(global, utils::head(others, 2 + length(global) %% 2)))
  }
  if (!is.character(which.vars) || length(which.vars) == 0) {
    abort_argument("which.vars", "names of quantities", which.vars)
  }
  unknown <- setdiff(which.vars, c(table$variable, table$parameter))
  if (length(unknown) > 0) {
    abort_input(c(
      "{.arg which.vars} has {.val {some(unknown)}}, which the diagnostics do not follow.",
      i = "Use {.val {unique(table$parameter)}}, or a name in {.code x$diagnostics$variable}."
    ))
  }
  unique(unlist(lapply(which.vars, function(name) {
    matching <- table$variable[worst] == name | table$parameter[worst] == name
    sort(utils::head(worst[matching], max_traces))
  })))
}
