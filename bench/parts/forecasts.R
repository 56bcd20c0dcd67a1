# The default fit's forecasts of real panels, beside plain rivals.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")
panels <- import("lib/panels")

level <- 0.9

# For each panel, the last periods of its fits, and how far ahead each is to forecast.
designs <- list(
  trade54 = list(origins = 5:9, h = 1),
  bench_enron10 = list(origins = 8:10, h = 1),
  bench_colab = list(origins = 7:9, h = 1),
  polecat50 = list(origins = 157, h = 5)
)

# The rival for binary ties takes whichever of these does best, with hindsight.
decays <- c(0.5, 0.8, 0.9, 0.97)

# Tied forecasts enter together.
average_precision <- function(y, forecast) {
  groups <- rowsum(cbind(y, 1), -forecast)
  sum(groups[, 1] * cumsum(groups[, 1]) / cumsum(groups[, 2])) / sum(y)
}

binary_scores <- function(y, ahead, past) {
  decayed <- lapply(decays, function(decay) c(past %*% decay^rev(seq_len(ncol(past)))))
  auc <- function(forecast) point_scores(y, forecast, TRUE)$AUC
  data.frame(
    AUC = auc(ahead$Y), precision = average_precision(y, ahead$Y),
    AUC.decayed = max(vapply(decayed, auc, 0)),
    precision.decayed = max(vapply(decayed, average_precision, 0, y = y))
  )
}

# Quartiles are of the last flow, since choosing ties by their outcome would bias the coverage.
amount_scores <- function(y, ahead, past) {
  last <- past[, ncol(past)]
  missed <- pmax(ahead$lower - y, y - ahead$upper, 0)
  quartile <- ceiling(4 * rank(last, ties.method = "first") / length(last))
  data.frame(
    RMSE = point_scores(y, ahead$Y, FALSE)$RMSE, RMSE.last = point_scores(y, last, FALSE)$RMSE,
    interval.score = mean(ahead$upper - ahead$lower + 2 / (1 - level) * missed),
    coverage = t(c(tapply(missed == 0, quartile, mean)))
  )
}

score_origin <- function(network, origin, h) {
  seed <- settings$numbers("seeds", 1)[1]
  run <- measure$clocked(
    panels$fit_default(network[seq_len(origin)], settings$chosen_control(), seed)
  )
  forecast <- dlspc_predict(run$value, h, level, seed = seed, draws.memory = 0)
  cells <- diag(nrow(network))
  pairs <- which(cells == 0 & panels$distinct_cells(cells, network$directed))
  ties <- matrix(as.array(network), length(cells))[pairs, ]
  score <- if (has_binary_ties(forecast)) binary_scores else amount_scores
  do.call(rbind, lapply(seq_len(h), function(k) {
    ahead <- lapply(forecast[c("Y", "lower", "upper")], function(values) values[, , k][pairs])
    data.frame(
      time = network$times[origin + k],
      score(ties[, origin + k], ahead, ties[, seq_len(origin), drop = FALSE]),
      cpu.s = run$cpu, converged = run$value$converged
    )
  }))
}

main <- function() {
  for (name in settings$choices("panels", names(designs))) {
    table <- report$new_table(paste0("forecasts-", name), paste("Forecasts of", name))
    network <- panels$read_panel(name)$network
    design <- settings$sized(designs[[name]], list(origins = 3, h = 1))
    for (origin in design$origins) table$add(score_origin(network, origin, design$h))
    rows <- table$rows()
    overall <- data.frame(time = "mean", t(colMeans(Filter(is.numeric, rows))), converged = NA)
    table$show(rbind(rows, overall))
  }
}
