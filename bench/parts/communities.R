# Communities against known groups: simulated ones that change, a school's classes and a senate's
# parties.

settings <- import("lib/settings")
report <- import("lib/report")
measure <- import("lib/measure")
panels <- import("lib/panels")

n <- settings$sized(60, 12)
times <- settings$sized(6, 3)

rand_index <- function(first, second) {
  igraph::compare(as.integer(factor(first)), as.integer(factor(second)), "adjusted.rand")
}

# Three groups by time. A `share` of the actors pass to another, each at a time of its own.
changing_groups <- function(share, G = 3) {
  labels <- matrix(rep_len(seq_len(G), n), n, times)
  for (actor in sample(n, round(share * n))) {
    labels[actor, (1 + sample(times - 1, 1)):times] <- sample(seq_len(G)[-labels[actor, 1]], 1)
  }
  labels
}

latent_ties <- function(labels, family, seed, G = max(labels), apart = 3) {
  d <- ceiling(G / 2)
  dlspc_simulate(
    nrow(labels), times, G,
    d = d, family = family, radii = rep(1, nrow(labels)), Z.K = labels, Z.K.rho = 0.9,
    Z.mean = rbind(diag(d), -diag(d))[seq_len(G), ] * apart / nrow(labels),
    Z.var = (0.5 / nrow(labels))^2, Z.common.step.var = (0.15 / nrow(labels))^2, intercept = 1,
    Z.rho = 0.7, sender.var = 0.2, receiver.var = 0.2, seed = seed
  )
}

# A block model, which has no space at all.
block_ties <- function(labels) {
  dlspc_network(directed = FALSE, lapply(seq_len(times), function(t) {
    chances <- ifelse(outer(labels[, t], labels[, t], `==`), 0.4, 0.04)
    ties <- upper.tri(chances) * stats::rbinom(n^2, 1, chances)
    ties + t(ties)
  }))
}

changing_fit <- function(y, G, seed, sweeps = 200) {
  control <- settings$short_control(settings$numbers("draws", sweeps))
  formula <- y ~ euclidean(G = G, membership = "changing")
  measure$clocked(dlspc_fit(formula, control = control, seed = seed))
}

simulated <- function() {
  table <- report$new_table("communities", "Labels by time, where a share of the actors change")
  seeds <- settings$numbers("seeds", settings$sized(1:3, 1))
  cases <- expand.grid(seed = seeds, share = c(0.1, 0), ties = c("gaussian", "bernoulli", "blocks"))
  for (case in asplit(cases, 1)) {
    set.seed(seed <- as.integer(case[["seed"]]))
    labels <- changing_groups(as.double(case[["share"]]))
    family <- case[["ties"]]
    y <- if (family == "blocks") block_ties(labels) else latent_ties(labels, family, seed)
    found <- dlspc_clusters(changing_fit(y, 3, seed)$value)
    is_true <- found$changes$actor %in% which(labels[, 1] != labels[, times])
    table$add(
      as.list(case), index = rand_index(labels, found$table$cluster),
      changes.found = sum(is_true), false.changes = sum(!is_true)
    )
  }
  table$show()
}

many <- function() {
  table <- report$new_table("communities-ibic", "IBIC's choice among many communities")
  G <- settings$sized(12, 3)
  control <- settings$short_control(settings$numbers("draws", 100))
  for (seed in settings$numbers("seeds", 1)) {
    for (membership in c("fixed", "changing")) {
      y <- latent_ties(matrix(seq_len(G), 8 * G, times), "bernoulli", seed, apart = 4)
      formula <- y ~ euclidean(clusters = "place", membership = membership)
      run <- measure$clocked(dlspc_ibic(formula, G + -2:2, control = control, seed = seed))
      table$add(membership, seed, n = nrow(y), G, chosen = run$value$G, cpu.s = run$cpu)
    }
  }
  table$show()
}

school <- function() {
  table <- report$new_table("communities-school", "primary_school's pupils, by their ten classes")
  y <- panels$read_panel("primary_school")$network
  nodes <- panels$read_table("primary_school", "nodes")
  class <- nodes$class[match(y$actors, nodes$id)]
  control <- settings$short_control(settings$numbers("draws", 100))
  for (seed in settings$numbers("seeds", 1)) {
    formula <- y ~ euclidean(G = 10, clusters = "place")
    run <- measure$clocked(dlspc_fit(formula, control = control, seed = seed))
    found <- dlspc_clusters(run$value, times = 1)$table$cluster
    pupils <- class != "Teachers"
    table$add(seed, index = rand_index(class[pupils], found[pupils]), cpu.s = run$cpu)
  }
  table$show()
}

# A change of party is found if the senator changes cluster within a year of it.
senate <- function() {
  table <- report$new_table("communities-senate", "brazil_senate's changes of party")
  y <- panels$read_panel("brazil_senate")$network
  parties <- panels$read_table("brazil_senate", "groups")
  parties <- parties[order(parties$id, parties$time), ]
  later <- parties[-1, ]
  moves <- later[diff(parties$id) == 0 & later$group != utils::head(parties$group, -1), ]
  for (G in settings$sized(c(3, 6), 2)) {
    found <- dlspc_clusters(changing_fit(y, G, settings$numbers("seeds", 1)[1])$value)
    near <- outer(moves$id, found$changes$actor, `==`) &
      abs(outer(moves$time, found$changes$time, `-`)) <= 1
    table$add(
      G, senators.who.change = length(unique(moves$id)),
      found = length(unique(moves$id[rowSums(near) > 0])), all.changes = nrow(found$changes),
      senators.with.any = length(unique(found$changes$actor))
    )
  }
  table$show()
}

main <- function() {
  cases <- list(simulated = simulated, many = many, school = school, senate = senate)
  for (name in settings$choices("cases", names(cases))) cases[[name]]()
}
