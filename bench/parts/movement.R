# Claims of movement: where there is none, where it is known, and on trade54.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")
panels <- import("lib/panels")

n <- settings$sized(30, 10)

# In units of the linear predictor, the first `movers` actors take steps of this `size`. The others
# stay, though their ties wax and wane.
moving_network <- function(family, seed, movers, size = 0.7) {
  dlspc_simulate(
    n, 5, 2,
    family = family, radii = rep(1, n), Z.K = 1 + (seq_len(n) <= movers), Z.mean = matrix(0, 2, 2),
    Z.var = (1.2 / n)^2, Z.step.var = (c(1e-9, size) / n)^2, intercept = 1.5, sender.var = 0.3,
    sender.step.var = 0.1, receiver.var = 0.3, seed = seed
  )
}

simulated <- function() {
  table <- report$new_table("movement", "Credible changes of distance in simulated panels")
  control <- settings$short_control(settings$numbers("draws", 200))
  for (family in c("gaussian", "bernoulli")) {
    for (movers in c(0, 3)) {
      counts <- vapply(settings$numbers("seeds", settings$sized(1:20, 1)), function(seed) {
        y <- moving_network(family, seed, movers)
        moves <- dlspc_movement(measure$clocked(dlspc_fit(y, control = control, seed = seed))$value)
        apart <- function(t) as.matrix(stats::dist(y$truth$Z[, , t]))[cbind(moves$from, moves$to)]
        truth <- apart(5) - apart(1)
        is_wrong <- abs(truth) < 1e-6 | sign(truth) != sign(moves$change)
        c(sum(moves$credible), sum(moves$credible & is_wrong))
      }, numeric(2))
      table$add(
        family, movers, data.sets = ncol(counts), with.any.claim = sum(counts[1, ] > 0),
        claims = sum(counts[1, ]), false.claims = sum(counts[2, ])
      )
    }
  }
  table$show()
}

trade <- function() {
  table <- report$new_table("movement-trade", "trade54's claims, with its zeros and without")
  y <- panels$read_panel("trade54")$network
  ties <- as.array(y)
  panel <- list(y, dlspc_network(replace(ties, which(ties == 0), NA)))
  moves <- lapply(panel, function(y) {
    run <- measure$clocked(panels$fit_default(y, settings$chosen_control()))
    found <- dlspc_movement(run$value)
    found[order(pmin(found$from, found$to), pmax(found$from, found$to)), ]
  })
  for (actor in c("VNM", "IRN", "all")) {
    own <- actor == "all" | moves[[1]]$from == actor | moves[[1]]$to == actor
    claims <- lapply(moves, function(x) (x$credible * sign(x$change))[own])
    table$add(
      actor, with.zeros = sum(claims[[1]] != 0), without = sum(claims[[2]] != 0),
      both = sum(claims[[1]] * claims[[2]] > 0), opposed = sum(claims[[1]] * claims[[2]] < 0),
      correlation = if (any(own)) stats::cor(moves[[1]]$change[own], moves[[2]]$change[own]) else NA
    )
  }
  table$show()
}

main <- function() {
  cases <- list(simulated = simulated, trade = trade)
  for (name in settings$choices("cases", names(cases))) cases[[name]]()
}
