# Simulated networks with their fits set against the truth. The benchmarks use these too.

# Intervals can be expected to cover only under a prior like the law that the truth came from.
matched_prior <- function() dlspc_prior(radii.concentration = 20)

# Two clusters that differ in place and in speed, with a tenth of the ties unobserved.
separated_network <- function(n, ..., seed) {
  dlspc_simulate(
    n, 5, 2,
    Z.K = rep_len(1:2, n), Z.mean = cbind(c(-0.7, 0.7), 0) / n, Z.var = (0.2 / n)^2,
    Z.step.var = (c(0.05, 0.15) / n)^2, radii.concentration = matched_prior()$radii.concentration,
    missing = 0.1, ..., seed = seed
  )
}

true_distances <- function(Z, names) {
  vapply(strsplit(names, ","), function(at) sqrt(sum((Z[at[1], , at[3]] - Z[at[2], , at[3]])^2)), 0)
}

# A row for each quantity that does not depend on orientation or labels.
against_truth <- function(fit, truth) {
  truth$distance <- true_distances(truth[["Z"]], colnames(fit$sample$distance))
  parameters <- c("beta", parameters_along(fit$model), "radii", "distance")
  do.call(rbind, lapply(parameters, function(parameter) {
    draws <- as.matrix(fit$sample[[parameter]])
    true <- unname(truth[[parameter]])
    limits <- apply(draws, 2, stats::quantile, c(0.025, 0.975))
    # A variance's posterior is too skewed for a z-score on its own scale.
    even <- if (endsWith(parameter, ".var")) log else identity
    data.frame(
      parameter,
      variable = colnames(draws) %||% parameter, truth = true, mean = colMeans(draws),
      sd = apply(draws, 2, stats::sd),
      z = (colMeans(even(draws)) - even(true)) / apply(even(draws), 2, stats::sd),
      covered = limits[1, ] <= true & true <= limits[2, ], row.names = NULL
    )
  }))
}

# The `G` that IBIC chooses, and the `parameters` of the fit with the true two clusters.
recover_family <- function(family, directed, n, prior, control, seed) {
  trials <- if (family == "binomial") list(trials = 5)
  y <- separated_network(
    n,
    family = family, fam.par = trials, directed = directed,
    dispersion = if (family == "negbinomial") 0.3, seed = seed
  )
  choice <- dlspc_ibic(
    y, 1:3,
    family = family, fam.par = trials, prior = prior, control = control, seed = seed, auto = FALSE
  )
  list(G = choice$G, parameters = against_truth(choice$fits$G2, y$truth))
}

# Each takes an asymmetric covariate, and gives a `formula`, its `family` and the `truth`.
term_designs <- list(
  # The covariate's effect is added here, so that a transposition cannot cancel with the
  # simulator's.
  gaussian = function(w, seed) {
    y <- separated_network(
      nrow(w),
      sender.var = 0.3, receiver.var = 0.1, memory.rho = 0.7, memory.share = 0.6, seed = seed
    )
    truth <- y$truth
    truth$beta <- c(truth$beta, 0.5, 0)
    ties <- as.array(y)
    effect <- 0.5 * array(w, dim(ties))
    y <- ties + effect - mean(effect[!is.na(ties)])
    formula <- y ~ edgecov(w) + edgecov(reverse) + rsender() + rreceiver() + memory()
    environment(formula) <- list2env(list(y = y, w = w, reverse = t(w)))
    list(formula = formula, family = "gaussian", truth = truth)
  },
  poisson = function(w, seed) {
    y <- separated_network(
      nrow(w),
      family = "poisson", covariates = list(w = w), coefficients = 0.2, memory = 0.3, seed = seed
    )
    list(formula = y ~ edgecov(w) + memory(), family = "poisson", truth = y$truth)
  },
  bernoulli = function(w, seed) {
    y <- separated_network(nrow(w), family = "bernoulli", directed = FALSE, memory = 1, seed = seed)
    list(formula = y ~ memory(), family = "bernoulli", truth = y$truth)
  },
  intercept = function(w, seed) {
    y <- separated_network(nrow(w), intercept = -3, dispersion = 0.1, seed = seed)
    list(formula = y ~ intercept(), family = "gaussian", truth = y$truth)
  },
  offset = function(w, seed) {
    y <- separated_network(nrow(w), family = "poisson", offset = w + 1, seed = seed)
    list(formula = y ~ offset(w + 1), family = "poisson", truth = y$truth)
  },
  trials = function(w, seed) {
    trials <- list(trials = round(5 * w + 5))
    y <- separated_network(nrow(w), family = "binomial", fam.par = trials, seed = seed)
    list(formula = y, family = "binomial", fam.par = trials, truth = y$truth)
  },
  # Sociality and radii explain much the same, so it takes precise ties to tell them apart.
  undirected = function(w, seed) {
    y <- separated_network(
      nrow(w),
      directed = FALSE, dispersion = 0.25, sociality.var = 0.5, seed = seed
    )
    list(formula = y ~ rsociality(), family = "gaussian", truth = y$truth)
  }
)

recover_terms <- function(design, n, prior, control, seed) {
  w <- outer(1:n, 1:n, function(i, j) sin(i * j + i^2))
  dimnames(w) <- list(1:n, 1:n)
  case <- term_designs[[design]](w, seed)
  fit <- dlspc_fit(
    case$formula,
    G = 2, family = case$family, fam.par = case$fam.par, prior = prior, control = control,
    seed = seed, auto = FALSE
  )
  against_truth(fit, case$truth)
}
