#' Serial dependence in the residuals
#'
#' The model takes a pair's ties at different times to be independent given the positions. If they
#' are not, the data hold less information than it supposes, and its intervals are too narrow.
#'
#' The paper tests each pair's residuals \eqn{e_{ij1}, \dots, e_{ijT}}{e_ij1, ..., e_ijT} by Ljung
#' and Box's \eqn{Q = m (m + 2) \sum_{k \le lag} \hat\rho_k^2 / (m - k)}{Q = m (m + 2) sum_k
#' rho_k^2 / (m - k)}, with \eqn{m} the number observed, and counts the significant pairs. That test
#' removes each pair's mean, which is where a lasting error shows, so it has almost no power in a
#' short panel. The pooled correlation of \eqn{e_{ijt}}{e_ijt} with \eqn{e_{ij,t+1}}{e_ij,t+1} over
#' all pairs and times is an addition to the paper, and has that power.
#'
#' With a latent memory, the residuals are the standardised one-step innovations.
#'
#' @inheritParams dlspc_distances
#' @param lag The number of lags in the Ljung-Box test.
#' @return A list of class `dlspc_serial`:
#' * `correlation`: the pooled lag-1 correlation, over `successions` pairs of residuals;
#' * `p.value`: of a one-sided normal test that it is zero, with variance `1 / successions`;
#' * `dependent`: whether it is above 0.1 with a p-value below 0.001. [summary()][summary.dlspc]
#'   then says that the intervals cannot be trusted;
#' * `ljung.box`: a data frame with the number of pairs that are `significant` at each `level`, the
#'   number `expected` by chance, and the number `tested`. A pair needs `lag + 2` observed ties.
#' * `sampled`: whether the fit is [sparse][dlspc-sparse]. Nothing is then measured.
#' @examples
#' y <- dlspc_simulate(15, times = 5, G = 1, memory.rho = 0.9, memory.share = 0.8, seed = 1)
#' dlspc_serial(dlspc_fit(y, auto = FALSE, seed = 1))
#' @export
dlspc_serial <- function(fit, lag = 1) {
  fit <- check_fit(fit)
  periods <- length(fit$model$network$times)
  lag <- check_count(lag, max = max(1, periods - 2))
  sampled <- is_sparse(fit$model)
  found <- if (sampled) untested_serial else fit$serial
  if (lag > 1 && !sampled) {
    draws <- spread_draws(fit, examined_draws, examined_cells)
    found <- query("serial_dependence", fit, draws, pmean = fit$pmean, lags = lag)
  }
  correlation <- if (is.finite(found$correlation)) found$correlation else NA_real_
  p <- stats::pnorm(correlation * sqrt(found$successions), lower.tail = FALSE)
  serial <- list(
    correlation = correlation, successions = found$successions, p.value = p,
    dependent = isTRUE(correlation > harmful_correlation && p < serial_level),
    ljung.box = data.frame(
      level = found$level, significant = found$significant,
      expected = found$level * found$tested, tested = found$tested
    ),
    lag = lag, memory = has_term(fit$model, "memory"), sampled = sampled
  )
  structure(serial, class = "dlspc_serial")
}

untested_serial <- list(
  correlation = NA, successions = 0, level = 0.05, significant = 0, tested = 0
)

# AR(1) errors with this correlation leave intervals about a tenth too narrow.
harmful_correlation <- 0.1
# Strict, because the residuals of counts differ in variance, which the test ignores.
serial_level <- 0.001

#' @export
print.dlspc_serial <- function(x, ...) {
  say(serial_verdict(x))
  tests <- x$ljung.box
  if (tests$tested[1] > 0) {
    cat("\n")
    say(sprintf("Ljung-Box tests of %s pairs, to lag %d:", big_number(tests$tested[1]), x$lag))
    print(tests[c("level", "significant", "expected")], digits = 3, row.names = FALSE)
    say("These remove each pair's mean, and so have little power in a short panel.")
  }
  invisible(x)
}

serial_verdict <- function(serial) {
  if (isTRUE(serial$sampled)) {
    return("Serial dependence is not measured in a sparse fit, which chooses pairs by their ties.")
  }
  if (is.na(serial$correlation)) {
    return("Serial dependence cannot be measured: too few ties are modelled at successive times.")
  }
  found <- sprintf("The residuals' pooled lag-1 correlation is %.2f", serial$correlation)
  if (serial$correlation <= harmful_correlation) {
    return(paste0(found, ", which gives no cause to think the intervals too narrow."))
  }
  if (!serial$dependent) {
    return(paste0(found, ", but the ties are too few to be sure that a pair's errors persist."))
  }
  paste(
    paste0(found, ": a pair's errors persist, so the model's intervals are too narrow and cannot"),
    "be trusted.",
    if (!serial$memory) "Add memory(latent = TRUE) to the formula, or leave `auto` on."
  )
}
