#' Look at a choice of the number of clusters
#'
#' @param x,object The result of [dlspc_ibic()].
#' @param criteria Which of `"IBIC"`, `"IBIC.plugin"` and `"DIC"` to draw, each in its own panel.
#' @param sample.size,max.sweeps,threads,verbose As in [update()][update.dlspc], for each fit.
#' @param row.names,optional,... Not used.
#' @return
#' * `summary()`: a data frame with a row for each model: `G`; `IBIC`, `IBIC.plugin` and `DIC` as
#'   differences from their smallest values; whether the model is too `close` to the best to be
#'   ruled out; the number of clusters that are `occupied` by some actor; and the worst `rhat` and
#'   `ess`.
#' * `as.data.frame()`: the `table`.
#' * `plot()`: a ggplot object of each criterion's differences from its smallest value.
#' * `update()`: the comparison made again, after continuing the fits that have not converged.
#' @examples
#' choice <- dlspc_ibic(dlspc_simulate(15, times = 4, G = 1, seed = 1), G = 1:2, seed = 1)
#' summary(choice)
#' plot(choice, criteria = c("IBIC", "DIC"))
#' @name dlspc_ibic-methods
NULL

# A difference of 10 is a Bayes factor of about 150, which leaves room for Monte Carlo error.
decisive_difference <- 10

criterion_names <- c("IBIC", "IBIC.plugin", "DIC")

above_best <- function(x) {
  x - min(x, na.rm = TRUE)
}

# Models go by their G, unless the user named them or two have the same.
model_labels <- function(table) {
  if (is_by_G(table)) paste("G =", table$G) else rownames(table)
}

is_by_G <- function(table) {
  identical(rownames(table), paste0("G", table$G))
}

ibic_title <- function(method) {
  paste(if (method == "plugin") "plug-in" else "marginal", "IBIC")
}

#' @rdname dlspc_ibic-methods
#' @export
print.dlspc_ibic <- function(x, ...) {
  table <- x$table
  labels <- model_labels(table)
  best <- which.min(table$IBIC)
  difference <- above_best(table$IBIC)
  close <- setdiff(which(difference < decisive_difference), best)
  stalled <- !table$converged & vapply(x$fits, is_stalled, NA)
  shown <- cbind(table["IBIC"], difference, table[c("Y", "Z", "IBIC.plugin", "DIC")])
  shown <- cbind(table["G"], format(round(shown, 1), nsmall = 1))

  cat("Models compared by the ", ibic_title(x$method), " (smaller is better)\n\n", sep = "")
  print(shown, row.names = !is_by_G(table))
  notes <- c(
    if (nrow(table) > 1) sprintf("The best is %s.", labels[best]),
    if (length(close) > 0) {
      sprintf(
        "Too close to it to decide (within %d): %s.", decisive_difference, toString(labels[close])
      )
    } else if (x$G > min(table$G) && x$G == max(table$G)) {
      "It is the largest G that was tried, so a larger one may be better still."
    },
    if (x$estimate == "mkl") {
      "The criteria are taken at the mkl estimates, since posterior means fit these ties poorly."
    },
    if (!all(table$converged)) {
      sprintf("Not converged, so not to be trusted: %s.", toString(labels[!table$converged]))
    },
    if (any(stalled)) sprintf("Continuing is unlikely to help %s.", toString(labels[stalled])),
    if (!all(table$converged | stalled)) "update() on this result continues and compares again."
  )
  if (length(notes) > 0) say("", notes)
  invisible(x)
}

#' @rdname dlspc_ibic-methods
#' @export
summary.dlspc_ibic <- function(object, ...) {
  rlang::check_dots_empty()
  each <- function(read) vapply(object$fits, read, 0)
  table <- object$table[c("G", criterion_names)]
  table[criterion_names] <- lapply(table[criterion_names], above_best)
  cbind(
    table,
    close = table$IBIC < decisive_difference,
    occupied = each(function(fit) length(unique(c(fit$pmean$Z.K)))),
    rhat = each(function(fit) worst_mixing(fit$diagnostics)$max.rhat),
    ess = each(function(fit) round(worst_mixing(fit$diagnostics)$min.ess)),
    converged = object$table$converged
  )
}

#' @rdname dlspc_ibic-methods
#' @export
as.data.frame.dlspc_ibic <- function(x, row.names = NULL, optional = FALSE, ...) {
  x$table
}

#' @rdname dlspc_ibic-methods
#' @export
plot.dlspc_ibic <- function(x, criteria = "IBIC", ...) {
  rlang::check_dots_empty()
  if (length(criteria) == 0) abort_argument("criteria", "one or more names", criteria)
  criteria <- unique(vapply(criteria, check_choice, "", criterion_names, "criteria"))
  table <- x$table
  by_G <- is_by_G(table)
  titles <- c(IBIC = ibic_title(x$method), IBIC.plugin = "plug-in IBIC", DIC = "DIC")[criteria]
  titles <- capitalised(titles)
  points <- data.frame(
    model = if (by_G) factor(table$G) else in_order(rownames(table)),
    criterion = in_order(rep(titles, each = nrow(table))),
    difference = unlist(lapply(table[criteria], above_best), use.names = FALSE),
    converged = table$converged
  )
  colour <- dlspc_palette(1)
  caption <- c(
    sprintf("Shaded: within %d of the best.", decisive_difference),
    if (!all(table$converged)) "Open points: not converged."
  )
  ggplot2::ggplot(points, ggplot2::aes(.data$model, .data$difference, group = 1)) +
    ggplot2::annotate(
      "rect",
      xmin = -Inf, xmax = Inf, ymin = 0, ymax = decisive_difference, fill = colour, alpha = 0.1
    ) +
    ggplot2::scale_x_discrete() +
    (if (by_G && nrow(table) > 1) ggplot2::geom_line(colour = colour)) +
    ggplot2::geom_point(
      ggplot2::aes(fill = .data$converged),
      shape = 21, size = 2.5, colour = colour
    ) +
    ggplot2::geom_text(
      ggplot2::aes(label = big_number(round(.data$difference))),
      vjust = -1.1, size = 3
    ) +
    ggplot2::scale_fill_manual(values = c(`TRUE` = colour, `FALSE` = "white"), guide = "none") +
    ggplot2::scale_y_continuous(
      labels = plain_numbers, expand = ggplot2::expansion(c(0.05, 0.12))
    ) +
    ggplot2::facet_wrap("criterion", scales = "free_y") +
    ggplot2::labs(
      x = if (by_G) "Number of clusters, G" else "Model", y = "Difference from the best",
      caption = paste(caption, collapse = " ")
    ) +
    theme_dlspc()
}

#' @rdname dlspc_ibic-methods
#' @export
update.dlspc_ibic <- function(object, sample.size = NULL, max.sweeps = NULL, threads = NULL,
                              verbose = interactive(), ...) {
  rlang::check_dots_empty()
  fits <- lapply_keeping(
    Filter(function(fit) !fit$converged, object$fits),
    function(fit) continue_fit(fit, sample.size, max.sweeps, threads, NULL, verbose),
    results = object$fits
  )
  handed_back(dlspc_ibic(fits, method = object$method))
}
