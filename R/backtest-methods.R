#' Look at a backtest
#'
#' @param x,object The result of [dlspc_backtest()].
#' @param scores The scores to draw, each in its own panel: any of `"RMSE"`, `"MAE"`, `"coverage"`,
#'   `"interval.score"` and `"log.score"`, and for the Bernoulli family `"AUC"`, `"AP"` and
#'   `"Brier"`. The default is four that suit the family.
#' @param row.names,optional,... Not used.
#' @return
#' * `summary()`: a data frame with a row for each `score`: its mean over the windows for the
#'   `model` and for repeating the `last` value, and the number of windows that the model `wins`.
#'   `se` is the standard error of the model's mean, and `se.difference` that of its difference from
#'   the last value's. A window in which a score is undefined is left out.
#' * `as.data.frame()`: the `table`.
#' * `plot()`: a ggplot object of the scores by target period.
#' @examples
#' y <- dlspc_simulate(15, times = 5, G = 1, seed = 1)
#' scores <- dlspc_backtest(y, times = 4:5, seed = 1)
#' summary(scores)
#' plot(scores, scores = c("MAE", "coverage"))
#' @name dlspc_backtest-methods
NULL

score_titles <- c(
  RMSE = "Root mean square error", MAE = "Mean absolute error", AUC = "AUC (larger is better)",
  AP = "Average precision (larger is better)", Brier = "Brier score",
  coverage = "Coverage of intervals", interval.score = "Interval score",
  log.score = "Log score (larger is better)"
)

score_names <- function(x) {
  intersect(names(score_titles), names(x$table))
}

# Repeating the last value has no intervals and no density.
rival_score <- function(x, score) {
  x$table[[paste0(score, ".last")]] %||% rep(NA_real_, nrow(x$table))
}

# The jackknife's replicates of a score's mean over some `windows`; NA if there is no such score.
mean_replicates <- function(x, score, windows) {
  if (!score %in% colnames(x$replicates)) {
    return(NA)
  }
  rowMeans(x$replicates[, score, windows, drop = FALSE])
}

#' @rdname dlspc_backtest-methods
#' @export
print.dlspc_backtest <- function(x, ...) {
  table <- x$table
  binary <- "Brier" %in% names(table)
  main <- if (binary) "Brier" else "RMSE"
  from <- "all earlier periods"
  if (!is.null(x$window)) from <- cli::pluralize("the last {x$window} period{?s}")
  cat("Forecasts one period ahead from ", from, "\n\n", sep = "")
  others <- if (binary) c("AUC", "AUC.last", "AP") else c("coverage", "interval.score")
  columns <- c("time", "ties", main, paste0(main, ".last"), others, "log.score")
  print(table[intersect(columns, names(table))], digits = 3, row.names = FALSE)
  means <- summary(x)
  notes <- c(
    sprintf(
      paste(
        "Mean %s: %.3g for the model and %.3g for repeating each pair's last value. The model is",
        "better in %d of %d. The difference has a standard error of %.2g."
      ),
      main, means[main, "model"], means[main, "last"], means[main, "wins"], nrow(table),
      means[main, "se.difference"]
    ),
    if (!binary) {
      coverage <- percent_label(means["coverage", "model"], 3)
      sprintf("Its %s intervals cover %s.", percent_label(x$level), coverage)
    },
    if (!all(table$converged)) {
      sprintf("Not converged: the fits for %s.", toString(table$time[!table$converged]))
    }
  )
  say("", notes)
  invisible(x)
}

#' @rdname dlspc_backtest-methods
#' @export
summary.dlspc_backtest <- function(object, ...) {
  rlang::check_dots_empty()
  rows <- lapply(score_names(object), function(score) {
    model <- object$table[[score]]
    scored <- !is.na(model)
    last <- rival_score(object, score)[scored]
    model <- model[scored]
    wins <- sum(if (score %in% c("AUC", "AP")) model > last else model < last)
    own <- mean_replicates(object, score, scored)
    rival <- mean_replicates(object, paste0(score, ".last"), scored)
    data.frame(
      score, model = mean(model), last = mean(last), wins, se = jackknife_error(own),
      se.difference = jackknife_error(own - rival), row.names = score
    )
  })
  do.call(rbind, rows)
}

#' @rdname dlspc_backtest-methods
#' @export
as.data.frame.dlspc_backtest <- function(x, row.names = NULL, optional = FALSE, ...) {
  x$table
}

#' @rdname dlspc_backtest-methods
#' @export
plot.dlspc_backtest <- function(x, scores = NULL, ...) {
  rlang::check_dots_empty()
  known <- score_names(x)
  # An interval for a binary tie nearly always runs from 0 to 1.
  if (length(scores) == 0) {
    spare <- c("interval.score", if ("Brier" %in% known) "coverage")
    scores <- utils::tail(setdiff(known, spare), 4)
  }
  scores <- unique(vapply(scores, check_choice, "", known, "scores"))
  times <- dimnames(x$Y)[[3]]
  rivals <- c("The model", "Repeating the last value")
  points <- expand.grid(
    place = time_places(times), forecast = in_order(rivals), score = in_order(score_titles[scores])
  )
  points$value <- unlist(lapply(scores, function(score) c(x$table[[score]], rival_score(x, score))))
  points <- points[!is.na(points$value), ]
  nominal <- data.frame(score = factor(score_titles[["coverage"]], levels(points$score)))
  has_coverage <- "coverage" %in% scores
  caption <- c(
    if (has_coverage) sprintf("Dashed line: the intervals' level, %s.", percent_label(x$level)),
    if (!all(x$table$converged)) {
      sprintf("Not converged: %s.", abridge(x$table$time[!x$table$converged]))
    }
  )
  mapping <- ggplot2::aes(
    .data$place, .data$value,
    colour = .data$forecast, fill = .data$forecast, shape = .data$forecast
  )
  ggplot2::ggplot(points, mapping) +
    (if (has_coverage) {
      ggplot2::geom_hline(
        ggplot2::aes(yintercept = .data$level), cbind(nominal, level = x$level),
        linetype = 2, colour = "grey50"
      )
    }) +
    (if (length(times) > 1) ggplot2::geom_line()) +
    ggplot2::geom_point(size = 2) +
    ggplot2::facet_wrap("score", scales = "free_y") +
    scale_groups(rivals, NULL) +
    scale_x_times(times, most = 6) +
    ggplot2::labs(
      x = "Period forecast", y = NULL,
      caption = if (length(caption) > 0) paste(caption, collapse = " ")
    ) +
    theme_dlspc() +
    ggplot2::theme(legend.position = "bottom")
}
