#' Fitted values and residuals
#'
#' The expected value of every tie at the observed times, including the ties that were unobserved.
#' For later times, see [dlspc_predict()].
#'
#' With `memory(latent = TRUE)`, an unobserved tie's fitted value draws on its pair's ties at other
#' times. An observed whole number's draws on the pair's earlier ties. An observed continuous tie's
#' is \eqn{\eta}{eta}, so that its residual is the whole error. Plain `memory()` does the same for
#' Gaussian ties, and otherwise takes each mean given the pair's last observed tie.
#'
#' @param object A fit.
#' @param type `"post"` averages over the posterior draws: all that have positions, or in a large
#'   network an even spread of at least 200. The others plug in one set of parameters: `"pmean"`,
#'   `"mkl"`, `"pmode"`, `"start"`, the number of a draw, or a list like `object$pmean`. What the
#'   list lacks is taken from the posterior means. Where positions are uncertain, `"pmean"` draws
#'   actors together and so gives ties that are too high; `"mkl"` does not.
#' @param scale `"response"` for the tie's mean, `"link"` for the linear predictor \eqn{\eta}{eta},
#'   or, in the hurdle families, `"nonzero"` for the chance that the tie is not zero.
#' @param level If given, the probability of central intervals. They are for the expected value, and
#'   not for a tie itself, of which [simulate()][simulate.dlspc] gives draws.
#' @param ... Not used.
#' @return An n x n x T array on the modelled scale, with senders in rows and `NA` on the diagonal
#'   and between groups of actors that no observed pair links. With a `level`, a list of three
#'   such arrays: `estimate`, `lower` and `upper`.
#'   Residuals are the ties less their fitted values, and `NA` where a tie is unobserved.
#' @examples
#' y <- dlspc_simulate(15, times = 4, G = 1, missing = 0.1, seed = 1)
#' fit <- dlspc_fit(y, seed = 1)
#' fitted(fit)[1:4, 1:4, 1]
#' predict(fit, type = "mkl")[1:4, 1:4, 1]
#' fitted(fit, level = 0.9)$upper[1:4, 1:4, 1]
#' sd(residuals(fit), na.rm = TRUE)
#' @importFrom stats predict fitted residuals
#' @export
predict.dlspc <- function(object, ..., type = "post", scale = c("response", "link", "nonzero"),
                          level = NULL) {
  if (any(c("newdata", "h", "n.ahead") %in% ...names())) {
    abort_input(c(
      "{.fn predict} gives the expected ties at the observed times only.",
      i = "Use {.fn dlspc_predict} for forecasts."
    ))
  }
  rlang::check_dots_empty()
  object <- check_fit(object)
  scale <- check_choice(scale, c("response", "link", "nonzero"))
  if (scale == "nonzero" && !family_of(object$model)$hurdle) {
    abort_input(c(
      "{.code scale = \"nonzero\"} is for the hurdle families, not {.val {object$model$family}}.",
      i = "Use {.val response} or {.val link}."
    ))
  }
  drop_intervals(pair_estimates(object, type, scale, level))
}

#' @rdname predict.dlspc
#' @export
fitted.dlspc <- predict.dlspc

#' @rdname predict.dlspc
#' @export
residuals.dlspc <- function(object, ..., type = "post") {
  rlang::check_dots_empty()
  object <- check_fit(object)
  fitted <- pair_means(object, type, "response")
  as.array(object$model$network) - fitted
}

pair_means <- function(fit, type, scale) {
  pair_estimates(fit, type, scale)$estimate
}

# The `estimate` for each tie, and with a `level` its `lower` and `upper` bounds.
pair_estimates <- function(fit, type, scale, level = NULL) {
  check_all_pairs(fit$model$network)
  level <- check_interval_level(level, type)
  found <- query("fitted", fit, chosen_draws(fit, type), scale = scale, level = level)
  network <- fit$model$network
  found <- lapply(found, `dimnames<-`, dimnames(network))
  lapply(found, blank_unlinked, linked_groups(network), tie_ends(network))
}

drop_intervals <- function(estimates) {
  if (length(estimates) == 1) estimates$estimate else estimates
}

check_interval_level <- function(level, type) {
  if (!is.null(level) && !identical(type, "post")) {
    abort_input(c(
      "Intervals come from the whole posterior, so {.arg level} needs {.code type = \"post\"}.",
      i = "Leave one of them out."
    ))
  }
  if (!is.null(level)) check_level(level)
}
