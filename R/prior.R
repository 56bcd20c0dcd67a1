#' Priors
#'
#' Every hyperparameter has a default that is scaled to the data, so none needs to be set. Lengths
#' are in the units in which the radii sum to one. Inverse gamma priors have a shape and a scale.
#'
#' The paper's hyperparameter values are not available, so the defaults are this package's own.
#' Because the radii sum to one, positions are tiny, and any fixed value would swamp the data. The
#' defaults for positions are therefore multiples of \eqn{s^2}, the mean squared centred coordinate
#' of the best optimum in the first batch of the mode search (`fit$search$spread`), which is the
#' same for every seed. Others are multiples of \eqn{v} and \eqn{m}: the variance and the mean
#' square of continuous ties, leaving out the zeros of a hurdle, and 1 for whole numbers. Setting
#' every value that a model uses gives a proper prior that is free of the ties.
#'
#' Where paths revert to a home, nothing comes from a search, and lengths are in units of the
#' linear predictor. A fit's `prior` has all the values.
#' * `radii.concentration` is 10,000, so the radii are nearly equal and the actors' effects carry
#'   their sizes. Freer radii compete with those effects, and the chains mix far more slowly.
#' * The scales for steps, for random effects and for the periods' levels follow the smallest change
#'   that the ties would show.
#' * Discrete ties can often be separated perfectly, which would drive every variance up without
#'   end. So the density of each variance \eqn{x} is multiplied by \eqn{\exp(-(x / c)^4)}{exp(-(x /
#'   c)^4)}. The ceiling \eqn{c} is \eqn{24 / d} for \eqn{\tau^2}{tau^2}, \eqn{3 / d} for
#'   \eqn{\delta^2}{delta^2}, 4 for a random effect and 1.5 for its steps. It is set by names such
#'   as `effect.var.ceiling`.
#'
#' @param Z.mean.var \eqn{\omega^2}{omega^2}, the variance of the cluster means. Default
#'   \eqn{4 s^2}.
#' @param Z.var.shape,Z.var.scale For \eqn{\tau^2}{tau^2}, a cluster's variance of first positions.
#'   Defaults 2 and \eqn{s^2 / 2}.
#' @param Z.step.var.shape,Z.step.var.scale For \eqn{\delta^2}{delta^2}, a cluster's variance of
#'   steps. Defaults 1 and \eqn{10^{-4} s^2}{1e-4 s^2}.
#' @param radii.concentration The parameter of the radii's symmetric Dirichlet. Default 1.
#' @param beta.var The variance parameter of the half-normal on each of the two distance
#'   coefficients. For Gaussian ties the default is the paper's flat prior, `Inf`. For other
#'   families, where a flat prior can give an improper posterior, it is \eqn{100 m}.
#' @param covariate.var The variance of a coefficient times its covariate's standard deviation.
#'   Default \eqn{100 v}.
#' @param dispersion.shape,dispersion.scale For \eqn{\sigma^2}{sigma^2} the defaults 0 and
#'   \eqn{10^{-10} v}{1e-10 v} are the paper's \eqn{1 / \sigma^2}{1 / sigma^2}, cut off far below
#'   the data's precision. For the negative binomial's dispersion they are 1 and 0.05.
#' @param hurdle.intercept.var,hurdle.slope.var The variances of the hurdle's two normal priors.
#'   Defaults \eqn{100 m / v} and \eqn{25 / v}. A tiny `hurdle.slope.var` makes the chance of a
#'   zero free of distance, as in the paper.
#' @param effect.var.shape,effect.var.scale For each random effect's variance. Defaults 1 and
#'   \eqn{v / 100}.
#' @param periods.var.shape,periods.var.scale For the variance of the steps between periods'
#'   levels. Defaults 1 and \eqn{10^{-4} v}{1e-4 v}.
#' @param ... Other hyperparameters, under the names that [dlspc-families] and [dlspc-terms] give
#'   them. A name that no model has is an error.
#' @return A list of class `dlspc_prior`. A fit uses those of its values that its model has, and its
#'   `prior` holds all that it used.
#' @examples
#' dlspc_prior(beta.var = 25)
#' @export
dlspc_prior <- function(Z.mean.var = NULL, Z.var.shape = NULL, Z.var.scale = NULL,
                        Z.step.var.shape = NULL, Z.step.var.scale = NULL,
                        radii.concentration = NULL, beta.var = NULL, covariate.var = NULL,
                        dispersion.shape = NULL, dispersion.scale = NULL,
                        hurdle.intercept.var = NULL, hurdle.slope.var = NULL,
                        effect.var.shape = NULL, effect.var.scale = NULL,
                        periods.var.shape = NULL, periods.var.scale = NULL, ...) {
  values <- c(mget(setdiff(names(formals(dlspc_prior)), "...")), further_hyperparameters(...))
  structure(Map(check_hyperparameter, values, names(values)), class = "dlspc_prior")
}

further_hyperparameters <- function(...) {
  if (...length() == 0) {
    return(list())
  }
  known <- setdiff(known_names()$hyperparameters, names(formals(dlspc_prior)))
  check_named_dots(list(...), known, "The hyperparameters without arguments of their own are")
}

check_hyperparameter <- function(value, name) {
  if (name == "beta.var" && identical(value, Inf)) {
    return(value)
  }
  least <- if (endsWith(name, ".mean")) -Inf else 0
  check_number(value, least, open = !startsWith(name, "dispersion"), allow_null = TRUE, arg = name)
}

#' @export
print.dlspc_prior <- function(x, ...) {
  print_settings(x, "Hyperparameters")
}
