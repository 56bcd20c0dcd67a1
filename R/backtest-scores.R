# The scores of a forecast, and their standard errors.

# Those of what was `found` and of the `last` values, in these `cells` of the `outcome`.
window_scores <- function(cells, outcome, found, last, model, level) {
  y <- outcome[cells]
  binary <- has_binary_ties(model)
  rival <- point_scores(y, last[cells], binary)
  unlist(c(
    point_scores(y, found$Y[cells], binary),
    interval_scores(y, found$lower[cells], found$upper[cells], level),
    log.score = mean(found$log.score[cells]), stats::setNames(rival, paste0(names(rival), ".last"))
  ))
}

point_scores <- function(y, forecast, binary) {
  error <- y - forecast
  scores <- list(RMSE = sqrt(mean(error^2)), MAE = mean(abs(error)))
  if (binary) {
    scores$AUC <- rust("auc", y = y, forecast = forecast, threads = 1)
    as_high <- function(values) rank(-values, ties.method = "max")
    scores$AP <- mean(as_high(forecast[y == 1]) / as_high(forecast)[y == 1])
    scores$Brier <- mean(error^2)
  }
  scores
}

interval_scores <- function(y, lower, upper, level) {
  miss <- pmax(lower - y, y - upper, 0)
  list(coverage = mean(miss == 0), interval.score = mean(upper - lower + 2 * miss / (1 - level)))
}

jackknife_groups <- 20

# Each cell's group, which is the same in both directions and in every window.
pair_groups <- function(network) {
  all <- matrix(TRUE, nrow(network), ncol(network))
  dealt_cells(all, network, !has_two_modes(network), jackknife_groups, seed = 1)
}

jackknife_error <- function(replicates) {
  (length(replicates) - 1) * stats::sd(replicates) / sqrt(length(replicates))
}

# From a groups x scores matrix of replicates for each row of `table`.
backtest_errors <- function(replicates, table) {
  replicates <- simplify2array(replicates)
  errors <- apply(replicates, c(3, 2), jackknife_error)
  list(se = data.frame(table["time"], errors), replicates = replicates)
}
