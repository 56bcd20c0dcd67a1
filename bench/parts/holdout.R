# Predicts a hidden tenth of each real panel's ties: by the default fit, by the paper's model and by
# each pair's own mean.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")
panels <- import("lib/panels")
hidden <- import("lib/hidden")

# Each pair's mean over its other times, or the overall mean if it has none.
pair_means <- function(ties) {
  means <- rowMeans(ties, na.rm = TRUE, dims = 2)
  array(replace(means, is.nan(means), mean(ties, na.rm = TRUE)), dim(ties))
}

score_panel <- function(panel, seed) {
  split <- hidden$hide_tenth(panel$network, seed)
  panel$network <- split$network
  control <- settings$short_control(settings$numbers("draws", 300))
  runs <- list(
    default = measure$clocked(panels$fit_default(panel$network, control, seed)),
    paper = measure$clocked(panels$fit_panel(panel, control, seed))
  )
  means <- lapply(runs, function(run) fitted(run$value))
  means$pair.mean <- pair_means(split$shown)
  y <- split$y
  scores <- list(
    RMSE = function(m) point_scores(y, m, FALSE)$RMSE,
    MAE = function(m) point_scores(y, m, FALSE)$MAE,
    AUC = function(m) point_scores(1 * (y != 0), m, TRUE)$AUC
  )
  if (mean(y == 0) < hurdle_zeros) scores$AUC <- NULL
  data.frame(
    family = runs$default$value$model$family, hidden = length(y), score = names(scores),
    lapply(means, function(all) vapply(scores, function(score) score(all[split$cells]), 0)),
    default.cpu.s = runs$default$cpu, paper.cpu.s = runs$paper$cpu
  )
}

main <- function() {
  table <- report$new_table("holdout", "A tenth of the ties hidden")
  for (name in panels$chosen()) {
    panel <- panels$read_panel(name)
    for (seed in settings$numbers("seeds", 1)) {
      table$add(panel = name, seed, score_panel(panel, seed))
    }
  }
  table$show(note = paste(
    "Fits have two short chains, and need not have converged. `paper` is auto = FALSE, with a",
    "family that suits the panel. Errors are on the modelled scale: counts, or log(1 + amount).",
    "AUC tells ties from zeros."
  ))
}
