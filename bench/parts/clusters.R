# How often IBIC finds the number of clusters, for default fits of ties from the wider model.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")

n <- settings$sized(45, 12)

# Lengths are over n, which makes them units of the linear predictor.
wide_network <- function(family, G, seed) {
  dlspc_simulate(
    n, 5, G,
    d = 3, family = family, radii = rep(1, n), Z.K = rep_len(seq_len(G), n),
    Z.mean = diag(3)[seq_len(G), , drop = FALSE] * 2.5 / n, Z.var = (0.6 / n)^2,
    Z.step.var = (0.2 / n)^2, intercept = 1, Z.rho = 0.7, sender.var = 0.3, sender.step.var = 0.05,
    receiver.var = 0.3, periods.var = 0.05, seed = seed
  )
}

main <- function() {
  table <- report$new_table("clusters", "IBIC's choice among 1 to 4 clusters")
  control <- settings$short_control(settings$numbers("draws", 150))
  cases <- expand.grid(
    G = 1:3, family = c("gaussian", "bernoulli"),
    clusters = settings$choices("cases", c("both", "place")), stringsAsFactors = FALSE
  )
  for (case in split(cases, seq_len(nrow(cases)))) {
    chosen <- vapply(settings$numbers("seeds", settings$sized(1:3, 1)), function(seed) {
      formula <- wide_network(case$family, case$G, seed) ~ euclidean(clusters = case$clusters)
      measure$clocked(dlspc_ibic(formula, 1:4, control = control, seed = seed))$value$G
    }, 0)
    table$add(case, chosen = toString(chosen))
  }
  table$show()
}
