#' @section Student's t:
#' `"student"`, an addition to the paper, is for real ties with outliers. A tie is
#' \eqn{\eta + \sigma t_\nu}{eta + sigma t}, where \eqn{t} has \eqn{\nu}{nu} degrees of freedom.
#'
#' * `dispersion` is \eqn{\sigma^2}{sigma^2}, with the Gaussian family's prior. It is the squared
#'   scale: the variance is \eqn{\nu / (\nu - 2)}{nu / (nu - 2)} times as large, if it exists.
#' * `df` is \eqn{\nu}{nu}. Its gamma prior has `df.shape` and `df.rate` in [dlspc_prior()], by
#'   default 2 and 0.1. Above about 30, the ties are as good as Gaussian. In [dlspc_simulate()] its
#'   default is 4.
#' * Under `memory(latent = TRUE)` the tails come from pairs that differ in volatility: see
#'   [dlspc-terms].
#' * `"hurdle_student"` is this law behind a hurdle.
#' * If the ties are logarithms, the amounts have no mean, and [dlspc_predict()] gives medians.
#' @name dlspc-families
NULL

student_family <- function() {
  new_family(
    "real",
    aliases = "student_t", advice = gaussian_advice,
    truth = list(dispersion = 1, df = 4), purpose = "some ties lie far from the rest"
  )
}
