# The last wave's log score of binary panels with memory(), beside two-state Markov chains.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")
panels <- import("lib/panels")

# The chance of a tie after each pair's last state, given `past` (pairs x times): from the `pooled`
# transitions, and from the pair's `own`. Those are shrunk to the pooled chance by a beta prior,
# whose weight maximises the marginal likelihood of the past.
markov_chances <- function(past, last) {
  before <- past[, -ncol(past), drop = FALSE]
  after <- past[, -1, drop = FALSE]
  chances <- list(pooled = last, own = last)
  for (state in 0:1) {
    ones <- rowSums(before == state & after == 1, na.rm = TRUE)
    zeros <- rowSums(before == state & after == 0, na.rm = TRUE)
    pooled <- (sum(ones) + 0.5) / (sum(ones + zeros) + 1)
    evidence <- function(log_weight) {
      prior <- exp(log_weight) * c(pooled, 1 - pooled)
      sum(lbeta(ones + prior[1], zeros + prior[2]) - lbeta(prior[1], prior[2]))
    }
    weight <- exp(stats::optimize(evidence, c(-3, 10), maximum = TRUE)$maximum)
    now <- which(last == state)
    chances$pooled[now] <- pooled
    chances$own[now] <- ((ones + weight * pooled) / (ones + zeros + weight))[now]
  }
  chances
}

score_panel <- function(panel) {
  network <- panel$network
  target <- length(network$times)
  run <- measure$clocked(dlspc_backtest(
    network ~ memory(),
    G = panel$G, family = "bernoulli", times = network$times[target],
    control = settings$default_control(), seed = 1, auto = FALSE
  ))
  found <- run$value$table

  last <- last_observed(list(network = network[-target]))
  pairs <- which(panels$distinct_cells(last, network$directed))
  ties <- matrix(as.array(network), ncol = target)[pairs, ]
  scored <- !is.na(ties[, target]) & !is.na(last[pairs])
  stopifnot(sum(scored) == found$ties)
  markov <- lapply(markov_chances(ties[, -target], last[pairs]), function(chance) {
    mean(stats::dbinom(ties[scored, target], 1, chance[scored], log = TRUE))
  })
  data.frame(
    ties = found$ties, model = found$log.score, markov = markov, cpu.s = run$cpu,
    converged = found$converged
  )
}

main <- function() {
  table <- report$new_table("waves", "Mean log score of the last wave (larger is better)")
  for (name in panels$chosen(c("knecht", "alliances"))) {
    table$add(panel = name, score_panel(panels$read_panel(name)))
  }
  table$show()
}
