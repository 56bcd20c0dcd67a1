#' @section A free intercept:
#' In the paper's model, the sum of the two distance coefficients is both the slope in distance and
#' the linear predictor at no distance, which must therefore be positive. `intercept()` frees it:
#' \deqn{\eta_{ijt} = \alpha - D_{ijt} (\beta_{in} / r_j + \beta_{out} / r_i).}{
#'   eta_ijt = alpha - D_ijt (beta_in / r_j + beta_out / r_i).}
#' Use it where ties are negative or their zero is arbitrary, and where even the closest pairs are
#' seldom tied. Adding a constant to continuous ties then changes \eqn{\alpha}{alpha} and nothing
#' else.
#'
#' * \eqn{\alpha}{alpha} is the coefficient `"(Intercept)"`. Its normal prior has `intercept.mean`
#'   and `intercept.var` in [dlspc_prior()], by default the mean of continuous ties (otherwise 0)
#'   and \eqn{100 v}. In [dlspc_simulate()] it is `intercept`.
#' * `"in"` and `"out"` become shares that sum to one, with a uniform prior. Values given for them
#'   are scaled to do so. For undirected ties both are 0.5.
#' * The radii still sum to one. Between two actors of one radius, \eqn{\eta}{eta} falls by 1 over a
#'   distance of that radius, so the circles of a map mark that fall and not a zero.
#' @name dlspc-terms
#' @aliases intercept
NULL

intercept_terms <- function() {
  list(
    intercept = new_term("intercept", name = "(Intercept)", shifts = TRUE, simulated = "intercept")
  )
}
