# Predicts a hidden tenth of each real panel's ties, beside two plain baselines.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")
panels <- import("lib/panels")

# Each pair's mean over its other times, or the overall mean if it has none.
pair_means <- function(ties) {
  means <- rowMeans(ties, na.rm = TRUE, dims = 2)
  array(replace(means, is.nan(means), mean(ties, na.rm = TRUE)), dim(ties))
}

# Additive sender and receiver effects, by alternating least squares.
actor_effects <- function(ties) {
  totals <- rowSums(ties, na.rm = TRUE, dims = 2)
  counts <- rowSums(!is.na(ties), dims = 2)
  receiver <- numeric(nrow(ties))
  for (step in 1:50) {
    sender <- c(rowSums(totals) - counts %*% receiver) / pmax(rowSums(counts), 1)
    receiver <- c(colSums(totals) - sender %*% counts) / pmax(colSums(counts), 1)
  }
  array(outer(sender, receiver, `+`), dim(ties))
}

score_panel <- function(panel) {
  network <- panel$network
  ties <- as.array(network)
  observed <- which(!is.na(ties) & panels$distinct_cells(ties, network$directed))
  hidden <- observed[seeded_sample(length(observed), length(observed) %/% 10, seed = 1)]
  shown <- replace(ties, hidden, NA)
  if (!network$directed) shown[is.na(aperm(shown, c(2, 1, 3)))] <- NA
  panel$network <- dlspc_network(shown, directed = network$directed)

  run <- measure$clocked(panels$fit_panel(panel, settings$short_control(300)))
  predictions <- list(
    model = fitted(run$value), pair.mean = pair_means(shown), actor.effects = actor_effects(shown)
  )
  binary <- panel$family == "bernoulli"
  score <- if (binary) "AUC" else "RMSE"
  data.frame(
    family = panel$family, hidden = length(hidden), score,
    lapply(predictions, function(means) point_scores(ties[hidden], means[hidden], binary)[[score]]),
    cpu.s = run$cpu
  )
}

main <- function() {
  table <- report$new_table("holdout", "A tenth of the ties hidden")
  for (name in panels$chosen()) table$add(panel = name, score_panel(panels$read_panel(name)))
  table$show(note = paste(
    "Fits have two short chains, and need not have converged. RMSE is on the modelled scale:",
    "counts, or log(1 + amount)."
  ))
}
