#' Compare models of the same ties
#'
#' Ranks fits by how well they predict ties that they have not seen: see [dlspc_cv()]. They may
#' differ in `d`, `G`, their terms and their priors, and `d = 0` shows what the space adds. Their
#' families may differ too, among those for whole numbers, among the continuous ones, or among those
#' with a continuous part behind a hurdle.
#'
#' A difference of less than two standard errors decides nothing. Models that differ only in `G`
#' usually predict alike, since the ties depend on the positions and not on the labels: choose `G`
#' with [dlspc_ibic()].
#'
#' @param ... Two or more fits or results of [dlspc_cv()], or one list of them, or the result of
#'   [dlspc_ibic()]. Names label the rows.
#' @param folds,holdout,seed,verbose As in [dlspc_cv()], for the fits. The defaults are those of any
#'   result that is given, and otherwise that function's.
#' @return A data frame of class `dlspc_comparison` with a row for each `model`, the best first:
#'   `elpd_diff`, its sum of log scores less the best's; `se_diff`, the standard error of that; the
#'   sum itself, `elpd`, and its `se`; and whether the fit had `converged`. The attribute `cv` has
#'   the results of [dlspc_cv()]. `plot()` returns a ggplot object.
#' @examples
#' y <- dlspc_simulate(15, times = 4, G = 1, seed = 1)
#' plane <- dlspc_fit(y, d = 2, auto = FALSE, seed = 1)
#' line <- dlspc_fit(y, d = 1, auto = FALSE, seed = 1)
#' dlspc_compare(plane, line, folds = 3)
#' @export
dlspc_compare <- function(..., folds = NULL, holdout = NULL, seed = NULL, verbose = interactive()) {
  written <- rlang::enexprs(...)
  models <- named_models(list(...), written)
  is_scored <- vapply(models, inherits, NA, "dlspc_cv")
  models[!is_scored] <- Map(check_fit, models[!is_scored], names(models)[!is_scored])
  basis <- function(x) if (inherits(x, "dlspc_cv")) x$basis else prediction_basis(x$model)
  check_alike(lapply(models, basis), "Give every model the same ties, with the same transform.")
  given <- Filter(Negate(is.null), list(folds = folds, holdout = holdout, seed = seed))
  if (any(is_scored)) given <- utils::modifyList(fold_design(models[is_scored][[1]]), given)
  models[!is_scored] <- lapply(names(models)[!is_scored], function(name) {
    if (check_flag(verbose)) inform_input("Cross-validating {.val {name}}.")
    do.call(dlspc_cv, c(list(models[[name]], verbose = FALSE), given))
  })
  designs <- lapply(models, function(x) list("were scored on different folds" = fold_design(x)))
  check_alike(designs, "Give each the same {.arg folds}, {.arg holdout} and {.arg seed}.")

  models <- models[order(-vapply(models, function(x) x$estimates[1], 0))]
  rows <- lapply(models, function(x) {
    differences <- x$pointwise - models[[1]]$pointwise
    data.frame(
      elpd_diff = sum(differences), se_diff = total_error(differences), elpd = x$estimates[1],
      se = x$estimates[2], converged = x$converged
    )
  })
  table <- data.frame(model = names(models), do.call(rbind, rows), row.names = NULL)
  structure(table, cv = models, class = c("dlspc_comparison", "data.frame"))
}

fold_design <- function(cv) {
  unclass(cv)[c("folds", "holdout", "seed")]
}

# Those without names go by the variables that hold them, or else by their places.
named_models <- function(models, written) {
  if (length(models) == 1 && inherits(models[[1]], "dlspc_ibic")) models <- list(models[[1]]$fits)
  if (length(models) == 1 && rlang::is_bare_list(models[[1]])) written <- models <- models[[1]]
  if (length(models) < 2) abort_input("Give two or more fits to compare, not {length(models)}.")
  names <- rlang::names2(models)
  for (k in which(names == "")) {
    names[k] <- if (is.symbol(written[[k]])) as.character(written[[k]]) else paste0("model", k)
  }
  stats::setNames(models, make.unique(names))
}

# Each model has a list of what must be the same, named by the fault.
check_alike <- function(bases, advice) {
  for (name in names(bases)[-1]) {
    faults <- names(bases[[1]])[!mapply(identical, bases[[1]], bases[[name]])]
    if (length(faults) > 0) {
      abort_input(c(
        "{.val {names(bases)[1]}} and {.val {name}} cannot be compared: they {faults[1]}.",
        i = advice
      ))
    }
  }
}

decisive_errors <- 2

#' @export
`[.dlspc_comparison` <- function(x, ...) {
  attr(x, "cv") <- NULL
  class(x) <- "data.frame"
  NextMethod()
}

comparison_title <- function(x) {
  first <- attr(x, "cv")[[1]]
  sprintf("Log scores in %d folds of %s", first$folds, holdout_names[[first$holdout]])
}

#' @export
print.dlspc_comparison <- function(x, ...) {
  cat(comparison_title(x), ", the best first\n\n", sep = "")
  numbers <- format(round(x[c("elpd_diff", "se_diff", "elpd", "se")], 1), nsmall = 1)
  print(cbind(x["model"], numbers), row.names = FALSE)
  close <- setdiff(x$model[-x$elpd_diff < decisive_errors * x$se_diff], x$model[1])
  notes <- c(
    if (length(close) > 0) sprintf("Too close to the best to decide: %s.", toString(close)),
    if (!all(x$converged)) sprintf("Not converged: %s.", toString(x$model[!x$converged]))
  )
  if (length(notes) > 0) say("", notes)
  invisible(x)
}

#' @export
plot.dlspc_comparison <- function(x, ...) {
  rlang::check_dots_empty()
  rows <- data.frame(x[c("elpd_diff", "se_diff")], row = seq_len(nrow(x)))
  ends <- ggplot2::aes(
    xmin = .data$elpd_diff - decisive_errors * .data$se_diff,
    xmax = .data$elpd_diff + decisive_errors * .data$se_diff
  )
  ggplot2::ggplot(rows, ggplot2::aes(.data$elpd_diff, .data$row)) +
    zero_line(ggplot2::geom_vline, xintercept = 0) +
    ggplot2::geom_pointrange(ends, colour = dlspc_palette(1)) +
    theme_dlspc() + scale_y_actors(x$model) +
    ggplot2::scale_x_continuous(labels = plain_numbers) +
    ggplot2::labs(
      x = "Sum of log scores, less the best model's",
      caption = paste0(comparison_title(x), ". Lines: two standard errors.")
    )
}
