#' Fitted values and residuals
#'
#' The expected value of every tie at the observed times, including the ties that were unobserved.
#' For later times, see [dlspc_predict()].
#'
#' With `memory()`, the mean of a tie that is not Gaussian is taken given its pair's last observed
#' tie. An observed Gaussian tie's fitted value is \eqn{\eta}{eta}, so its residual is the whole
#' error, and an unobserved one also draws on its pair's errors at other times.
#'
#' @param object A fit.
#' @param type `"post"` averages over the posterior draws: all that have positions, or in a large
#'   network an even spread of at least 200. The others plug in one set of parameters: `"pmean"`,
#'   `"mkl"`, `"pmode"`, `"start"`, the number of a draw, or a list like `object$pmean`. What the
#'   list lacks is taken from the posterior means.
#' @param scale `"response"` for the tie's mean, `"link"` for the linear predictor \eqn{\eta}{eta},
#'   or, in the hurdle families, `"nonzero"` for the chance that the tie is not zero.
#' @param ... Not used.
#' @return An n x n x T array on the modelled scale, with senders in rows and `NA` on the diagonal.
#'   Residuals are the ties less their fitted values, and `NA` where a tie is unobserved.
#' @examples
#' y <- dlspc_simulate(15, times = 4, G = 1, missing = 0.1, seed = 1)
#' fit <- dlspc_fit(y, seed = 1)
#' fitted(fit)[1:4, 1:4, 1]
#' predict(fit, type = "mkl")[1:4, 1:4, 1]
#' sd(residuals(fit), na.rm = TRUE)
#' @importFrom stats predict fitted residuals
#' @export
predict.dlspc <- function(object, ..., type = "post", scale = c("response", "link", "nonzero")) {
  if (any(c("newdata", "h", "n.ahead") %in% ...names())) {
    abort_input(c(
      "{.fn predict} gives the expected ties at the observed times only.",
      i = "Use {.fn dlspc_predict} for forecasts."
    ))
  }
  rlang::check_dots_empty()
  scale <- check_choice(scale, c("response", "link", "nonzero"))
  if (scale == "nonzero" && !startsWith(object$model$family, "hurdle")) {
    abort_input(c(
      "{.code scale = \"nonzero\"} is for the hurdle families, not {.val {object$model$family}}.",
      i = "Use {.val response} or {.val link}."
    ))
  }
  pair_means(object, type, scale)
}

#' @rdname predict.dlspc
#' @export
fitted.dlspc <- predict.dlspc

#' @rdname predict.dlspc
#' @export
residuals.dlspc <- function(object, ..., type = "post") {
  rlang::check_dots_empty()
  as.array(object$model$network) - pair_means(object, type, "response")
}

check_fit <- function(fit, arg = rlang::caller_arg(fit)) {
  check_format(check_class(fit, "dlspc", "dlspc_fit", arg))
}

pair_means <- function(fit, type, scale) {
  means <- query("fitted", fit, chosen_draws(fit, type), scale = scale)
  dimnames(means) <- dimnames(fit$model$network)
  means
}

# A posterior mean uses as many draws as make this many ties, which takes about a second.
averaged_cells <- 2e8

point_estimates <- c(pmean = "pmean", mkl = "mkl", pmode = "mcmc.pmode", start = "start")

# The stacked draws, or the one state, that latentnet's `type` stands for.
chosen_draws <- function(fit, type) {
  if (is.list(type)) {
    return(completed_state(type, fit))
  }
  if (is.numeric(type)) {
    place <- match(check_count(type, max = length(fit$sample$lp)), fit$sample$Z.index)
    if (is.na(place)) {
      abort_input(c(
        "{.arg type} is {type}, but that draw's positions were not stored.",
        i = "Choose one of {.code fit$sample$Z.index}, or raise {.arg Z.memory} in
             {.fn dlspc_control}."
      ))
    }
    return(take_draws(fit$sample, place, drop = TRUE))
  }
  if (!rlang::is_string(type, c("post", names(point_estimates)))) {
    choices <- toString(encodeString(c("post", names(point_estimates)), quote = '"'))
    abort_argument("type", paste0(choices, ", the number of a draw or a list"), type)
  }
  if (type == "post") {
    spread_draws(fit, cells = averaged_cells, least = examined_draws)
  } else {
    fit[[point_estimates[[type]]]]
  }
}

# The clusters have no bearing on the ties, so a state with another number of them will do.
completed_state <- function(given, fit) {
  state <- fit$pmean
  unused <- c("Z.K", "Z.pZK", "Z.mean", "Z.var", "Z.step.var", "lp", "lpY")
  if (!rlang::is_named2(given) || !all(names(given) %in% c(names(state), unused))) {
    abort_input(c(
      "The list {.arg type} must name parameters of this model.",
      x = "It has {.val {setdiff(rlang::names2(given), c(names(state), unused))}}.",
      i = "It may have {.val {setdiff(names(state), unused)}}."
    ))
  }
  for (name in setdiff(names(given), unused)) {
    arg <- paste0("type$", name)
    value <- given[[name]]
    size <- length(state[[name]])
    if (name == "Z") {
      value <- check_positions(value, fit$model, arg)
    } else if (name == "radii") {
      value <- check_by_actor(value, fit$model, arg)
    } else if (name %in% c("sender", "receiver", "sociality")) {
      value <- check_by_actor(value, fit$model, arg, is.finite, "finite numbers")
    }
    if (!is.numeric(value) || length(value) != size || !all(is.finite(value))) {
      abort_argument(arg, cli::pluralize("{size} finite number{?s}"), value)
    }
    state[[name]] <- value
  }
  state
}
